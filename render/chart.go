package render

import (
	"iter"
	"slices"

	"ecobot/render/internal/chart"
	"ecobot/render/internal/legend"
	"ecobot/render/internal/plot"
	"ecobot/render/internal/text"
	"ecobot/sim"
)

// A NamedPicture is a picture with the name that its file should have.
type NamedPicture struct {
	Name string
	Picture
}

// Charts draws every chart that applies to a world: its populations; a phase plot if
// something hunts; and for a habitat its food web, evolving traits and diseases. It
// draws one at a time, so that a caller can stop between them.
func (v Viewer) Charts(st sim.Status, s *sim.Series) iter.Seq2[NamedPicture, error] {
	return func(yield func(NamedPicture, error) bool) {
		for _, c := range v.charts(st, orPresent(st, s)) {
			picture, err := c.picture(st)
			if !yield(NamedPicture{c.name, picture}, err) {
				return
			}
		}
	}
}

// A drawing is a chart that has yet to be drawn.
type drawing struct {
	name string
	draw func(*plot.Figure) (alt string)
}

func (d drawing) picture(st sim.Status) (Picture, error) {
	f := plot.New()
	drawHeading(f.Sheet, st)
	alt := d.draw(f)
	return encodePNG(f.Image(), alt)
}

func (v Viewer) charts(st sim.Status, s *sim.Series) []drawing {
	l := v.legend(st)
	all := []drawing{populations(st, l, s)}
	// In a crowded web no one pair of species explains the other, unless it is the viewer's.
	if pairs := links(st, l, s); len(pairs) > 0 && len(s.Steps)-chart.PhaseSteps(s) > 1 &&
		(len(st.Species) <= legend.MostNamed || pairs[0].prey.Mine || pairs[0].hunters.Mine) {
		all = append(all, phase(pairs[0], s))
	}
	if st.Habitat == nil {
		return all
	}
	if slices.ContainsFunc(st.Species, func(s sim.Species) bool { return s.Eats != 0 }) {
		all = append(all, drawing{"web.png", func(f *plot.Figure) string {
			alt := chart.Web(f, l, st)
			if tiers := chart.Tiers(st); tiers != nil {
				alt += chart.Pyramid(f, tiers)
			}
			return alt
		}})
	}
	if traits := chart.Traits(l, s); len(traits) > 0 {
		all = append(all, drawing{"traits.png", func(f *plot.Figure) string {
			return "Chart of inherited traits over " + text.StepRange(s.Steps) + "." + chart.DrawTraits(f, traits, s, st.Habitat.Ground)
		}})
	}
	if outbreaks := chart.Outbreaks(st.Habitat.Diseases, s); len(outbreaks) > 0 {
		all = append(all, drawing{"disease.png", func(f *plot.Figure) string { return chart.DrawOutbreaks(f, outbreaks, s) }})
	}
	return all
}

func populations(st sim.Status, l legend.Legend, s *sim.Series) drawing {
	return drawing{"populations.png", func(f *plot.Figure) string {
		return "Chart of the populations of " + aWorld(st) + " over " + text.StepRange(s.Steps) + "." + chart.Populations(f, l, s)
	}}
}

func phase(pair link, s *sim.Series) drawing {
	return drawing{"phase.png", func(f *plot.Figure) string { return chart.Phase(f, pair.prey, pair.hunters, s) }}
}

// Chart draws the populations over time, in one panel.
func Chart(st sim.Status, s *sim.Series) (Picture, error) {
	return populations(st, legend.New(st, ""), orPresent(st, s)).picture(st)
}

// Phase plots the highest hunter against its prey, over the latest steps. A cycle
// shows as a loop.
func Phase(st sim.Status, s *sim.Series) (Picture, error) {
	s = orPresent(st, s)
	pairs := links(st, legend.New(st, ""), s)
	if len(pairs) == 0 {
		return Picture{}, sim.Errorf("A phase plot needs predators and prey, and this world has no such pair.")
	}
	return phase(pairs[0], s).picture(st)
}
