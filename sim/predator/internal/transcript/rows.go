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
	kinds []lineKind
	cells [][Side]Cell // by the symbol's index in the layout
	pitch int          // 2 if there is a ruler or a blank line under each row, or else 1
	empty Cell
}

// rows reads lines by the layout.
func (l *layout) rows(lines [][]byte) *rows {
	r := &rows{kinds: make([]lineKind, len(lines)), cells: make([][Side]Cell, len(lines)), pitch: 1}
	const noSymbol = 4
	meaning := [256]Cell(slices.Repeat([]Cell{noSymbol}, 256))
	for i, symbol := range l.symbols {
		meaning[symbol] = Cell(i)
	}
	lines = l.spacing.applyToAll(lines)
	spares := make([]int16, len(lines))
	var mixed rowStatistics
	for i, line := range lines {
		printed, spare := l.cells(line)
		var all Cell
		for column, c := range &printed {
			r.cells[i][column] = meaning[c]
			all |= meaning[c]
		}
		switch spares[i] = int16(spare); {
		case all&noSymbol != 0:
		case bytes.Count(printed[:], printed[:1]) == Side:
			r.kinds[i] = bare
		default:
			r.kinds[i] = sureRow
			mixed.add(i, &r.cells[i], spare)
		}
	}
	if r.empty = Cell(slices.Index(mixed.symbols[:], slices.Max(mixed.symbols[:]))); l.symbols[1] == ' ' {
		r.empty = 1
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
		case r.cells[i][0] == r.empty:
		case bytes.Contains(lines[i], bytes.Repeat(l.symbols[r.cells[i][0]:][:1], Side+5)):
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
	symbols    [3]int // how often each is in the first Side rows
}

func (s *rowStatistics) add(line int, cells *[Side]Cell, spare int) {
	if s.rows++; s.rows <= Side {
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

// board returns the board whose first row is that line.
func (r *rows) board(start int) Board {
	b := Board{Line: start + 1}
	for row := range Side {
		copy(b.Cells[row*Side:], r.cells[start+row*r.pitch][:])
	}
	return b
}
