// Package grid is all that the predator and vitality worlds share: a walled
// grid with one thing a cell, its generator, and the [sim.World] that views,
// edits, reads and stores it. A kind adds its [Rules].
//
// It imports only sim and the other packages in sim/internal.
package grid

import (
	"iter"

	"ecobot/sim"
)

// A Cell holds its content in the low byte, and above it a state that only
// the kind's rules understand. A thing's whole life is in its cell, so to move
// it is to copy one word, and the cells are all there is to store.
type Cell uint32

const (
	contentBits = 8 // all that a sim.Content can hold
	contents    = 1 << contentBits
)

// The cells that are not alive, and so have no state.
const (
	Empty = Cell(sim.Nothing)
	Wall  = Cell(sim.Wall)
)

// NewCell returns a cell of that content and state.
func NewCell(content sim.Content, state int) Cell { return Cell(content) | Cell(state)<<contentBits }

// Content says what is in the cell.
func (c Cell) Content() sim.Content { return sim.Content(c % contents) }

// State returns what the rules remember about the thing in the cell.
func (c Cell) State() int { return int(c >> contentBits) }

// Plus returns the cell with n added to its state, which must not go below 0.
func (c Cell) Plus(n int) Cell { return c + Cell(n)<<contentBits }

// A Place indexes [Grid.Cells]. The difference of two places is a direction.
type Place int32

// A Grid is the part of a world that a step changes.
type Grid struct {
	// Cells go row by row inside a ring of walls, so no rule need look out for
	// the edge. Only [Grid.Put] may change what they hold, but rules may
	// change a cell's state or move it to an empty place.
	Cells []Cell
	// Ways are the directions: up, down, left and right, then the diagonals.
	Ways [8]Place
	// Events has a total for each of [Rules.Events].
	Events []int64
	// Scratch has room to list every place and two more, so that steps need
	// not allocate. It means nothing between steps.
	Scratch []Place
	Dice    Dice

	rows, cols int
	counts     [contents]int64
}

func newGrid(rows, cols, events int) Grid {
	down := Place(cols + 2)
	g := Grid{
		Cells:   make([]Cell, (rows+2)*(cols+2)),
		Ways:    [8]Place{-down, down, -1, 1, -down - 1, -down + 1, down - 1, down + 1},
		Events:  make([]int64, events),
		Scratch: make([]Place, rows*cols+2),
		rows:    rows,
		cols:    cols,
	}
	for i := range g.Cells {
		g.Cells[i] = Wall
	}
	for row := range rows {
		clear(g.Cells[g.place(row, 0):g.place(row, cols)])
	}
	g.counts[sim.Nothing] = int64(rows * cols)
	return g
}

func (g *Grid) place(row, col int) Place { return Place((row+1)*(g.cols+2) + col + 1) }

func (g *Grid) position(at Place) (row, col int) {
	return int(at)/(g.cols+2) - 1, int(at)%(g.cols+2) - 1
}

// Places yields every place inside the ring of walls, row by row.
func (g *Grid) Places() iter.Seq[Place] {
	return func(yield func(Place) bool) {
		for row := range g.rows {
			for at, end := g.place(row, 0), g.place(row, g.cols); at < end; at++ {
				if !yield(at) {
					return
				}
			}
		}
	}
}

// Count says how many cells hold that content.
func (g *Grid) Count(content sim.Content) int { return int(g.counts[content]) }

// Put replaces whatever is at a place.
func (g *Grid) Put(at Place, c Cell) {
	g.counts[g.Cells[at].Content()]--
	g.counts[c.Content()]++
	g.Cells[at] = c
}

// Find lists, row by row, the places of a species. It writes them over the
// start of room, which must be longer than the list.
func (g *Grid) Find(species sim.Content, room []Place) []Place {
	if g.counts[species] == 0 {
		return room[:0]
	}
	n := 0
	for at, c := range g.Cells {
		room[n] = Place(at)
		n += One(c.Content() == species)
	}
	return room[:n]
}

// Beside picks at random one of the places that lie in those directions from
// at and hold that content. It draws nothing if there is none.
func (g *Grid) Beside(at Place, ways []Place, content sim.Content) (Place, bool) {
	var found [len(g.Ways)]Place
	var n uint
	for _, way := range ways {
		found[n%uint(len(found))] = at + way
		n += uint(One(g.Cells[at+way].Content() == content))
	}
	if n == 0 {
		return at, false
	}
	return found[g.Dice.Below(int(n))], true
}

// Scatter puts n copies of a cell on random empty places, of which there must
// be enough.
func (g *Grid) Scatter(c Cell, n int) {
	for _, at := range g.Dice.Pick(g.holding(sim.Nothing), n) {
		g.Put(at, c)
	}
}

// holding is like Find, but slower, and good for walls too.
func (g *Grid) holding(content sim.Content) []Place {
	places := g.Scratch[:0]
	for at := range g.Places() {
		if g.Cells[at].Content() == content {
			places = append(places, at)
		}
	}
	return places
}

// One returns 1 for true and 0 for false, without a branch. What a cell holds
// is a matter of chance, so a processor guesses a branch on it wrong, and that
// costs more than the rest of a move. Hot loops therefore write every
// candidate to their list, and add One(wanted) to its length.
func One(b bool) int {
	if b {
		return 1
	}
	return 0
}
