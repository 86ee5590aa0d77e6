package transcript

import (
	"bytes"
	"slices"
)

// A lineKind says whether a line is a row of a board.
type lineKind uint8

const (
	notRow lineKind = iota
	// A bare line has nothing but empty cells. It may be a row, or else a ruler or a
	// blank line, since those can be drawn in the same symbol.
	bare
	sureRow
)

// rows are the lines of a page, each read as a row if it can be.
type rows struct {
	Size
	kinds []lineKind
	cells []Cell // line after line, by the symbol's index in the layout
	pitch int    // 2 if there is a ruler or a blank line under each row, or else 1
	empty Cell
}

// rows reads lines by the layout.
func (l *layout) rows(lines [][]byte) *rows {
	r := &rows{Size: Size{Cols: l.cols}, kinds: make([]lineKind, len(lines)), cells: make([]Cell, len(lines)*l.cols), pitch: 1}
	const noSymbol = 4
	meaning := [256]Cell(slices.Repeat([]Cell{noSymbol}, 256))
	for i, symbol := range l.symbols {
		meaning[symbol] = Cell(i)
	}
	lines = l.spacing.applyToAll(lines)
	spares := make([]int16, len(lines))
	var mixed rowStatistics
	printed := make([]byte, l.cols)
	for i, line := range lines {
		spare, cells := l.cells(printed, line), r.row(i)
		var all Cell
		for column, c := range printed {
			cells[column] = meaning[c]
			all |= meaning[c]
		}
		switch spares[i] = int16(spare); {
		case all&noSymbol != 0:
		case bytes.Count(printed, printed[:1]) == l.cols:
			r.kinds[i] = bare
		default:
			r.kinds[i] = sureRow
			mixed.add(i, cells, spare)
		}
	}
	// A ruler is drawn in the symbol that custom gives an empty cell, however few of those there are.
	r.empty = Cell(slices.Index(mixed.symbols[:], slices.Max(mixed.symbols[:])))
	for _, usual := range []byte("_-. ") {
		if i := bytes.IndexByte(l.symbols[:], usual); i >= 0 {
			r.empty = Cell(i)
		}
	}
	if mixed.twoApart > mixed.rows/2 {
		r.pitch = 2
	}
	// A line in one symbol is no row if rows are never that short. In a critter's
	// symbol it is a full row, unless it is a ruler that is longer than rows are.
	for i, kind := range r.kinds {
		switch spare := int(spares[i]); {
		case kind != bare:
		case spare < 0 && mixed.short <= 1:
			r.kinds[i] = notRow
		case r.row(i)[0] == r.empty:
		case bytes.Contains(lines[i], bytes.Repeat(l.symbols[r.row(i)[0]:][:1], l.cols+5)):
			r.kinds[i] = notRow
		default:
			r.kinds[i] = sureRow
		}
	}
	return r
}

// rowStatistics describe the lines that have more than one symbol, and so are rows.
type rowStatistics struct {
	rows, last int    // how many there are, and the latest
	twoApart   int    // how many are two lines below the one before
	short      int    // how many stop before the last cell, as when an editor trims spaces
	symbols    [3]int // how often each is in the first rows
}

func (s *rowStatistics) add(line int, cells []Cell, spare int) {
	if s.rows++; s.rows <= len(cells) {
		for _, c := range cells {
			s.symbols[c]++
		}
	}
	if line-s.last == 2 {
		s.twoApart++
	}
	if s.last = line; spare < 0 {
		s.short++
	}
}

// kind returns the kind of a line, which may be off the page.
func (r *rows) kind(line int) lineKind {
	if line < 0 || line >= len(r.kinds) {
		return notRow
	}
	return r.kinds[line]
}

func (r *rows) row(line int) []Cell { return r.cells[line*r.Cols:][:r.Cols] }

// board returns the cells of the board whose first row is that line.
func (r *rows) board(start int) []Cell {
	cells := make([]Cell, 0, r.Rows*r.Cols)
	for row := range r.Rows {
		cells = append(cells, r.row(start+row*r.pitch)...)
	}
	return cells
}
