// Package transcript finds the boards in what a student's predator program
// printed. Their size, symbols and layout are worked out from the text.
package transcript

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ecobot/sim"
	"ecobot/sim/internal/cells"
)

// The limits of a board's rows, and of its columns.
const (
	MinSide = 5
	MaxSide = 100
)

// A Size is a board's rows and columns. Either is 0 where it is not known.
type Size struct{ Rows, Cols int }

func (s Size) String() string { return fmt.Sprintf("%d×%d", s.Rows, s.Cols) }

// Or fills in what is not known from another size.
func (s Size) Or(other Size) Size {
	return Size{cmp.Or(s.Rows, other.Rows), cmp.Or(s.Cols, other.Cols)}
}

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
	Cells []Cell
	Line  int // of its first row, counted from 1
}

// Count returns how many cells hold c.
func (b *Board) Count(c Cell) (n int) {
	for _, held := range b.Cells {
		if held == c {
			n++
		}
	}
	return n
}

// A Transcript is the boards of one output, in order. There is at least one.
type Transcript struct {
	Size
	Boards []Board
	// IsColoured is set if the text has terminal codes, which may tell equal symbols apart.
	IsColoured bool
	// Symbols are the student's own, indexed by [Cell]. They are told apart by how
	// common they are on the first board, which is right at the usual start.
	// A Swoopie's is 0 if the boards have only two.
	Symbols [3]rune
}

// Read finds the boards in a text. They have the size that the text shows, which need
// not be the one expected. The error is [sim.ErrUnknownFormat] if there is no board.
// If a board is damaged, Read returns those before it, with a [sim.UserError].
func Read(text string, expected Size) (Transcript, error) {
	sample := newPage(cells.LinedUp(text, " "), sampleLines)
	t, err := read(sample, Size{})
	// A row or a column at the edge cannot be seen until a critter has stood on it.
	if side := max(t.Rows, t.Cols); expected == (Size{}) && len(t.Boards) < 4 && side-min(t.Rows, t.Cols) <= 3 {
		expected = Size{side, side}
	}
	if expected = expected.Or(t.Size); expected != t.Size && expected.Rows >= t.Rows && expected.Cols >= t.Cols {
		if wider, fault := read(sample, expected); fault == nil && len(wider.Boards) >= len(t.Boards) {
			t, err = wider, nil
		}
	}
	if err == nil && t.isDoubled() {
		t = t.halved()
	}
	t.IsColoured = strings.Contains(text, "\x1b[")
	return t, err
}

// read finds boards of a size, and measures any side that is not given.
func read(sample page, size Size) (Transcript, error) {
	l, ok := findLayout(sample, size.Cols)
	if !ok {
		return Transcript{}, sim.ErrUnknownFormat
	}
	p := sample.extended(maxLines)
	rows := l.rows(p.lines)
	if rows.Rows = size.Rows; size.Rows == 0 {
		rows.Rows = rows.height()
	}
	if rows.Rows < MinSide || rows.Rows > MaxSide {
		return Transcript{}, sim.ErrUnknownFormat
	}
	starts, damage := rows.findBoards()
	if len(starts) == 0 {
		return Transcript{}, sim.ErrUnknownFormat
	}
	t := Transcript{Size: rows.Size, Boards: make([]Board, len(starts))}
	for i, start := range starts {
		t.Boards[i] = Board{rows.board(start), p.numbers[start]}
	}
	for i, symbol := range l.symbols {
		t.Symbols[i] = p.runeOf(symbol)
	}
	if t = t.Renamed(t.byCommonness()); t.isFramed() {
		return Transcript{}, sim.ErrUnknownFormat
	}
	if damage != nil {
		return t, sim.Errorf("Line %d: a board stops here after %s. Each board needs %d rows of %d cells, with nothing between the rows, and every cell in one of three symbols.",
			p.numbers[min(damage.line, len(p.numbers)-1)], sim.Count(damage.rows, "row"), t.Rows, t.Cols)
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

// byCommonness ranks the symbols as they stand on the first board. A space always comes first.
func (t Transcript) byCommonness() [3]Cell {
	var counts [3]int
	for c := range counts {
		counts[c] = t.Boards[0].Count(Cell(c))
		if t.Symbols[c] == ' ' {
			counts[c] = t.Rows * t.Cols
		}
	}
	ranked := [3]Cell{0, 1, 2}
	slices.SortStableFunc(ranked[:], func(a, b Cell) int { return cmp.Compare(counts[b], counts[a]) })
	return ranked
}

// Renamed returns the transcript in which each c stands where was[c] did.
func (t Transcript) Renamed(was [3]Cell) Transcript {
	var meaning [3]Cell
	symbols := t.Symbols
	for c, old := range was {
		meaning[old], t.Symbols[c] = Cell(c), symbols[old]
	}
	t.Boards = slices.Clone(t.Boards)
	for i, b := range t.Boards {
		t.Boards[i].Cells = make([]Cell, len(b.Cells))
		for at, c := range b.Cells {
			t.Boards[i].Cells[at] = meaning[c]
		}
	}
	return t
}

// isFramed reports whether a symbol is only the border of a narrower picture, such as
// a generation of Life.
func (t Transcript) isFramed() bool {
	cells := t.Boards[0].Cells
	for row := 1; row < t.Rows-1; row++ {
		if first := cells[row*t.Cols]; first == Empty || first != cells[t.Cols] || first != cells[(row+1)*t.Cols-1] {
			return false
		}
	}
	return true
}

// isDoubled reports whether each cell is printed twice, to make it square.
func (t Transcript) isDoubled() bool {
	if t.Cols%2 != 0 || t.Cols < 2*MinSide {
		return false
	}
	for _, b := range t.Boards {
		for pair := range slices.Chunk(b.Cells, 2) {
			if pair[0] != pair[1] {
				return false
			}
		}
	}
	return true
}

func (t Transcript) halved() Transcript {
	for i, b := range t.Boards {
		for at := range len(b.Cells) / 2 {
			b.Cells[at] = b.Cells[2*at]
		}
		t.Boards[i].Cells = b.Cells[:len(b.Cells)/2]
	}
	t.Cols /= 2
	return t
}
