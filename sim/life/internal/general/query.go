package general

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

// live returns a bit for each cell that is not empty, as in a [pattern.Block].
func (l *leaf) live() (cells uint64) {
	const low, gather = 0x7f7f7f7f7f7f7f7f, 0x0002040810204081
	for r := range leafSide {
		row := l.row(r)
		cells |= (row&low + low | row) &^ low * gather >> 56 << (leafSide * r)
	}
	return cells
}

// A summary is what is known of a square without going into it.
type summary struct {
	count, leaves int64 // of those that are not empty, up to [pattern.Uncountable]
	lowest        uint8 // of the states above 0
}

func (s *store) summary(i id) (sum summary) {
	switch {
	case i == 0:
		return sum
	case i&leafFlag != 0:
		belowLowest := uint8(0xff) // State 0 wraps round, and so never wins.
		for _, state := range s.cells(i) {
			belowLowest = min(belowLowest, state-1)
		}
		return summary{int64(bits.OnesCount64(s.cells(i).live())), 1, belowLowest + 1}
	case int(i) >= len(s.summaries):
		s.summaries = append(make([]summary, 0, cap(s.nodes.entries)), s.summaries...)[:cap(s.nodes.entries)]
	case s.summaries[i].count != 0:
		return s.summaries[i]
	}
	for _, child := range s.children(i) {
		sum = sum.plus(s.summary(child))
	}
	s.summaries[i] = sum
	return sum
}

func (a summary) plus(b summary) summary {
	add := func(x, y int64) int64 { return x + min(y, pattern.Uncountable-x) }
	return summary{add(a.count, b.count), add(a.leaves, b.leaves), min(a.lowest-1, b.lowest-1) + 1}
}

// walk visits the squares of a tree that are not empty, and enters each node for
// which visit returns true.
func (s *store) walk(t tree, visit func(sq placed, level int) bool) {
	var enter func(placed, int)
	enter = func(sq placed, level int) {
		if sq.id == 0 || !visit(sq, level) || level == leafLevel {
			return
		}
		for q, child := range *s.children(sq.id) {
			enter(placed{child, sq.row + int64(q/2)<<(level-1), sq.col + int64(q%2)<<(level-1)}, level-1)
		}
	}
	corner := int64(-1) << (t.level - 1)
	enter(placed{t.root, corner, corner}, t.level)
}

// bounds returns a tree's bounding box, which is zero if it is empty.
func (s *store) bounds(t tree) sim.Rect {
	if t.root == 0 {
		return sim.Rect{}
	}
	// edge returns the first row or column, or the last, that has a cell. It keeps the
	// distinct squares of the outermost strip that is not empty, level by level.
	edge := func(columns bool, last int) int64 {
		at, strip := int64(-1)<<(t.level-1), []id{t.root}
		for level := t.level; level > leafLevel; level-- {
			var halves [2][]id
			for _, i := range strip {
				for q, child := range s.children(i) {
					half := q / 2
					if columns {
						half = q % 2
					}
					if child != 0 {
						halves[half] = append(halves[half], child)
					}
				}
			}
			half := last
			if halves[half] == nil {
				half = 1 - last
			}
			slices.Sort(halves[half])
			at, strip = at+int64(half)<<(level-1), slices.Compact(halves[half])
		}
		var cells uint64
		for _, i := range strip {
			cells |= s.cells(i).live()
		}
		box := pattern.Bounds([]pattern.Block{{Bits: cells}})
		if columns {
			return at + box.Col + int64(last)*box.Cols
		}
		return at + box.Row + int64(last)*box.Rows
	}
	top, left := edge(false, 0), edge(true, 0)
	return sim.Rect{Row: top, Col: left, Rows: edge(false, 1) - top, Cols: edge(true, 1) - left}
}

// view returns the population and the lowest state of each of a window's squares.
func (s *store) view(t tree, w sim.Window) (counts []int64, states []uint8) {
	counts, states = make([]int64, w.Rows*w.Cols), make([]uint8, w.Rows*w.Cols)
	zoom := bits.TrailingZeros64(uint64(w.Zoom))
	shown := sim.Rect{Row: w.Row >> zoom, Col: w.Col >> zoom, Rows: int64(w.Rows), Cols: int64(w.Cols)}
	add := func(row, col int64, sum summary) {
		if at := (sim.Point{Row: row >> zoom, Col: col >> zoom}); pattern.Holds(shown, pattern.CellAt(at)) {
			i := (at.Row-shown.Row)*shown.Cols + at.Col - shown.Col
			sum = sum.plus(summary{count: counts[i], lowest: states[i]})
			counts[i], states[i] = sum.count, sum.lowest
		}
	}
	s.walk(t, func(sq placed, level int) bool {
		last := int64(1)<<level - 1
		covers := sim.Rect{Row: sq.row >> zoom, Col: sq.col >> zoom}
		covers.Rows, covers.Cols = (sq.row+last)>>zoom-covers.Row+1, (sq.col+last)>>zoom-covers.Col+1
		switch {
		case pattern.Overlap(covers, shown).Rows == 0:
			return false
		case covers.Rows == 1 && covers.Cols == 1:
			add(sq.row, sq.col, s.summary(sq.id))
			return false
		case level == leafLevel:
			for i, state := range s.cells(sq.id) {
				if state != 0 {
					add(sq.row+int64(i/leafSide), sq.col+int64(i%leafSide), summary{count: 1, lowest: state})
				}
			}
		}
		return true
	})
	return counts, states
}

// cell returns live cell number n, from 0.
func (s *store) cell(t tree, n int64) (found sim.Point) {
	s.walk(t, func(sq placed, level int) bool {
		if n < 0 { // It has been found.
			return false
		}
		if count := s.summary(sq.id).count; n >= count {
			n -= count
			return false
		}
		if level == leafLevel {
			cells := s.cells(sq.id).live()
			for ; n > 0; n-- {
				cells &= cells - 1
			}
			bit := int64(bits.TrailingZeros64(cells))
			found, n = sim.Point{Row: sq.row + bit/leafSide, Col: sq.col + bit%leafSide}, -1
		}
		return true
	})
	return found
}

// pattern lists a tree's leaves by row and then column.
func (s *store) pattern(ctx context.Context, t tree, withStates bool) (*pattern.Pattern, error) {
	leaves := make([]placed, 0, s.summary(t.root).leaves)
	s.begin(ctx, 0)
	s.walk(t, func(sq placed, level int) bool {
		if level == leafLevel {
			leaves = append(leaves, sq)
		}
		return s.spend(nodeWork / 4)
	})
	p := &pattern.Pattern{}
	if err := s.end(); err != nil {
		return p, err
	}
	slices.SortFunc(leaves, func(a, b placed) int { return cmp.Or(cmp.Compare(a.row, b.row), cmp.Compare(a.col, b.col)) })
	if p.Blocks = make([]pattern.Block, len(leaves)); withStates {
		p.States = make([]pattern.States, len(leaves))
	}
	for i, sq := range leaves {
		if p.Blocks[i] = (pattern.Block{Row: sq.row, Col: sq.col, Bits: s.cells(sq.id).live()}); withStates {
			p.States[i] = pattern.States(*s.cells(sq.id))
		}
	}
	return p, nil
}
