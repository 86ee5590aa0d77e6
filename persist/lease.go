package persist

import (
	"context"
	"fmt"
	"sync"
	"time"

	"ecobot/persist/internal/backend"
)

// A Lease is the sole right, among all the processes, to attend to a channel's
// alarm. It lasts for as long as its process is alive, however long the work takes,
// and is lost as a lock is: see [Store.TryLock].
type Lease struct {
	Channel Channel
	// Context ends if the lease is lost. The holder must call Release all the same.
	Context context.Context
	Release func()
}

// leases are those that this process has.
type leases struct {
	mu   sync.Mutex // mu guards held, and lets one caller at a time ask the database.
	held map[Channel]bool
}

// LeaseDue leases up to limit of a platform's alarms whose time has come, the
// earliest first. It passes over those that are leased already, here or elsewhere.
func (s *Store) LeaseDue(ctx context.Context, platform string, limit int) ([]Lease, error) {
	s.leases.mu.Lock()
	defer s.leases.mu.Unlock()
	var skip []string
	for ch := range s.leases.held {
		if ch.Platform == platform {
			skip = append(skip, ch.ID)
		}
	}
	holds, err := s.db.LeaseDue(platform, time.Now(), limit, skip)
	var leased []Lease
	for ch, hold := range holds {
		leased = append(leased, s.leases.add(ctx, ch, hold))
	}
	return leased, err
}

// Lease leases one channel's alarm, whether it is due or not. If that is leased
// already, here or elsewhere, the error wraps [ErrLocked].
func (s *Store) Lease(ctx context.Context, ch Channel) (Lease, error) {
	s.leases.mu.Lock()
	defer s.leases.mu.Unlock()
	if s.leases.held[ch] {
		return Lease{}, fmt.Errorf("the alarm of %s is %w", ch, ErrLocked)
	}
	hold, err := s.db.Lease(ch)
	if err != nil {
		return Lease{}, fmt.Errorf("the alarm of %s: %w", ch, err)
	}
	return s.leases.add(ctx, ch, hold), nil
}

// add is called with mu held.
func (ls *leases) add(ctx context.Context, ch Channel, hold backend.Hold) Lease {
	if ls.held == nil {
		ls.held = map[Channel]bool{}
	}
	ls.held[ch] = true
	held, release := whileHeld(ctx, hold, func() {
		ls.mu.Lock()
		defer ls.mu.Unlock()
		delete(ls.held, ch)
	})
	return Lease{ch, held, release}
}
