package persist

import (
	"context"
	"sync"
)

// A Change says that a channel has reached a version.
type Change struct {
	Channel Channel
	Version Version
}

// Watch reports every commit that is made after it returns, by any process. It
// closes the Go channel when ctx ends or the store is closed.
//
// A slow watcher never holds up a commit, and never misses that a channel has
// changed. The changes to one channel that it has yet to take are merged into
// the latest, so versions may be skipped. Once the database has been out of reach,
// a change may be reported again.
func (s *Store) Watch(ctx context.Context) <-chan Change {
	ctx, cancel := context.WithCancel(ctx)
	w := &watcher{cancel: cancel, wake: make(chan struct{}, 1), latest: map[Channel]Version{}}
	s.listen.Do(func() {
		s.db.Listen(func(ch Channel, v Version) { s.feed.publish(Change{ch, v}) })
	})
	s.feed.add(w)
	changes := make(chan Change)
	go func() {
		defer close(changes)
		defer s.feed.remove(w)
		w.forward(ctx, changes)
	}()
	return changes
}

// A feed hands each change to every watcher.
type feed struct {
	mu       sync.Mutex // mu guards the fields below.
	watchers map[*watcher]bool
	closed   bool
}

func (f *feed) add(w *watcher) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.watchers == nil {
		f.watchers = map[*watcher]bool{}
	}
	f.watchers[w] = true
	if f.closed {
		w.cancel()
	}
}

func (f *feed) remove(w *watcher) {
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.watchers, w)
}

func (f *feed) publish(c Change) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for w := range f.watchers {
		w.push(c)
	}
}

func (f *feed) close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.closed = true
	for w := range f.watchers {
		w.cancel()
	}
}

// A watcher queues changes for one call of [Store.Watch]. Its queue holds each
// channel at most once, which bounds it.
type watcher struct {
	cancel context.CancelFunc
	wake   chan struct{} // wake is full when the queue may have grown.

	mu     sync.Mutex // mu guards the fields below.
	queue  []Channel
	latest map[Channel]Version
}

func (w *watcher) push(c Change) {
	w.mu.Lock()
	defer w.mu.Unlock()
	version, queued := w.latest[c.Channel]
	if !queued {
		w.queue = append(w.queue, c.Channel)
	}
	w.latest[c.Channel] = max(version, c.Version)
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

func (w *watcher) pop() (c Change, ok bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.queue) == 0 {
		return c, false
	}
	c = Change{w.queue[0], w.latest[w.queue[0]]}
	w.queue = w.queue[1:]
	delete(w.latest, c.Channel)
	return c, true
}

// forward sends the queued changes on, until ctx ends.
func (w *watcher) forward(ctx context.Context, to chan<- Change) {
	for {
		select {
		case <-w.wake:
		case <-ctx.Done():
			return
		}
		for c, ok := w.pop(); ok; c, ok = w.pop() {
			select {
			case to <- c:
			case <-ctx.Done():
				return
			}
		}
	}
}
