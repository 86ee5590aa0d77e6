package field

import (
	"image/color"
	"math"

	"ecobot/render/internal/canvas"
	"ecobot/render/internal/legend"
	"ecobot/sim"
)

// A Style says how each cell of some views looks.
type Style struct {
	Legend legend.Legend

	status  sim.Status
	entries []int     // the index in Legend of each species
	painted []bool    // by entry: its animals are drawn in their own shades
	gene    *sim.Gene // whose genotypes are shown, or nil
	densest uint8     // 0 unless cells show their density
	dots    bool      // cells are too small for shapes, so the key has none either
	seen    struct {
		ill, immune, walls bool
		states             [256]bool
	}

	// These depend on the theme.
	ground      ground
	inks        []color.NRGBA // by entry
	ill, immune color.NRGBA
}

// NewStyle returns one style for views of one world, on a light page.
func NewStyle(views []sim.View, l legend.Legend) *Style {
	s := &Style{Legend: l, status: views[0].Status, entries: l.Indexes()}
	if gene, ok := views[0].ShownGene(); ok {
		s.gene = &gene
	}
	for _, e := range l {
		s.painted = append(s.painted, s.gene == nil && painted(e.Species, s.status))
	}
	for _, v := range views {
		if ByDensity(v) {
			density, _ := Densest(v)
			s.densest = max(s.densest, density)
		} else {
			s.survey(v)
		}
	}
	return s.In(Light)
}

// survey notes which of the things that need a key a view has.
func (s *Style) survey(v sim.View) {
	seen := &s.seen
	for _, c := range v.Cells {
		seen.ill, seen.immune, seen.walls = seen.ill || c.Ill, seen.immune || c.Immune, seen.walls || c.Content == sim.Wall
		seen.states[c.State] = seen.states[c.State] || c.Content >= sim.FirstSpecies
	}
}

// In returns the style for a theme. Its looks differ from these in their colours alone.
func (s *Style) In(theme Theme) *Style {
	themed := *s
	g := s.groundIn(theme)
	themed.ground, themed.inks = g, nil
	for _, e := range s.Legend {
		if e.Plant && !e.HasHealth() { // One with health is an individual, which nothing stands on.
			themed.inks = append(themed.inks, g.plant(e.Hue))
		} else {
			themed.inks = append(themed.inks, g.ink(e.Hue))
		}
	}
	ill, immune := s.Legend.DiseaseHues()
	themed.ill, themed.immune = g.ink(ill), g.ink(immune)
	return &themed
}

// groundIn is plain while genotypes are shown, so that none is camouflaged.
func (s *Style) groundIn(theme Theme) ground {
	if s.gene != nil {
		return chooseGround(sim.Status{}, theme)
	}
	return chooseGround(s.status, theme)
}

// Ground returns the colour of an empty cell.
func (s *Style) Ground() color.NRGBA { return s.ground.bare }

// Essence returns a cell without what does not show, so that cells that look alike are equal.
func (s *Style) Essence(c sim.Cell) sim.Cell {
	if s.densest == 0 {
		c.Density = 0
	}
	if c.Content < sim.FirstSpecies || !s.painted[s.entry(c.Content)] {
		c.Shade = 0
	}
	c.Shade = uint8(roundShade(int(c.Shade)))
	return s.showGene(c)
}

func (s *Style) entry(c sim.Content) int { return s.entries[c-sim.FirstSpecies] }

// Dot returns the one colour of a cell that is too small for a shape. It must not be empty.
func (s *Style) Dot(c sim.Cell) color.NRGBA {
	switch genotype, shown := s.genotypeOf(c); {
	case shown:
		return s.genotypeInk(genotype)
	case c.Content == sim.Wall:
		return s.wall()
	case s.densest > 0:
		return s.crowding(c.Density)
	case s.status.States != nil:
		return s.ground.state(s.status.States, int(c.State))
	case c.Ill:
		return s.ill
	case c.Immune:
		return s.immune
	case s.painted[s.entry(c.Content)]:
		return Grey(int(c.Shade))
	default:
		return s.inks[s.entry(c.Content)]
	}
}

// Look returns the look of a cell that is not empty.
func (s *Style) Look(c sim.Cell) canvas.Look {
	switch {
	case c.Content == sim.Wall:
		return canvas.Solid(canvas.Square, s.Dot(c))
	case s.densest > 0: // A square that holds one glider must not pass for a giant cell.
		return canvas.Look{{Shape: canvas.Circle, Color: s.Dot(c), Scale: min(math.Ceil(2+math.Sqrt(float64(c.Density)))/10, 1)}}
	case s.status.States != nil:
		return canvas.Solid(canvas.Tile, s.Dot(c))
	}
	var look canvas.Look
	if c.Under >= sim.FirstSpecies {
		look = canvas.Solid(canvas.Square, s.inks[s.entry(c.Under)])
	}
	if genotype, shown := s.genotypeOf(c); shown {
		return append(look, s.genotypeLook(genotype)...)
	}
	e := s.Legend[s.entry(c.Content)]
	body := canvas.Layer{Shape: e.Shape, Color: s.Dot(c), Scale: 1}
	switch {
	case c.Ill || c.Immune:
		return append(look, s.badge(e, c.Ill)...)
	case e.Plant && !e.HasHealth():
		body.Shape = canvas.Square
	case e.Group:
		body.Scale = 0.5
	}
	if e.HasHealth() {
		body.Scale = healthScales[c.Vitality]
	}
	return append(look, body)
}

// healthScales show the bands of health by size, so that they can be told apart without colour.
var healthScales = [...]float64{sim.Sickly: 0.5, sim.Well: 0.75, sim.Vibrant: 1}

// badge cuts a creature out of a square if it is ill, and out of a disc if it is immune.
func (s *Style) badge(e legend.Entry, ill bool) canvas.Look {
	back, cutout := canvas.Layer{Shape: canvas.Circle, Color: s.immune, Scale: 1}, canvas.Layer{Shape: e.Shape, Color: s.ground.bare, Scale: 0.7}
	if ill {
		back.Shape, back.Color, cutout.Scale = canvas.Square, s.ill, 0.84
	}
	if s.dots {
		return canvas.Solid(canvas.Tile, back.Color)
	}
	if e.Plant || e.Group {
		cutout.Scale = 0.35
	}
	return canvas.Look{back, cutout}
}

// wall is brown among shades, where any grey could be taken for it.
func (s *Style) wall() color.NRGBA {
	for _, isPainted := range s.painted {
		if isPainted || s.ground.camouflage {
			return s.ground.ink(color.NRGBA{0x7A, 0x4A, 0x22, 0xFF})
		}
	}
	return s.ground.ink(color.NRGBA{0x4A, 0x4F, 0x56, 0xFF})
}

// crowding spreads its tones over the densities that the views have, which in Life are
// seldom more than a tenth of what they could be. The sparsest still holds 3:1.
func (s *Style) crowding(density uint8) color.NRGBA {
	const tones = 5
	share := math.Round(tones*math.Sqrt(float64(density)/float64(s.densest))) / tones
	light := 0.28 - 0.26*share
	if canvas.Luminance(s.ground.bare) < 0.5 {
		light = 0.15 + 0.6*share
	}
	return canvas.Within(s.Legend[0].Hue, light, light)
}
