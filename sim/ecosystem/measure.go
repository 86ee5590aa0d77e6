package ecosystem

import (
	"math"

	"ecobot/sim"
)

// A census has the totals that only a look at every organism can give.
type census struct {
	species [maxSpecies]struct {
		energy, ill   int64
		sums, squares [traitCount]int64
	}
	ill, immune [maxDiseases]int64
}

func (w *world) takeCensus(c *census) {
	w.count(c, &w.plants)
	w.count(c, &w.animals)
}

func (w *world) count(c *census, l *layer) {
	for _, at := range w.living(l, w.scratch) {
		o, totals := &l.organisms[at], &c.species[indexOf(l.contents[at])]
		totals.energy += int64(o.energy)
		if l == &w.animals {
			for t, value := range o.traits {
				totals.sums[t] += int64(value)
				totals.squares[t] += int64(value) * int64(value)
			}
		}
		if o.illness != 0 {
			totals.ill++
			c.ill[o.illness-1]++
		}
		for i := range members(sim.SpeciesSet(o.immune)) {
			c.immune[i]++
		}
	}
}

// listMeasures has the mean and spread of each evolving trait, and then the ill,
// immune and dead of each disease. [world.Readings] keeps the same order.
func (d *description) listMeasures() []sim.Measure {
	var measures []sim.Measure
	for i := range d.species {
		s := &d.species[i]
		for t := range traitCount {
			if s.level > 0 && s.evolves.has(t) {
				measures = append(measures,
					sim.Measure{Type: sim.TraitMean, Of: s.key, ID: s.id, Trait: traitTable[t].name},
					sim.Measure{Type: sim.TraitSpread, Of: s.key, ID: s.id, Trait: traitTable[t].name})
			}
		}
	}
	for _, x := range d.diseases {
		for _, measure := range []sim.MeasureType{sim.NumberIll, sim.NumberImmune, sim.NumberDead} {
			measures = append(measures, sim.Measure{Type: measure, Of: x.key, ID: x.id})
		}
	}
	return measures
}

func (w *world) Measures() []sim.Measure { return w.measures[:len(w.measures):len(w.measures)] }

func (w *world) Readings() []int64 {
	if len(w.measures) == 0 {
		return nil
	}
	var c census
	if w.count(&c, &w.animals); len(w.diseases) > 0 {
		w.count(&c, &w.plants)
	}
	readings := w.readings[:0]
	for i := range w.species {
		for t := range traitCount {
			if s := &w.species[i]; s.level > 0 && s.evolves.has(t) {
				mean, spread := meanAndSpread(w.counts[i], c.species[i].sums[t], c.species[i].squares[t])
				readings = append(readings, mean, spread)
			}
		}
	}
	for i := range w.diseases {
		readings = append(readings, c.ill[i], c.immune[i], w.killed[i])
	}
	return readings
}

// meanAndSpread returns the mean and the standard deviation, to the nearest whole
// number. A square root is the same on every CPU, and the rest is in whole numbers.
func meanAndSpread(n, sum, squares int64) (mean, spread int64) {
	if n == 0 {
		return sim.NoReading, sim.NoReading
	}
	mean = (sum + n/2) / n
	offset := sum - n*mean
	deviations := squares - 2*mean*sum + n*mean*mean - offset*offset/n
	return mean, int64(math.Round(math.Sqrt(float64(deviations) / float64(n))))
}
