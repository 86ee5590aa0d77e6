package render

import (
	"image/color"

	"ecobot/render/internal/canvas"
	"ecobot/render/internal/field"
	"ecobot/render/internal/legend"
	"ecobot/sim"
)

// A Sketch is a view as shapes and colours, for a medium that does its own
// drawing, such as a web page. It looks as [PNG] would draw the view, except
// that every species has its own look, however many there are.
type Sketch struct {
	// Ground and DarkGround are the colours of an empty cell on a light page and on a dark
	// one. It is against these that the looks' colours can be seen.
	Ground, DarkGround color.NRGBA

	Species []Look     // for a key, parallel to the status's
	Marks   []KeyEntry // the rest of the key: ill, immune, walls, health, a rule's states
	Notes   []string   // what must be said of a view that is zoomed out

	Looks []Look   // each that some cell has; the first is an empty cell's
	Dots  []Shape  // parallel to Looks: the plain square for a cell of under [SmallCell] pixels
	Cells []uint16 // indexes of Looks, row by row
}

// SmallCell is the side in pixels below which a silhouette is a smudge.
const SmallCell = field.SmallCell

// A KeyEntry says what a look means.
type KeyEntry struct {
	Name string // may be users' text
	Look Look
}

// A Look is the shapes in one cell, from the bottom up.
type Look []Shape

// A Shape is an outline and its fill, on a light page and on a dark one.
type Shape struct {
	Path        string // SVG path data in the unit square, for either rule of filling
	Color, Dark color.NRGBA
}

// NewSketch describes a view.
func NewSketch(v sim.View) Sketch {
	light := field.NewStyle([]sim.View{v}, legend.All(v.Status))
	dark := light.In(field.Dark)
	s := Sketch{
		Ground: light.Ground(), DarkGround: dark.Ground(), Notes: zoomNotes(v),
		Looks: []Look{nil}, Dots: []Shape{{}}, Cells: make([]uint16, len(v.Cells)),
	}
	paths := outlines{}
	for i := range light.Legend {
		s.Species = append(s.Species, paths.look(light.Species(i), dark.Species(i)))
	}
	darkMarks := dark.Marks()
	for i, mark := range light.Marks() {
		s.Marks = append(s.Marks, KeyEntry{mark.Text, paths.look(mark.Look, darkMarks[i].Look)})
	}
	indexes := map[sim.Cell]uint16{}
	for i, c := range v.Cells {
		if c.Content == sim.Nothing {
			continue
		}
		c = light.Essence(c)
		index, seen := indexes[c]
		if !seen {
			index = uint16(len(s.Looks))
			indexes[c], s.Looks = index, append(s.Looks, paths.look(light.Look(c), dark.Look(c)))
			s.Dots = append(s.Dots, Shape{string(canvas.Square), light.Dot(c), dark.Dot(c)})
		}
		s.Cells[i] = index
	}
	return s
}

// outlines has the path of each layer that has been met, whatever its colour.
type outlines map[canvas.Layer]canvas.Shape

func (o outlines) look(light, dark canvas.Look) Look {
	look := make(Look, len(light))
	for i, layer := range light {
		look[i].Color, look[i].Dark, layer.Color = layer.Color, dark[i].Color, color.NRGBA{}
		if o[layer] == "" {
			o[layer] = layer.Path()
		}
		look[i].Path = string(o[layer])
	}
	return look
}
