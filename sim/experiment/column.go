package experiment

import (
	"slices"

	"ecobot/sim"
)

// A result's columns are its species and then its measures.

// width counts the columns.
func (p *Plan) width() int { return len(p.status.Species) + len(p.measures) }

// inUnits returns a column's value as a population, or in its measure's units.
func (p *Plan) inUnits(column int, value int64) float64 {
	if i := column - len(p.status.Species); i >= 0 {
		return p.measures[i].Value(value)
	}
	return float64(value)
}

// value returns a column's value at the last step.
func (r Run) value(column int) int64 {
	if i := column - len(r.Populations); i >= 0 {
		return r.Readings[i]
	}
	return r.Populations[column]
}

// A layout says where one world has each column, or -1 if it lacks it. The worlds of
// one experiment may differ: a change can add a species, and move others up the list.
type layout struct{ species, measures []int }

func (p *Plan) layoutOf(w sim.World) (l layout) {
	species, measures := w.Status().Species, sim.MeasuresOf(w)
	for _, want := range p.status.Species {
		l.species = append(l.species, slices.IndexFunc(species, func(s sim.Species) bool { return s.Key == want.Key }))
	}
	for _, want := range p.measures {
		l.measures = append(l.measures, slices.IndexFunc(measures, func(m sim.Measure) bool {
			return m.Type == want.Type && m.Of == want.Of && m.Trait == want.Trait && m.Genotype == want.Genotype
		}))
	}
	return l
}

// bySpecies appends values that are parallel to the world's species, in the result's order.
func (l layout) bySpecies(row, values []int64) []int64 {
	for _, i := range l.species {
		if i < 0 {
			row = append(row, 0)
		} else {
			row = append(row, values[i])
		}
	}
	return row
}

var countedAsNone = []sim.MeasureType{sim.NumberIll, sim.NumberImmune, sim.NumberDead, sim.EnergyIntake}

// readings appends a world's readings, in the result's order. A world without some
// disease has none ill, but one without some trait has nothing to measure.
func (l layout) readings(row []int64, w sim.World, measures []sim.Measure) []int64 {
	readings := sim.ReadingsOf(w)
	for column, i := range l.measures {
		switch {
		case i >= 0:
			row = append(row, readings[i])
		case slices.Contains(countedAsNone, measures[column].Type):
			row = append(row, 0)
		default:
			row = append(row, sim.NoReading)
		}
	}
	return row
}
