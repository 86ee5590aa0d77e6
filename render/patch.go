package render

import (
	"image"
	"slices"
	"strings"

	"ecobot/render/internal/field"
	"ecobot/render/internal/legend"
	"ecobot/render/internal/text"
	"ecobot/sim"
)

// PatchSide is the most rows or columns that a [Patch] can have: one for each letter.
const PatchSide = 26

// SquareName names a square of a [Patch] as a map does, such as "B3" for row 2 and column 1.
func SquareName(row, col int) string { return field.ColumnName(col) + field.RowName(row) }

// Patch draws a view of at most [PatchSide] cells a side, for somebody to count. Its columns have
// letters and its rows numbers. Neither the picture nor its words give away the world's totals.
func Patch(title string, v sim.View) (Picture, error) {
	l := legend.All(v.Status)
	f := field.NewPatch(v, l)
	f.DrawPatch(title, v)
	f.DrawPatchKey(v)
	return encodePNG(f.Sheet.Image(), describePatch(v, l))
}

// Camouflage is a [Patch] for somebody to search, in a world that has a habitat. It has only one
// species' animals, in their shades on the ground's, and its words do not say where they are.
// The box is where its squares lie.
func Camouflage(title string, v sim.View, species int) (p Picture, box image.Rectangle, err error) {
	cells := make([]sim.Cell, len(v.Cells))
	for i, c := range v.Cells {
		if c.Content == sim.FirstSpecies+sim.Content(species) {
			cells[i] = sim.Cell{Content: c.Content, Shade: c.Shade}
		}
	}
	v.Cells = cells
	f := field.NewPatch(v, legend.All(v.Status))
	f.PaintInShades()
	box = f.DrawPatch(title, v)
	p, err = encodePNG(f.Sheet.Image(), patchExtent(v)+" It is a test of the eye. If you cannot see it, name squares until one has an animal.")
	return p, box, err
}

func patchExtent(v sim.View) string {
	return "A patch of the field, from A1 to " + SquareName(v.Window.Rows-1, v.Window.Cols-1) + "."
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
	said := []string{patchExtent(v)}
	for i, e := range slices.Backward(l) {
		if squares[i] != nil {
			said = append(said, e.Name+": "+strings.Join(squares[i], ", ")+".")
		}
	}
	return text.Sentences(said...)
}
