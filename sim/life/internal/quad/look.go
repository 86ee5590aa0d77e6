package quad

import (
	"context"
	"math/bits"
	"slices"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

// Uncountable is the population of a tree with that many cells or more.
const Uncountable = pattern.Uncountable

// Population counts a tree's cells, up to [Uncountable].
func (s *Store) Population(t Tree) int64 { return s.count(t.root) }

func (s *Store) count(i id) (n int64) {
	if i == 0 {
		return 0
	}
	if i&isLeaf != 0 {
		for _, cells := range s.cells(i) {
			n += int64(bits.OnesCount64(cells))
		}
		return n
	}
	if int(i) >= len(s.counts) {
		s.counts = resize(s.counts, cap(s.nodes))[:cap(s.nodes)]
	}
	if s.counts[i] == 0 {
		for _, kid := range s.nodes[i].kids {
			if n += s.count(kid); n < 0 {
				n = Uncountable
			}
		}
		s.counts[i] = n
	}
	return s.counts[i]
}

// A square is a node or leaf in its place.
type square struct {
	id        id
	level     int
	top, left int64
}

func (t Tree) square() square {
	corner := int64(-1) << (t.Level - 1)
	return square{t.root, t.Level, corner, corner}
}

func (s *Store) quarter(sq square, q int) square {
	level := sq.level - 1
	return square{s.nodes[sq.id].kids[q], level, sq.top + int64(q>>1)<<level, sq.left + int64(q&1)<<level}
}

// walk visits the squares that are not empty, and enters those for which visit
// is true.
func (s *Store) walk(sq square, visit func(square) bool) {
	if sq.id != 0 && visit(sq) && sq.level > leafLevel {
		for q := range 4 {
			s.walk(s.quarter(sq, q), visit)
		}
	}
}

// Blocks lists a tree's cells in no useful order, or returns [ErrBudget] if
// they take more than most blocks.
func (s *Store) Blocks(ctx context.Context, t Tree, most int) (blocks []pattern.Block, err error) {
	if s.Population(t)/64 > int64(most) {
		return nil, ErrBudget
	}
	visits := 0
	s.walk(t.square(), func(sq square) bool {
		if sq.level == leafLevel {
			if cap(blocks)-len(blocks) < 4 {
				blocks = resize(blocks, min(2*len(blocks)+8, most+4))
			}
			blocks = appendBlocks(blocks, s.cells(sq.id), sq.top, sq.left)
		}
		if visits++; len(blocks) > most {
			err = ErrBudget
		} else if visits%(16*lookEvery) == 0 && err == nil {
			err = ctx.Err()
		}
		return err == nil
	})
	return blocks, err
}

// Bounds returns a tree's bounding box, which is zero if it is empty.
func (s *Store) Bounds(t Tree) sim.Rect {
	if t.root == 0 {
		return sim.Rect{}
	}
	const north, south, west, east = 0b0011, 0b1100, 0b0101, 0b1010
	top := s.margin(t, north, func(rows, _ uint16) int { return bits.TrailingZeros16(rows) })
	bottom := s.margin(t, south, func(rows, _ uint16) int { return bits.LeadingZeros16(rows) })
	left := s.margin(t, west, func(_, cols uint16) int { return bits.TrailingZeros16(cols) })
	right := s.margin(t, east, func(_, cols uint16) int { return bits.LeadingZeros16(cols) })
	side := int64(1) << t.Level
	return sim.Rect{Row: top - side/2, Col: left - side/2, Rows: side - top - bottom, Cols: side - left - right}
}

// margin returns the empty distance from the side of a tree that has these
// quarters. It follows the distinct squares of the nearest strip with any.
func (s *Store) margin(t Tree, quarters uint, inLeaf func(rows, cols uint16) int) (distance int64) {
	strip := []id{t.root}
	for level := t.Level; level > leafLevel; level-- {
		var halves [2][]id // far, near
		for _, i := range strip {
			for q, kid := range s.nodes[i].kids {
				if kid != 0 {
					halves[quarters>>q&1] = append(halves[quarters>>q&1], kid)
				}
			}
		}
		if strip = halves[1]; strip == nil {
			strip = halves[0]
			distance += 1 << (level - 1)
		}
		slices.Sort(strip)
		strip = slices.Compact(strip)
	}
	var rows, cols uint16
	for _, i := range strip {
		for r := range 16 {
			cells := s.cells(i).Row(r)
			rows |= min(cells, 1) << r
			cols |= cells
		}
	}
	return distance + int64(inLeaf(rows, cols))
}

// Counts returns the population of each of a window's squares, row by row.
func (s *Store) Counts(t Tree, w sim.Window) []int64 {
	counts := make([]int64, w.Rows*w.Cols)
	zoom := bits.TrailingZeros64(uint64(w.Zoom))
	place := func(row, col int64) (int64, int64) { return row>>zoom - w.Row>>zoom, col>>zoom - w.Col>>zoom }
	s.walk(t.square(), func(sq square) bool {
		last := int64(1)<<sq.level - 1
		top, left := place(sq.top, sq.left)
		bottom, right := place(sq.top+last, sq.left+last)
		switch {
		case bottom < 0 || right < 0 || top >= int64(w.Rows) || left >= int64(w.Cols):
			return false
		case top == bottom && left == right:
			counts[top*int64(w.Cols)+left] += s.count(sq.id)
			return false
		case sq.level == leafLevel:
			for r := range 16 {
				for cells := s.cells(sq.id).Row(r); cells != 0; cells &= cells - 1 {
					row, col := place(sq.top+int64(r), sq.left+int64(bits.TrailingZeros16(cells)))
					if row >= 0 && col >= 0 && row < int64(w.Rows) && col < int64(w.Cols) {
						counts[row*int64(w.Cols)+col]++
					}
				}
			}
		}
		return true
	})
	return counts
}

// Cell returns live cell number n, from 0, in an order that depends only on the
// pattern.
func (s *Store) Cell(t Tree, n int64) sim.Point {
	sq := t.square()
	for sq.level > leafLevel {
		q := 0
		for ; n >= s.count(s.nodes[sq.id].kids[q]); q++ {
			n -= s.count(s.nodes[sq.id].kids[q])
		}
		sq = s.quarter(sq, q)
	}
	for r := 0; ; r++ {
		for cells := s.cells(sq.id).Row(r); cells != 0; cells &= cells - 1 {
			if n--; n < 0 {
				return sim.Point{Row: sq.top + int64(r), Col: sq.left + int64(bits.TrailingZeros16(cells))}
			}
		}
	}
}
