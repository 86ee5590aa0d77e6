package format

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"ecobot/sim"
)

// A Picture is a grid of cells as a program printed it.
type Picture struct {
	Rows, Cols int64
	Ragged     bool                // The last row is shorter than another.
	Alive      iter.Seq[sim.Point] // It yields by row, then column.
}

// Picture reads the picture of a generation. Other lines above and below it,
// such as a population or a prompt, are passed over.
func (g Glyphs) Picture(generation Generation) (Picture, error) {
	var rows []string
	var gap line // It is the first other line below a row.
	// Where a space is a glyph, a blank line is a row if it lies between rows. Above
	// and below them, only a line of spaces shows how far the grid goes.
	number, blanks, padded := generation.Line, 0, 0
	for text := range strings.Lines(generation.text) {
		number++
		l := line{text: strings.TrimSpace(text), number: number}
		cells, ok := g.row(text)
		switch {
		case !ok && g.isBlank(text):
			if blanks++; cells != "" && gap.number == 0 {
				padded++
			}
			continue
		case !ok && len(rows) == 0:
			padded = 0
			continue
		case !ok || gap.number != 0 && isSolid(cells) && !g.hasSpace(): // The second is a ruler under the text under the picture.
			if gap.number == 0 && !g.isFrame(l.text) {
				gap = l
			}
			continue
		case gap.number != 0 && generationHeading.MatchString(gap.head()):
			return Picture{}, gap.fault("%s has the same number as the heading before it. Count the generations as you print them", gap.quoted())
		case gap.number != 0:
			return Picture{}, gap.fault("%s is in the middle of a picture, but is not made of %s. Print only the two", gap.quoted(), g)
		case g.doubled && !isDoubled(strings.TrimRight(cells, " ")):
			return Picture{}, l.fault("the row is not made of doubled cells")
		case len(rows) == 0 || !g.hasSpace():
			blanks = padded
		case g.loose:
			blanks /= 2
		}
		if len(rows)+blanks >= MaxSide || utf8.RuneCountInString(cells) > MaxSide*g.stride {
			return Picture{}, l.fault("the picture is too large: the limit is %s a side", sim.Commas(MaxSide))
		}
		rows, blanks, padded = append(append(rows, make([]string, blanks)...), cells), 0, 0
	}
	return g.picture(append(rows, make([]string, min(padded, MaxSide))...)), nil
}

// picture leaves out any row of one glyph that is wider than those of two, since
// that is a ruler between generations.
func (g Glyphs) picture(rows []string) Picture {
	mixed, widest := 0, 0
	for _, row := range rows {
		if widest = max(widest, utf8.RuneCountInString(row)); !g.hasSpace() && !isSolid(row) {
			mixed = max(mixed, utf8.RuneCountInString(row))
		}
	}
	if mixed > 0 {
		rows, widest = slices.DeleteFunc(rows, func(row string) bool { return utf8.RuneCountInString(row) > mixed }), mixed
	}
	ragged := len(rows) > 0 && utf8.RuneCountInString(rows[len(rows)-1]) < widest
	return Picture{int64(len(rows)), int64((widest + g.stride - 1) / g.stride), ragged, func(yield func(sim.Point) bool) {
		for i, row := range rows {
			for col := range g.liveColumns(row) {
				if !yield(sim.Point{Row: int64(i), Col: col}) {
					return
				}
			}
		}
	}}
}

// isBlank reports whether a line has nothing in it but spaces and decoration.
func (d decoration) isBlank(text string) bool {
	_, set, ok := d.scan(text)
	return ok && set == glyphSet{}
}

func isDoubled(row string) bool {
	for pair := range slices.Chunk([]rune(row), 2) {
		if len(pair) < 2 || pair[0] != pair[1] {
			return false
		}
	}
	return true
}
