package format

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

var firstNumber = regexp.MustCompile(`\d+`)

// unheaded reads pictures that have no headings, or none in English. Any line that
// is no row parts them. A run ends where the numbers in those lines start again.
func (r *reader) unheaded() (*File, Confidence, error) {
	r = r.undecorated()
	first, second := r.paragraphs()
	g, rows, prose := r.glyphs(first, second, []Run{{Generations: []Generation{{text: r.text}}}})
	if rows < max(prose, 2) || g.hasSpace() && g.among(rulerGlyphs) {
		return nil, unlike, nil
	}
	runs := []Run{{Dataset: 1}}
	var numbering numbering
	start, total, drawsEmptyRows := -1, 0, false // The open picture starts at start.
	for l := range r.lines() {
		text := r.text[l.start:l.end]
		cells, ok := g.row(text)
		if !ok && (!g.hasSpace() || start < 0 || !g.isBlank(text)) { // Among spaces, a blank line may be an empty row.
			numbering.see(l)
			start = -1
			continue
		}
		if start < 0 {
			if total++; total > MaxGenerations {
				return nil, Possible, tooManyGenerations(l)
			}
			if numbering.restarts() && total > 1 {
				runs = append(runs, Run{Dataset: len(runs) + 1})
			}
			run := &runs[len(runs)-1]
			run.Generations, start = append(run.Generations, Generation{Line: l.number - 1}), l.start
		}
		pictures := runs[len(runs)-1].Generations
		pictures[len(pictures)-1].text = r.text[start:l.end]
		drawsEmptyRows = drawsEmptyRows || !g.hasSpace() && len(cells) > 2 && !strings.ContainsRune(cells, g.alive)
	}
	if total == 0 {
		return nil, unlike, nil
	}
	// A pattern that draws its empty rows has no use for blank lines, and so those part pictures.
	file := &File{Output: &Output{Runs: runs, Glyphs: g, Crash: r.crash(), Unheaded: true}}
	if total > 2 && rows > 2*total && (numbering.rises > 1 || drawsEmptyRows && prose < total) {
		return file, Certain, nil
	}
	return file, unsure, nil
}

// paragraphs returns the first two groups of lines that may be pictures.
func (r *reader) paragraphs() (first, second string) {
	start, lines := 0, 0
	for l := range r.lines() {
		if l.text != "" && (!strings.ContainsAny(l.head(), "0123456789") || !strings.ContainsFunc(l.head(), unicode.IsLetter)) {
			lines++
			continue
		}
		if lines > 2 && first != "" {
			return first, r.text[start:l.start]
		} else if lines > 2 {
			first = r.text[start:l.start]
		}
		if start, lines = l.end, 0; l.number > maxForeignLines {
			break
		}
	}
	return first, ""
}

// A numbering follows the numbers that stand above pictures, in words that we do not know.
type numbering struct {
	above, previous, first int // Each is a number plus 1, or 0 for none.
	rises                  int // So many pictures were numbered 1 higher than the one before.
	named                  bool
}

func (n *numbering) see(l line) {
	if number, err := strconv.Atoi(firstNumber.FindString(l.head())); err == nil {
		n.above, n.named = number+1, n.named || datasetHeading.MatchString(l.head())
	}
}

// restarts is called at each picture, and reports whether it starts a dataset.
func (n *numbering) restarts() bool {
	if n.first == 0 {
		n.first = n.above
	}
	if n.previous > 0 && n.above == n.previous+1 {
		n.rises++
	}
	again := n.named || n.rises > 0 && n.above == n.first && n.first <= 2 && n.previous > n.first
	n.above, n.previous, n.named = 0, n.above, false
	return again
}

// Cut parts pictures that were printed with nothing between them. The top has so
// many rows, from the first with a live cell. The rest starts at the next such
// row, and more is false if there is none.
func (g Glyphs) Cut(from Generation, rows int64) (top, rest Generation, more bool) {
	start, at, number := -1, 0, from.Line
	top.Line = number
	for text := range strings.Lines(from.text) {
		cells, isRow := g.row(text)
		alive := isRow && strings.ContainsRune(cells, g.alive)
		switch {
		case alive && rows == 0:
			return top, Generation{Line: number, text: from.text[at:]}, true
		case alive && start < 0:
			start, top.Line = at, number
		}
		if at, number = at+len(text), number+1; start >= 0 && rows > 0 && (isRow || g.hasSpace()) {
			top.text, rows = from.text[start:at], rows-1
		}
	}
	return top, Generation{}, false
}
