package automaton

import (
	"context"
	"slices"
)

// A sumStepper counts a wide neighbourhood in a few operations a cell.
//
// Subtract from a neighbourhood's weights a copy of them moved one cell, and little
// is left: of a square, only two edges, and after doing the same downwards, four
// corners. Those "taps" give the same count as the weights if they are applied to
// running sums of the cells, taken in the same directions. A square thus needs a
// summed-area table, and a diamond sums along both diagonals. The stepper tries
// several sets of directions, and keeps the one that leaves the fewest taps.
//
// The sums run through the sheet as if it were one long row. What they carry round
// its edges cancels exactly, as does overflow.
type sumStepper struct {
	*outcomeTables
	directions []offset
	taps       [2][]tap // the second is for odd cells, if the grid is triangular
	weights    [256]int32

	sums, counts []int32
}

type offset struct{ rows, cols int }

type tap struct {
	offset
	weight int32
}

var (
	east, south          = offset{0, 1}, offset{1, 0}
	southEast, southWest = offset{1, 1}, offset{1, -1}

	directionSets = [][]offset{
		{east, south},                       // squares and crosses
		{southEast, southWest},              // diamonds and saltires
		{east, south, southEast},            // hexagons
		{east, south, southEast, southWest}, // stars and triangles
		{east, east, south, south},          // Gaussian weights
		{{0, 2}, {2, 0}},                    // checkerboards
		{east},                              // anything convex
		{},
	}
)

// tapMargin is how far outside a neighbourhood a tap can be.
const tapMargin = 3

// TileSide returns the side of the largest sheet that an automaton of some range is
// asked to fill, which is a power of two. It keeps the margin a modest share of the work.
func TileSide(reach int) int {
	side := 32
	for side < 12*reach && side < 256 || side < reach {
		side *= 2
	}
	return side
}

func (l *Larger) stepperBytes() int64 {
	tile := int64(TileSide(l.Range))
	sheet, square := tile+int64(2*l.Range+tapMargin), int64(2*l.Range+1+2*tapMargin)
	return 5*sheet*sheet + 8*square*square + 8*tile*tile + 2*int64(l.mostCount())
}

func newSumStepper(l *Larger, tables *outcomeTables, weights weightSquare) *sumStepper {
	s := &sumStepper{outcomeTables: tables}
	side, scratch := weights.side, weightSquare{make([]int32, len(weights.cells)), weights.side}
	least := len(weights.cells) + 1
	for _, directions := range directionSets {
		copy(scratch.cells, weights.cells)
		if n := scratch.difference(directions...) + 2*len(directions); n < least {
			s.directions, least = directions, n
		}
		if least <= 8 {
			break
		}
	}
	copy(scratch.cells, weights.cells)
	scratch.difference(s.directions...)
	s.taps[0] = scratch.taps()
	if l.Triangular {
		for r := range side {
			copy(scratch.cells[r*side:][:side], weights.cells[(side-1-r)*side:])
		}
		scratch.difference(s.directions...)
		s.taps[1] = scratch.taps()
	}
	for state := range l.States {
		s.weights[state] = int32(l.stateWeight(uint8(state)))
	}
	return s
}

// A weightSquare has a neighbourhood's weights in its middle, row by row, and room for its taps.
type weightSquare struct {
	cells []int32
	side  int
}

func (l *Larger) weightSquare() weightSquare {
	side := 2*l.Range + 1 + 2*tapMargin
	cells := make([]int32, side*side)
	for rows := -l.Range; rows <= l.Range; rows++ {
		for cols := -l.Range; cols <= l.Range; cols++ {
			cells[(side/2+rows)*side+side/2+cols] = int32(l.Weight(rows, cols))
		}
	}
	return weightSquare{cells, side}
}

// difference turns the weights into taps, for sums in some directions, and counts them.
func (s weightSquare) difference(directions ...offset) (taps int) {
	for _, d := range directions {
		for i, w := range s.cells[d.rows*s.side+d.cols:] {
			s.cells[i] -= w
		}
	}
	for _, w := range s.cells {
		if w != 0 {
			taps++
		}
	}
	return taps
}

