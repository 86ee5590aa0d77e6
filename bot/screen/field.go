package screen

import (
	"fmt"
	"image/color"
	"strings"

	"ecobot/render"
	"ecobot/sim"
)

// A field is a world's cells, with the shapes and colours to draw them in.
type field struct {
	Endless bool    `json:"endless"`
	Focus   box     `json:"focus"`  // what the camera follows
	Layers  []layer `json:"layers"` // the first is of the whole world
}

// A box is a rectangle of the world's cells.
type box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

func newBox(r sim.Rect) box {
	return box{float64(r.Col), float64(r.Row), float64(r.Cols), float64(r.Rows)}
}

// A layer is one view.
type layer struct {
	Box    box        `json:"box"`
	Rows   int        `json:"rows"`
	Cols   int        `json:"cols"`
	Ground colors     `json:"ground"`
	Looks  []cellLook `json:"looks"`
	Cells  string     `json:"cells"` // a character each, row by row: firstLook plus an index of Looks
	Key    []keyEntry `json:"key"`
	Note   string     `json:"note"`

	Heredity *heredity `json:"heredity,omitempty"`
}

// firstLook comes after the last ASCII character that JSON escapes, so that most cells take one byte.
const firstLook = ']'

// colors are CSS colours, for a light page and for a dark one.
type colors struct {
	Color string `json:"color"`
	Dark  string `json:"dark"`
}

func newColors(light, dark color.NRGBA) colors { return colors{cssColor(light), cssColor(dark)} }

func cssColor(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A) }

// A cellLook is how some cells look.
type cellLook struct {
	Shapes  []paint `json:"shapes"`
	Dot     colors  `json:"dot"`     // for when they are too small for shapes
	Species int     `json:"species"` // an index of the status's, or negative for a wall or nothing
}

type keyEntry struct {
	Name string  `json:"name"`
	Look []paint `json:"look"`
}

// A paint is a filled shape.
type paint struct {
	Outline int `json:"outline"`
	colors
}

// outlines numbers the SVG paths that paints refer to. A silhouette is a kilobyte and
// there are few of them, so they are sent apart from the frames.
type outlines struct {
	paths   []string
	numbers map[string]int
}

func (o *outlines) look(l render.Look) []paint {
	if o.numbers == nil {
		o.numbers = map[string]int{}
	}
	paints := make([]paint, len(l))
	for i, s := range l {
		n, known := o.numbers[s.Path]
		if !known {
			n, o.numbers[s.Path], o.paths = len(o.paths), len(o.paths), append(o.paths, s.Path)
		}
		paints[i] = paint{n, newColors(s.Color, s.Dark)}
	}
	return paints
}

func (o *outlines) layer(v sim.View, s render.Sketch) layer {
	l := o.cells(v, s)
	l.Heredity = o.heredity(v, s)
	return l
}

// cells returns a layer with no heredity.
func (o *outlines) cells(v sim.View, s render.Sketch) layer {
	w, zoom := v.Window, float64(v.Window.Zoom)
	l := layer{
		Box: box{float64(w.Col), float64(w.Row), float64(w.Cols) * zoom, float64(w.Rows) * zoom}, Rows: w.Rows, Cols: w.Cols,
		Ground: newColors(s.Ground, s.DarkGround), Key: []keyEntry{}, Note: strings.Join(s.Notes, " "),
	}
	for i, look := range s.Looks {
		l.Looks = append(l.Looks, cellLook{o.look(look), newColors(s.Dots[i].Color, s.Dots[i].Dark), -1})
	}
	var cells strings.Builder
	cells.Grow(len(s.Cells))
	for i, look := range s.Cells {
		cells.WriteRune(firstLook + rune(look))
		l.Looks[look].Species = int(v.Cells[i].Content) - int(sim.FirstSpecies)
	}
	l.Cells = cells.String()
	for _, mark := range s.Marks {
		l.Key = append(l.Key, keyEntry{mark.Name, o.look(mark.Look)})
	}
	return l
}
