package chart

import (
	"slices"

	"ecobot/render/internal/canvas"
	"ecobot/render/internal/legend"
	"ecobot/sim"
	"ecobot/sim/experiment"
)

// A Measure is one of an experiment's measures, with its name for people.
type Measure struct {
	Index int // in the result
	Name  string
	key   canvas.Entry
}

// Reported returns the measures that sum up how a run went: the mean and spread of
// each named species' traits, and each disease's toll. How many happen to be ill at the end does not.
func Reported(named legend.Legend, r *experiment.Result) []Measure {
	var reported []Measure
	for i, m := range r.Measures {
		key := canvas.Entry{Look: canvas.Solid(canvas.Circle, canvas.Purple)}
		name := m.Of
		if species := slices.IndexFunc(named, func(e legend.Entry) bool { return e.Species.Key == m.Of }); species >= 0 {
			name, key = named[species].Name, named[species].Key()
		} else if m.Trait != "" {
			continue
		}
		switch m.Type {
		case sim.TraitMean:
			name += ", mean " + m.Trait
		case sim.TraitSpread:
			name += ", spread of " + m.Trait
		case sim.NumberDead:
			name = "Deaths from " + name
		default:
			continue
		}
		key.Text = canvas.Printable(name, 44)
		reported = append(reported, Measure{i, name, key})
	}
	return reported
}
