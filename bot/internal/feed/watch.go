package feed

import (
	"context"
	"slices"
	"sync"

	"ecobot/persist"
)

// A watcher shares one watch of the store among all followers, so that a commit costs
// the same however many screens are open. With no follower it watches nothing.
type watcher struct {
	store *persist.Store

	mu        sync.Mutex // guards the rest
	followers map[persist.Channel][]chan struct{}
	stop      context.CancelFunc
}

// subscribe returns a Go channel that receives after the channel changes. Changes
// that come while the follower is busy are merged.
func (w *watcher) subscribe(key persist.Channel) (changed <-chan struct{}, unsubscribe func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.followers) == 0 {
		ctx, stop := context.WithCancel(context.Background())
		w.followers, w.stop = map[persist.Channel][]chan struct{}{}, stop
		go w.dispatch(w.store.Watch(ctx))
	}
	signal := make(chan struct{}, 1)
	w.followers[key] = append(w.followers[key], signal)
	return signal, func() { w.remove(key, signal) }
}

func (w *watcher) remove(key persist.Channel, signal chan struct{}) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.followers[key] = slices.DeleteFunc(w.followers[key], func(c chan struct{}) bool { return c == signal })
	if len(w.followers[key]) == 0 {
		delete(w.followers, key)
	}
	if len(w.followers) == 0 {
		w.stop()
	}
}

func (w *watcher) dispatch(changes <-chan persist.Change) {
	for change := range changes {
		w.mu.Lock()
		for _, signal := range w.followers[change.Channel] {
			select {
			case signal <- struct{}{}:
			default:
			}
		}
		w.mu.Unlock()
	}
}
