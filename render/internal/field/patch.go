package field

import (
	"image"
	"slices"
	"strconv"

	"ecobot/render/internal/canvas"
	"ecobot/render/internal/legend"
	"ecobot/sim"
)

// ColumnName returns the letter of a patch's column.
func ColumnName(col int) string { return string(rune('A' + col)) }

// RowName returns the number of a patch's row.
func RowName(row int) string { return strconv.Itoa(row + 1) }

// gutter is the room beside a patch for its letters and numbers.
const gutter = 20

// NewPatch fits a small view into a phone's width, with room for the names of its squares.
func NewPatch(v sim.View, l legend.Legend) *Field {
	const leastCells = 5
	s := canvas.NewSheet(2 * canvas.PhoneWidth)
	cell := s.Px(canvas.PhoneWidth-2*gutter-4) / max(v.Window.Rows, v.Window.Cols, leastCells)
	return &Field{Sheet: s, style: NewStyle([]sim.View{v}, l), window: v.Window, cell: cell, sprites: map[sim.Cell]canvas.Sprite{}}
}

// PaintInShades has animals drawn in their shades on the ground's, even where those are the usual ones.
func (f *Field) PaintInShades() {
	f.style.ground.bare = Grey(f.style.status.Habitat.Ground)
	f.style.painted = slices.Repeat([]bool{true}, len(f.style.painted))
}

// DrawPatch adds a view with its squares ruled and named, and returns where they lie.
func (f *Field) DrawPatch(title string, v sim.View) image.Rectangle {
	s := f.Sheet
	s.Paragraph(canvas.Printable(title, 2*canvas.NoteLetters), canvas.KeySize+1, canvas.Black)
	s.Gap(gutter * 0.6)
	box := f.drawGround()
	f.drawCells(v, box.Min)
	line := canvas.Black
	if canvas.Luminance(f.style.Ground()) < 0.2 {
		line = canvas.White
	}
	f.rule(box, canvas.Over(canvas.Fade(line, 2), f.style.Ground()))
	size := min(canvas.KeySize, 0.85*float64(f.cell*canvas.PhoneWidth)/float64(s.Width()))
	for col := range f.window.Cols {
		x := box.Min.X + col*f.cell
		s.Centre(image.Rect(x, box.Min.Y-s.Px(gutter), x+f.cell, box.Min.Y), ColumnName(col), size, canvas.Black)
	}
	for row := range f.window.Rows {
		y := box.Min.Y + row*f.cell
		s.Centre(image.Rect(box.Min.X-s.Px(gutter), y, box.Min.X, y+f.cell), RowName(row), size, canvas.Black)
	}
	return box
}

// DrawPatchKey adds a key to what is in a patch, with no numbers.
func (f *Field) DrawPatchKey(v sim.View) {
	var key []canvas.Entry
	for i, e := range f.style.Legend {
		content := sim.FirstSpecies + sim.Content(e.Members[0])
		if slices.ContainsFunc(v.Cells, func(c sim.Cell) bool { return c.Content == content || c.Under == content }) {
			key = append(key, canvas.Entry{Look: f.style.Species(i), Text: e.Label()})
		}
	}
	f.Sheet.Flow(canvas.KeySize-1, key...)
	f.drawMarks()
}
