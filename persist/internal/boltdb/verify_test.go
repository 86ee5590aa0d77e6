package boltdb

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"ecobot/persist/internal/backend"
)

// busyCommit fills a channel with small and large records and sets its alarm, or erases it.
func busyCommit(i int, fill bool) backend.Commit {
	c := backend.Commit{Channel: nthChannel(i), Edits: []backend.Edit{{Op: backend.DeleteRange}}, Alarm: &time.Time{}}
	if fill {
		c.Alarm = new(time.Unix(int64(i), 0))
		for n, size := range []int{10, 700, i % 8 / 7 * 5000} {
			c.Edits = append(c.Edits, backend.Edit{Op: backend.Put, Name: fmt.Sprintf("%200d", n), Value: make([]byte, size)})
		}
	}
	return c
}

// firstPages returns the first page of each node, and of the list of free pages.
func firstPages(t *testing.T, s *DB) (ids []int) {
	must(t, s.bolt.View(func(tx *bolt.Tx) error {
		for id := 2; ; id++ {
			p, err := tx.Page(id)
			if p == nil {
				return err
			}
			if p.Type != "free" {
				ids = append(ids, id)
				id += p.OverflowCount
			}
		}
	}))
	return ids
}

func TestAFlippedOverflowIsFoundAndNeverSpreads(t *testing.T) {
	if testing.Short() {
		t.Skip("it writes many files")
	}
	t.Parallel()
	const channels = 64
	s := mustOpen(t, tempPath(t))
	for i := range channels {
		must(t, commit(s, busyCommit(i, true)))
	}
	whole, path, r := readFile(t, s.path), tempPath(t), rand.New(rand.NewPCG(1, 2))
	for n, id := range firstPages(t, s) {
		bit := []int{0, 1, 30, 4}[n%4]
		file := bytes.Clone(whole)
		file[id*4096+12+bit/8] ^= 1 << (bit % 8)
		must(t, os.WriteFile(path, file, 0o600))
		s := mustOpen(t, path)
		if report, err := s.Check(); !errors.Is(err, backend.ErrDamaged) && len(report.Damaged) == 0 {
			t.Fatalf("with bit %d of page %d flipped, Check gave %+v and %v", bit, id, report, err)
		}
		if n%9 == 0 {
			if report, err := restored(t, s).Check(); err != nil || len(report.Damaged) > 0 || report.Records != 3*channels {
				t.Errorf("a backup did not mend page %d: %+v, %v", id, report, err)
			}
		}
		// Erasing channels rewrites or merges every page in the end.
		for _, i := range r.Perm(channels) {
			if err := commit(s, busyCommit(i, false)); !errors.Is(err, backend.ErrDamaged) {
				must(t, err)
			}
		}
		// With the bit put back, the file is sound unless a commit acted on it.
		must(t, s.Close())
		after := readFile(t, path)
		if bytes.Equal(after[id*4096:][:4096], file[id*4096:][:4096]) {
			copy(after[id*4096:][:16], whole[id*4096:])
		}
		must(t, os.WriteFile(path, after, 0o600))
		s = mustOpen(t, path)
		checkPages(t, s)
		must(t, s.Close())
	}
}

func TestASoundFileIsNeverCalledDamaged(t *testing.T) {
	if testing.Short() {
		t.Skip("it writes many files")
	}
	t.Parallel()
	s, r := mustOpen(t, tempPath(t)), rand.New(rand.NewPCG(3, 4))
	for round := range 60 {
		var group []backend.Commit
		for range 40 {
			group = append(group, busyCommit(r.IntN(400), r.IntN(3) > round/20))
		}
		// A large value that comes and goes takes the list of free pages over a page's end.
		group = append(group, backend.Commit{Channel: class, Edits: []backend.Edit{{Op: backend.Put, Name: "big", Value: make([]byte, r.IntN(3<<20))}}})
		_, err := s.Write(group)
		must(t, err)
		if report, err := s.Check(); err != nil || len(report.Damaged) > 0 {
			t.Fatalf("after round %d, Check gave %+v and %v", round, report, err)
		}
	}
	checkPages(t, s)
}
