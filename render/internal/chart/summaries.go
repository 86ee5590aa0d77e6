package chart

import (
	"fmt"
	"slices"

	"ecobot/render/internal/legend"
	"ecobot/sim"
)

// A Trait is the history of one evolving trait of one species.
type Trait struct {
	Species legend.Entry
	Name    string
	// Steps are those at which the species was alive. Mean and Spread are parallel to them.
	Steps        []int64
	Mean, Spread []float64
}

// Traits returns the traits of a legend's named species that a series has readings of,
// the viewer's first.
func Traits(l legend.Legend, s *sim.Series) []Trait {
	var traits []Trait
	for i, m := range s.Measures {
		species := slices.IndexFunc(l, func(e legend.Entry) bool { return !e.Group && e.ID == m.ID })
		if m.Type != sim.TraitMean || species < 0 {
			continue
		}
		t, spreads := Trait{Species: l[species], Name: m.Trait}, readings(s, sim.Measure{Type: sim.TraitSpread, Of: m.Of, Trait: m.Trait})
		for at, reading := range s.Readings[i] {
			if reading != sim.NoReading {
				t.Steps, t.Mean, t.Spread = append(t.Steps, s.Steps[at]), append(t.Mean, m.Value(reading)), append(t.Spread, m.Value(spreads[at]))
			}
		}
		if len(t.Steps) > 0 && t.Species.Mine {
			traits = slices.Insert(traits, 0, t)
		} else if len(t.Steps) > 0 {
			traits = append(traits, t)
		}
	}
	return traits
}

// readings returns a measure's readings, with 0 where there is none.
func readings(s *sim.Series, of sim.Measure) []int64 {
	values := make([]int64, len(s.Steps))
	for i, m := range s.Measures {
		if m.Type == of.Type && m.Of == of.Of && m.Trait == of.Trait {
			for at, reading := range s.Readings[i] {
				values[at] = max(reading, 0)
			}
		}
	}
	return values
}

// String says how the trait has changed.
func (t Trait) String() string {
	last := len(t.Mean) - 1
	return fmt.Sprintf("%s, %s: the mean went from %.1f to %.1f, and the spread from %.1f to %.1f.",
		t.Species.Name, t.Name, t.Mean[0], t.Mean[last], t.Spread[0], t.Spread[last])
}

// An Outbreak is the history of one disease. Its slices are parallel to the series' steps.
type Outbreak struct {
	Name              string
	Ill, Immune, Dead []int64
	peakStep          int64
}

// Outbreaks returns the history of each of a world's diseases.
func Outbreaks(diseases []sim.Disease, s *sim.Series) []Outbreak {
	var all []Outbreak
	for _, d := range diseases {
		of := func(t sim.MeasureType) []int64 { return readings(s, sim.Measure{Type: t, Of: d.Key}) }
		o := Outbreak{Name: d.Name, Ill: of(sim.NumberIll), Immune: of(sim.NumberImmune), Dead: of(sim.NumberDead)}
		o.peakStep = s.Steps[slices.Index(o.Ill, slices.Max(o.Ill))]
		all = append(all, o)
	}
	return all
}

// String says how the disease stands at the series' end, and when it was at its height.
func (o Outbreak) String() string {
	last := len(o.Ill) - 1
	said := fmt.Sprintf("%s: %s ill, %s immune and %s dead.", o.Name, sim.Commas(o.Ill[last]), sim.Commas(o.Immune[last]), sim.Commas(o.Dead[last]))
	if peak := slices.Max(o.Ill); peak > o.Ill[last] {
		said += fmt.Sprintf(" It peaked at %s ill, at step %s.", sim.Commas(peak), sim.Commas(o.peakStep))
	}
	return said
}
