// Package transcript finds the boards in what a student's predator program
// printed. The assignment fixes their size and nothing else, so the symbols and
// the layout are worked out from the text.
package transcript

import (
	"cmp"
	"slices"

	"ecobot/sim"
)

// The size of the assignment's board.
const (
	Side  = 30
	Cells = Side * Side
)

// MaxBoards is the most boards that are read. Any later ones are passed over.
const MaxBoards = 1001

// A Cell says what stands on one cell of a board.
type Cell uint8

// What a cell can hold.
const (
	Empty Cell = iota
	Zoomie
	Swoopie
)

// A Board is one printed board, row after row.
type Board struct {
	Cells [Cells]Cell
	Line  int // of its first row, counted from 1
}

// Count returns how many cells hold c.
func (b *Board) Count(c Cell) (n int) {
	for _, held := range &b.Cells {
		if held == c {
			n++
		}
	}
	return n
}

// A Transcript is the boards of one output, in order. There is at least one.
type Transcript struct {
	Boards []Board
	// Symbols are the student's own, indexed by [Cell]. They are told apart by how
	// common they are on the first board, which is right if that is the start.
	Symbols [3]rune
}

// Read finds the boards in a text. The error is [sim.ErrUnknownFormat] if there is
// no board in three symbols. If a board is damaged, Read returns those before it,
// with a [sim.UserError].
func Read(text string) (Transcript, error) {
	sample := newPage(text, sampleLines)
	l, ok := findLayout(sample)
	if !ok {
		return Transcript{}, sim.ErrUnknownFormat
	}
	p := sample.extended(maxLines)
	rows := l.rows(p.lines)
	starts, damage := rows.findBoards()
	if len(starts) == 0 {
		return Transcript{}, sim.ErrUnknownFormat
	}
	t := Transcript{Boards: make([]Board, len(starts))}
	for i, start := range starts {
		t.Boards[i] = rows.board(start)
	}
	for i, symbol := range l.symbols {
		t.Symbols[i] = p.runeOf(symbol)
	}
	t.rankSymbols()
	if isFramed(&t.Boards[0]) {
		return Transcript{}, sim.ErrUnknownFormat
	}
	if damage != nil {
		return t, sim.Errorf("Line %d: a board stops here after %s. Each board needs %d rows of %d cells, with nothing between the rows, and every cell %s, %s or %s.",
			damage.line+1, sim.Count(damage.rows, "row"), Side, Side, t.Name(Zoomie), t.Name(Swoopie), t.Name(Empty))
	}
	return t, nil
}

// Name returns the student's symbol for c, fit to stand in a sentence.
func (t Transcript) Name(c Cell) string {
	if t.Symbols[c] == ' ' {
		return "a space"
	}
	return sim.Quote(string(t.Symbols[c]))
}

// rankSymbols renumbers the cells, so that the commonest symbol of the first board
// is Empty and the rarest is Swoopie. A space is always Empty.
func (t *Transcript) rankSymbols() {
	var counts [3]int
	for c := range counts {
		counts[c] = t.Boards[0].Count(Cell(c))
		if t.Symbols[c] == ' ' {
			counts[c] = Cells
		}
	}
	ranked := []Cell{0, 1, 2}
	slices.SortStableFunc(ranked, func(a, b Cell) int { return cmp.Compare(counts[b], counts[a]) })
	var meaning [3]Cell
	symbols := t.Symbols
	for rank, c := range ranked {
		meaning[c], t.Symbols[rank] = Cell(rank), symbols[c]
	}
	for i := range t.Boards {
		for at, c := range &t.Boards[i].Cells {
			t.Boards[i].Cells[at] = meaning[c]
		}
	}
}

// isFramed reports whether the third symbol is only the border of a narrower
// picture in two, such as a generation of Life.
func isFramed(b *Board) bool {
	for row := 1; row < Side-1; row++ {
		if first := b.Cells[row*Side]; first == Empty || first != b.Cells[Side] || first != b.Cells[row*Side+Side-1] {
			return false
		}
	}
	return true
}
