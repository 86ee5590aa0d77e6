package work

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"
)

// slots is a semaphore that serves the most urgent lane first and, within a lane,
// the server that has had the least time. Counting jobs would not be fair: a class's
// thirty short ones would each wait behind one of another school's long ones.
type slots struct {
	mu      sync.Mutex // mu guards the fields below.
	free    int
	waiting []*waiter
	// accounts has the servers that hold a slot, want one, or have had more than their share.
	accounts map[string]*account
	// par is the time that the server last served had had. A server that arrives starts
	// from there, so that it cannot save up time by staying away.
	par time.Duration
}

// An account is one server's use of some slots.
type account struct {
	jobs    int // jobs counts those that hold a slot or wait for one.
	holding int
	used    time.Duration
}

type waiter struct {
	lane    Lane
	account *account
	granted chan struct{}
}

func newSlots(n int) *slots { return &slots{free: n, accounts: map[string]*account{}} }

// tryTake takes a slot if one is free, and returns its release, or else nil.
func (s *slots) tryTake(server string) (release func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.free == 0 {
		return nil
	}
	return s.releaser(s.join(Deadline, server).account) // Nobody is waiting, so the lane does not matter.
}

// take waits for a slot, until ctx ends.
func (s *slots) take(ctx context.Context, lane Lane, server string) (release func(), err error) {
	s.mu.Lock()
	w := s.join(lane, server)
	s.mu.Unlock()

	select {
	case <-w.granted:
	case <-ctx.Done():
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.Index(s.waiting, w)
	if i < 0 { // It was granted, if only just as ctx ended.
		return s.releaser(w.account), nil
	}
	s.waiting = slices.Delete(s.waiting, i, i+1)
	w.account.jobs--
	return nil, context.Cause(ctx)
}

// join adds a waiter, which is granted a slot at once if one is free.
func (s *slots) join(lane Lane, server string) *waiter {
	a := s.accounts[server]
	if a == nil {
		a = new(account)
		s.accounts[server] = a
	}
	a.jobs, a.used = a.jobs+1, max(a.used, s.par)
	w := &waiter{lane, a, make(chan struct{})}
	s.waiting = append(s.waiting, w)
	s.grant()
	return w
}

// releaser returns the function that gives a slot back, and charges for the time from now until then.
func (s *slots) releaser(a *account) func() {
	began := time.Now()
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		a.jobs, a.holding, a.used = a.jobs-1, a.holding-1, a.used+time.Since(began)
		s.free++
		// Time that nobody else wanted is not held against a server.
		uncontested := len(s.waiting) == 0
		maps.DeleteFunc(s.accounts, func(_ string, a *account) bool { return a.jobs == 0 && (uncontested || a.used <= s.par) })
		if uncontested {
			s.par = max(s.par, a.used)
		}
		s.grant()
	}
}

// grant gives a free slot to the waiter whose turn it is. Time is charged only when a
// slot comes back, so the slots that a server holds now count first.
func (s *slots) grant() {
	if s.free == 0 || len(s.waiting) == 0 {
		return
	}
	next := slices.MinFunc(s.waiting, func(a, b *waiter) int {
		return cmp.Or(cmp.Compare(a.lane, b.lane), cmp.Compare(a.account.holding, b.account.holding), cmp.Compare(a.account.used, b.account.used))
	})
	s.waiting = slices.DeleteFunc(s.waiting, func(w *waiter) bool { return w == next })
	s.free--
	next.account.holding++
	s.par = max(s.par, next.account.used)
	close(next.granted)
}
