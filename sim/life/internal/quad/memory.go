package quad

import "math/bits"

// squareBytes is what a node or a leaf costs, with its bucket, its count and its
// place in the table that encoding and collecting make.
const squareBytes = 48

// Size returns the number of squares held.
func (s *Store) Size() int64 { return int64(len(s.nodes) + len(s.leaves)) }

// Used returns the bytes that the squares need.
func (s *Store) Used() int64 { return s.Size() * squareBytes }

// Bytes returns the memory that the store takes, spare capacity included.
func (s *Store) Bytes() int64 { return int64(cap(s.nodes)+cap(s.leaves)) * squareBytes }

// roomFor returns a capacity for n squares, the empty one, and a small edit.
func roomFor(n int) int { return n + n/64 + 16 }

// grown returns the next capacity of a table whose entries take size bytes. It is
// double if the job's memory allows, given that the old table stays alive while it
// is copied. If too little is left to be worth a copy, the job fails.
func (s *Store) grown(capacity int, size int64) (int, bool) {
	old := int64(capacity)
	fits := (s.job.memory - s.Bytes() + old*(squareBytes-size)) / squareBytes
	if s.job.err == nil && fits <= old+old/8 {
		s.job.err, s.job.nextLook = ErrMemory, 0
	}
	return int(min(2*old, fits)), s.job.err == nil
}

func (s *Store) growNodes() bool {
	const size = 32
	capacity, ok := s.grown(cap(s.nodes), size)
	if ok {
		s.counts, s.nodeBuckets = nil, nil
		s.indexNodes(capacity)
	}
	return ok
}

func (s *Store) growLeaves() bool {
	const size = 40
	capacity, ok := s.grown(cap(s.leaves), size)
	if ok {
		s.leafBuckets = nil
		s.indexLeaves(capacity)
	}
	return ok
}

// Shrink gives back the capacity of any table that is mostly empty.
func (s *Store) Shrink() {
	if len(s.nodes) < cap(s.nodes)/3 {
		s.counts = nil
		s.indexNodes(roomFor(len(s.nodes)))
	}
	if len(s.leaves) < cap(s.leaves)/3 {
		s.indexLeaves(roomFor(len(s.leaves)))
	}
}

// indexNodes sets the capacity for nodes, and rebuilds their hash table.
func (s *Store) indexNodes(capacity int) {
	s.nodes, s.nodeBuckets = resize(s.nodes, capacity), emptyBuckets(s.nodeBuckets, capacity)
	for i := 1; i < len(s.nodes); i++ {
		n := &s.nodes[i]
		bucket := s.nodeBucket(n.kids[0], n.kids[1], n.kids[2], n.kids[3])
		n.next, *bucket = *bucket, id(i)
	}
}

// indexLeaves sets the capacity for leaves, and rebuilds their hash table.
func (s *Store) indexLeaves(capacity int) {
	s.leaves, s.leafBuckets = resize(s.leaves, capacity), emptyBuckets(s.leafBuckets, capacity)
	for i := 1; i < len(s.leaves); i++ {
		l := &s.leaves[i]
		bucket := s.leafBucket(&l.cells)
		l.next, *bucket = *bucket, id(i)
	}
}

// emptyBuckets returns a power of two of buckets, near to the capacity.
func emptyBuckets(old []id, capacity int) []id {
	n := 1 << bits.Len(uint(capacity*2/3))
	if len(old) != n {
		return make([]id, n)
	}
	clear(old)
	return old
}

func resize[T any](s []T, size int) []T {
	if cap(s) == size {
		return s
	}
	return append(make([]T, 0, size), s...)
}
