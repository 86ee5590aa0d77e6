package e2e

import (
	"context"
	"crypto/rand"
	"flag"
	"fmt"
	"os"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"ecobot/bot"
	"ecobot/bot/chat"
	"ecobot/persist"
)

var scale = flag.Float64("scale", 1, "the share of its full size at which the load benchmark runs")

func scaled[N ~int | ~int64](n N) N { return max(1, N(float64(n)**scale)) }

// clients is how many requests are kept in flight to find a greatest rate.
const clients = 32

// BenchmarkLoad drives the real bot on a real store, with fsync on. The store is
// in TMPDIR, which must be on the disk that is to be measured.
//
//	go test ./bot/internal/rig/e2e -run '^$' -bench Load -benchtime 1x
//
// Choose rows as in -bench Load/steps, and try it small with -scale 0.05.
func BenchmarkLoad(b *testing.B) {
	var bare float64
	row(b, "bbolt", func(b *testing.B) { bare = benchBolt(b) })
	row(b, "steps", func(b *testing.B) { benchSteps(b, bare) })
	row(b, "start-up", benchStartUp)
	row(b, "one-channel", benchOneChannel)
	row(b, "play", benchPlay)
	row(b, "memory", benchMemory)
	row(b, "guests", benchGuests)
	for _, adapter := range []string{"terminal", "discord", "slack"} {
		row(b, "heap-"+adapter, func(b *testing.B) { benchHeap(b, adapter) })
	}
}

// row runs a measurement that has a size of its own, and no use for b.N.
func row(b *testing.B, name string, measure func(*testing.B)) {
	b.Run(name, func(b *testing.B) {
		measure(b)
		b.ReportMetric(0, "ns/op")
	})
}

// benchBolt returns the rate of single commits of a record the size of a world.
func benchBolt(b *testing.B) (singly float64) {
	db, err := bolt.Open(tempStore(b), 0o600, nil)
	check(b, err)
	defer db.Close()
	value := make([]byte, 2048)
	measure := func(group int) float64 {
		n, start := 0, time.Now()
		for time.Since(start) < scaled(3*time.Second) {
			check(b, db.Update(func(tx *bolt.Tx) error {
				bucket, err := tx.CreateBucketIfNotExists([]byte("worlds"))
				for i := 0; i < group && err == nil; i++ {
					n++
					err = bucket.Put(strconv.AppendInt(nil, int64(n*7919%10_000), 10), value)
				}
				return err
			}))
		}
		return float64(n) / time.Since(start).Seconds()
	}
	singly = measure(1)
	b.ReportMetric(singly, "commits/s")
	b.ReportMetric(measure(clients), "grouped-puts/s")
	return singly
}

func benchSteps(b *testing.B, bare float64) {
	r := openRig(b, tempStore(b))
	channels := scaled(10_000)
	inParallel(channels, func(i int) {
		r.must(i, fmt.Sprint("new predator seed=", i))
		r.must(i, "step 20") // by when the grid has filled
	})
	step := func(i int) { r.must(i*7919%channels, "step") }

	n := scaled(20_000)
	rate := float64(n) / inParallel(n, step).Seconds()
	b.ReportMetric(rate, "most-steps/s")
	if bare > 0 {
		b.ReportMetric(rate/bare, "×bbolt")
	}
	reportLatency(b, "", atRate(1000, scaled(10_000), step))

	stop := r.hog(channels)
	reportLatency(b, "hogged-", atRate(1000, scaled(15_000), step))
	stop()
	r.reportSize(channels)
}

// hog keeps ten channels, numbered from first, at the slowest work allowed.
func (r *rig) hog(first int) (stop func()) {
	work := [][2]string{
		{"new predator size=200 prey=4000 predators=200 seed=1", "step 1000000"},
		{"new vitality size=200 seed=1", "gif 200"},
		{"new predator seed=1", "experiment runs=100000"},
		{"new life size=200 rule=B34/S34 seed=1", "step 1000000"},
		{"new life size=200 rule=B34/S34 seed=1", "identify"},
	}
	var stopped atomic.Bool
	var wg sync.WaitGroup
	for i := range 10 {
		start, slow := work[i%len(work)][0], work[i%len(work)][1]
		r.must(first+i, start)
		wg.Go(func() {
			for !stopped.Load() {
				if m := r.say(first+i, slow); m.Private && !stopped.Load() {
					r.b.Logf("%s: %s", slow, m.Text)
				}
			}
		})
	}
	return func() {
		stopped.Store(true)
		r.port.Close()
		wg.Wait()
	}
}

// benchStartUp times from opening the store to the first answer. The file is in
// the page cache, as it is when a service restarts.
func benchStartUp(b *testing.B) {
	r := openRig(b, tempStore(b))
	channels := scaled(100_000)
	inParallel(channels, func(i int) {
		r.must(i, fmt.Sprint("new predator seed=", i))
		if i%20 == 0 {
			r.must(i, "vote for=1d")
		}
	})
	r.close()
	start := time.Now()
	r = openRig(b, r.db)
	r.must(channels/2, "show")
	b.ReportMetric(time.Since(start).Seconds()*1000, "ms")
	r.reportSize(channels)
}

