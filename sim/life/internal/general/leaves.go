package general

import (
	"encoding/binary"
	"unsafe"

	"ecobot/sim/life/internal/automaton"
)

// This file has the bottom of HashLife's recursion: a node of four leaves.

// A patch is a quarter of a leaf, 4 by 4 cells with a row in each word.
type patch [leafSide / 2]uint32

// A leafCache remembers the centres of recent leaves after two steps, which takes
// HashLife one level lower than the tree goes. That pays if the stepper is slow.
// A zero entry says that an empty leaf stays empty, which is true.
type leafCache [1 << 13]struct {
	cells  [4]patch
	centre patch
}

const leafCacheBytes = int64(unsafe.Sizeof(leafCache{}))

// leapLeaves returns the centre of a node of four leaves after four steps.
func (h *hashLife) leapLeaves(i id) id {
	if h.cache == nil {
		return h.stepLeaves(i, leafSide/2)
	}
	var p [4][4]patch
	for q, child := range h.children(i) {
		cells := h.cells(child)
		for half := range 2 {
			west, east := &p[q&2+half][q&1*2], &p[q&2+half][q&1*2+1]
			for r := range west {
				row := cells.row(4*half + r)
				west[r], east[r] = uint32(row), uint32(row>>32)
			}
		}
	}
	for side := 3; side >= 2; side-- { // Nine leaves overlap, and four are made of their results.
		for r := range side {
			for c := range side {
				p[r][c] = *h.patchFuture(&p[r][c], &p[r][c+1], &p[r+1][c], &p[r+1][c+1])
			}
		}
	}
	h.spend(nodeWork)
	centre := joinPatches(&p[0][0], &p[0][1], &p[1][0], &p[1][1])
	return h.intern(&centre)
}

func joinPatches(nw, ne, sw, se *patch) (l leaf) {
	for r := range nw {
		binary.LittleEndian.PutUint64(l[leafSide*r:], uint64(nw[r])|uint64(ne[r])<<32)
		binary.LittleEndian.PutUint64(l[leafSide*(r+4):], uint64(sw[r])|uint64(se[r])<<32)
	}
	return l
}

func (p *patch) hash() uint64 {
	return mix(uint64(p[0])|uint64(p[1])<<32, uint64(p[2])|uint64(p[3])<<32)
}

// patchFuture returns the centre of four patches after two steps.
func (h *hashLife) patchFuture(nw, ne, sw, se *patch) *patch {
	e := &h.cache[mix(mix(nw.hash(), ne.hash()), mix(sw.hash(), se.hash()))%uint64(len(h.cache))]
	if e.cells[0] == *nw && e.cells[1] == *ne && e.cells[2] == *sw && e.cells[3] == *se {
		return &e.centre
	}
	e.cells = [4]patch{*nw, *ne, *sw, *se}
	*(*leaf)(h.sheets[0][:]) = joinPatches(nw, ne, sw, se)
	square := func(step int) automaton.Sheet {
		side := leafSide - 2*step
		return automaton.Sheet{Cells: h.sheets[step%2][:], Rows: side, Cols: side, Stride: side}
	}
	for step := range 2 {
		h.spend(h.stepper.Step(h.ctx, square(step+1), square(step), step == 1))
	}
	for r := range e.centre {
		e.centre[r] = binary.LittleEndian.Uint32(h.sheets[0][len(e.centre)*r:])
	}
	return &e.centre
}

// stepLeaves returns the centre of a node of four leaves after up to four steps. Each
// step computes only the cells that the remaining ones need.
func (h *hashLife) stepLeaves(i id, steps int) id {
	const stride = 2 * leafSide
	if i == 0 || h.err != nil {
		return 0
	}
	for q, child := range h.children(i) {
		cells, to := h.cells(child), h.sheets[0][q/2*leafSide*stride+q%2*leafSide:]
		for r := range leafSide {
			*(*[leafSide]uint8)(to[r*stride:]) = [leafSide]uint8(cells[r*leafSide:])
		}
	}
	middle := func(step int) automaton.Sheet {
		margin, side := leafSide/2-(steps-step), leafSide+2*(steps-step)
		return automaton.Sheet{Cells: h.sheets[step%2][margin*(stride+1):], Rows: side, Cols: side, Stride: stride}
	}
	work := nodeWork / 4
	for step := range steps {
		work += h.stepper.Step(h.ctx, middle(step+1), middle(step), h.odd != (step%2 == 1))
	}
	var centre leaf
	for r, from := 0, middle(steps).Cells; r < leafSide; r++ {
		*(*[leafSide]uint8)(centre[r*leafSide:]) = [leafSide]uint8(from[r*stride:])
	}
	h.spend(work)
	return h.intern(&centre)
}
