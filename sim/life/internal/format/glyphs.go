package format

import (
	"context"
	"iter"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"

	"ecobot/sim"
)

// Glyphs is how a grid is drawn, in a pattern file or in a program's output.
type Glyphs struct {
	alive, dead rune // Either may be a space.
	stride      int  // It is the characters to a cell, where a space is a glyph or cells are doubled.
	doubled     bool // Each cell is printed twice, to make it square.
	decoration
}

// emptyGlyphs stand for an empty cell by custom, the most usual first.
const emptyGlyphs = ".·_-0□⬜"

// HasSpace reports whether only one of the glyphs is visible.
func (g Glyphs) HasSpace() bool { return g.alive == ' ' || g.dead == ' ' }

// among reports whether either glyph is one of the characters.
func (g Glyphs) among(characters string) bool {
	return strings.ContainsRune(characters, g.alive) || strings.ContainsRune(characters, g.dead)
}

// A glyphSet is the one or two visible characters of a row, in order. With one,
// the first is a space. A blank line has the zero set.
type glyphSet [2]rune

// scan returns a line without its decoration, and reports whether it could be a
// row in any two glyphs.
func (d decoration) scan(text string) (cells string, set glyphSet, ok bool) {
	if d.isRuler(strings.TrimSpace(text)) {
		return "", set, false
	}
	cells = d.strip(text)
	for _, c := range cells {
		switch {
		case c == set[0] || c == set[1] || unicode.IsSpace(c):
		case '2' <= c && c <= '9', set[0] > ' ':
			return "", set, false
		case set[1] == 0:
			set = glyphSet{' ', c}
		default:
			set = glyphSet{min(c, set[1]), max(c, set[1])}
		}
	}
	return cells, set, true
}

// row returns the cells of a line, and reports whether it is a row in these
// glyphs. A blank line is not.
func (g Glyphs) row(text string) (cells string, ok bool) {
	cells, set, ok := g.scan(text)
	if !g.HasSpace() {
		cells = without(strings.TrimSpace(cells), " \t")
	}
	return cells, ok && (set[0] == ' ' || set[0] == g.alive || set[0] == g.dead) && (set[1] == g.alive || set[1] == g.dead)
}

// liveColumns yields where a row's live cells are.
func (g Glyphs) liveColumns(cells string) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		i := 0
		for _, c := range cells {
			if c == g.alive && c != ' ' && !yield(int64(i/g.stride)) {
				return
			}
			i++
		}
	}
}

// A tally is what the rows in one set of glyphs have in common.
type tally struct {
	rows    int
	first   int    // So many of them start with the set's first glyph.
	columns uint16 // Bit i is set if the only visible glyph stands in column i, modulo 12.
	spaced  bool
}

// inferGlyphs finds the pair that most lines are drawn in. It also counts those
// rows, and the weight of the lines that can be no row.
func inferGlyphs(ctx context.Context, lines iter.Seq[string], d decoration) (g Glyphs, rows, prose int) {
	tallies := map[glyphSet]tally{}
	var order []glyphSet // A map's order would settle a tie differently each time.
	seen := 0
	for text := range lines {
		cells, set, ok := d.scan(text)
		t, known := tallies[set]
		switch l := (line{text: strings.TrimSpace(text)}); {
		case d.isRuler(l.text):
		case !ok || !known && len(order) == 100:
			prose += l.weight()
		case set != glyphSet{}:
			if seen++; !known {
				order = append(order, set)
			}
			tallies[set] = t.with(cells, set)
		}
		if prose > seen+maxForeignLines || seen%256 == 255 && ctx.Err() != nil {
			break
		}
	}
	var best glyphSet
	for _, set := range order {
		n := tallies[set].rows
		if set[0] != ' ' {
			n += tallies[glyphSet{' ', set[0]}].rows + tallies[glyphSet{' ', set[1]}].rows
		}
		if n > rows {
			best, rows = set, n
		}
	}
	g = Glyphs{dead: best[0], alive: best[1], stride: tallies[best].stride(), decoration: d}
	if tallies[best].secondIsDead(best) {
		g.alive, g.dead = g.dead, g.alive
	}
	return g, rows, prose
}

func (t tally) with(cells string, set glyphSet) tally {
	t.rows++
	if first, _ := utf8.DecodeRuneInString(strings.TrimSpace(cells)); first == set[0] {
		t.first++
	}
	if set[0] == ' ' {
		t.spaced = t.spaced || strings.Contains(strings.TrimRight(cells, " "), " ")
		for column := range (Glyphs{alive: set[1], stride: 1}).liveColumns(cells) {
			t.columns |= 1 << (column % 12)
		}
	}
	return t
}

// stride is the width of a cell where spaces are both empty cells and gaps: the
// largest that puts every glyph at the same place in its cell.
func (t tally) stride() int {
	for stride := 4; stride > 1 && t.spaced; stride-- {
		every := uint16(1<<12-1) / (1<<stride - 1) // It has a bit at each multiple of the stride.
		if t.columns&^(every<<bits.TrailingZeros16(t.columns)) == 0 {
			return stride
		}
	}
	return 1
}

// secondIsDead goes by custom, and failing that takes the glyph at the left
// edge for the empty one.
func (t tally) secondIsDead(set glyphSet) bool {
	first, second := strings.IndexRune(emptyGlyphs, set[0]), strings.IndexRune(emptyGlyphs, set[1])
	switch {
	case set[0] == ' ':
		return second >= 0 && set[1] != '0' || set[1] == '#' && !t.spaced
	case first >= 0 || second >= 0:
		return first < 0 || second >= 0 && second < first
	}
	return (set[0] != '#' || !strings.ContainsRune("xXO", set[1])) && 2*t.first < t.rows
}

// String names the glyphs for a message.
func (g Glyphs) String() string {
	return strings.ReplaceAll(sim.Quote(string(g.alive))+" for alive and "+sim.Quote(string(g.dead))+" for empty", "` `", "a space")
}
