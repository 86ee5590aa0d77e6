package persist

import (
	"fmt"
	"os"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"ecobot/persist/internal/persisttest"
)

// BenchmarkCommit makes the bot's usual change across 10,000 channels, with
// fsync on, beside the least that bbolt can commit.
func BenchmarkCommit(b *testing.B) {
	const channels, keeps = 10_000, 8
	path := tempPath(b)
	s := mustOpen(b, path)
	var done int
	commit := func(i int) {
		i += done
		scattered := nthChannel(i * 7919 % channels)
		if err := s.Commit(scattered, step(i/channels, keeps)); err != nil {
			b.Error(err)
		}
	}
	inParallel(channels*(keeps+2), 256, commit)
	done = channels * (keeps + 2)

	b.Run("bare bbolt", func(b *testing.B) {
		bare, err := bolt.Open(tempPath(b), 0o600, nil)
		must(b, err)
		defer bare.Close()
		for b.Loop() {
			must(b, bare.Update(func(tx *bolt.Tx) error {
				_, err := tx.CreateBucketIfNotExists([]byte("k"))
				return err
			}))
		}
		b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "commits/s")
	})
	for _, callers := range []int{1, 32} {
		b.Run(fmt.Sprint(callers, " at once"), func(b *testing.B) {
			took := make([]time.Duration, b.N)
			inParallel(b.N, callers, func(i int) {
				start := time.Now()
				commit(i)
				took[i] = time.Since(start)
			})
			b.StopTimer()
			done += b.N
			slices.Sort(took)
			info, err := os.Stat(path)
			must(b, err)
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "commits/s")
			b.ReportMetric(took[b.N*99/100].Seconds()*1000, "p99-ms")
			b.ReportMetric(float64(info.Size())/channels/1024, "KiB/channel")
		})
	}
}

// BenchmarkNotices has eight processes commit to PostgreSQL at once, each one change at a
// time, as if a flush took 2 ms more. Setting that delay needs a superuser.
func BenchmarkNotices(b *testing.B) {
	const processes = 8
	for _, watched := range []int{0, 1, processes} {
		b.Run(fmt.Sprintf("%d of %d watched", watched, processes), func(b *testing.B) {
			url := persisttest.Postgres(b)
			persisttest.Exec(b, url, `DO $$ BEGIN
				EXECUTE format('ALTER DATABASE %1$I SET commit_delay = 2000; ALTER DATABASE %1$I SET commit_siblings = 0', current_database());
			END $$`)
			var stores [processes]*Store
			for i := range stores {
				stores[i] = mustOpen(b, url)
				must(b, stores[i].Commit(nthChannel(i), step(0, 1)))
			}
			forgetWatchers(b, url)
			for i := range watched {
				watch(b, stores[0], nthChannel(i))
			}
			b.ResetTimer()
			var done atomic.Int64
			inParallel(processes, processes, func(i int) {
				for n := 1; done.Add(1) <= int64(b.N); n++ {
					if err := stores[i].Commit(nthChannel(i), step(n, 1)); err != nil {
						b.Error(err)
					}
				}
			})
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "commits/s")
			b.StopTimer()
		})
	}
}

// BenchmarkStartUp opens a store of 100,000 channels, all with alarms, and
// finds the first that is due.
func BenchmarkStartUp(b *testing.B) {
	path := tempPath(b)
	s := mustOpen(b, path)
	inParallel(100_000, 256, func(i int) {
		batch := step(0, 1)
		batch.SetAlarm(time.Unix(int64(i), 0))
		if err := s.Commit(nthChannel(i), batch); err != nil {
			b.Error(err)
		}
	})
	must(b, s.Close())
	for b.Loop() {
		s := mustOpen(b, path)
		for _, err := range s.Alarms("discord") {
			must(b, err)
			break
		}
		must(b, s.Close())
	}
}
