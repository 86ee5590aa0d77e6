package boltdb

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"ecobot/persist/internal/backend"
)

// The lock on the file keeps other processes out, so whatever is asked for here is granted.

func granted() backend.Hold { return backend.Hold{Context: context.Background(), Release: func() {}} }

// Shared implements [backend.Coordinator].
func (db *DB) Shared() bool { return false }

// TakeTurn implements [backend.Coordinator].
func (db *DB) TakeTurn(backend.Channel) (end func(), err error) { return func() {}, nil }

// TryLock implements [backend.Coordinator].
func (db *DB) TryLock(string) (backend.Hold, error) { return granted(), nil }

// Lease implements [backend.Coordinator].
func (db *DB) Lease(backend.Channel) (backend.Hold, error) { return granted(), nil }

// LeaseDue implements [backend.Coordinator].
func (db *DB) LeaseDue(platform string, now time.Time, limit int, skip []string) (map[backend.Channel]backend.Hold, error) {
	holds := map[backend.Channel]backend.Hold{}
	for a, err := range db.Alarms(platform) {
		if err != nil || a.At.After(now) || len(holds) >= limit {
			return holds, err
		}
		if !slices.Contains(skip, a.Channel.ID) {
			holds[a.Channel] = granted()
		}
	}
	return holds, nil
}

// tokenBuckets keeps each bucket as the time at which it will be full again.
type tokenBuckets struct {
	mu      sync.Mutex // mu guards the fields below.
	fullAt  map[string]time.Time
	sweepAt int // sweepAt is the number of buckets at which the full ones are dropped.
}

// Take implements [backend.Coordinator].
func (db *DB) Take(name string, every time.Duration, burst int) (wait time.Duration, err error) {
	b := &db.tokens
	b.mu.Lock()
	defer b.mu.Unlock()
	now := time.Now()
	owed := max(b.fullAt[name].Sub(now), 0)
	if wait := owed - every*time.Duration(burst-1); wait > 0 {
		return wait, nil
	}
	if b.fullAt == nil {
		b.fullAt = map[string]time.Time{}
	}
	if len(b.fullAt) >= b.sweepAt {
		maps.DeleteFunc(b.fullAt, func(_ string, full time.Time) bool { return !full.After(now) })
		b.sweepAt = 2*len(b.fullAt) + 64
	}
	b.fullAt[name] = now.Add(owed + every)
	return 0, nil
}
