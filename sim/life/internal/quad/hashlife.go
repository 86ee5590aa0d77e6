package quad

import (
	"context"
	"math/bits"

	"ecobot/sim/life/internal/kernel"
)

// MaxLeap is the most steps that one call of [Store.Advance] takes.
const MaxLeap = 1 << 60

// costPerNode is how much of [kernel.Kernel.Cost], spent on leaves, takes as long as computing a node.
const costPerNode = 6

// A part is a number of steps short of a level's full number, with the tag
// that marks results for it.
type part struct {
	steps int64
	tag   uint32
}

// Advance returns t after n steps on the plane, which may be of more than
// [MaxLevel]. It gives up when the store passes memory bytes or has computed
// budget nodes, and what it had computed makes the next try shorter. Every call
// must be for the same rule.
func (s *Store) Advance(ctx context.Context, k *kernel.Kernel, t Tree, n, memory, budget int64) (Tree, error) {
	// Cells travel at most one a step, and the result is the middle half.
	level := max(t.Level, bits.Len64(uint64(n-1))+1) + 2
	for l := leafLevel + 1; l <= level; l++ {
		if steps := n & (1<<(l-2) - 1); s.parts[l].tag == 0 || s.parts[l].steps != steps {
			s.tags++
			s.parts[l] = part{steps, s.tags}
		}
	}
	s.begin(ctx, memory, budget)
	h := hashLife{s, k}
	return s.end(h.part(s.padTo(t, level), level), level-1)
}

// hashLife is Gosper's algorithm. A square of side 2^L decides its own centre
// for 2^(L-2) steps, and that is found from squares of half the side in two
// stages of 2^(L-3): nine that overlap, then four made of their results.
// Since equal squares are one node, each answer is worked out once, however
// often the square recurs in space or in time.
//
// Any n is done in a single descent. The first stage runs if that bit of n is
// set, and the second takes the lower bits. So each level is asked for only
// two numbers of steps, its full one and the part of n below that.
type hashLife struct {
	*Store
	kernel *kernel.Kernel
}

// fullEach replaces each of some nodes with its centre after 2^(level-2) steps.
func (h hashLife) fullEach(squares []id, level int) {
	if level == leafLevel+1 {
		h.fullBases(squares)
		return
	}
	for j, i := range squares {
		if known := h.nodes[i].full; known != 0 {
			squares[j] = known - 1
		} else {
			squares[j] = h.computeFull(i, level)
		}
	}
}

func (h hashLife) computeFull(i id, level int) id {
	if i == 0 || !h.tick() {
		return 0
	}
	nine := h.nine(i)
	h.fullEach(nine[:], level-1)
	four := h.four(&nine)
	h.fullEach(four[:], level-1)
	result := h.joinAll(four)
	if h.job.err != nil {
		return 0
	}
	h.nodes[i].full = result + 1
	return result
}

// fullBases is [hashLife.fullEach] for nodes of leaves. The kernel is given all the unknown
// ones at once, since that of a table steps several much faster than it does one by one.
func (h hashLife) fullBases(squares []id) {
	var places [kernel.MaxCentres]int
	var unknown [kernel.MaxCentres]kernel.Quarters
	n := 0
	for j, i := range squares {
		if node := &h.nodes[i]; node.full != 0 {
			squares[j] = node.full - 1
		} else if i != 0 {
			places[n], unknown[n] = j, h.quarters(node.kids)
			n++
		}
	}
	if n == 0 {
		return
	}
	var centres [kernel.MaxCentres]kernel.Leaf
	h.kernel.Centres(centres[:], unknown[:n], 8)
	// The price of a node includes its leaves under Conway's rule, but not under a slower one.
	h.Work += int64(n) * (h.kernel.Cost() - 1) / costPerNode
	for k, j := range places[:n] {
		result := h.intern(&centres[k])
		if h.job.err == nil {
			h.nodes[squares[j]].full = result + 1
		}
		squares[j] = result
	}
}

// part returns the centre of a node after parts[level].steps.
func (h hashLife) part(i id, level int) (result id) {
	p := h.parts[level]
	switch n := &h.nodes[i]; {
	case i == 0:
		return 0
	case n.tag == p.tag:
		return n.part - 1
	case level == leafLevel+1:
		result = h.base(n.kids, int(p.steps))
	case p.steps == 0:
		return h.centre(i)
	case !h.tick():
		return 0
	default:
		nine := h.nine(i)
		switch {
		case p.steps>>(level-3) != 0:
			h.fullEach(nine[:], level-1)
		case level-1 == leafLevel+1:
			for j, square := range &nine {
				nine[j] = h.base(h.nodes[square].kids, 0)
			}
		default:
			for j, square := range &nine {
				nine[j] = h.centre(square)
			}
		}
		four := h.four(&nine)
		for j, square := range &four {
			four[j] = h.part(square, level-1)
		}
		result = h.joinAll(four)
	}
	if h.job.err != nil {
		return 0
	}
	h.nodes[i].part, h.nodes[i].tag = result+1, p.tag
	return result
}

func (h hashLife) base(k [4]id, steps int) id {
	var centre [1]kernel.Leaf
	h.kernel.Centres(centre[:], []kernel.Quarters{h.quarters(k)}, steps)
	return h.intern(&centre[0])
}

func (s *Store) quarters(k [4]id) kernel.Quarters {
	return kernel.Quarters{s.cells(k[0]), s.cells(k[1]), s.cells(k[2]), s.cells(k[3])}
}

// centre returns the middle of a node whose children are not leaves.
func (s *Store) centre(i id) id {
	k := &s.nodes[i].kids
	return s.join(s.nodes[k[0]].kids[3], s.nodes[k[1]].kids[2], s.nodes[k[2]].kids[1], s.nodes[k[3]].kids[0])
}

// nine returns the overlapping squares of half a node's side, row by row.
func (s *Store) nine(i id) [9]id {
	k := s.nodes[i].kids
	nw, ne, sw, se := s.nodes[k[0]].kids, s.nodes[k[1]].kids, s.nodes[k[2]].kids, s.nodes[k[3]].kids
	return [9]id{
		k[0], s.join(nw[1], ne[0], nw[3], ne[2]), k[1],
		s.join(nw[2], nw[3], sw[0], sw[1]), s.join(nw[3], ne[2], sw[1], se[0]), s.join(ne[2], ne[3], se[0], se[1]),
		k[2], s.join(sw[1], se[0], sw[3], se[2]), k[3],
	}
}

// four joins each two by two of nine squares.
func (s *Store) four(n *[9]id) [4]id {
	return [4]id{
		s.join(n[0], n[1], n[3], n[4]), s.join(n[1], n[2], n[4], n[5]),
		s.join(n[3], n[4], n[6], n[7]), s.join(n[4], n[5], n[7], n[8]),
	}
}
