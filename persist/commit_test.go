package persist

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	bolt "go.etcd.io/bbolt"

	"ecobot/persist/internal/backend"
	"ecobot/persist/internal/persisttest"
)

func TestWaitingCommitsShareATransaction(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := mustOpen(t, tempPath(t))
		disk, start := &slowDisk{Database: s.db}, time.Now()
		s.db = disk
		inParallel(30, 30, func(i int) {
			time.Sleep(time.Duration(i) * time.Millisecond)
			if err := s.Commit(nthChannel(i), step(0, 1)); err != nil {
				t.Error(err)
			}
			wantRecord(t, s, nthChannel(i), "head", make([]byte, 500))
		})
		if took := time.Since(start); !slices.Equal(disk.groups, []int{1, 29}) || took != 2*time.Second {
			t.Errorf("groups of %v took %v, want the first at once and the rest together", disk.groups, took)
		}
	})
}

// A slowDisk takes a second for each transaction, and notes how many commits it had.
type slowDisk struct {
	backend.Database
	groups []int
}

func (d *slowDisk) Write(commits []backend.Commit) ([]Version, error) {
	d.groups = append(d.groups, len(commits))
	time.Sleep(time.Second)
	return d.Database.Write(commits)
}

// asOneGroup writes a batch for each of n channels together, and returns their errors.
func asOneGroup(s *Store, n int, batch func(i int) *Batch) (errs []error) {
	var group []*pendingCommit
	for i := range n {
		group = append(group, &pendingCommit{Commit: backend.Commit{Channel: nthChannel(i), Edits: batch(i).edits}})
	}
	s.write(group)
	for _, c := range group {
		errs = append(errs, c.err)
	}
	return errs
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
