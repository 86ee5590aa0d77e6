package field

import (
	"slices"
	"strconv"
	"strings"

	"ecobot/render/internal/canvas"
	"ecobot/render/internal/legend"
	"ecobot/sim"
)

// Species returns the look of an entry of the legend, for a key. It has the ground behind
// it wherever the page would not do.
func (s *Style) Species(i int) canvas.Look {
	e, ink := s.Legend[i], s.inks[i]
	if s.dots {
		e.Shape, e.Group = canvas.Tile, false
	}
	switch {
	case s.status.States != nil, s.gene != nil && s.entries[s.gene.Species] == i:
		return nil // Each state or genotype has a look of its own, among the marks.
	case s.varies(e):
		return canvas.Solid(e.Shape, Grey(sim.MidShade))
	case s.painted[i]:
		return s.swatch(e, e.Shade)
	case e.Plant:
		return canvas.Solid(canvas.Tile, ink)
	case e.Group:
		return s.onGround(canvas.Layer{Shape: e.Shape, Color: ink, Scale: 0.5})
	}
	return s.onGround(canvas.Layer{Shape: e.Shape, Color: ink, Scale: 1})
}

func (s *Style) varies(e legend.Entry) bool {
	return s.gene == nil && e.Shade == sim.Varies && painted(e.Species, s.status)
}

// swatch shows an animal of some shade on the opposite one, since on the ground it may be hidden.
func (s *Style) swatch(e legend.Entry, shade int) canvas.Look {
	if s.dots {
		e.Shape = canvas.Tile
	}
	behind := Grey(5)
	if shade < sim.MidShade {
		behind = Grey(80)
	}
	return canvas.Look{{Shape: canvas.Square, Color: behind, Scale: 1}, {Shape: e.Shape, Color: Grey(shade), Scale: 0.86}}
}

// onGround puts a layer on the ground, if that is the world's own and not the theme's.
func (s *Style) onGround(l canvas.Layer) canvas.Look {
	if s.groundIn(Light) != s.groundIn(Dark) {
		return canvas.Look{l}
	}
	l.Scale *= 0.86
	return append(canvas.Solid(canvas.Square, s.ground.bare), l)
}

// Marks returns the key to what cells show beside their species. A state's name is users' text.
func (s *Style) Marks() []canvas.Entry {
	var key []canvas.Entry
	add := func(applies bool, text string, look canvas.Look) {
		if applies {
			key = append(key, canvas.Entry{Look: look, Text: text})
		}
	}
	if i := slices.IndexFunc(s.Legend, func(e legend.Entry) bool { return e.HasHealth() && !e.Plant }); i >= 0 && !s.dots {
		for band, name := range slices.Backward([]string{sim.Sickly: "sickly", sim.Well: "well", sim.Vibrant: "vibrant"}) {
			add(true, name, canvas.Look{{Shape: s.Legend[i].Shape, Color: s.inks[i], Scale: healthScales[band]}})
		}
	}
	if s.gene != nil {
		key = s.genotypeKey()
	} else if h := s.status.Habitat; h != nil && (len(h.Diseases) > 0 || s.seen.ill || s.seen.immune) {
		add(true, "ill", s.badge(s.host(), true))
		add(true, "immune", s.badge(s.host(), false))
	}
	if i := slices.IndexFunc(s.Legend, s.varies); i >= 0 {
		add(true, "pale", s.swatch(s.Legend[i], 0))
		add(true, "dark", s.swatch(s.Legend[i], 100))
	}
	if s.ground.camouflage {
		add(true, "ground "+strconv.Itoa(s.status.Habitat.Ground), canvas.Solid(canvas.Tile, s.ground.bare))
	}
	if s.densest > 0 {
		add(true, "sparse", canvas.Solid(canvas.Tile, s.crowding(0)))
		add(true, "crowded", canvas.Solid(canvas.Tile, s.crowding(s.densest)))
	}
	add(s.seen.walls, "wall", canvas.Solid(canvas.Tile, s.wall()))
	return append(key, s.stateKey()...)
}

// host returns a species that can fall ill, to stand for all of them in the key.
func (s *Style) host() legend.Entry {
	for _, e := range s.Legend {
		if slices.ContainsFunc(s.status.Habitat.Diseases, func(d sim.Disease) bool { return d.Infects.Has(e.Members[0]) }) {
			return e
		}
	}
	return s.Legend[len(s.Legend)-1]
}

// stateKey lists a rule's states, or of a great many those that are in view. States in a
// row that have one name and one colour share an entry. Of a long fade, such as that of the
// dying, only the two ends are listed.
func (s *Style) stateKey() (key []canvas.Entry) {
	const few = 9
	states := s.status.States
	for first, end := 1, 1; first < len(states); first = end {
		state := states[first]
		for end < len(states) && states[end].Name == state.Name && states[end].Color == state.Color {
			end++
		}
		if len(states) > few && !slices.Contains(s.seen.states[first:end], true) {
			continue
		}
		if isMidFade(states, first, end) {
			continue
		}
		numbers := strconv.Itoa(first)
		if end > first+1 {
			numbers += "–" + strconv.Itoa(end-1)
		}
		name := state.Name
		if name == "" {
			name = "state " + numbers
		} else if sameName := func(other sim.State) bool { return strings.EqualFold(other.Name, name) }; slices.ContainsFunc(states[:first], sameName) || slices.ContainsFunc(states[end:], sameName) {
			name += " " + numbers
		}
		key = append(key, canvas.Entry{Look: s.onGround(canvas.Layer{Shape: canvas.Tile, Color: s.ground.state(states, first), Scale: 0.9}), Text: name})
	}
	return key
}

// isMidFade reports whether the states from first up to end lie inside a long run that has one name.
func isMidFade(states []sim.State, first, end int) bool {
	const long = 5
	name, from, to := states[first].Name, first, end
	for from > 1 && states[from-1].Name == name {
		from--
	}
	for to < len(states) && states[to].Name == name {
		to++
	}
	return name != "" && to-from >= long && from < first && end < to
}
