// Package quad keeps Life patterns as quadtrees in which equal squares are one
// node, and steps them by HashLife. Nothing here expands a tree unless asked
// for its blocks, so the cost of a pattern is that of its distinct squares.
//
// It imports only sim, pattern and kernel.
package quad

import (
	"context"
	"errors"
	"math"
	"math/bits"

	"ecobot/sim/life/internal/kernel"
)

// The reasons for which work on a tree stops, beside the context's own.
var (
	ErrMemory = errors.New("out of memory")
	ErrBudget = errors.New("out of budget")
)

// An id names a square: 0 if it is empty, whatever its size; otherwise an
// index of leaves (with isLeaf set) or of nodes. Children come before parents.
type id uint32

const (
	isLeaf    id = 1 << 31
	leafLevel    = 4
	// MaxLevel is that of the tree which just holds every allowed coordinate.
	MaxLevel = 61
)

// A Tree is a square of 2^Level cells a side in a [Store], centred on (0, 0).
// It has the least level that holds its cells, so equal patterns are ==.
type Tree struct {
	root  id
	Level int
}

// Empty returns the tree with no cells.
func Empty() Tree { return Tree{Level: leafLevel + 1} }

type node struct {
	kids [4]id // NW, NE, SW, SE
	// The node's centre after as many steps as it can tell, and after the
	// number that tag stands for. Both are stored plus 1, so that 0 is unknown.
	full, part id
	tag        uint32
	next       id // in its bucket
}

type leaf struct {
	cells kernel.Leaf
	next  id
}

// A Store holds the squares of any number of trees.
type Store struct {
	nodes                    []node
	leaves                   []leaf
	nodeBuckets, leafBuckets []id
	counts                   []int64 // of nodes, each 0 until it is asked for

	parts [MaxLevel + 4]part
	tags  uint32

	// Work counts the nodes that have been computed, and adds to them for a slow kernel.
	Work int64
	job  job
}

// A job holds the limits of the call in progress. Once err is set, every recursion
// unwinds with an answer that is a valid square, but wrong, and is not memoised.
type job struct {
	ctx            context.Context
	memory         int64
	nextLook, last int64 // the values of Work at which to check the limits, and to give up
	err            error
}

// NewStore returns an empty store, which is small until it is used.
func NewStore() *Store { return newStore(0, 0) }

// newStore returns an empty store with room for so many squares.
func newStore(nodes, leaves int) *Store {
	s := &Store{nodes: make([]node, 1), leaves: make([]leaf, 1)}
	s.indexNodes(roomFor(nodes))
	s.indexLeaves(roomFor(leaves))
	return s
}

// lookEvery is the work between checks of a job's limits, about a quarter of a millisecond.
const lookEvery = 1024

func (s *Store) begin(ctx context.Context, memory, budget int64) {
	const addressable = 1 << 30 * squareBytes
	s.job = job{ctx: ctx, memory: min(memory, addressable), nextLook: s.Work + lookEvery, last: s.Work + min(budget, math.MaxInt64/2)}
}

// tick counts a piece of work, and reports whether the job may go on.
func (s *Store) tick() bool {
	s.Work++
	return s.Work < s.job.nextLook || s.look()
}

func (s *Store) look() bool {
	j := &s.job
	switch {
	case j.err != nil:
	case s.Work > j.last:
		j.err = ErrBudget
	default:
		if j.err = j.ctx.Err(); j.err == nil {
			j.nextLook = s.Work + lookEvery
		}
	}
	return j.err == nil
}

// end returns the job's result, or why there is none.
func (s *Store) end(root id, level int) (Tree, error) {
	t := s.trim(root, level)
	err := s.job.err
	if s.job = (job{}); err != nil {
		return Tree{}, err
	}
	return t, nil
}

func mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xd6e8feb86659fd93)
	return hi ^ lo
}

func (s *Store) nodeBucket(nw, ne, sw, se id) *id {
	h := mix(uint64(nw)<<32|uint64(ne), uint64(sw)<<32|uint64(se))
	return &s.nodeBuckets[h&uint64(len(s.nodeBuckets)-1)]
}

func (s *Store) leafBucket(l *kernel.Leaf) *id {
	h := mix(mix(l[0], l[1]), mix(l[2], l[3]))
	return &s.leafBuckets[h&uint64(len(s.leafBuckets)-1)]
}

// join returns the one node with these children. If there is no memory for a new
// one, it fails the job.
func (s *Store) join(nw, ne, sw, se id) id {
	if nw|ne|sw|se == 0 {
		return 0
	}
	bucket := s.nodeBucket(nw, ne, sw, se)
	for i := *bucket; i != 0; {
		n := &s.nodes[i]
		if (n.kids[0]^nw)|(n.kids[1]^ne)|(n.kids[2]^sw)|(n.kids[3]^se) == 0 {
			return i
		}
		i = n.next
	}
	if len(s.nodes) == cap(s.nodes) {
		if !s.growNodes() {
			return 0
		}
		bucket = s.nodeBucket(nw, ne, sw, se)
	}
	i := id(len(s.nodes))
	s.nodes = append(s.nodes, node{kids: [4]id{nw, ne, sw, se}, next: *bucket})
	*bucket = i
	return i
}

func (s *Store) joinAll(k [4]id) id { return s.join(k[0], k[1], k[2], k[3]) }

// intern is [Store.join] for a leaf.
func (s *Store) intern(cells *kernel.Leaf) id {
	if cells[0]|cells[1]|cells[2]|cells[3] == 0 {
		return 0
	}
	bucket := s.leafBucket(cells)
	for i := *bucket; i != 0; {
		l := &s.leaves[i]
		if (l.cells[0]^cells[0])|(l.cells[1]^cells[1])|(l.cells[2]^cells[2])|(l.cells[3]^cells[3]) == 0 {
			return i | isLeaf
		}
		i = l.next
	}
	if len(s.leaves) == cap(s.leaves) {
		if !s.growLeaves() {
			return 0
		}
		bucket = s.leafBucket(cells)
	}
	i := id(len(s.leaves))
	s.leaves = append(s.leaves, leaf{*cells, *bucket})
	*bucket = i
	return i | isLeaf
}

func (s *Store) cells(i id) *kernel.Leaf { return &s.leaves[i&^isLeaf].cells }

// pad returns the square of twice the side that has node i in its centre.
func (s *Store) pad(i id) id {
	k := s.nodes[i].kids
	return s.join(s.join(0, 0, 0, k[0]), s.join(0, 0, k[1], 0), s.join(0, k[2], 0, 0), s.join(k[3], 0, 0, 0))
}

// padTo returns a tree's root at a level that is no less than its own.
func (s *Store) padTo(t Tree, level int) id {
	for range level - t.Level {
		t.root = s.pad(t.root)
	}
	return t.root
}

// trim cuts away empty rims.
func (s *Store) trim(root id, level int) Tree {
	for ; level > leafLevel+1; level-- {
		var centre [4]id
		for q, kid := range s.nodes[root].kids {
			rim := s.nodes[kid].kids
			centre[q], rim[3-q] = rim[3-q], 0
			if rim != [4]id{} {
				return Tree{root, level}
			}
		}
		root = s.joinAll(centre)
	}
	return Tree{root, level}
}
