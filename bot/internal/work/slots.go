package work

import (
	"cmp"
	"context"
	"slices"
	"sync"
)

// slots is a semaphore that serves the most urgent lane first and, within a lane,
// the servers in rotation, so that one school's queue does not starve another.
type slots struct {
	mu      sync.Mutex // guards the rest
	free    int
	waiting []*waiter
	// served has the number of each server's latest grant, while anybody waits.
	served map[string]uint64
	grants uint64
}

type waiter struct {
	lane    Lane
	server  string
	granted chan struct{}
}

// tryTake takes a slot if one is free.
func (s *slots) tryTake() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.free == 0 {
		return false
	}
	s.free--
	return true
}

// take waits for a slot, until ctx ends.
func (s *slots) take(ctx context.Context, lane Lane, server string) error {
	w := &waiter{lane, server, make(chan struct{})}
	s.mu.Lock()
	s.waiting = append(s.waiting, w)
	s.grant()
	s.mu.Unlock()

	select {
	case <-w.granted:
		return nil
	case <-ctx.Done():
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.Index(s.waiting, w)
	if i < 0 {
		return nil // it was granted just as ctx ended
	}
	s.waiting = slices.Delete(s.waiting, i, i+1)
	return context.Cause(ctx)
}

func (s *slots) release() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.free++
	s.grant()
}

// grant gives a free slot to the waiter whose turn it is.
func (s *slots) grant() {
	if s.free == 0 || len(s.waiting) == 0 {
		return
	}
	next := slices.MinFunc(s.waiting, func(a, b *waiter) int {
		return cmp.Or(cmp.Compare(a.lane, b.lane), cmp.Compare(s.served[a.server], s.served[b.server]))
	})
	s.waiting = slices.DeleteFunc(s.waiting, func(w *waiter) bool { return w == next })
	if s.served == nil || len(s.waiting) == 0 {
		s.served = map[string]uint64{}
	}
	s.free--
	s.grants++
	s.served[next.server] = s.grants
	close(next.granted)
}
