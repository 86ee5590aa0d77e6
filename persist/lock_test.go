package persist

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestALockHasOneHolder(t *testing.T) {
	withPeers(t, func(t *testing.T, a, b *Store) {
		held, unlock, err := a.TryLock(t.Context(), "shard 0")
		must(t, err)
		for _, s := range []*Store{a, b} {
			if _, _, err := s.TryLock(t.Context(), "shard 0"); !errors.Is(err, ErrLocked) || held.Err() != nil {
				t.Errorf("a second holder got %v, and the first %v", err, held.Err())
			}
		}
		impatient, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		if _, _, err := b.Lock(impatient, "shard 0"); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a waiter that gave up got %v", err)
		}
		time.AfterFunc(20*time.Millisecond, unlock)
		for _, name := range []string{"shard 0", "shard 1"} {
			_, unlock, err := b.Lock(t.Context(), name)
			must(t, err)
			defer unlock()
		}
		if held.Err() == nil {
			t.Error("the context outlived its lock")
		}
	})
}

func TestProcessesShareABucket(t *testing.T) {
	withPeers(t, func(t *testing.T, a, b *Store) {
		var granted atomic.Int64
		inParallel(20, 8, func(i int) {
			switch wait, err := []*Store{a, b}[i%2].Take("identify", time.Hour, 3); {
			case err != nil, wait != 0 && (wait < 50*time.Minute || wait > time.Hour):
				t.Errorf("told to wait %v (%v)", wait, err)
			case wait == 0:
				granted.Add(1)
			}
		})
		if granted.Load() != 3 {
			t.Errorf("%d tokens came from a bucket of 3", granted.Load())
		}
		for range 3 {
			eventually(t, "a quick bucket refills", func() bool {
				wait, err := b.Take("requests", 20*time.Millisecond, 1)
				return wait == 0 && err == nil
			})
		}
	})
}

func TestABucketKeepsItsRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, start := mustOpen(t, tempPath(t)), time.Now()
		for taken := 0; taken < 12; {
			wait, err := s.Take("edits", time.Second, 2)
			must(t, err)
			if time.Sleep(wait); wait == 0 {
				taken++
			}
		}
		if took := time.Since(start); took != 10*time.Second {
			t.Errorf("2 tokens at once and 10 more took %v", took)
		}
	})
}
