// Package cells lines up the cells of the grids that a student's program printed. The checkers
// tell a cell's column by its place in the line, which goes wrong if an empty cell is printed as
// nothing, as in CSV, or as a word such as None.
package cells

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// sampleBytes are enough for several grids, even below a listing of the program.
	sampleBytes = 128 << 10
	// chance is the most evidence that a few stray lines can give.
	chance = 2
	// nothing stands for a word that means an empty cell.
	nothing = "∅"
)

var separators = []string{",", ";", "|"}

func sampleOf(text string) string { return text[:min(len(text), sampleBytes)] }

// LinedUp returns a text with one character for each cell, and its lines where they were.
// An empty field becomes blank. Any other text is returned as it is.
func LinedUp(text, blank string) string {
	text = withoutWordsForNothing(text)
	for _, separator := range separators {
		if evidenceOfFields(sampleOf(text), separator) > chance {
			return filled(text, separator, symbolsOf(sampleOf(text), separator, blank))
		}
	}
	return text
}

// DrawnInSeparators reports whether a comma, a semicolon or a bar is the symbol of a cell, and parts none.
func DrawnInSeparators(text string) bool {
	return slices.ContainsFunc(separators, func(s string) bool { return evidenceOfFields(sampleOf(text), s) < -chance })
}

// withoutWordsForNothing also takes the quotes off the other cells, to make them as narrow.
func withoutWordsForNothing(text string) string {
	for _, word := range []string{"None", "null", "nil", "''", `""`} {
		// Only a grid has the word three times running.
		for _, between := range []string{" ", "  ", "\t", ",", ", ", ";", "|", " | "} {
			if strings.Contains(sampleOf(text), word+between+word+between+word) {
				return strings.NewReplacer("NoneType", "NoneType", word, nothing, "'", "", `"`, "").Replace(text)
			}
		}
	}
	return text
}

// evidenceOfFields counts the rows with an empty field that are not as long as the last. It takes
// off those that are as long with another number of separators, as they are if those are cells.
func evidenceOfFields(text, separator string) (votes int) {
	var lastCount, lastLength int
	for fields := range sparseRows(text, separator) {
		length := len(fields)
		for _, field := range fields {
			length += utf8.RuneCountInString(field)
		}
		if length != lastLength {
			votes++
		} else if len(fields) != lastCount {
			votes--
		}
		lastCount, lastLength = len(fields), length
	}
	return votes
}

// sparseRows yields the fields of each row that has an empty one. The first may be the row's number.
func sparseRows(text, separator string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for p := range pieces(text) {
			if strings.Count(p.cells, separator) < 3 { // Two may be the sides of a frame.
				continue
			}
			fields := strings.Split(p.cells, separator)
			kinds := slices.Compact(slices.Sorted(slices.Values(fields[1:])))
			if len(kinds) <= 3 && slices.ContainsFunc(kinds, isEmpty) && !yield(fields) {
				return
			}
		}
	}
}

func isEmpty(field string) bool { return strings.Trim(field, " "+nothing) == "" }

// symbolsOf gives a character of its own to each field that the rows often have.
func symbolsOf(text, separator, blank string) map[string]string {
	symbols, times, taken := map[string]string{"": blank}, map[string]int{}, blank
	for fields := range sparseRows(text, separator) {
		for _, field := range fields[1:] {
			field = strings.TrimSpace(field)
			if times[field]++; symbols[field] != "" || times[field] <= chance && utf8.RuneCountInString(field) > 1 {
				continue
			}
			if spare := strings.TrimLeft(field+"#@%&", taken); spare != "" {
				symbols[field] = string([]rune(spare)[0])
				taken += symbols[field]
			}
		}
	}
	return symbols
}

// filled writes the rows in symbols.
func filled(text, separator string, symbols map[string]string) string {
	var b strings.Builder
	for p := range pieces(text) {
		var row strings.Builder
		for field := range strings.SplitSeq(p.cells, separator) {
			symbol, known := symbols[strings.TrimSpace(field)]
			if row.Len() == 0 { // It may be the row's number.
				row.WriteString(cmp.Or(symbol, field))
			} else if row.WriteString(", " + symbol); !known {
				row.Reset()
				break
			}
		}
		if row.Len() > 0 && strings.TrimSpace(p.cells) != "" {
			p.cells = row.String()
		}
		b.WriteString(p.before + p.cells + p.after)
	}
	return b.String()
}

// A piece is a line, or one of the lists on a line, parted into what may be cells and what surrounds them.
type piece struct{ before, cells, after string }

func pieces(text string) iter.Seq[piece] {
	return func(yield func(piece) bool) {
		for text != "" {
			end := strings.IndexAny(text, "])\n")
			if end < 0 {
				end = len(text)
			}
			start, next := strings.LastIndexAny(text[:end], "[(")+1, min(end+1, len(text))
			if label := strings.Index(text[start:end], ": "); label >= 0 {
				start += label + len(": ")
			}
			if !yield(piece{text[:start], text[start:end], text[end:next]}) {
				return
			}
			text = text[next:]
		}
	}
}
