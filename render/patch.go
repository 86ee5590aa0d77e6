package render

import (
	"slices"
	"strings"

	"ecobot/render/internal/canvas"
	"ecobot/render/internal/field"
	"ecobot/render/internal/legend"
	"ecobot/render/internal/text"
	"ecobot/sim"
)

// PatchSide is the most rows or columns that a [Patch] can have: one for each letter.
const PatchSide = 26

// SquareName names a square of a [Patch] as a map does, such as "B3" for row 2 and column 1.
func SquareName(row, col int) string { return field.ColumnName(col) + field.RowName(row) }

// Patch draws a small view for somebody to search or count. Its columns have letters and
// its rows numbers. Neither the picture nor its words give away the world's totals.
func Patch(title string, v sim.View) (Picture, error) {
	if max(v.Window.Rows, v.Window.Cols) > PatchSide {
		return Picture{}, sim.Errorf("A patch is at most %d cells a side.", PatchSide)
	}
	l := legend.All(v.Status)
	f := field.NewPatch(v, l)
	f.Sheet.Paragraph(canvas.Printable(title, 2*canvas.NoteLetters), canvas.KeySize+1, canvas.Black)
	f.DrawPatch(v)
	return encodePNG(f.Sheet.Image(), describePatch(v, l))
}

// describePatch lists the squares of each species, so that whoever cannot see can take part.
// The animals come first, since the words may be cut short.
func describePatch(v sim.View, l legend.Legend) string {
	squares := make([][]string, len(l))
	for i, c := range v.Cells {
		for _, content := range []sim.Content{c.Content, c.Under} {
			if content >= sim.FirstSpecies {
				species := content - sim.FirstSpecies
				squares[species] = append(squares[species], SquareName(i/v.Window.Cols, i%v.Window.Cols))
			}
		}
	}
	said := []string{"A patch of the field, from A1 to " + SquareName(v.Window.Rows-1, v.Window.Cols-1) + "."}
	for i, e := range slices.Backward(l) {
		if squares[i] != nil {
			said = append(said, e.Name+": "+strings.Join(squares[i], ", ")+".")
		}
	}
	return text.Sentences(said...)
}
