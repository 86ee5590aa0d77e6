package general

import (
	"context"
	"encoding/binary"
	"math/bits"
	"unsafe"

	"ecobot/sim/life/internal/automaton"
)

const (
	leafLevel = 3
	leafSide  = 1 << leafLevel
	// maxLevel is that of the tree which just holds every allowed coordinate.
	maxLevel = 61
)

// A leaf is 8 by 8 cells, row by row.
type leaf [leafSide * leafSide]uint8

func (l *leaf) row(r int) uint64 { return binary.LittleEndian.Uint64(l[leafSide*r:]) }

// An id names a square. It is 0 if the square is empty, whatever its size, and
// otherwise an index of the leaves, with leafFlag set, or of the nodes.
type id uint32

const leafFlag id = 1 << 31

// quarters are the children of a node: NW, NE, SW, SE.
type quarters [4]id

// A tree is a square of 2^level cells a side, centred on (0, 0). It has the least
// level that holds its cells, so in one store equal patterns are ==.
type tree struct {
	root  id
	level int
}

var emptyTree = tree{level: leafLevel + 1}

// A store holds the squares of any number of trees, each only once.
type store struct {
	nodes     table[quarters]
	leaves    table[leaf]
	summaries []summary // of the nodes, each zero until it is asked for
	highest   uint8     // of the states that have come from outside

	// What HashLife has learnt.
	memos   [][]*memo  // by level and kind of leap
	patches []quarters // of the leaves, each zero until it is asked for
	learnt  int64      // the bytes of both

	// The remaining fields belong to the job in progress. Once err is set, every
	// recursion unwinds with a square that is valid, but wrong.
	ctx            context.Context
	limit          int64 // in bytes
	work, nextLook int64 // in about nanoseconds
	err            error
}

func newStore() *store {
	s := &store{}
	s.nodes.resize(16)
	s.leaves.resize(16)
	return s
}

func (s *store) bytes() int64 { return s.nodeBytes() + s.leaves.bytes() + s.learnt }

// nodeBytes counts the summaries as if they had all been asked for.
func (s *store) nodeBytes() int64 {
	return s.nodes.bytes() + int64(cap(s.nodes.entries))*int64(unsafe.Sizeof(summary{}))
}

// nodeWork is about what it takes to compute a node from its children.
const nodeWork = 400

// begin starts a job, which fails if ctx ends or the store passes limit bytes.
func (s *store) begin(ctx context.Context, limit int64) {
	s.ctx, s.limit, s.nextLook, s.err = ctx, limit, s.work+automaton.WorkBetweenLooks, nil
}

// end returns why the job failed, if it did.
func (s *store) end() error {
	err := s.err
	s.ctx, s.err = nil, nil
	return err
}

// spend counts some work, and reports whether the job may go on.
func (s *store) spend(work int) bool {
	if s.work += int64(work); s.work > s.nextLook && s.err == nil {
		s.nextLook, s.err = s.work+automaton.WorkBetweenLooks, s.ctx.Err()
	}
	return s.err == nil
}

// grown returns the next capacity of a full table that takes so many bytes. If too
// little memory is left to be worth a copy, the job fails.
func (s *store) grown(capacity int, bytes int64) (int, bool) {
	const addressable = 1 << 30
	fits := min(int64(capacity)*(s.limit-s.bytes()+bytes)/bytes, 2*int64(capacity), addressable)
	if s.err == nil && fits <= int64(capacity+capacity/8) {
		s.err = errMemory
	}
	return int(fits), s.err == nil
}

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0xa0761d6478bd642f, b^0xe7037ed1a0b428db)
	return high ^ low
}

// join returns the one node that has these children.
func (s *store) join(nw, ne, sw, se id) id {
	if nw|ne|sw|se == 0 {
		return 0
	}
	hash := squareOf(nw, ne, sw, se).hash()
	for at := s.nodes.first(hash); s.nodes.slots[at].index != 0; at = s.nodes.next(at) {
		if found := s.nodes.slots[at]; found.hash == hash {
			if key := &s.nodes.entries[found.index]; (key[0]^nw)|(key[1]^ne)|(key[2]^sw)|(key[3]^se) == 0 {
				return id(found.index)
			}
		}
	}
	if s.nodes.full() {
		capacity, ok := s.grown(cap(s.nodes.entries), s.nodeBytes())
		if !ok {
			return 0
		}
		s.nodes.resize(capacity)
	}
	return id(s.nodes.add(&quarters{nw, ne, sw, se}, hash))
}

func (s *store) joinAll(q quarters) id { return s.join(q[0], q[1], q[2], q[3]) }

// intern returns the one leaf that has these cells.
func (s *store) intern(l *leaf) id {
	a, b, c, d, e, f, g, h := l.row(0), l.row(1), l.row(2), l.row(3), l.row(4), l.row(5), l.row(6), l.row(7)
	if a|b|c|d|e|f|g|h == 0 {
		return 0
	}
	hash := uint32(mix(mix(mix(a, b), mix(c, d)), mix(mix(e, f), mix(g, h))))
	for at := s.leaves.first(hash); s.leaves.slots[at].index != 0; at = s.leaves.next(at) {
		if found := s.leaves.slots[at]; found.hash == hash && s.leaves.entries[found.index] == *l {
			return id(found.index) | leafFlag
		}
	}
	if s.leaves.full() {
		capacity, ok := s.grown(cap(s.leaves.entries), s.leaves.bytes())
		if !ok {
			return 0
		}
		s.leaves.resize(capacity)
	}
	return id(s.leaves.add(l, hash)) | leafFlag
}

// internForeign is [store.intern] for cells that no step of the rule has made.
func (s *store) internForeign(l *leaf) id {
	for _, state := range l {
		s.highest = max(s.highest, state)
	}
	return s.intern(l)
}

func (s *store) children(i id) *quarters { return &s.nodes.entries[i] }

func (s *store) cells(i id) *leaf { return &s.leaves.entries[i&^leafFlag] }

// rootAt returns the square of a higher level that has a tree in its centre.
func (s *store) rootAt(t tree, level int) id {
	for ; t.level < level; t.level++ {
		var outer quarters
		for q, child := range *s.children(t.root) {
			var inner quarters
			inner[3-q] = child
			outer[q] = s.joinAll(inner)
		}
		t.root = s.joinAll(outer)
	}
	return t.root
}

// trimmed returns the tree of a square, without its empty rims.
func (s *store) trimmed(root id, level int) tree {
	for ; level > emptyTree.level; level-- {
		for q, child := range s.children(root) {
			if c := s.children(child); c[q]|c[q^1]|c[q^2] != 0 {
				return tree{root, level}
			}
		}
		q := s.children(root)
		root = s.centre(q[0], q[1], q[2], q[3])
	}
	return tree{root, level}
}

// centre returns the middle of a square whose quarters are not leaves.
func (s *store) centre(nw, ne, sw, se id) id {
	return s.join(s.children(nw)[3], s.children(ne)[2], s.children(sw)[1], s.children(se)[0])
}