// taps lists the weights that are not zero, padded to a multiple of four.
func (s weightSquare) taps() (taps []tap) {
	for i, w := range s.cells {
		if w != 0 {
			taps = append(taps, tap{offset{i/s.side - s.side/2, i%s.side - s.side/2}, w})
		}
	}
	for len(taps) == 0 || len(taps)%4 != 0 {
		taps = append(taps, tap{})
	}
	return taps
}

func (s *sumStepper) work(dst, src Sheet) int {
	return src.Rows*src.Cols*(1+len(s.directions)) + dst.Rows*dst.Cols*(len(s.taps[0])+len(s.taps[1]))
}

func (s *sumStepper) Step(ctx context.Context, dst, src Sheet, odd bool) (work int) {
	reach, stride := (src.Cols-dst.Cols)/2, src.Cols
	lead := tapMargin * (stride + 1) // zeros, for taps that lie before the first cell
	s.sum(src, lead)
	s.counts = slices.Grow(s.counts[:0], 2*dst.Cols)[:2*dst.Cols]
	counts, others := s.counts[:dst.Cols], s.counts[dst.Cols:]
	outcomes := s.at(odd).byCount
	work = len(s.sums) * (1 + len(s.directions))
	for r, look := 0, work+WorkBetweenLooks; r < dst.Rows; r++ {
		first := lead + (r+reach)*stride + reach
		s.count(counts, s.taps[0], first, stride)
		if s.taps[1] != nil {
			s.count(others, s.taps[1], first, stride)
			for x := range counts {
				if ((r+x)%2 == 1) != dst.OddCorner {
					counts[x] = others[x]
				}
			}
		}
		out, states := dst.Row(r)[:len(counts)], src.Row(r + reach)[reach:][:len(counts)]
		for x, n := range counts {
			out[x] = s.next[states[x]][outcomes[min(uint(uint32(n)), uint(len(outcomes)-1))]&3]
		}
		if work += dst.Cols * (len(s.taps[0]) + len(s.taps[1])); work > look {
			if look = work + WorkBetweenLooks; ctx.Err() != nil {
				break
			}
		}
	}
	return work
}

// sum fills sums with the running sums of a sheet, after lead zeros.
func (s *sumStepper) sum(src Sheet, lead int) {
	size := lead + src.Rows*src.Cols
	if cap(s.sums) < size {
		s.sums = make([]int32, size, size+size/8)
	}
	s.sums = s.sums[:size]
	clear(s.sums[:lead])
	for r := range src.Rows {
		row := src.Row(r)
		sums := s.sums[lead+r*src.Cols:][:len(row)]
		for x, state := range row {
			sums[x] = s.weights[state]
		}
	}
	for _, d := range s.directions {
		sums := s.sums[lead:]
		if d == east { // A total in a register need not wait for the last one to be stored.
			var total int32
			for i, n := range sums {
				total += n
				sums[i] = total
			}
			continue
		}
		before := s.sums[lead-d.rows*src.Cols-d.cols:][:len(sums)]
		for i := range sums {
			sums[i] += before[i]
		}
	}
}

// count applies taps to the row of cells whose first is at an index of the sums.
func (s *sumStepper) count(counts []int32, taps []tap, first, stride int) {
	clear(counts)
	row := func(t tap) []int32 { return s.sums[first+t.rows*stride+t.cols:][:len(counts)] }
	for ; len(taps) >= 4; taps = taps[4:] {
		a, b, c, d := row(taps[0]), row(taps[1]), row(taps[2]), row(taps[3])
		wa, wb, wc, wd := taps[0].weight, taps[1].weight, taps[2].weight, taps[3].weight
		for x := range counts {
			counts[x] += wa*a[x] + wb*b[x] + wc*c[x] + wd*d[x]
		}
	}
}
