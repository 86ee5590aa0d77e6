package render

import (
	"fmt"
	"strings"

	"ecobot/render/internal/field"
	"ecobot/render/internal/legend"
	"ecobot/render/internal/text"
	"ecobot/sim"
)

// densityGlyphs stand for squares from sparse to crowded.
const densityGlyphs = ":+@"

// grid writes a view in a fence, one character a cell.
func grid(v sim.View, l legend.Legend) string {
	st, entries := &v.Status, l.Indexes()
	empty, most := st.Empty, uint8(0)
	if field.ByDensity(v) {
		most, _ = field.Densest(v)
		empty = '.' // The homework's '#' would look the fullest of all.
	}
	var out strings.Builder
	out.Grow(len(v.Cells) + v.Window.Rows + len(text.Fence(nil)))
	out.WriteString("```\n")
	for row := range v.Window.Rows {
		for _, c := range v.Cells[row*v.Window.Cols:][:v.Window.Cols] {
			switch {
			case c.Content == sim.Nothing:
				out.WriteByte(empty)
			case c.Content == sim.Wall:
				out.WriteByte(st.Wall)
			case most > 0:
				out.WriteByte(densityGlyphs[(int(c.Density)*len(densityGlyphs)-1)/int(most)])
			case st.States != nil:
				out.WriteByte(st.States[c.State].Glyph)
			default:
				glyphs := l[entries[c.Content-sim.FirstSpecies]].Glyphs
				out.WriteByte(glyphs[min(int(c.Vitality), len(glyphs)-1)])
			}
		}
		out.WriteByte('\n')
	}
	out.WriteString("```")
	return out.String()
}

// place says which part of the world a view shows, unless it is simply all of
// a grid, and how to see the rest or see it closer.
func (b Board) place(v sim.View) string {
	st, w := b.Status, v.Window
	var where []string
	if b.At != nil && !st.Endless && overlap(st.Frame, sim.Rect{Row: b.At.Row, Col: b.At.Col, Rows: 1, Cols: 1}).Rows == 0 {
		where = append(where, "That position is off the grid, which has "+span(st.Frame)+".")
	}
	if b.Zoom > 0 && b.Zoom != w.Zoom {
		where = append(where, fmt.Sprintf("The nearest zoom to %d that this world has is %d.", b.Zoom, w.Zoom))
	}
	seen := overlap(extent(w), st.Bounds)
	if st.Endless || seen != st.Bounds || st.Frame.Row != 0 || st.Frame.Col != 0 {
		where = append(where, "Top left: row "+text.Digits(w.Row)+", column "+text.Digits(w.Col)+".")
	}
	switch {
	case seen == st.Bounds:
	case seen.Rows == 0:
		where = append(where, "Everything alive is elsewhere, in "+span(st.Bounds)+". `show` finds it.")
	case overlap(st.Frame, st.Bounds) != st.Bounds:
		where = append(where, b.escaped())
	default:
		where = append(where, "This is part of the world; `show` gives all of it.")
	}
	return text.Lines(strings.Join(where, " "), b.zoomNote(v))
}

// escaped says that some of what is alive lies outside the world's own frame, and how to see it all.
func (b Board) escaped() string {
	const said = "Some cells are out of view."
	if b.NoAdvice {
		return said
	}
	all := b.Status.Bounds
	// A window this many squares across holds it all, wherever its edges fall.
	const squares = 16
	zoom := sim.Fit(all, squares, squares).Zoom
	return fmt.Sprintf("%s `show at %d %d zoom %d` has them all.", said, all.Row+all.Rows/2, all.Col+all.Cols/2, zoom)
}

func span(r sim.Rect) string {
	return fmt.Sprintf("rows %d to %d and columns %d to %d", r.Row, r.Row+r.Rows-1, r.Col, r.Col+r.Cols-1)
}

// zoomNote says that a view is zoomed out, and gives a command that looks
// closer at its busiest square, so that following it never leads to a blank.
func (b Board) zoomNote(v sim.View) string {
	w := v.Window
	if w.Zoom == 1 {
		return ""
	}
	said := fmt.Sprintf("Zoomed out: each character is %d×%d cells", w.Zoom, w.Zoom)
	if field.ByDensity(v) {
		said += " (`" + densityGlyphs[:1] + "` sparse, `" + densityGlyphs[len(densityGlyphs)-1:] + "` crowded)"
	}
	_, i := field.Densest(v)
	if i < 0 || b.NoAdvice {
		return said + "."
	}
	const closer = 16 // The next window then still holds the whole square.
	at := overlap(v.Status.Bounds, sim.Rect{
		Row: w.Row + int64(i/w.Cols)*w.Zoom, Rows: w.Zoom,
		Col: w.Col + int64(i%w.Cols)*w.Zoom, Cols: w.Zoom,
	})
	return fmt.Sprintf("%s. Look closer with `show at %d %d zoom %d`.", said, at.Row+at.Rows/2, at.Col+at.Cols/2, max(w.Zoom/closer, 1))
}
