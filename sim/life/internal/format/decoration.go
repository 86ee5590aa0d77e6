package format

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"ecobot/sim/internal/cells"
)

// A decoration is what a program prints round and between its cells.
type decoration struct {
	boxed    bool     // pictures have a frame of "+", "-" and "|"
	border   string   // or one of this character all round
	rulers   []string // lines between pictures, which could be taken for cells
	numbered bool     // rows of 0 and 1 start with their number
	unparted bool     // a comma, a semicolon or a bar is a cell
}

var (
	rowLabel    = regexp.MustCompile(`^\s*\d+(?:\s*[:|]| )`)
	numberedRow = regexp.MustCompile(`^2 +[01](?: ?[01]){2,}$`)
	listed      = strings.NewReplacer("True", "1", "true", "1", "False", "0", "false", "0", "0.0", "0", "1.0", "1", "0.", "0", "1.", "1")
)

// decorations lists what the top of an output allows, starting with the least.
func (o *Output) decorations() []decoration {
	text := o.plain.text
	least := decoration{boxed: strings.Contains(text, "|\n") && (strings.Contains(text, "\n|") || strings.Contains(text, "-+\n"))}
	least.unparted = cells.DrawnInSeparators(text)
	var solid, mixed []string // lines without words
	for l := range o.plain.lines() {
		if l.number > maxForeignLines {
			break
		}
		least.numbered = least.numbered || numberedRow.MatchString(l.head())
		if len(l.text) > 2 && isSolid(l.text) {
			solid = append(solid, l.text)
		} else if len(l.text) > 2 && !hasWord(l.head()) {
			mixed = append(mixed, l.text)
		}
	}
	all := []decoration{least}
	if len(solid) > 0 && len(mixed) > 0 {
		c, closed := firstOf(mixed[len(mixed)/2]), 0
		for i, row := range mixed[1:] {
			if strings.HasPrefix(row, c) && strings.HasSuffix(row, c) && utf8.RuneCountInString(row) == utf8.RuneCountInString(mixed[i]) {
				closed++
			}
		}
		if 2*closed > len(mixed) {
			all = append(all, decoration{border: c, numbered: least.numbered, unparted: least.unparted})
		}
	}
	for _, least.rulers = range rulerChoices(solid, mixed) {
		all = append(all, least)
	}
	return all
}

// rulerChoices returns the long solid lines that match no row, and then each of
// the three that take the most ink.
func rulerChoices(solid, rows []string) (choices [][]string) {
	ink, isRowLength := map[string]int{}, map[int]bool{}
	for _, row := range rows {
		isRowLength[len(row)] = true
	}
	for _, l := range solid {
		if mayBeEmptyRow := isRowLength[len(l)] && strings.Contains(emptyGlyphs, firstOf(l)); len(l) >= 5 && !mayBeEmptyRow {
			ink[l] += len(l)
		}
	}
	rulers := slices.SortedFunc(maps.Keys(ink), func(a, b string) int { return cmp.Or(ink[b]-ink[a], cmp.Compare(a, b)) })
	rulers = slices.DeleteFunc(rulers[:min(len(rulers), 20)], func(l string) bool { return ink[l] < 10 })
	if long := slices.DeleteFunc(slices.Clone(rulers), func(l string) bool { return len(l) < 15 || isRowLength[len(l)] }); len(long) > 1 {
		choices = append(choices, long)
	}
	return slices.AppendSeq(choices, slices.Chunk(rulers[:min(len(rulers), 3)], 1))
}

func firstOf(text string) string {
	_, n := utf8.DecodeRuneInString(text)
	return text[:n]
}

func isSolid(text string) bool { return onlyOf(text, firstOf(text)) }

// isRuler reports whether a line, without its spaces, is a ruler or part of a frame.
func (t decoration) isRuler(text string) bool {
	return t.boxed && text != "" && onlyOf(text, "+-") || t.border != "" && len(text) > 2 && onlyOf(text, t.border) || slices.Contains(t.rulers, text)
}

// strip returns the cells of a line, if it is a row.
func (t decoration) strip(text string) string {
	cells := strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\ufe0f", "") // which asks for an emoji in colour
	if startsWithNumber(cells) {
		label := rowLabel.FindString(cells[:min(len(cells), 12)])
		rest := strings.TrimRight(cells[len(label):], "| ")
		if t.numbered || !strings.ContainsAny(rest, "0123456789") || strings.ContainsAny(label, ":|") && !strings.Contains(rest, "|") {
			cells = cells[len(label):]
		}
	}
	if t.boxed {
		cells = strings.ReplaceAll(cells, "|", "")
	}
	switch bare := strings.TrimSpace(cells); {
	case strings.Contains(bare, "[]"): // a square of two characters
		return strings.ReplaceAll(cells, "[]", "##")
	case strings.HasPrefix(bare, "["), strings.HasSuffix(strings.ToLower(bare), "true"), strings.HasSuffix(strings.ToLower(bare), "false"): // a list, as Python or Java prints one
		return without(listed.Replace(bare), `[],'"`)
	case t.border != "" && len(bare) > len(t.border) && strings.HasPrefix(bare, t.border) && strings.HasSuffix(bare, t.border):
		return bare[len(t.border) : len(bare)-len(t.border)]
	case t.unparted:
		return cells
	}
	return unseparated(cells)
}

// unseparated closes up a row whose cells are fields, as in a spreadsheet.
func unseparated(row string) string {
	at := strings.IndexAny(row, "\t,;|")
	if at < 0 {
		return row
	}
	var cells strings.Builder
	for field := range strings.SplitSeq(row, row[at:at+1]) {
		if row[at] != '\t' { // a tab may also indent a row of spaces
			field = strings.TrimSpace(field)
		}
		if field != firstOf(field) {
			return row
		}
		if field == "" {
			field = " "
		}
		cells.WriteString(field)
	}
	return cells.String()
}

// inASCII turns the characters made for drawing boxes into "+", "-" and "|".
func inASCII(c rune) rune {
	switch {
	case c < '─' || c > '╰':
		return c
	case strings.ContainsRune("─━═", c):
		return '-'
	case strings.ContainsRune("│┃║", c):
		return '|'
	}
	return '+'
}

func without(text, characters string) string {
	if !strings.ContainsAny(text, characters) {
		return text
	}
	return strings.Map(func(c rune) rune {
		if strings.ContainsRune(characters, c) {
			return -1
		}
		return c
	}, text)
}
