package check

import (
	"slices"

	"ecobot/sim/predator/internal/transcript"
)

// A place is a cell's index in a board.
type place int16

// A geometry lists, for each cell, where a critter that starts a step there can end
// it, and where its offspring can.
type geometry struct {
	moves [][]place // the cell itself comes first
	nests [][]place
}

// beside returns the cells that are one move away.
func (g *geometry) beside(p place) []place { return g.moves[p][1:] }

type offset struct{ rows, cols int }

var (
	fourWays  = []offset{{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}}
	eightWays = append(slices.Clone(fourWays), offset{-1, -1}, offset{-1, 1}, offset{1, -1}, offset{1, 1})
)

// A movement is the way in which a program lets critters move.
type movement int

const (
	walled movement = iota
	wrapped
	diagonal
	// A scan from the top left meets a critter again after each move down or right.
	// So it can make any number of those, and then one other.
	rescanned
)

func newGeometry(m movement, size transcript.Size) *geometry {
	moves, births := fourWays, fourWays
	switch m {
	case diagonal:
		moves, births = eightWays, eightWays
	case rescanned:
		const longest = 10 // about one critter in 3,000 goes further
		var runs []offset
		for length := range longest {
			for down := range length + 1 {
				runs = append(runs, offset{down, length - down})
			}
		}
		moves = followedBy(runs, fourWays)
	}
	g, nests := new(geometry), followedBy(moves, births)
	for p := range place(size.Rows * size.Cols) {
		g.moves, g.nests = append(g.moves, p.plus(moves, size, m == wrapped)), append(g.nests, p.plus(nests, size, m == wrapped))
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
func (p place) plus(offsets []offset, size transcript.Size, wraps bool) []place {
	places := make([]place, 0, len(offsets))
	for _, o := range offsets {
		row, col := int(p)/size.Cols+o.rows, int(p)%size.Cols+o.cols
		if wraps {
			row, col = (row+size.Rows)%size.Rows, (col+size.Cols)%size.Cols
		}
		if row >= 0 && row < size.Rows && col >= 0 && col < size.Cols {
			places = append(places, place(row*size.Cols+col))
		}
	}
	return places
}
