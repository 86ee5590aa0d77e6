package general

import (
	"encoding/binary"
	"unsafe"

	"ecobot/sim/life/internal/automaton"
)

// This file has the bottom of HashLife's recursion: squares of four leaves, and of four patches.
//
// A patch is a quarter of a leaf, 4 by 4 cells. Each of its rows is as large as an id, so
// it is kept among the nodes, with its rows in the place of children. It is never in a tree.

const patchSide = leafSide / 2

// patchesOf returns the quarters of a leaf.
func (s *store) patchesOf(i id) *quarters {
	n := int(i &^ leafFlag)
	if n >= len(s.patches) {
		more := cap(s.leaves.entries) - len(s.patches)
		s.patches = append(make([]quarters, 0, cap(s.leaves.entries)), s.patches...)[:cap(s.leaves.entries)]
		if s.learnt += int64(more) * int64(unsafe.Sizeof(quarters{})); s.bytes() > s.limit && s.err == nil {
			s.err = errMemory
		}
	}
	if known := &s.patches[n]; i != 0 && *known == (quarters{}) {
		var patches quarters
		for q := range patches {
			patches[q] = s.internPatch(s.cells(i)[q/2*patchSide*leafSide+q%2*patchSide:], leafSide)
		}
		if s.err == nil {
			*known = patches
		}
	}
	return &s.patches[n]
}

// internPatch returns the one patch that has these cells, whose rows start stride apart.
func (s *store) internPatch(cells []uint8, stride int) id {
	row := func(r int) id { return id(binary.LittleEndian.Uint32(cells[r*stride:])) }
	return s.join(row(0), row(1), row(2), row(3))
}

func (s *store) joinPatches(a, b, c, d id) (l leaf) {
	nw, ne, sw, se := s.children(a), s.children(b), s.children(c), s.children(d)
	for r := range patchSide {
		binary.LittleEndian.PutUint64(l[leafSide*r:], uint64(nw[r])|uint64(ne[r])<<32)
		binary.LittleEndian.PutUint64(l[leafSide*(r+patchSide):], uint64(sw[r])|uint64(se[r])<<32)
	}
	return l
}

// stepPatches returns the centre of four patches after two steps.
func (h *hashLife) stepPatches(patches square) id {
	*(*leaf)(h.sheets[0][:]) = h.joinPatches(patches.quarters())
	sheet := func(step int) automaton.Sheet {
		side := leafSide - 2*step
		return automaton.Sheet{Cells: h.sheets[step%2][:], Rows: side, Cols: side, Stride: side}
	}
	for step := range 2 {
		h.spend(h.stepper.Step(h.ctx, sheet(step+1), sheet(step), step == 1))
	}
	return h.internPatch(h.sheets[0][:], patchSide)
}

// stepLeaves returns the centre of four leaves after up to four steps. Each
// step computes only the cells that the remaining ones need.
func (h *hashLife) stepLeaves(leaves square, steps int) id {
	const stride = 2 * leafSide
	if leaves == (square{}) || h.err != nil {
		return 0
	}
	nw, ne, sw, se := leaves.quarters()
	for q, child := range (quarters{nw, ne, sw, se}) {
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
