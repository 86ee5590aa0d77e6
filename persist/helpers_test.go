package persist

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"ecobot/persist/internal/persisttest"

	bolt "go.etcd.io/bbolt"
)

var tempPath = persisttest.File

// withPeers runs a test on two processes' handles to one store. A file has only one.
func withPeers(t *testing.T, test func(t *testing.T, a, b *Store)) {
	t.Parallel()
	persisttest.Each(t, func(t *testing.T, address string) {
		a := mustOpen(t, address)
		b := a
		if a.Shared() {
			b = mustOpen(t, address)
		}
		test(t, a, b)
	})
}

// eventually waits until something that the database is to do by itself has happened.
func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for giveUp := time.Now().Add(time.Minute); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(giveUp) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func setAlarm(t *testing.T, s *Store, ch Channel, at time.Time) {
	t.Helper()
	var b Batch
	b.SetAlarm(at)
	must(t, s.Commit(ch, &b))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func mustOpen(t testing.TB, path string) *Store {
	t.Helper()
	s, err := Open(path)
	must(t, err)
	t.Cleanup(func() { s.Close() })
	return s
}

var class = Channel{Platform: "slack", ID: "C1"}

func put(s *Store, ch Channel, name string, value []byte) error {
	var b Batch
	b.Put(name, value)
	return s.Commit(ch, &b)
}

func wantRecord(t *testing.T, s *Store, ch Channel, name string, want []byte) {
	t.Helper()
	got, err := s.Get(ch, name)
	if err != nil || !bytes.Equal(got, want) {
		t.Errorf("%s of %s is %.20q (%v), want %.20q", name, ch, got, err, want)
	}
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func wantAlarms(t *testing.T, s *Store, platform string, want []Alarm) {
	t.Helper()
	var got []Alarm
	for a, err := range s.Alarms(platform) {
		must(t, err)
		got = append(got, a)
	}
	if !slices.IsSortedFunc(got, func(a, b Alarm) int { return a.At.Compare(b.At) }) {
		t.Fatalf("the alarms of %q are out of order: %v", platform, got)
	}
	// Alarms for one instant may come in any order.
	slices.SortFunc(got, func(a, b Alarm) int { return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Channel.ID, b.Channel.ID)) })
	if !slices.Equal(got, want) {
		t.Fatalf("the alarms of %q are %v, want %v", platform, got, want)
	}
}

func nthChannel(i int) Channel { return Channel{Platform: "discord", ID: strconv.Itoa(1e18 + i)} }

// step returns a batch shaped like the bot's nth change to a channel that keeps
// so many snapshots.
func step(n, keeps int) *Batch {
	var b Batch
	b.Put("head", make([]byte, 500))
	b.Put(fmt.Sprintf("world/%08d", n), make([]byte, 2048+rand.IntN(6144)))
	b.Put(fmt.Sprintf("log/%08d", n), make([]byte, 60))
	b.Put(fmt.Sprintf("request/%019d", n), make([]byte, 8))
	b.Delete(fmt.Sprintf("world/%08d", n-keeps))
	b.Delete(fmt.Sprintf("log/%08d", n-keeps))
	return &b
}

// inParallel calls f with 0 to n-1, from so many goroutines.
func inParallel(n, goroutines int, f func(i int)) {
	var next atomic.Int64
	var wg sync.WaitGroup
	for range goroutines {
		wg.Go(func() {
			for i := int(next.Add(1) - 1); i < n; i = int(next.Add(1) - 1) {
				f(i)
			}
		})
	}
	wg.Wait()
}

// backUp returns the path of a backup of s.
func backUp(t *testing.T, s *Store) string {
	t.Helper()
	var backup bytes.Buffer
	must(t, s.Backup(&backup))
	path := tempPath(t)
	must(t, os.WriteFile(path, backup.Bytes(), 0o600))
	return path
}

// checkPages runs bbolt's own check of the tree and the free list, on a copy of a store's file.
func checkPages(t *testing.T, path string) {
	t.Helper()
	if IsURL(path) {
		return
	}
	copied := tempPath(t)
	must(t, os.WriteFile(copied, readFile(t, path), 0o600))
	db, err := bolt.Open(copied, 0o600, nil)
	must(t, err)
	defer db.Close()
	must(t, db.View(func(tx *bolt.Tx) error {
		for err := range tx.Check() {
			t.Error(err)
		}
		return nil
	}))
}
