package screen

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"fmt"
	"image/color"
	"slices"

	"ecobot/render"
	"ecobot/sim"
)

// A field is a world's cells, with the shapes and colours to draw them in.
type field struct {
	Endless bool     `json:"endless"`
	Ground  string   `json:"ground"` // a CSS colour, or "" for the page's own
	Focus   box      `json:"focus"`  // what the camera follows
	Paths   []string `json:"paths"`  // that the layers' looks refer to
	Layers  []layer  `json:"layers"` // each is painted over the one before
}

// A box is a rectangle of the world's cells.
type box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// A layer is one view.
type layer struct {
	Box   box       `json:"box"`
	Rows  int       `json:"rows"`
	Cols  int       `json:"cols"`
	Looks [][]paint `json:"looks"`
	Cells []byte    `json:"cells"` // indexes of Looks, as deflated little-endian uint16s
}

// A paint is a shape whose outline is an index of the field's paths, since
// hundreds of shades of one animal share an outline.
type paint struct {
	Path  int    `json:"path"`
	Color string `json:"color"`
}

// A look is how a species is drawn in the key.
type look []shape

type shape struct {
	Path  string `json:"path"`
	Color string `json:"color"`
}

func newLook(l render.Look) look {
	shapes := make(look, len(l))
	for i, s := range l {
		shapes[i] = shape{s.Path, cssColor(s.Color)}
	}
	return shapes
}

func cssColor(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A) }

func (e *encoder) field(views []sim.View, sketches []render.Sketch) field {
	f := field{Endless: views[0].Status.Endless, Paths: []string{}}
	if ground := sketches[0].Ground; ground.A > 0 {
		f.Ground = cssColor(ground)
	}
	for i, v := range views {
		w, zoom := v.Window, float64(v.Window.Zoom)
		f.Focus = box{float64(w.Col), float64(w.Row), float64(w.Cols) * zoom, float64(w.Rows) * zoom}
		f.Layers = append(f.Layers, layer{f.Focus, w.Rows, w.Cols, f.paints(sketches[i].Looks), e.pack(sketches[i].Cells)})
	}
	return f
}

// paints adds the outlines of looks to the field's paths, and refers to them.
func (f *field) paints(looks []render.Look) [][]paint {
	all := make([][]paint, len(looks))
	for i, l := range looks {
		all[i] = make([]paint, len(l))
		for j, s := range l {
			path := slices.Index(f.Paths, s.Path)
			if path < 0 {
				path, f.Paths = len(f.Paths), append(f.Paths, s.Path)
			}
			all[i][j] = paint{path, cssColor(s.Color)}
		}
	}
	return all
}

func (e *encoder) pack(cells []uint16) []byte {
	// Nothing here can fail: the level is valid, and a buffer takes every write.
	var packed bytes.Buffer
	if e.compressor == nil {
		e.compressor, _ = flate.NewWriter(&packed, flate.BestSpeed)
	}
	e.compressor.Reset(&packed)
	_ = binary.Write(e.compressor, binary.LittleEndian, cells)
	_ = e.compressor.Close()
	return packed.Bytes()
}
