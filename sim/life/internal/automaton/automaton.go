// Package automaton holds transition functions: what becomes of a cell, given its
// neighbourhood. It has Golly's families of rules, and takes any other function of
// a 3 by 3 block. Each comes twice: as its definition, one cell at a time, and as a
// [Stepper] that does a rectangle of cells quickly.
//
// It imports only sim.
package automaton

import (
	"context"

	"ecobot/sim"
)

// An Automaton is a transition function on cells of up to 256 states, under which
// empty space, of state 0, stays empty. It is safe for concurrent use.
type Automaton struct {
	Name   string // as a pattern file spells it
	States int
	Range  int // how many rows or columns away a neighbour can be
	// Alternates is set if odd steps follow another function than even ones. That is
	// how a rule in which empty space flashes on and off is run on an empty background.
	Alternates bool
	// Triangular is set if a cell's neighbourhood depends on whether its row and
	// column add up to an odd number.
	Triangular bool

	// Next is the definition: the next state of the cell at p, among these cells.
	Next func(cell func(sim.Point) uint8, p sim.Point, odd bool) uint8
	// NewStepper returns a fast form of Next.
	NewStepper func() Stepper
	// CellByCell is set if the stepper looks up one cell at a time, and so is slow.
	CellByCell bool
	// Table is the whole function if it has two states, a range of 1 and does not
	// alternate. Otherwise it is nil.
	Table *Table

	Looks  []sim.State // one for each state, or nil if there are only two
	Source string      // the text of its rule file, or "" if the name says it all
	Bytes  int64       // the memory that it and a stepper take, if that is considerable
}

// A Stepper applies an automaton. It keeps scratch space, so it is not safe for
// concurrent use.
type Stepper interface {
	// Step fills dst with the next states of its cells. Src holds the present states
	// of the same cells, and of a margin as wide as the range. The result is the work
	// done, in about nanoseconds. If ctx ends, Step may leave dst unfinished, but only
	// after more work than [WorkBetweenLooks].
	Step(ctx context.Context, dst, src Sheet, odd bool) (work int)
}

// WorkBetweenLooks is how much work is done between looks at a context.
const WorkBetweenLooks = 1 << 19

// A Sheet is a rectangle of cells, a byte each, which may be part of a larger one.
type Sheet struct {
	Cells              []uint8
	Rows, Cols, Stride int
	// OddCorner is set if the row and column of the top left cell, in the world, add
	// up to an odd number.
	OddCorner bool
}

// Row returns row r.
func (s *Sheet) Row(r int) []uint8 { return s.Cells[r*s.Stride:][:s.Cols] }

// A Block is a cell and its eight neighbours, row by row.
type Block [9]uint8

// The places in a [Block].
const (
	NW = iota
	N
	NE
	W
	Centre
	E
	SW
	S
	SE
)

func blockAt(cell func(sim.Point) uint8, p sim.Point) (b Block) {
	for i := range b {
		b[i] = cell(sim.Point{Row: p.Row + int64(i/3-1), Col: p.Col + int64(i%3-1)})
	}
	return b
}

// A Neighbourhood lists the places in a [Block] that count as neighbours, clockwise
// from the top.
type Neighbourhood []int

// The neighbourhoods. A hexagonal grid is sheared to fit a square one, as in Golly.
var (
	Moore          = Neighbourhood{N, NE, E, SE, S, SW, W, NW}
	VonNeumann     = Neighbourhood{N, E, S, W}
	Hexagonal      = Neighbourhood{N, E, SE, S, W, NW}
	OneDimensional = Neighbourhood{W, E}
)
