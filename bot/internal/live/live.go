// Package live has one goroutine work out what all the viewers of something are shown. Only the
// latest is kept, so a slow viewer skips some and holds up nobody. It imports nothing else of this module.
package live

import (
	"context"
	"sync"
	"sync/atomic"
)

// Limits bound a hub's viewers and its broadcasts.
type Limits struct{ ViewersOfOne, Viewers, Broadcasts int }

// A Hub keeps one broadcast for each key that is being watched. It is ready once it has limits.
type Hub[K comparable, V any] struct {
	Limits Limits

	mu         sync.Mutex // guards the rest, and changes to each broadcast's viewers
	broadcasts map[K]*Broadcast[V]
	viewers    int
}

// A Broadcast holds the latest of some values, which must not change once they are published.
type Broadcast[V any] struct {
	latest  atomic.Pointer[edition[V]]
	viewers atomic.Int64
	stop    context.CancelFunc
}

type edition[V any] struct {
	value    V
	replaced chan struct{}
}

// Join counts a viewer in until they call leave, or returns nil if there is no room. If they are the
// key's first, it starts produce, whose context ends when the last has left. What that returns is
// published once the broadcast is off the hub, so a viewer who sees it and joins again starts another.
func (h *Hub[K, V]) Join(key K, produce func(context.Context, *Broadcast[V]) V) (b *Broadcast[V], leave func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch b = h.broadcasts[key]; {
	case h.viewers >= h.Limits.Viewers,
		b == nil && len(h.broadcasts) >= h.Limits.Broadcasts,
		b != nil && b.Viewers() >= h.Limits.ViewersOfOne:
		return nil, nil
	case b == nil:
		b = h.start(key, produce)
	}
	h.viewers++
	b.viewers.Add(1)
	return b, func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		if h.viewers--; b.viewers.Add(-1) == 0 {
			h.remove(key, b)
		}
	}
}

// start and remove need h.mu.
func (h *Hub[K, V]) start(key K, produce func(context.Context, *Broadcast[V]) V) *Broadcast[V] {
	ctx, stop := context.WithCancel(context.Background())
	b := &Broadcast[V]{stop: stop}
	b.latest.Store(&edition[V]{replaced: make(chan struct{})})
	if h.broadcasts == nil {
		h.broadcasts = map[K]*Broadcast[V]{}
	}
	h.broadcasts[key] = b
	go func() {
		last := produce(ctx, b)
		h.mu.Lock()
		h.remove(key, b)
		h.mu.Unlock()
		b.Publish(last)
	}()
	return b
}

func (h *Hub[K, V]) remove(key K, b *Broadcast[V]) {
	if b.stop(); h.broadcasts[key] == b {
		delete(h.broadcasts, key)
	}
}

// Publish replaces the latest value. It waits for no viewer.
func (b *Broadcast[V]) Publish(value V) {
	close(b.latest.Swap(&edition[V]{value, make(chan struct{})}).replaced)
}

// Latest returns the latest value, which is zero until there is one, and a channel that is closed when there is a later.
func (b *Broadcast[V]) Latest() (value V, replaced <-chan struct{}) {
	e := b.latest.Load()
	return e.value, e.replaced
}

// Viewers counts those who have joined and not left.
func (b *Broadcast[V]) Viewers() int { return int(b.viewers.Load()) }
