package check

import (
	"context"
	"iter"
	"slices"

	"ecobot/sim"
	"ecobot/sim/life/internal/format"
	"ecobot/sim/life/internal/pattern"
)

// A board is a rectangle of cells, as a student's program would keep it.
type board struct {
	sim.Rect
	cells []bool // row by row
}

func newBoard(r sim.Rect, alive iter.Seq[sim.Point]) board {
	b := board{r, make([]bool, r.Rows*r.Cols)}
	for p := range alive {
		b.cells[b.index(p)] = true
	}
	return b
}

func fromDataset(d format.Dataset) board {
	return newBoard(sim.Rect{Rows: d.Rows, Cols: d.Cols}, pattern.Cells(d.Blocks))
}

func (b board) index(p sim.Point) int64 { return (p.Row-b.Row)*b.Cols + p.Col - b.Col }

func (b board) at(p sim.Point) bool {
	return b.Row <= p.Row && p.Row < b.Row+b.Rows && b.Col <= p.Col && p.Col < b.Col+b.Cols && b.cells[b.index(p)]
}

// alive yields the live cells in reading order.
func (b board) alive() iter.Seq[sim.Point] {
	return func(yield func(sim.Point) bool) {
		for row := range b.Rows {
			for col, alive := range b.cells[row*b.Cols:][:b.Cols] {
				if alive && !yield(sim.Point{Row: b.Row + row, Col: b.Col + int64(col)}) {
					return
				}
			}
		}
	}
}

// box is the bounding box of the live cells, or zero.
func (b board) box() (box sim.Rect) {
	for p := range b.alive() {
		box = pattern.Union(box, pattern.CellAt(p))
	}
	return box
}

func (b board) isEmpty() bool { return !slices.Contains(b.cells, true) }

// firstAlive is the first live cell in reading order, or zero.
func (b board) firstAlive() sim.Point {
	for p := range b.alive() {
		return p
	}
	return sim.Point{}
}

// cropped is the live cells with a margin all round.
func (b board) cropped(margin int64) board {
	return newBoard(pattern.Widen(b.box(), margin), b.alive())
}

// looksLike compares live cells, wherever they lie: margins are the student's choice.
func (b board) looksLike(other board) bool {
	mine, its := b.box(), other.box()
	return mine.Rows == its.Rows && mine.Cols == its.Cols && slices.Equal(newBoard(mine, b.alive()).cells, newBoard(its, other.alive()).cells)
}

func (b board) transposed() board {
	t := board{sim.Rect{Rows: b.Cols, Cols: b.Rows}, make([]bool, len(b.cells))}
	for p := range b.alive() {
		t.cells[(p.Col-b.Col)*t.Cols+p.Row-b.Row] = true
	}
	return t
}

func (b board) neighbours(p sim.Point, wrap bool) (n int) {
	if b.Row < p.Row && p.Row < b.Row+b.Rows-1 && b.Col < p.Col && p.Col < b.Col+b.Cols-1 { // no edge to mind
		at, down := b.index(p), b.Cols
		for _, offset := range [...]int64{-down - 1, -down, -down + 1, -1, 1, down - 1, down, down + 1} {
			if b.cells[at+offset] {
				n++
			}
		}
		return n
	}
	for i := range int64(9) {
		q := sim.Point{Row: p.Row + i/3 - 1, Col: p.Col + i%3 - 1}
		if wrap {
			q = sim.Point{Row: b.Row + (q.Row-b.Row+b.Rows)%b.Rows, Col: b.Col + (q.Col-b.Col+b.Cols)%b.Cols}
		}
		if i != 4 && b.at(q) {
			n++
		}
	}
	return n
}

// A program is one way to write Life, right or wrong.
type program struct {
	inPlace    bool
	countsSelf bool
	wraps      bool
	margin     int64 // that it keeps round the live cells; 0 if its grid never changes
	asDrawn    bool  // Its grid is that of its first picture, not the input's.
}

var correct = program{margin: 1}

// advance takes n steps. It stops short if the context ends.
func (p program) advance(ctx context.Context, b board, n int) board {
	for range n {
		if p.margin > 0 {
			b = b.cropped(p.margin)
		}
		next := board{b.Rect, slices.Clone(b.cells)}
		if p.inPlace {
			b = next
		}
		for row := range b.Rows {
			if ctx.Err() != nil {
				return b
			}
			for col := range b.Cols {
				at := sim.Point{Row: b.Row + row, Col: b.Col + col}
				alive, near := b.at(at), b.neighbours(at, p.wraps)
				if alive && p.countsSelf {
					near++
				}
				next.cells[b.index(at)] = near == 3 || alive && near == 2
			}
		}
		b = next
	}
	return b
}
