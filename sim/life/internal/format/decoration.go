package format

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A decoration is what a program prints round and between its cells.
type decoration struct {
	boxed    bool   // pictures have a frame of "+", "-" and "|"
	border   string // or one of this character all round
	ruler    string // a line between pictures, where it could be taken for cells
	numbered bool   // rows of 0 and 1 start with their number
}

var (
	rowLabel    = regexp.MustCompile(`^\s*\d+(?:\s*[:|]| )`)
	numberedRow = regexp.MustCompile(`^2 +[01](?: ?[01])+$`)
	listed      = strings.NewReplacer("True", "1", "true", "1", "False", "0", "false", "0", "0.0", "0", "1.0", "1", "0.", "0", "1.", "1")
)

// decoration goes by the first two pictures. What it looks for in both cannot be
// cells, since a solid row at the top or bottom changes its length at each step.
func (r *reader) decoration(first, second string) (t decoration) {
	t.boxed = strings.Contains(r.text, "|\n") && (strings.Contains(r.text, "\n|") || strings.Contains(r.text, "-+\n"))
	a, b := filledLines(first), filledLines(second)
	t.numbered = slices.ContainsFunc(a, numberedRow.MatchString)
	if len(a) == 0 || len(b) == 0 {
		return t
	}
	if c := borderOf(a); c == borderOf(b) {
		t.border = c
	}
	for _, edges := range [][2]string{{a[0], b[0]}, {a[len(a)-1], b[len(b)-1]}} {
		if edge := edges[0]; edge == edges[1] && utf8.RuneCountInString(edge) >= 5 && isSolid(edge) {
			t.ruler = edge
		}
	}
	return t
}

// filledLines returns the lines that are not blank, trimmed, as far as any picture goes.
func filledLines(text string) (lines []string) {
	for l := range strings.Lines(text) {
		if l = strings.TrimSpace(l); l != "" {
			if lines = append(lines, l); len(lines) > 2*MaxSide {
				break
			}
		}
	}
	return lines
}

func firstOf(text string) string {
	_, n := utf8.DecodeRuneInString(text)
	return text[:n]
}

func isSolid(text string) bool { return onlyOf(text, firstOf(text)) }

// borderOf returns the character that encloses a picture, unless it may as well
// be the empty cell.
func borderOf(lines []string) string {
	top, c := lines[0], firstOf(lines[0])
	if len(top) < 3 || !isSolid(top) {
		return ""
	}
	var inside string // its glyphs, but for the border's
	for _, l := range lines[1:] {
		if l == top || utf8.RuneCountInString(l) != utf8.RuneCountInString(top) || !strings.HasPrefix(l, c) || !strings.HasSuffix(l, c) {
			break
		}
		inside = without(l, c+firstOf(inside)) + firstOf(inside)
		if strings.Contains(inside, " ") || !isSolid(inside) {
			return c
		}
	}
	return ""
}

// isFrame reports whether a line is part of a frame round the cells.
func (t decoration) isFrame(text string) bool {
	return t.boxed && strings.HasPrefix(text, "+") && onlyOf(text, "+-") || t.border != "" && len(text) > 2 && onlyOf(text, t.border)
}

// strip returns the cells of a line, if it is a row.
func (t decoration) strip(text string) string {
	cells := without(strings.TrimSuffix(text, "\n"), "\ufe0f") // which asks for an emoji in colour
	if startsWithNumber(cells) {
		label := rowLabel.FindString(cells[:min(len(cells), 12)])
		rest := strings.TrimRight(cells[len(label):], "| ")
		if t.numbered || !strings.ContainsAny(rest, "0123456789") || strings.ContainsAny(label, ":|") && !strings.Contains(rest, "|") {
			cells = cells[len(label):]
		}
	}
	switch bare := strings.TrimSpace(cells); {
	case strings.HasPrefix(bare, "["): // a list, as Python or Java prints one
		return without(listed.Replace(bare), `[],'"`)
	case t.border != "" && len(bare) > len(t.border) && strings.HasPrefix(bare, t.border) && strings.HasSuffix(bare, t.border):
		return bare[len(t.border) : len(bare)-len(t.border)]
	case t.boxed:
		return without(cells, "|")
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
