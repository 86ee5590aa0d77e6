package persist

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	bolt "go.etcd.io/bbolt"

	"ecobot/persist/internal/backend"
)

// A writeCounter counts the transactions of the database that it wraps.
type writeCounter struct {
	backend.Database
	writes int
}

func (c *writeCounter) Write(commits []backend.Commit) ([]Version, error) {
	c.writes++
	return c.Database.Write(commits)
}

// asOneGroup has n callers commit while a writer is busy, and returns their errors.
func asOneGroup(s *Store, n int, batch func(i int) *Batch) []error {
	errs := make([]error, n)
	s.writer <- struct{}{}
	for i := range n {
		go func() { errs[i] = s.Commit(nthChannel(i), batch(i)) }()
	}
	synctest.Wait()
	<-s.writer
	synctest.Wait()
	return errs
}

func TestWaitingCommitsShareATransaction(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := mustOpen(t, tempPath(t))
		counter, start := &writeCounter{Database: s.db}, time.Now()
		s.db = counter
		for i, err := range asOneGroup(s, 30, func(int) *Batch { return step(0, 1) }) {
			must(t, err)
			wantRecord(t, s, nthChannel(i), "head", make([]byte, 500))
		}
		if n, waited := counter.writes, time.Since(start); n != 1 || waited != 0 {
			t.Errorf("took %d transactions and waited %v, want one at once", n, waited)
		}
	})
}

func TestABadBatchFailsAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := mustOpen(t, tempPath(t))
		const bad = 4
		errs := asOneGroup(s, 11, func(i int) *Batch {
			b := step(0, 1)
			if i == bad {
				b.Put(strings.Repeat("n", bolt.MaxKeySize), nil)
			}
			return b
		})
		for i, err := range errs {
			names, _ := s.Names(nthChannel(i), "")
			if (err != nil) != (i == bad) || (len(names) == 0) != (i == bad) {
				t.Errorf("batch %d got %v and left %q", i, err, names)
			}
		}
		checkPages(t, s.db.String())
	})
}

func TestManyAlarmsCanBeClearedAsTheyAreRead(t *testing.T) {
	s := mustOpen(t, tempPath(t))
	want := make([]Alarm, 100)
	inParallel(len(want), 16, func(i int) {
		want[i] = Alarm{Channel: nthChannel(-i), At: time.Unix(int64(i), 0)}
		var b Batch
		b.SetAlarm(want[i].At)
		if err := s.Commit(want[i].Channel, &b); err != nil {
			t.Error(err)
		}
	})
	wantAlarms(t, s, "discord", want)
	for a, err := range s.Alarms("discord") {
		must(t, err)
		var b Batch
		b.SetAlarm(time.Time{})
		must(t, s.Commit(a.Channel, &b))
	}
	wantAlarms(t, s, "discord", nil)
}

func TestOfRivalCommitsOneWins(t *testing.T) {
	s := mustOpen(t, tempPath(t))
	const each = 10
	inParallel(8*each, 8, func(int) {
		for {
			version, _ := s.Version(class)
			tally, _ := s.Get(class, "tally")
			var b Batch
			b.Put("tally", append(tally, '|'))
			b.Expect(version)
			if err := s.Commit(class, &b); !errors.Is(err, ErrConflict) {
				return
			}
		}
	})
	wantRecord(t, s, class, "tally", bytes.Repeat([]byte("|"), 8*each))
}
