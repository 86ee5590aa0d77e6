package transcript

import (
	"bytes"
	"slices"
)

// This file measures a board: its columns from where the symbols stand in a line, and
// its rows from the lines that part the boards, or else from how the picture repeats.

// findColumns sets the evenly spaced columns that the known symbols fill: so many,
// or any number if that is 0. It reports whether there are any.
func (l *layout) findColumns(lines [][]byte, cols int) bool {
	counts := l.countColumns(lines)
	// A column is worth what it holds beyond a share of the fullest. Two visible symbols
	// fill every column, while Zoomies alone may be scarce in one.
	cost := slices.Max(counts)
	if l.spacing == squeezed {
		cost *= 11
	}
	best := 0
	for stride := 1; stride <= maxStride; stride++ {
		for first := range counts {
			worth := 0
			for n, at := 1, first; at < len(counts) && (cols == 0 && worth >= 0 || n <= cols); n, at = n+1, at+stride {
				if worth += 16*counts[at] - cost; worth > best && (cols == 0 || n == cols) {
					best, l.first, l.stride, l.cols = worth, first, stride, n
				}
			}
		}
	}
	if best == 0 || l.cols < MinSide || l.cols > MaxSide {
		return false
	}
	unused := 0
	for i := range l.cols {
		if counts[l.first+i*l.stride] == 0 {
			unused++
		}
	}
	// By chance a few columns of the first boards may have no Zoomie.
	return cols == 0 || unused <= cols/6
}

// countColumns says how often the known symbols stand in each column.
func (l *layout) countColumns(lines [][]byte) []int {
	var counts [maxWidth + 3*maxStride]int
	widest := 0
	for _, line := range lines {
		if !l.mayBeRow(line) {
			continue
		}
		widest = max(widest, min(len(line), maxWidth))
		for column, c := range line {
			if l.fromRight {
				column = len(line) - 1 - column
			}
			if c != ' ' && (c == l.symbols[0] || c == l.symbols[1] || c == l.symbols[2]) && column < maxWidth {
				counts[column]++
			}
		}
	}
	return counts[:widest+3*maxStride]
}

// mayBeRow turns away the headings and rulers that happen to have a symbol in them.
func (l *layout) mayBeRow(line []byte) bool {
	first := bytes.IndexByte(line, l.symbols[0])
	if first < 0 || l.spacing == squeezed && (len(line) < MinSide || bytes.IndexByte(line, l.symbols[1]) < 0) {
		return false
	}
	var third byte
	for i, c := range line {
		isLetter, isDigit := 'a' <= c|0x20 && c|0x20 <= 'z', '0' <= c && c <= '9'
		if c == l.symbols[0] || c == l.symbols[1] || !isLetter && (!isDigit || i < first || l.spacing == squeezed) {
			continue
		}
		if third != 0 && c != third {
			return false
		}
		third = c
	}
	return true
}

// A block is a run of rows with no other line among them, from a sure row to a sure row.
type block struct{ line, rows int }

func (r *rows) blocks() (found []block) {
	for line := 0; line < len(r.kinds); line++ {
		if r.kinds[line] != sureRow {
			continue
		}
		b := block{line: line}
		for n := 0; r.kind(line+n*r.pitch) != notRow; n++ {
			if r.kind(line+n*r.pitch) == sureRow {
				b.rows = n + 1
			}
		}
		if line += (b.rows - 1) * r.pitch; b.rows >= MinSide {
			found = append(found, b)
		}
	}
	return found
}

// height returns how many rows a board has, or 0 if there is no board.
func (r *rows) height() int {
	blocks := r.blocks()
	if len(blocks) == 0 {
		return 0
	}
	times, usual := map[int]int{}, blocks[0]
	for _, b := range blocks {
		if times[b.rows]++; times[b.rows]*b.rows > times[usual.rows]*usual.rows {
			usual = b
		}
	}
	if usual.rows > MaxSide || len(blocks) < 4 && 2*usual.rows > 3*r.Cols {
		if period := r.period(usual); period > 0 {
			return period - r.margin(usual, period)
		}
	}
	if usual.rows > MaxSide {
		return r.Cols
	}
	// A board whose top or bottom row is empty looks shorter than it is.
	tallest := usual.rows
	for rows, n := range times {
		if rows <= usual.rows*5/4 && 4*n >= times[usual.rows] {
			tallest = max(tallest, rows)
		}
	}
	return tallest
}

// period returns after how many rows a block shows its critters again, a move away,
// or 0 if no such distance stands out.
func (r *rows) period(b block) int {
	const compared = 40 // rows
	var strays []int    // in a thousand critters, for each period from MinSide
	for period := MinSide; period <= min(MaxSide+maxMargin, b.rows/2+3); period++ {
		rows := min(compared, b.rows-period)
		strangers, critters := r.strangers(b.line, b.line+period*r.pitch, rows)
		strays = append(strays, 1000*(strangers+1)/(critters+1))
	}
	if len(strays) == 0 || 2*slices.Min(strays) > slices.Sorted(slices.Values(strays))[len(strays)/2] {
		return 0
	}
	return MinSide + slices.Index(strays, slices.Min(strays))
}

// margin counts the lines in each period of a block that are always bare, and so part the boards.
func (r *rows) margin(b block, period int) (longest int) {
	used := make([]bool, period)
	for row := range b.rows {
		used[row%period] = used[row%period] || r.kind(b.line+row*r.pitch) == sureRow
	}
	for row := period - 1; !used[row]; row-- {
		longest++
	}
	// The block starts lower than its first board if that has empty rows on top.
	for row, n := 0, 0; row < period && b.rows > 3*period; row++ {
		if n++; used[row] {
			n = 0
		}
		longest = max(longest, n)
	}
	return longest
}