func benchOneChannel(b *testing.B) {
	const stride, parts = 10, 4
	r := openRig(b, tempStore(b))
	r.must(0, "new predator seed=1")
	commands := scaled(100_000 / stride / parts)
	for part := 1; part <= parts; part++ {
		for range commands {
			r.must(0, fmt.Sprint("step ", stride))
		}
		// Request ids go by the clock, and these commands all come within the hour.
		var ids persist.Batch
		ids.DeletePrefix("seen/")
		check(b, r.store.Commit(persist.Channel{Platform: "terminal", ID: channelID(0)}, &ids))
		report, err := r.store.Check()
		check(b, err)
		b.ReportMetric(float64(report.Bytes)/1024, fmt.Sprintf("KiB@%06d", part*commands*stride))
	}
}

// A rig is the bot behind an adapter that costs nothing.
type rig struct {
	b     *testing.B
	db    string
	store *persist.Store
	bot   *bot.Bot
	port  *bot.Port
	close func()
}

func openRig(b *testing.B, db string) *rig {
	bot.TuneRuntime()
	store, err := persist.Open(db)
	check(b, err)
	eco := bot.New(store, bot.Config{Log: testLog(b), ScreenURL: screenURL})
	port := eco.Attach("terminal", chat.Limits{Text: 2000, File: 8 << 20}, nowhere{})
	r := &rig{b: b, db: db, store: store, bot: eco, port: port}
	r.close = sync.OnceFunc(func() {
		port.Close()
		check(b, store.Close())
	})
	b.Cleanup(r.close)
	return r
}

// channelID is as long as one of Discord's.
func channelID(n int) string { return strconv.Itoa(1e18 + n) }

// say sends a command from a channel's own host, and returns the reply.
func (r *rig) say(channel int, text string) chat.Message {
	id := channelID(channel)
	var reply lastReply
	r.port.Handle(context.Background(), chat.Request{
		ID: chat.RequestID(rand.Text()), Channel: chat.ChannelID(id), User: chat.User{ID: chat.UserID(id), Name: "teacher"},
		Text: text, Responder: &reply, IsHost: func(context.Context) (bool, error) { return true, nil },
	})
	return reply.Message
}

// must is say for a command that has to work: a refusal is quick, and would
// flatter the figures.
func (r *rig) must(channel int, text string) {
	if m := r.say(channel, text); (m.Private || len(m.Buttons) == 0) && !r.b.Failed() {
		r.b.Errorf("%s: %s", text, m.Text)
	}
}

func (r *rig) reportSize(channels int) {
	report, err := r.store.Check()
	check(r.b, err)
	file, err := os.Stat(r.db)
	check(r.b, err)
	r.b.ReportMetric(float64(report.Bytes)/float64(report.Channels), "record-B/channel")
	r.b.ReportMetric(float64(file.Size())/float64(channels), "file-B/channel")
}

type lastReply struct{ chat.Message }

func (r *lastReply) Reply(ctx context.Context, m chat.Message) (chat.MessageRef, error) {
	return "reply", r.Update(ctx, m)
}

func (r *lastReply) Update(_ context.Context, m chat.Message) error {
	r.Message = m
	return nil
}

type nowhere struct{}

func (nowhere) Post(context.Context, chat.ChannelID, chat.MessageRef, chat.Message) (chat.MessageRef, error) {
	return "post", nil
}

func (nowhere) Edit(context.Context, chat.ChannelID, chat.MessageRef, chat.Message) error { return nil }

// inParallel does n things as fast as they will go, and says how long that took.
func inParallel(n int, do func(i int)) time.Duration {
	start := time.Now()
	var next atomic.Int64
	var wg sync.WaitGroup
	for range clients {
		wg.Go(func() {
			for i := int(next.Add(1)); i <= n; i = int(next.Add(1)) {
				do(i - 1)
			}
		})
	}
	wg.Wait()
	return time.Since(start)
}

// atRate starts n things on a timetable, as people would, however the earlier
// ones are getting on. Each is timed from when it was due, so a stall counts in
// full against all that it holds up.
func atRate(perSecond, n int, do func(i int)) []time.Duration {
	took := make([]time.Duration, n)
	start := time.Now()
	var wg sync.WaitGroup
	for i := range n {
		due := start.Add(time.Duration(i) * time.Second / time.Duration(perSecond))
		time.Sleep(time.Until(due))
		wg.Go(func() {
			do(i)
			took[i] = time.Since(due)
		})
	}
	wg.Wait()
	return took
}

func reportLatency(b *testing.B, prefix string, took []time.Duration) {
	slices.Sort(took)
	for _, p := range []int{50, 99} {
		b.ReportMetric(took[len(took)*p/100].Seconds()*1000, fmt.Sprintf("%sp%d-ms", prefix, p))
	}
}
