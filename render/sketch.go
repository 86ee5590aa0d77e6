package render

import (
	"fmt"
	"image/color"
	"strings"

	"ecobot/render/internal/canvas"
	"ecobot/render/internal/field"
	"ecobot/render/internal/legend"
	"ecobot/sim"
)

// A Sketch is a view as shapes and colours, for a medium that does its own
// drawing, such as a web page. It looks as [PNG] would draw the view, except
// that every species has its own look, however many there are.
type Sketch struct {
	Ground  color.NRGBA // transparent unless the world has a ground of its own
	Species []Look      // for a key, parallel to the status's
	Looks   []Look      // each that some cell has; the first is an empty cell's
	Cells   []uint16    // indexes of Looks, row by row
}

// A Look is the shapes in one cell, from the bottom up.
type Look []Shape

// A Shape is an outline and its fill. Pale colours are translucent, so that they
// are as faint on a dark page as on a white one.
type Shape struct {
	Path  string // SVG path data in the unit square, filled by the even-odd rule
	Color color.NRGBA
}

// NewSketch describes a view.
func NewSketch(v sim.View) Sketch {
	style := field.NewStyle([]sim.View{v}, legend.All(v.Status))
	s := Sketch{Ground: style.Ground, Looks: []Look{nil}, Cells: make([]uint16, len(v.Cells))}
	paths := outlines{}
	for _, e := range style.Legend {
		s.Species = append(s.Species, paths.look(e.Key().Look))
	}
	indexes := map[sim.Cell]uint16{}
	for i, c := range v.Cells {
		if c.Content == sim.Nothing {
			continue
		}
		c = style.Essence(c)
		index, seen := indexes[c]
		if !seen {
			index = uint16(len(s.Looks))
			indexes[c], s.Looks = index, append(s.Looks, paths.look(style.Look(c)))
		}
		s.Cells[i] = index
	}
	return s
}

// outlines has the path of each layer that has been met, whatever its colour.
type outlines map[canvas.Layer]string

func (o outlines) look(l canvas.Look) Look {
	look := make(Look, len(l))
	for i, layer := range l {
		look[i].Color, layer.Color = layer.Color, color.NRGBA{}
		if o[layer] == "" {
			o[layer] = svgPath(layer)
		}
		look[i].Path = o[layer]
	}
	return look
}

func svgPath(l canvas.Layer) string {
	var path strings.Builder
	for _, outline := range l.Outlines() {
		command := 'M'
		for _, p := range outline {
			fmt.Fprintf(&path, "%c%.3f %.3f", command, p.X, p.Y)
			command = 'L'
		}
		path.WriteByte('Z')
	}
	return path.String()
}
