// Package turn makes those who want the same thing take turns, first come,
// first served, while those who want different things go in parallel. It
// imports nothing else of this module.
package turn

import (
	"context"
	"sync"
)

// Queues has a queue for each key that somebody holds. The zero value is ready.
type Queues[K comparable] struct {
	mu     sync.Mutex // guards the map and each queue's length
	queues map[K]*queue
}

type queue struct {
	token  chan struct{} // Go wakes a channel's blocked senders in order
	length int           // the holder and those waiting
}

// Take waits for a turn, and returns the function that ends it.
func (qs *Queues[K]) Take(key K) (end func()) {
	end, _ = qs.TakeUnless(key, 0)
	return end
}

// TakeUnless is like Take, but fails at once if the queue already has full
// members, counting the one whose turn it is. A full of 0 is no limit.
func (qs *Queues[K]) TakeUnless(key K, full int) (end func(), ok bool) {
	q := qs.join(key, full)
	if q == nil {
		return nil, false
	}
	q.token <- struct{}{}
	return qs.ender(key, q), true
}

// TakeContext is like Take, but leaves the queue if ctx ends first.
func (qs *Queues[K]) TakeContext(ctx context.Context, key K) (end func(), err error) {
	q := qs.join(key, 0)
	select {
	case q.token <- struct{}{}:
		return qs.ender(key, q), nil
	case <-ctx.Done():
		qs.leave(key, q)
		return nil, ctx.Err()
	}
}

func (qs *Queues[K]) ender(key K, q *queue) func() {
	return func() {
		<-q.token
		qs.leave(key, q)
	}
}

func (qs *Queues[K]) leave(key K, q *queue) {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	if q.length--; q.length == 0 {
		delete(qs.queues, key)
	}
}

func (qs *Queues[K]) join(key K, full int) *queue {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	q := qs.queues[key]
	if q == nil {
		if qs.queues == nil {
			qs.queues = map[K]*queue{}
		}
		q = &queue{token: make(chan struct{}, 1)}
		qs.queues[key] = q
	}
	if full > 0 && q.length >= full {
		return nil
	}
	q.length++
	return q
}
