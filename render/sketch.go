package render

import (
	"fmt"
	"image/color"
	"math"
	"strings"

	"ecobot/sim"
)

// A Sketch is a view as shapes and colours, for a medium that does its own
// drawing, such as a web page. It looks as [PNG] would draw the view.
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
	species := v.Status.Species
	s := Sketch{Looks: []Look{nil}, Cells: make([]uint16, len(v.Cells))}
	for i := range species {
		s.Species = append(s.Species, Look{speciesLook(i, len(species)).outline()})
	}
	var shades *[256]uint8
	if byDensity(v) {
		shades = shading([]sim.View{v})
	}
	indexes := map[sim.Cell]uint16{}
	for i, c := range v.Cells {
		if c.Content == sim.Nothing {
			continue
		}
		if shades == nil {
			c.Density = 0
		}
		index, seen := indexes[c]
		if !seen {
			index = uint16(len(s.Looks))
			indexes[c], s.Looks = index, append(s.Looks, Look{cellLook(c, species, shades).outline()})
		}
		s.Cells[i] = index
	}
	return s
}

// cellLook returns the look of a cell that is not empty.
func cellLook(c sim.Cell, species []sim.Species, shades *[256]uint8) look {
	if c.Content == sim.Wall {
		return wallLook()
	}
	if shades != nil {
		return look{shape: square, ink: blue, strength: int(shades[c.Density] - blue.at(1) + 1), scale: 1}
	}
	i := int(c.Content - sim.FirstSpecies)
	l := speciesLook(i, len(species))
	if hasHealth(species[i]) {
		l = l.in(c.Vitality)
	}
	return l
}

func (l look) outline() Shape {
	path := l.shape.path(l.scale)
	if l.hollow {
		path += l.shape.path(l.scale * 0.6)
	}
	c := inkColors[l.ink]
	return Shape{path, color.NRGBA{c.R, c.G, c.B, uint8(0xFF * l.strength / full)}}
}

func (s shape) path(scale float64) string {
	corners := make([]string, s.corners)
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * (s.turn + float64(i)/float64(s.corners)))
		corners[i] = fmt.Sprintf("%.3f %.3f", 0.5+s.radius*scale*sin, 0.5+s.drop-s.radius*scale*cos)
	}
	return "M" + strings.Join(corners, "L") + "Z"
}
