package general

import (
	"slices"

	"ecobot/sim/life/internal/automaton"
)

// hashLife is Gosper's algorithm, which package quad explains. This one takes leaps
// that are powers of two, and does its smallest squares with a stepper.
//
// Its time goes in waiting for memory, and a CPU can wait for dozens of reads at once. So
// it takes squares in batches, and fetches what a whole batch needs before it uses any.
type hashLife struct {
	*store
	stepper automaton.Stepper
	// usesPatches takes the recursion one level lower than the tree goes, which pays if the stepper is slow.
	usesPatches bool
	odd         bool

	batches []batch // by level
	hashes  []uint32
	sheets  [2][4 * len(leaf{})]uint8
	fetched uint32 // keeps the compiler from dropping reads that only fill the CPU's cache
}

// A batch is the squares of one level that are being computed.
type batch struct {
	pending []entry
	grids   []grid
}

// A grid is 4 by 4 squares of one level, row by row.
type grid [16]id

// The NW corners of the 2 by 2 squares that lie in the first 4, 3 and 2 rows and columns of a grid.
var (
	nineCorners = []uint8{0, 1, 2, 4, 5, 6, 8, 9, 10}
	fourCorners = []uint8{0, 1, 4, 5}
	oneCorner   = []uint8{0}
)

func (g *grid) square(corner uint8) square {
	s := (*[6]id)(g[corner:])
	return squareOf(s[0], s[1], s[4], s[5])
}

func (g *grid) setSquare(corner uint8, q *quarters) {
	s := (*[6]id)(g[corner:])
	s[0], s[1], s[4], s[5] = q[0], q[1], q[2], q[3]
}

// batchSize returns how many squares of a level are computed together. Large ones go one
// by one, because an interruption loses a whole batch at every level.
func batchSize(level int) int {
	if level > leafLevel+4 {
		return 1
	}
	return 32
}

// asLeaf stands for the power of a leap that takes no steps, and only makes a leaf of four patches.
const asLeaf = -1

// kind numbers the leaps that have a memo each. Only single steps start on an odd one.
func (h *hashLife) kind(power int) int {
	if h.odd {
		return 0
	}
	return power + 1
}

// future returns the centre of a node after 2^power steps, which is at most as many
// as the node can tell: a quarter of its side.
func (h *hashLife) future(i id, level, power int) id {
	h.batches = lengthened(h.batches, level+1)
	var root [1]grid
	if root[0].setSquare(0, h.children(i)); !h.leap(root[:], oneCorner, level, power) {
		return 0
	}
	return root[0][0]
}

// leap puts at some corners of each grid the future of the square that starts there,
// which is of the given level. It reports whether the job may go on.
func (h *hashLife) leap(grids []grid, corners []uint8, level, power int) bool {
	m, b := h.memo(level, h.kind(power)), &h.batches[level]
	if !h.reserve(m, len(grids)*len(corners)) {
		return false
	}
	b.pending = h.recall(m, grids, corners, b.pending[:0])
	if len(b.pending) == 0 {
		return true
	}
	for some := range slices.Chunk(b.pending, batchSize(level)) {
		if !h.compute(m, some, level, power) {
			return false
		}
	}
	for i := range grids {
		for _, corner := range corners {
			if centre := &grids[i][corner]; *centre&pendingFlag != 0 {
				*centre = *m.centre(b.pending[*centre&^pendingFlag])
			}
		}
	}
	return true
}

// recall is the part of a leap that a memo can answer. It lists each of the other squares
// once in pending, and puts pendingFlag and its place in that list at the corner.
func (h *hashLife) recall(m *memo, grids []grid, corners []uint8, pending []entry) []entry {
	hashes := h.hashes[:0]
	for i := range grids {
		for _, corner := range corners {
			hashes = append(hashes, grids[i].square(corner).hash())
		}
	}
	h.hashes, h.fetched = hashes, m.fetch(hashes)

	for i := range grids {
		for j, corner := range corners {
			e := m.entry(grids[i].square(corner), hashes[i*len(corners)+j])
			centre := m.centre(e)
			// The entry may be new, or a job that failed may have left it with a place in its own list.
			if place := int(*centre &^ pendingFlag); *centre&pendingFlag != 0 && (place >= len(pending) || pending[place] != e) {
				*centre, pending = pendingFlag|id(len(pending)), append(pending, e)
			}
			grids[i][corner] = *centre
		}
	}
	return pending
}

// compute fills in some entries of a memo, and reports whether the job may go on.
func (h *hashLife) compute(m *memo, entries []entry, level, power int) bool {
	furthest := power == level-2
	if level == leafLevel || level == leafLevel+1 && (!furthest || !h.usesPatches) {
		for _, e := range entries {
			switch {
			case power == asLeaf:
				cells := h.joinPatches(m.square(e).quarters())
				h.learn(m, e, h.intern(&cells))
			case level == leafLevel:
				h.learn(m, e, h.stepPatches(m.square(e)))
			default:
				h.learn(m, e, h.stepLeaves(m.square(e), 1<<power))
			}
		}
		return h.err == nil
	}

	// Sixteen squares overlap to make nine, which take the first half of the steps if the
	// leap is the furthest. Their centres make four, which take the rest.
	b := &h.batches[level]
	b.grids = slices.Grow(b.grids[:0], len(entries))[:len(entries)]
	for i, e := range entries {
		nw, ne, sw, se := m.square(e).quarters()
		for q, quarter := range (quarters{nw, ne, sw, se}) {
			if level == leafLevel+1 {
				b.grids[i].setSquare(2*fourCorners[q], h.patchesOf(quarter))
			} else {
				b.grids[i].setSquare(2*fourCorners[q], h.children(quarter))
			}
		}
	}
	if furthest {
		power--
		h.leap(b.grids, nineCorners, level-1, power)
	} else {
		h.centres(b.grids, level-1)
	}
	if !h.leap(b.grids, fourCorners, level-1, power) {
		return false
	}
	if level == leafLevel+1 {
		h.leap(b.grids, oneCorner, leafLevel, asLeaf)
	} else {
		h.joinEach(b.grids)
	}
	for i, e := range entries {
		h.learn(m, e, b.grids[i][0])
	}
	return h.spend(nodeWork * len(entries))
}

// learn notes a centre, unless the job has failed and it may be wrong.
func (h *hashLife) learn(m *memo, e entry, centre id) {
	if h.err == nil {
		*m.centre(e) = centre
	}
}

// joinEach makes a node of the first square of each grid, and puts it at that corner.
func (h *hashLife) joinEach(grids []grid) {
	indexes := h.hashes[:0]
	for i := range grids {
		indexes = append(indexes, h.nodes.slots[h.nodes.first(grids[i].square(0).hash())].index)
	}
	for _, i := range indexes {
		h.fetched |= uint32(h.nodes.entries[i][0])
	}
	for i := range grids {
		grids[i][0] = h.join(grids[i].square(0).quarters())
	}
}

// centres is a [hashLife.leap] of no steps, for the nine squares of each grid.
func (h *hashLife) centres(grids []grid, level int) {
	for i := range grids {
		for _, corner := range nineCorners {
			if sq := grids[i].square(corner); level == leafLevel+1 {
				grids[i][corner] = h.stepLeaves(sq, 0)
			} else {
				grids[i][corner] = h.centre(sq.quarters())
			}
		}
	}
}
