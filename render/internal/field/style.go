package field

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strconv"

	"ecobot/render/internal/canvas"
	"ecobot/render/internal/legend"
	"ecobot/sim"
)

// A Style says how each cell of some views looks.
type Style struct {
	Legend legend.Legend
	// Ground is transparent unless shade plays a part in the world.
	Ground color.NRGBA

	entries     []int  // the index in Legend of each species
	shaded      []bool // by entry: its creatures are filled with their own shade
	densest     uint8  // 0 unless cells show their density
	ill, immune bool   // some creature is
	walls       bool
	states      []sim.State
	stateSeen   [256]bool
}

// midShade is the shade of the ground and of creatures unless somebody sets it.
const midShade = 50

// NewStyle returns one style for views of one world.
func NewStyle(views []sim.View, l legend.Legend) *Style {
	s := &Style{Legend: l, entries: l.Indexes(), shaded: make([]bool, len(l))}
	st := views[0].Status
	s.states = st.States
	for _, v := range views {
		if ByDensity(v) {
			density, _ := Densest(v)
			s.densest = max(s.densest, density)
		} else if st.Habitat != nil || st.States != nil {
			s.survey(v)
		}
	}
	if st.Habitat != nil {
		s.chooseGround(st)
	}
	return s
}

// survey notes which of the things that need a key a view has.
func (s *Style) survey(v sim.View) {
	for _, c := range v.Cells {
		s.ill, s.immune, s.walls = s.ill || c.Ill, s.immune || c.Immune, s.walls || c.Content == sim.Wall
		s.stateSeen[c.State] = s.stateSeen[c.State] || c.Content >= sim.FirstSpecies
		if c.Content >= sim.FirstSpecies && c.Shade != midShade && v.Status.Habitat != nil {
			i := s.entries[c.Content-sim.FirstSpecies]
			s.shaded[i] = !s.Legend[i].Plant
		}
	}
}

// chooseGround shows the ground only where shade is the subject, since colours are
// clearer on white. One member's choice of shade does not make it so.
func (s *Style) chooseGround(st sim.Status) {
	shown := st.Habitat.Ground != midShade
	for i, e := range s.Legend {
		shown = shown || s.shaded[i] && !e.Group && e.Owner == sim.Owner{}
	}
	if !shown {
		clear(s.shaded)
		return
	}
	s.Ground = Grey(st.Habitat.Ground)
	for i, e := range s.Legend {
		hunted := slices.ContainsFunc(st.Species, func(hunter sim.Species) bool { return hunter.Eats.Has(e.Members[0]) })
		s.shaded[i] = !e.Group && !e.Plant && (s.shaded[i] || hunted)
	}
}

// Grey returns the colour of a shade from 0, white, to 100, black.
func Grey(shade int) color.NRGBA {
	level := uint8(0xFF - 0xFF*roundShade(shade)/100)
	return color.NRGBA{level, level, level, 0xFF}
}

// roundShade leaves 21 shades, which a palette has room for.
func roundShade(shade int) int { return min((shade+2)/5*5, 100) }

// Essence returns a cell without what does not show, so that cells that look alike are equal.
func (s *Style) Essence(c sim.Cell) sim.Cell {
	if s.densest == 0 {
		c.Density = 0
	}
	if s.Ground.A == 0 {
		c.Shade = 0
	}
	c.Shade = uint8(roundShade(int(c.Shade)))
	return c
}

// Look returns the look of a cell that is not empty.
func (s *Style) Look(c sim.Cell) canvas.Look {
	switch {
	case c.Content == sim.Wall:
		return s.wall()
	case s.densest > 0:
		return canvas.Solid(canvas.Square, s.crowding(c.Density))
	case s.states != nil:
		return stateLook(s.states[c.State])
	}
	var look canvas.Look
	switch {
	case c.Ill:
		look = illBackground()
	case c.Under >= sim.FirstSpecies && s.Ground.A == 0:
		look = s.Species(s.entries[c.Under-sim.FirstSpecies])
	}
	i := s.entries[c.Content-sim.FirstSpecies]
	e := s.Legend[i]
	body := s.Species(i)
	if e.HasHealth() {
		body[0] = withHealth(body[0], c.Vitality)
	}
	if s.shaded[i] {
		body = shadedBody(e, int(c.Shade))
	}
	look = append(look, body...)
	if c.Immune && !c.Ill {
		look = append(look, immuneDot(e.Shape))
	}
	return look
}

