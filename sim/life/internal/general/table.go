package general

import "unsafe"

// A table is a hash table whose entries keep their indexes. Entry 0 is the zero key,
// which is in no slot.
//
// A large table's time goes in waiting for memory. So a slot holds its entry's hash, and
// a search reads no entry but the one that it wants. Slots are also in about the order
// of their hashes, so a resize goes through them from end to end.
type table[K any] struct {
	entries []K
	slots   []slot
}

// A slot is free if its index is 0.
type slot struct{ hash, index uint32 }

// first returns the slot at which the search for a hash starts. It ends at a free one.
func (t *table[K]) first(hash uint32) int { return int(uint64(hash) * uint64(len(t.slots)) >> 32) }

func (t *table[K]) next(at int) int {
	if at++; at == len(t.slots) {
		return 0
	}
	return at
}

func (t *table[K]) full() bool { return len(t.entries) == cap(t.entries) }

func (t *table[K]) bytes() int64 {
	return int64(cap(t.entries))*int64(unsafe.Sizeof(t.entries[0])) + int64(len(t.slots))*int64(unsafe.Sizeof(slot{}))
}

// add appends a key that the table lacks and has room for.
func (t *table[K]) add(key *K, hash uint32) uint32 {
	index := uint32(len(t.entries))
	t.entries = append(t.entries, *key)
	t.place(slot{hash, index})
	return index
}

func (t *table[K]) place(s slot) {
	at := t.first(s.hash)
	for t.slots[at].index != 0 {
		at = t.next(at)
	}
	t.slots[at] = s
}

func (t *table[K]) resize(capacity int) {
	t.entries = append(make([]K, 0, capacity), t.entries...)[:max(len(t.entries), 1)]
	old := t.slots
	t.slots = zeros[slot](capacity + capacity/2)
	for _, s := range old {
		if s.index != 0 {
			t.place(s)
		}
	}
}

// zeros makes a hash table's memory, and writes to it. A fresh page that is read before
// it is written costs the system two faults in place of one.
func zeros[T any](n int) []T {
	s := make([]T, n)
	clear(s)
	return s
}
