package e2e

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"testing"
	"time"
)

// benchPlay times commands while 1,000 channels play at 3 s, and weighs the store
// as they go on. Half of the commands go to the playing channels themselves.
func benchPlay(b *testing.B) {
	const every = 3 * time.Second
	r := openRig(b, tempStore(b))
	channels := scaled(1000)
	inParallel(2*channels, func(i int) {
		r.must(i, "new predator seed=1")
		r.must(i, "step 2000") // by when its history has been thinned to its greatest length
	})
	began := make([]time.Time, channels)
	atRate(max(channels/int(every/time.Second), 1), channels, func(i int) {
		r.must(i, "play every=3s for=1h")
		began[i] = time.Now()
	})
	reportLatency(b, "", atRate(100, scaled(3000), func(i int) {
		if channel := i * 7919 % (2 * channels); channel < channels {
			r.must(channel, "show")
		} else {
			r.must(channel, "step")
		}
	}))
	for part := 1; part <= 3; part++ {
		time.Sleep(scaled(10 * every))
		file, err := os.Stat(r.db)
		check(b, err)
		b.ReportMetric(float64(file.Size())/(1<<20), fmt.Sprintf("file-MiB@%d", part))
	}

	var taken, due int
	stepOf := regexp.MustCompile(`step 2(\d{3})\b`)
	for i := range channels {
		board := r.say(i, "show").Text
		found := stepOf.FindStringSubmatch(board)
		if found == nil {
			b.Fatalf("channel %d is not past step 2,000:\n%s", i, board)
		}
		steps, err := strconv.Atoi(found[1])
		check(b, err)
		taken, due = taken+steps, due+int(time.Since(began[i])/every)
	}
	b.ReportMetric(100*float64(taken)/float64(due), "%-of-ticks")
}