// Species returns the plain look of an entry of the legend.
func (s *Style) Species(i int) canvas.Look {
	e := s.Legend[i]
	body := canvas.Layer{Shape: e.Shape, Color: e.Ink, Scale: 1}
	switch onGround := s.Ground.A > 0; {
	case e.Plant && onGround: // The ground must show between the plants.
		body.Scale, body.Color = 0.45, s.against(e.Ink)
	case e.Plant: // Plants cover most cells, and must not hide the animals.
		body.Color = canvas.Fade(e.Ink, 3)
	case e.Group:
		body.Scale, body.Color = 0.7, canvas.Fade(e.Ink, 6)
	case s.shaded[i]:
		return shadedBody(e, midShade)
	case onGround:
		body.Scale = 0.8
		return canvas.Look{{Shape: e.Shape, Color: canvas.White, Scale: 1.05}, body}
	}
	return canvas.Look{body}
}

// against returns a colour, or a paler or darker one if it would vanish on the ground,
// as leaf green does on a middling grey.
func (s *Style) against(ink color.NRGBA) color.NRGBA {
	pale, dark := canvas.Over(canvas.Fade(ink, 3), canvas.White), canvas.Over(canvas.Fade(ink, 4), canvas.Black)
	for _, c := range []color.NRGBA{ink, pale} {
		if ratio := canvas.Contrast(c) / canvas.Contrast(s.Ground); max(ratio, 1/ratio) >= 2 {
			return c
		}
	}
	return dark
}

func stateLook(state sim.State) canvas.Look {
	return canvas.Solid(canvas.Tile, color.NRGBA{state.Color.R, state.Color.G, state.Color.B, 0xFF})
}

// shadedBody has only a thin rim of colour, so that a creature that matches the
// ground is as hard to see as its hunters find it.
func shadedBody(e legend.Entry, shade int) canvas.Look {
	return canvas.Look{{Shape: e.Shape, Color: e.Ink, Scale: 1.1}, {Shape: e.Shape, Color: Grey(shade), Scale: 0.87}}
}

// withHealth varies size and fill, so that the bands can be told apart without colour.
func withHealth(l canvas.Layer, band sim.Vitality) canvas.Layer {
	switch band {
	case sim.Sickly:
		l.Scale, l.Hole = 0.8, 0.6
	case sim.Well:
		l.Scale, l.Color = 0.72, canvas.Fade(l.Color, 6)
	}
	return l
}

func illBackground() canvas.Look {
	return canvas.Look{{Shape: canvas.Square, Color: canvas.Black, Scale: 1}, {Shape: canvas.Square, Color: canvas.Yellow, Scale: 0.86}}
}

func immuneDot(shape canvas.Shape) canvas.Layer {
	return canvas.Layer{Shape: shape, Color: canvas.White, Scale: 0.42}
}

// wall is brown on a shown ground, where any grey could be taken for it.
func (s *Style) wall() canvas.Look {
	if s.Ground.A > 0 {
		return canvas.Solid(canvas.Square, color.NRGBA{0x8C, 0x5A, 0x2B, 0xFF})
	}
	return canvas.Solid(canvas.Square, canvas.Fade(canvas.Grey, 3))
}

// crowding spreads the opacities over the densities that the views have, which in
// Life are seldom more than a tenth of what they could be.
func (s *Style) crowding(density uint8) color.NRGBA {
	const palest = 3 // The sparsest square must still be plain to see.
	share := math.Sqrt(float64(density) / float64(s.densest))
	return canvas.Fade(s.Legend[0].Ink, palest+int(share*(canvas.Opaque-palest)))
}

// Marks returns the key to what cells show beside their species.
func (s *Style) Marks() []canvas.Entry {
	var key []canvas.Entry
	add := func(applies bool, text string, look ...canvas.Layer) {
		if applies {
			key = append(key, canvas.Entry{Look: look, Text: text})
		}
	}
	body := canvas.Solid(canvas.Circle, canvas.Grey)[0]
	health := slices.ContainsFunc(s.Legend, legend.Entry.HasHealth)
	add(health, "vibrant", withHealth(body, sim.Vibrant))
	add(health, "well", withHealth(body, sim.Well))
	add(health, "sickly", withHealth(body, sim.Sickly))
	add(s.ill, "ill", append(illBackground(), body)...)
	add(s.immune, "immune", body, immuneDot(canvas.Circle))
	add(health || s.walls, "wall", s.wall()...)
	for i, state := range s.states {
		name := cmp.Or(canvas.Printable(state.Name, 20), "state "+strconv.Itoa(i))
		named := slices.ContainsFunc(key, func(e canvas.Entry) bool { return e.Text == name })
		add(s.stateSeen[i] && !named && len(key) < legend.MostNamed, name, stateLook(state)...)
	}
	return key
}
