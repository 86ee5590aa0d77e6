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
	cols          int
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

// findLayout works out the layout of the rows on a page, if it has any. They have so
// many cells, or any number if that is 0.
func findLayout(p page, cols int) (layout, bool) {
	if len(p.lines) < MinSide {
		return layout{}, false
	}
	ranked, variety := mostVaried(p.lines)
	visible := slices.DeleteFunc(slices.Clone(ranked[:3]), func(c byte) bool { return c == ' ' })
	// A border comes in one or two numbers, as a few Swoopies may, and so is no sign of a row.
	varied := slices.DeleteFunc(slices.Clone(visible), func(c byte) bool { return c != visible[0] && variety[c] < 4 })
	// Spaces vary in the text round the boards too, and Swoopies can vary as much as
	// empty cells do. So it takes a trial to tell whether a space is a cell.
	trials := []layout{{symbols: [3]byte{visible[0], visible[1]}, spacing: squeezed}}
	for _, symbol := range varied {
		if !slices.Contains(ranked[:3], ' ') {
			break
		}
		trials = append(trials, layout{symbols: [3]byte{symbol, ' '}})
		if symbol >= utf8.RuneSelf {
			trials = append(trials, layout{symbols: [3]byte{symbol, ' '}, spacing: widened})
		}
	}
	var best layout
	most := 1
	for _, l := range trials {
		lines := l.spacing.applyToAll(p.lines)
		for _, l.fromRight = range []bool{false, true} {
			if l.symbols[2] = 0; !l.findColumns(lines, cols) {
				continue
			}
			held := l.findThirdSymbol(lines, varied)
			// A common third symbol may have crowded the others out of a column.
			if again := l; slices.Contains(varied, l.symbols[2]) && again.findColumns(lines, cols) && again != l {
				l = again
				held = l.findThirdSymbol(lines, varied)
			}
			// Rows that are out of line spread the same symbols over more columns.
			if worth := held * 1000 / (l.cols + 10*MaxSide); worth >= most {
				best, most = l, worth
			}
		}
	}
	return best, best.cols > 0
}

// mostVaried ranks the characters by how many different numbers of them a line can
// have. Zoomies and empty cells come first, because a row holds any number of those,
// while borders, separators and headings are the same from line to line.
func mostVaried(lines [][]byte) (ranked []byte, variety [256]int) {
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
	ranked = make([]byte, len(numbers))
	for c := range ranked {
		ranked[c], variety[c] = byte(c), bits.OnesCount64(numbers[c])
	}
	slices.SortStableFunc(ranked, func(a, b byte) int { return cmp.Compare(variety[b], variety[a]) })
	return ranked, variety
}

// findThirdSymbol sets the character that is most often the only other one in a row,
// or 0 if there is none. It returns how many of the varied characters the rows then hold.
func (l *layout) findThirdSymbol(lines [][]byte, varied []byte) int {
	var heldWith [256]int // at 0, by the rows that have no other
	early, mixed := 0, 0  // the first rows that are not in one symbol, and those with both of the known symbols
	cells := make([]byte, l.cols)
next:
	for _, line := range lines {
		if spare := l.cells(cells, line); spare < 0 && l.fromRight {
			continue
		}
		var other byte
		for _, c := range cells {
			if c != l.symbols[0] && c != l.symbols[1] {
				if c == ' ' || other != 0 && c != other {
					continue next
				}
				other = c
			}
		}
		if early < 2*l.cols && slices.Contains(cells, l.symbols[0]) && bytes.Count(cells, cells[:1]) < l.cols {
			if early++; slices.Contains(cells, l.symbols[1]) {
				mixed++
			}
		}
		for i := range varied {
			heldWith[other] += bytes.Count(cells, varied[i:i+1])
		}
	}
	if 3*mixed <= early {
		return 0
	}
	most := slices.Max(heldWith[1:])
	if l.symbols[2] = 0; most > 0 {
		l.symbols[2] = byte(1 + slices.Index(heldWith[1:], most))
	}
	return heldWith[0] + most
}

// cells copies the characters in an evened line's cell columns, with spaces for any
// that it does not reach, and returns by how many characters it runs on past them. That is
// negative for a short line.
func (l *layout) cells(cells, line []byte) (spare int) {
	at, spare := l.first, len(line)-1-l.first-(l.cols-1)*l.stride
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
	return spare
}
