package general

import (
	"math/bits"
	"unsafe"
)

// A memo holds the centres that HashLife has computed, for one level and one length of leap.
//
// Most squares that HashLife asks about are never part of a tree. So a memo names a square
// by its quarters, which saves making a node of it, and finds its centre with one read of memory.
type memo struct {
	buckets []bucket
	used    int
}

// A bucket fills one line of the CPU's cache. What a full one lacks may be in the next.
type bucket struct {
	// tags has a byte for each entry, from the lowest. It is 0 if the entry is free, and
	// otherwise the tag of its square.
	tags    uint32
	centres [bucketSize]id // each may instead be pendingFlag and a place in a batch
	squares [bucketSize]square
}

const (
	bucketSize  = 3
	bucketBytes = int64(unsafe.Sizeof(bucket{}))

	// pendingFlag marks a centre that has been asked for and is not yet known. No id has that bit.
	pendingFlag id = 1 << 30
)

// A square is four quarters in two words, which is how they are quickest to hash and compare.
type square struct{ north, south uint64 }

func squareOf(nw, ne, sw, se id) square {
	return square{uint64(nw) | uint64(ne)<<32, uint64(sw) | uint64(se)<<32}
}

func (s square) quarters() (nw, ne, sw, se id) {
	return id(s.north), id(s.north >> 32), id(s.south), id(s.south >> 32)
}

func (s square) hash() uint32 { return uint32(mix(s.north, s.south)) }

// An entry is four times the index of a bucket, plus an index within it.
type entry uint32

func (m *memo) square(e entry) square { return m.buckets[e/4].squares[e%4] }
func (m *memo) centre(e entry) *id    { return &m.buckets[e/4].centres[e%4] }

// memo returns the memo of a level's leaps of one kind, which [hashLife.kind] numbers.
func (s *store) memo(level, kind int) *memo {
	if level < len(s.memos) && kind < len(s.memos[level]) && s.memos[level][kind] != nil {
		return s.memos[level][kind]
	}
	m := &memo{buckets: make([]bucket, 4)}
	*m.centre(m.entry(square{}, square{}.hash())) = 0 // Empty space stays empty.
	s.memos = lengthened(s.memos, level+1)
	s.memos[level] = lengthened(s.memos[level], kind+1)
	s.memos[level][kind] = m
	s.learnt += m.bytes()
	return m
}

// lengthened returns a slice of at least n elements, of which the new ones are zero.
func lengthened[T any](s []T, n int) []T { return append(s, make([]T, max(n-len(s), 0))...) }

func (m *memo) bytes() int64 { return int64(len(m.buckets)) * bucketBytes }

// first returns the bucket at which the search for a hash starts.
func (m *memo) first(hash uint32) int { return int(uint64(hash) * uint64(len(m.buckets)) >> 32) }

// fetch brings into the CPU's cache the buckets that hold some hashes, most likely. It has no
// branch that depends on what it reads, so its reads overlap. The result means nothing.
func (m *memo) fetch(hashes []uint32) (read uint32) {
	for _, hash := range hashes {
		read |= m.buckets[m.first(hash)].tags
	}
	return read
}

// entry returns the entry of a square. If it has to add one, for which there must be room, its centre is pending.
func (m *memo) entry(s square, hash uint32) entry {
	const eachTag, topBits = 0x010101, 0x808080
	tag := hash&0x7f | 0x80
	for at := m.first(hash); ; at++ {
		if at == len(m.buckets) {
			at = 0
		}
		b := &m.buckets[at]
		// The subtraction sets the top bit of each byte that has this tag, and seldom of another.
		for alike := ((b.tags ^ tag*eachTag) - eachTag) & b.tags & topBits; alike != 0; alike &= alike - 1 {
			if i := bits.TrailingZeros32(alike) / 8; b.squares[i] == s {
				return entry(4*at + i)
			}
		}
		if i := bits.Len32(b.tags) / 8; i < bucketSize {
			b.tags, b.squares[i], b.centres[i] = b.tags|tag<<(8*i), s, pendingFlag
			m.used++
			return entry(4*at + i)
		}
	}
}

// reserve makes room in a memo for n more entries, and reports whether the job may go on.
func (s *store) reserve(m *memo, n int) bool {
	for m.used+n > bucketSize*len(m.buckets)*3/4 {
		old := *m
		capacity, ok := s.grown(len(old.buckets), old.bytes())
		if !ok {
			break
		}
		*m = memo{buckets: zeros[bucket](capacity)}
		s.learnt += m.bytes() - old.bytes()
		for at := range old.buckets {
			b := &old.buckets[at]
			for i, sq := range b.squares[:bits.Len32(b.tags)/8] {
				*m.centre(m.entry(sq, sq.hash())) = b.centres[i]
			}
		}
	}
	return s.err == nil
}
