package ecosystem

import (
	"ecobot/sim"
	"ecobot/sim/internal/grid"
	"ecobot/sim/option"
)

// light returns the sun's strength at this step, as a percentage of the usual. A year
// starts in spring, and each half of it is a parabola, which is close to a sine.
func (w *world) light() int {
	if w.season == 0 {
		return w.sun
	}
	year := int64(w.season)
	day, swing := 2*(w.step%year), int64(seasonSwing)
	if day >= year {
		day, swing = day-year, -swing
	}
	return w.sun + int(int64(w.sun)*swing*4*day*(year-day)/(100*year*year))
}

// growPlants lets every plant grow, and perhaps shed a seed. The seeds that fall on bare
// ground then take root in random order.
func (w *world) growPlants() {
	var upkeeps, intakes [maxSpecies]int64
	for i := range w.species {
		upkeeps[i] = int64(plantUpkeep) + int64(rootsUpkeep)*int64(w.species[i].roots)/int64(option.Certain)
	}
	light, spent := int64(w.light()), int64(0)
	plants, shed := w.living(&w.plants, w.scratch), 0
	for _, at := range plants {
		species, p := indexOf(w.plants.contents[at])%maxSpecies, &w.plants.organisms[at]
		energy := int64(p.energy)
		paid := min(upkeeps[species], energy+light)
		absorbed := min(light, int64(plantFull)-energy+paid)
		energy += absorbed - paid
		p.energy = int32(energy)
		intakes[species] += absorbed
		spent += paid
		if energy == 0 {
			w.kill(&w.plants, at, starved)
		}
		// One draw says whether the plant sheds a seed, and which way it falls.
		draw := w.dice.Below(8 * plantSeeding)
		// The list of seeds overwrites that of the plants. A seed is its parent's place and its way.
		plants[shed] = at*8 + place(draw%8)
		shed += grid.One(int64(draw/8+plantRipe) < energy) & grid.One(w.plants.contents[at+w.compass[draw%8]] == sim.Nothing)
	}
	w.ledger.Spent += spent
	for i := range w.species {
		w.records[i].intake += intakes[i]
		w.ledger.Sun += intakes[i]
	}
	for _, seed := range w.dice.Shuffled(plants[:shed]) {
		at := seed / 8
		if bed := at + w.compass[seed%8]; w.plants.contents[bed] == sim.Nothing {
			parent, species := &w.plants.organisms[at], indexOf(w.plants.contents[at])
			seedling := organism{energy: int32(plantSeed)}
			parent.energy -= seedling.energy
			w.put(&w.plants, bed, species, seedling)
			w.note(&w.plants, species, born)
		}
	}
}
