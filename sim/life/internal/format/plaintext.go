package format

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

// typedGlyphs gives each glyph of a pattern one spelling. Collections mix O with *,
// a spreadsheet quotes, and a phone capitalises and turns three dots into an ellipsis.
var typedGlyphs = strings.NewReplacer("o", "O", "*", "O", "x", "X", "…", "...", `"`, "")

// rowGlyphs are those that tell a row from a word, in a text that has no line breaks.
const rowGlyphs = "O*oxX.…#"

// lifeGlyphs are those of the Life 1.05 format, once respelt.
var lifeGlyphs = Glyphs{alive: 'O', dead: '.', stride: 1}

// plaintext reads a pattern that is drawn as a grid, under any title and size.
func (r *reader) plaintext() (*File, Confidence, error) {
	var named, hasO, hasX bool
	var last string // A grid of digits keeps to the width of its last row.
	g, rows, prose := inferGlyphs(r.ctx, func(yield func(string) bool) {
		for l := range r.lines() {
			text := typedGlyphs.Replace(l.text)
			if named = named || strings.HasPrefix(text, "!Name:"); isComment(text) || isSize(text) && !onlyOf(text, "01,; \t") {
				continue
			}
			if onlyOf(text, "OX.-_# ") {
				hasO, hasX = hasO || strings.Contains(text, "O"), hasX || strings.Contains(text, "X")
			}
			if onlyOf(text, "01,; \t") {
				last = text
			}
			if !yield(text) {
				return
			}
		}
	}, decoration{})
	switch {
	case hasO && hasX:
		return nil, Possible, sim.Errorf("A Life picture has one glyph for a live cell, and this has `o` and `x`. For a map, add a first line of `predator`.")
	case !named && (rows == 0 || prose > rows || g.HasSpace() && !g.among("OX#.")):
		return nil, unlike, nil
	case rows > 0 && !g.among(emptyGlyphs+" ") && (g.dead != '#' || !g.among("OX")):
		return nil, Possible, sim.Errorf("I cannot tell which of %s and %s is alive. Draw `.` for empty, and `O` for alive.", sim.Quote(string(g.alive)), sim.Quote(string(g.dead)))
	}
	last, _ = g.row(last)
	file, err := r.grid(g, len(last))
	drawn := g.among("OX") && 2*prose < rows || !g.HasSpace() && prose == 0 && (g.alive == '#' || min(rows, len(last)) > 2)
	if named && prose < rows+2 || err == nil && len(file.Pattern.Blocks) > 0 && drawn {
		return file, Certain, err
	}
	return file, Possible, err
}

// grid reads the rows. A blank line among them is an empty row, except among digits.
func (r *reader) grid(g Glyphs, width int) (*File, error) {
	c, rule, name := canvas{most: r.most}, r.defaultRule(), ""
	var at sim.Point
	for l := range r.lines() {
		var err error
		text := typedGlyphs.Replace(l.text)
		cells, isRow := g.row(text)
		isRow = isRow && (g.dead != '0' || len(cells) == width) // A size may be 10 10.
		stated, _ := l.statement()
		switch tag, rest := l.tag(); {
		case tag == "!Name:" && name == "":
			name = rest
		case strings.EqualFold(tag, "!Rule:") || tag == "#R" && !isOffset(rest):
			rule, err = r.rule(l, rest)
		case text == "" && g.dead != '0':
			at.Row += min(at.Row, 1)
		case isComment(text), !isRow && onlyOf(text, "#"):
		case stated != "":
			rule, err = r.rule(l, stated)
		case !isRow && at.Row == 0 && (isSize(text) && text[0] != '0' || !isNearlyRow(text, string(g.alive)+string(g.dead))):
		case g.dead == ' ' && (r.text[l.start] == ' ' || strings.Contains(text, " ")):
			err = l.fault("a space may be an empty cell or only a gap. Draw empty cells as `.`")
		case !isRow && g.dead == '0':
			err = l.fault("%s is not a row of %d zeros and ones, like the last", l.quoted(), width)
		default:
			err = g.paint(&c, at, l)
			at.Row++
		}
		if err != nil {
			return nil, err
		}
	}
	return c.centre(rule, pattern.Bounds(c.blocks), name)
}

// paint puts a line's row on a canvas. It may have a space after every cell, or after none.
func (g Glyphs) paint(c *canvas, at sim.Point, l line) error {
	text := typedGlyphs.Replace(l.text)
	cells, ok := g.row(text)
	if stray := without(text, string(g.alive)+string(g.dead)+" \t,;"); !ok && stray != "" {
		stray = cmp.Or(without(stray, "OX"), stray)
		return l.fault("%s is no cell. Draw every row in the same two characters, such as `.` for empty and `O` for alive", sim.Quote(firstOf(stray)))
	}
	if bare := strings.TrimSpace(g.strip(text)); bare != cells && len(strings.Fields(bare)) != utf8.RuneCountInString(cells) {
		return l.fault("a row has a space in it. Put each row on a line of its own, with `.` for an empty cell")
	}
	for col := range g.liveColumns(cells) {
		if err := c.word(at.Row, at.Col+col, 1); err != nil {
			return l.blame(err)
		}
	}
	return nil
}

// isComment reports whether a line says nothing of the cells, as the -1 that ends
// a homework's dataset does not. Both a comment and a row may start with "#".
func isComment(text string) bool {
	return onlyOf(text, ",;") || text == "-1" || text[0] == '!' || strings.HasPrefix(text, "//") ||
		text[0] == '#' && !onlyOf(text, "#.-_OX,; \t") && (strings.Contains(text, " ") || !isNearlyRow(text, "01"))
}

// isSize reports whether a line may give a grid's rows, its columns or both.
func isSize(text string) bool { return len(text) < 12 && isNumber(text) }

// isNearlyRow reports whether a line is mostly glyphs. To take a row with a wrong
// key in it for a title or a comment would silently lose the row.
func isNearlyRow(text, glyphs string) bool {
	text = without(line{text: text}.head(), " \t,;")
	others := len(without(text, glyphs+".#OX"))
	return 2*others < len(text) || 2*others == len(text) && strings.HasPrefix(text, ".")
}
