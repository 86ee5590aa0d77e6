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
		for i := range members(sim.SpeciesSet(o.immune | o.resists)) {
			c.immune[i]++
		}
	}
}

// evolving reports whether the species' animals differ in a trait.
func (s *species) evolving(t trait) bool { return s.level > 0 && (s.evolves | s.inherited).has(t) }

func (s *species) measure(of sim.MeasureType, t trait) sim.Measure {
	return sim.Measure{Type: of, Of: s.key, ID: s.id, Trait: traitTable[t].name}
}

func (x *disease) measure(of sim.MeasureType) sim.Measure {
	return sim.Measure{Type: of, Of: x.key, ID: x.id}
}

var groundMeasure = sim.Measure{Type: sim.GroundShade}

// listMeasures has the genes; the mean and spread of each evolving trait; the ill, immune, dead and
// healthy of each disease; the ground, if shade evolves; and last the energy of each tier.
// [world.Readings] keeps the same order.
func (d *description) listMeasures() []sim.Measure {
	measures := d.geneMeasures()
	shadeEvolves, top := false, 0
	for i := range d.species {
		s := &d.species[i]
		for t := range traitCount {
			if s.evolving(t) {
				measures = append(measures, s.measure(sim.TraitMean, t), s.measure(sim.TraitSpread, t))
			}
		}
		shadeEvolves, top = shadeEvolves || s.evolving(shade), max(top, s.level)
	}
	for i := range d.diseases {
		for _, of := range []sim.MeasureType{sim.NumberIll, sim.NumberImmune, sim.NumberDead, sim.NumberHealthy} {
			measures = append(measures, d.diseases[i].measure(of))
		}
	}
	if shadeEvolves {
		measures = append(measures, groundMeasure)
	}
	for level, tier := range sim.Tiers() {
		if top > 0 && level <= top {
			measures = append(measures, sim.Measure{Type: sim.EnergyIntake, Of: tier, ID: level})
		}
	}
	return measures
}

func (w *world) Measures() []sim.Measure { return w.measures[:len(w.measures):len(w.measures)] }

func (w *world) Readings() []int64 {
	if len(w.measures) == 0 {
		return nil
	}
	readings := w.appendGenes(w.readings[:0])
	if w.measures[len(readings)].Type != sim.EnergyIntake { // Energy alone needs no census.
		readings = w.appendCensus(readings)
	}
	for _, m := range w.measures[len(readings):] {
		if m.Type == sim.GroundShade {
			readings = append(readings, int64(w.ground))
		} else {
			readings = append(readings, w.intakeOfTier(m.ID))
		}
	}
	return readings
}

// appendCensus appends the readings that take a look at every organism.
func (w *world) appendCensus(readings []int64) []int64 {
	var c census
	if w.count(&c, &w.animals); len(w.diseases) > 0 {
		w.count(&c, &w.plants)
	}
	for i := range w.species {
		for t := range traitCount {
			if w.species[i].evolving(t) {
				mean, spread := meanAndSpread(w.counts[i], c.species[i].sums[t], c.species[i].squares[t])
				readings = append(readings, mean, spread)
			}
		}
	}
	for i := range w.diseases {
		healthy := -c.ill[i] - c.immune[i]
		for host := range members(w.diseases[i].hosts) {
			healthy += w.counts[host]
		}
		// A species that has stopped being a host may still have some that are ill or immune.
		readings = append(readings, c.ill[i], c.immune[i], w.killed[i], max(healthy, 0))
	}
	return readings
}

func (w *world) intakeOfTier(tier int) (intake int64) {
	top := len(sim.Tiers()) - 1
	for i := range w.species {
		if min(w.species[i].level, top) == tier {
			intake += w.records[i].intake
		}
	}
	return intake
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
