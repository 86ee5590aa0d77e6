// Package recent remembers the things that were used lately, and so keeps a
// long-running process's memory flat. It imports nothing else of this module.
package recent

import "sync"

// A Map holds at least the size keys last used, and at most twice as many.
type Map[K comparable, V any] struct {
	size       int
	fresh      func() *V
	mu         sync.Mutex
	young, old map[K]*V
}

// New returns an empty map whose values start as zero.
func New[K comparable, V any](size int) *Map[K, V] {
	return Of[K](size, func() *V { return new(V) })
}

// Of returns an empty map whose values start as fresh makes them.
func Of[K comparable, V any](size int, fresh func() *V) *Map[K, V] {
	return &Map[K, V]{size: size, fresh: fresh, young: map[K]*V{}}
}

// Get returns the key's value, which is a new one unless known is true.
func (m *Map[K, V]) Get(key K) (value *V, known bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if value, known = m.young[key]; known {
		return value, true
	}
	if value, known = m.old[key]; !known {
		value = m.fresh()
	}
	m.keep(key, value)
	return value, known
}

// Put replaces the key's value. If values are only ever put, those who get them need no lock.
func (m *Map[K, V]) Put(key K, value V) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.keep(key, &value)
}

func (m *Map[K, V]) keep(key K, value *V) {
	if len(m.young) == m.size {
		m.young, m.old = map[K]*V{}, m.young
	}
	m.young[key] = value
}
