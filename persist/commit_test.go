package persist

import (
	"bytes"
	"errors"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	bolt "go.etcd.io/bbolt"

	"ecobot/persist/internal/backend"
	"ecobot/persist/internal/persisttest"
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
	var callers sync.WaitGroup
	for i := range n {
		callers.Go(func() { errs[i] = s.Commit(nthChannel(i), batch(i)) })
	}
	for waiting := 0; waiting < n; runtime.Gosched() {
		s.mu.Lock()
		waiting = len(s.waiting)
		s.mu.Unlock()
	}
	<-s.writer
	callers.Wait()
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
	withPeers(t, func(t *testing.T, s, _ *Store) {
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

func TestManyAlarmsCanBeClearedAsTheyAreRead(t *testing.T) { withPeers(t, testManyAlarms) }

func testManyAlarms(t *testing.T, s, _ *Store) {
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

// addMark makes one attempt to lengthen a tally, and calls between after it has read.
func addMark(s *Store, ch Channel, between func()) error {
	version, found, err := s.Read(ch, "tally")
	if err != nil {
		return err
	}
	between()
	var b Batch
	b.Put("tally", append(found[0].Value, '|'))
	b.Expect(version)
	return s.Commit(ch, &b)
}

func TestRivalWritersLoseNothing(t *testing.T) {
	withPeers(t, func(t *testing.T, a, b *Store) {
		const channels, each = 4, 40
		inParallel(channels*each, 16, func(i int) {
			s, ch := []*Store{a, b}[i/channels%2], nthChannel(i%channels)
			if err := s.Retry(ch, func() error { return addMark(s, ch, func() {}) }); err != nil {
				t.Error(err)
			}
		})
		for i := range channels {
			wantRecord(t, a, nthChannel(i), "tally", bytes.Repeat([]byte("|"), each))
		}
	})
}

// However long the slow writer takes, another process tries to commit meanwhile.
func TestASlowWriterLosesOnlyOnce(t *testing.T) {
	t.Parallel()
	url := persisttest.Postgres(t)
	slow, quick := mustOpen(t, url), mustOpen(t, url)
	var interruptions []error
	must(t, slow.Retry(class, func() error {
		return addMark(slow, class, func() {
			if len(interruptions) < 5 {
				interruptions = append(interruptions, addMark(quick, class, func() {}))
			}
		})
	}))
	if len(interruptions) != 2 || interruptions[0] != nil || !errors.Is(interruptions[1], ErrConflict) {
		t.Errorf("the quick writer got %v, want one success and one conflict", interruptions)
	}
	must(t, addMark(quick, class, func() {}))
	wantRecord(t, quick, class, "tally", []byte("|||"))
}
