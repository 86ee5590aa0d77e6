package check

import (
	"slices"
	"sync"

	"ecobot/sim/predator/internal/transcript"
)

const side = transcript.Side

// A place is a cell's index in a board.
type place int16

func (p place) row() int { return int(p) / side }
func (p place) col() int { return int(p) % side }

// A geometry lists, for each cell, where a critter that starts a step there can end
// it, and where its offspring can.
type geometry struct {
	moves [transcript.Cells][]place // the cell itself comes first
	nests [transcript.Cells][]place
}

// beside returns the cells that are one move away.
func (g *geometry) beside(p place) []place { return g.moves[p][1:] }

type offset struct{ rows, cols int }

var (
	fourWays  = []offset{{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}}
	eightWays = append(slices.Clone(fourWays), offset{-1, -1}, offset{-1, 1}, offset{1, -1}, offset{1, 1})
)

// The geometries are built on first use, so that they cost other commands nothing.
var (
	walled   = sync.OnceValue(func() *geometry { return newGeometry(fourWays, fourWays, false) })
	wrapped  = sync.OnceValue(func() *geometry { return newGeometry(fourWays, fourWays, true) })
	diagonal = sync.OnceValue(func() *geometry { return newGeometry(eightWays, eightWays, false) })
	// A scan from the top left meets a critter again after each move down or right.
	// So it can make any number of those, and then one other.
	rescanned = sync.OnceValue(func() *geometry {
		const longest = 10 // about one critter in 3,000 goes further
		var runs []offset
		for length := range longest {
			for down := range length + 1 {
				runs = append(runs, offset{down, length - down})
			}
		}
		return newGeometry(followedBy(runs, fourWays), fourWays, false)
	})
)

func newGeometry(moves, births []offset, wraps bool) *geometry {
	g, nests := new(geometry), followedBy(moves, births)
	for p := range place(transcript.Cells) {
		g.moves[p], g.nests[p] = p.plus(moves, wraps), p.plus(nests, wraps)
	}
	return g
}

// followedBy returns every sum of an offset from each list, once.
func followedBy(first, second []offset) (sums []offset) {
	for _, a := range first {
		for _, b := range second {
			if sum := (offset{a.rows + b.rows, a.cols + b.cols}); !slices.Contains(sums, sum) {
				sums = append(sums, sum)
			}
		}
	}
	return sums
}

// plus returns the cells at those offsets that are on the board.
func (p place) plus(offsets []offset, wraps bool) []place {
	places := make([]place, 0, len(offsets))
	for _, o := range offsets {
		row, col := p.row()+o.rows, p.col()+o.cols
		if wraps {
			row, col = (row+side)%side, (col+side)%side
		}
		if row >= 0 && row < side && col >= 0 && col < side {
			places = append(places, place(row*side+col))
		}
	}
	return places
}
