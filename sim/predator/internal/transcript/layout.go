package transcript

import (
	"bytes"
	"cmp"
	"math/bits"
	"slices"
	"unicode/utf8"
)

// A layout says how a row is printed: in which symbols, and in which columns.
type layout struct {
	symbols [3]byte
	spacing spacing
	// fromRight is set if columns are counted from the end of the line. That lines
	// up rows that follow a prompt, or numbers of unequal width.
	fromRight bool
	// first is the column of the cell nearest to where the count starts, and stride
	// the distance from one cell to the next.
	first, stride int
}

// A spacing is a way to even out a line before its columns are counted.
type spacing int

const (
	asPrinted spacing = iota
	squeezed          // without its spaces, which suits three visible symbols
	widened           // with two columns for each emoji, as on a terminal
)

const maxStride = 8

// applyToAll returns the lines evened out.
func (s spacing) applyToAll(lines [][]byte) [][]byte {
	if s == asPrinted {
		return lines
	}
	even := slices.Clone(lines)
	for i, line := range lines {
		if s == squeezed && bytes.IndexByte(line, ' ') < 0 {
			continue
		}
		even[i] = make([]byte, 0, len(line))
		for _, c := range line {
			switch {
			case s == widened && c >= utf8.RuneSelf:
				even[i] = append(even[i], c, ' ')
			case s == widened || c != ' ':
				even[i] = append(even[i], c)
			}
		}
	}
	return even
}

// findLayout works out the layout of the rows on a page, if it has any.
func findLayout(p page) (layout, bool) {
	if len(p.lines) < Side {
		return layout{}, false
	}
	varied := mostVaried(p.lines)[:3]
	visible := slices.DeleteFunc(slices.Clone(varied), func(c byte) bool { return c == ' ' })
	// Spaces vary in the text round the boards too, and Swoopies can vary as much as
	// empty cells do. So it takes a trial to tell whether a space is a cell.
	trials := []layout{{symbols: [3]byte{visible[0], visible[1]}, spacing: squeezed}}
	if slices.Contains(varied, ' ') {
		trials = append(trials, layout{symbols: [3]byte{visible[0], ' '}})
		if visible[0] >= utf8.RuneSelf {
			trials = append(trials, layout{symbols: [3]byte{visible[0], ' '}, spacing: widened})
		}
	}
	var best layout
	mostRows, mostHeld := 0, 0
	for _, l := range trials {
		lines := l.spacing.applyToAll(p.lines)
		for _, l.fromRight = range []bool{false, true} {
			held := l.findColumns(lines)
			if held == 0 {
				continue
			}
			if rows := l.findThirdSymbol(lines); rows > mostRows || rows == mostRows && held > mostHeld {
				best, mostRows, mostHeld = l, rows, held
			}
		}
	}
	return best, mostRows > 0
}

// mostVaried ranks the characters by how many different numbers of them a line can
// have. Zoomies and empty cells come first, because a row holds any number of those,
// while borders, separators and headings are the same from line to line.
func mostVaried(lines [][]byte) []byte {
	var numbers [256]uint64 // a bit for each number seen, modulo 64
	var inLine [256]uint8
	for _, line := range lines {
		for _, c := range line {
			inLine[c]++
		}
		for _, c := range line {
			if n := inLine[c]; n > 0 {
				numbers[c] |= 1 << (n % 64)
				inLine[c] = 0
			}
		}
	}
	ranked := make([]byte, len(numbers))
	for c := range ranked {
		ranked[c] = byte(c)
	}
	slices.SortStableFunc(ranked, func(a, b byte) int {
		return cmp.Compare(bits.OnesCount64(numbers[b]), bits.OnesCount64(numbers[a]))
	})
	return ranked
}

// columnCounts says how often the known symbols stand in each column.
type columnCounts [2*maxWidth + maxStride]int

// findColumns sets the evenly spaced columns that hold the most of the first two
// symbols, and returns how many they hold, or 0 if the rows are not Side cells wide.
func (l *layout) findColumns(lines [][]byte) int {
	var counts columnCounts
	var known [256]int
	known[l.symbols[0]], known[l.symbols[1]], known[' '] = 1, 1, 0
	for _, line := range lines {
		if l.spacing == squeezed && (len(line) < Side || bytes.IndexByte(line, l.symbols[0]) < 0 || bytes.IndexByte(line, l.symbols[1]) < 0) {
			continue // Rulers are often drawn in one of the symbols.
		}
		for column, c := range line {
			if l.fromRight {
				column = len(line) - 1 - column
			}
			counts[column] += known[c]
		}
	}
	most := 0
	for stride := 1; stride <= maxStride; stride++ {
		for first := 0; first+Side*stride <= maxWidth; first++ {
			if counts[first+stride] == 0 && counts[first+2*stride] == 0 {
				continue
			}
			if held := counts.sum(first, stride); held > most {
				most, l.first, l.stride = held, first, stride
			}
		}
	}
	if !counts.isSideWide(l.first, l.stride) {
		return 0
	}
	return most
}

func (c *columnCounts) sum(first, stride int) (n int) {
	for i := range Side {
		n += c[first+i*stride]
	}
	return n
}

// isSideWide reports whether the symbols fill these columns and stop at their ends.
func (c *columnCounts) isSideWide(first, stride int) bool {
	mean, unused := c.sum(first, stride)/Side, 0
	for i := range Side {
		if c[first+i*stride] <= mean/10 {
			unused++
		}
	}
	before, after := 0, c[first+Side*stride]
	if first >= stride {
		before = c[first-stride]
	}
	// By chance a few columns of the first boards may have no Zoomie.
	return unused <= 3 && 2*max(before, after) <= mean
}

// findThirdSymbol sets the character that is most often the only other one in a row.
// It returns how many lines are then rows, or 0 if there is no such character.
func (l *layout) findThirdSymbol(lines [][]byte) int {
	var rowsWith [256]int // at 0, the rows that have no other
	var known [256]uint8
	known[l.symbols[0]], known[l.symbols[1]] = 1, 2
next:
	for _, line := range lines {
		cells, spare := l.cells(line)
		var other, seen byte
		for _, c := range &cells {
			if seen |= known[c]; known[c] == 0 {
				if c == ' ' || other != 0 && c != other {
					continue next
				}
				other = c
			}
		}
		if seen == 1|2 && (spare >= 0 || !l.fromRight) {
			rowsWith[other]++
		}
	}
	most := slices.Max(rowsWith[1:])
	if most == 0 {
		return 0
	}
	l.symbols[2] = byte(1 + slices.Index(rowsWith[1:], most))
	return rowsWith[0] + most
}

// cells returns the characters in an evened line's cell columns, with spaces for any
// that it does not reach, and by how many characters it runs on past them. That is
// negative for a short line.
func (l *layout) cells(line []byte) (cells [Side]byte, spare int) {
	at, spare := l.first, len(line)-1-l.first-(Side-1)*l.stride
	if l.fromRight {
		at = spare
	}
	for i := range cells {
		cells[i] = ' '
		if uint(at) < uint(len(line)) {
			cells[i] = line[at]
		}
		at += l.stride
	}
	return cells, spare
}
