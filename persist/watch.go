package persist

import (
	"maps"
	"slices"
	"sync"
)

// Watch returns a Go channel that receives after each later commit to ch, by any process,
// until stop is called. Read the records after Watch has returned, and after each signal.
//
// A slow watcher never holds up a commit, and never misses that the channel has changed:
// the signals that it has yet to take are merged into one. Once the database has been out
// of reach, a signal may come though nothing has changed.
func (s *Store) Watch(ch Channel) (changed <-chan struct{}, stop func()) {
	s.listen.Do(func() { s.db.Listen(&s.watchers) })
	signal := make(chan struct{}, 1)
	s.watchers.add(ch, signal)
	s.db.Watch(ch)
	return signal, func() { s.watchers.remove(ch, signal) }
}

// watchers are this process's calls of [Store.Watch]. They implement backend.Watchers.
type watchers struct {
	mu      sync.Mutex // mu guards signals.
	signals map[Channel][]chan struct{}
}

func (w *watchers) add(ch Channel, signal chan struct{}) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.signals == nil {
		w.signals = map[Channel][]chan struct{}{}
	}
	w.signals[ch] = append(w.signals[ch], signal)
}

func (w *watchers) remove(ch Channel, signal chan struct{}) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.signals[ch] = slices.DeleteFunc(w.signals[ch], func(c chan struct{}) bool { return c == signal })
	if len(w.signals[ch]) == 0 {
		delete(w.signals, ch)
	}
}

func (w *watchers) Channels() []Channel {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Collect(maps.Keys(w.signals))
}

func (w *watchers) Signal(ch Channel) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, signal := range w.signals[ch] {
		select {
		case signal <- struct{}{}:
		default:
		}
	}
}
