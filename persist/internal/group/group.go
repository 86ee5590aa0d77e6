// Package group lets callers share an exchange with a database, which costs more
// than what any one of them wants from it.
package group

import (
	"slices"
	"sync"
)

// A Queue serves a lone item at once. Those that arrive while it is busy are served
// together, so groups grow with the load and nobody waits for one to fill.
type Queue[T any] struct {
	Serve   func(group []T)
	Size    int // the most items in a group
	Servers int // the most groups that are served at once

	mu      sync.Mutex // mu guards the fields below.
	waiting []*waiter[T]
	serving int
}

type waiter[T any] struct {
	item T
	done sync.WaitGroup
}

// Do returns once an item has been served.
func (q *Queue[T]) Do(item T) {
	w := &waiter[T]{item: item}
	w.done.Add(1)
	q.mu.Lock()
	q.waiting = append(q.waiting, w)
	if q.serving < q.Servers {
		q.serving++
		// If callers took turns to serve, the database would be idle until the next had been woken.
		go q.serveAll()
	}
	q.mu.Unlock()
	w.done.Wait()
}

func (q *Queue[T]) serveAll() {
	for waiters := q.take(); len(waiters) > 0; waiters = q.take() {
		items := make([]T, len(waiters))
		for i, w := range waiters {
			items[i] = w.item
		}
		q.Serve(items)
		for _, w := range waiters {
			w.done.Done()
		}
	}
}

// take returns the next group. If that is empty, the server who asked must stop.
func (q *Queue[T]) take() []*waiter[T] {
	q.mu.Lock()
	defer q.mu.Unlock()
	waiters := slices.Clone(q.waiting[:min(len(q.waiting), q.Size)])
	q.waiting = slices.Delete(q.waiting, 0, len(waiters))
	if len(waiters) == 0 {
		q.serving--
	}
	return waiters
}
