package ecosystem

import (
	"iter"
	"math/bits"
	"slices"
	"strings"

	"ecobot/sim"
)

// A niche is what follows from a species' place in the food web.
type niche struct {
	foods         sim.SpeciesSet
	level         int
	grazes, hunts bool
	hunted        bool
	// relations says what each content of a cell is to this species. It is shared
	// between copies, and has room for any byte so that indexing needs no check.
	relations *[256]relation
}

// A relation is what one species is to another. Two that eat each other are both.
type relation uint8

const (
	food relation = 1 << iota
	threat
)

// linkWeb turns the names in `eats` and `infects` into sets of species.
func (d *description) linkWeb() error {
	var plants, animals sim.SpeciesSet
	for i := range d.species {
		if d.species[i].isPlant() {
			plants |= 1 << i
		} else {
			animals |= 1 << i
		}
	}
	for i := range d.species {
		s := &d.species[i]
		s.foods, s.grazes, s.hunts = 0, false, false
		if s.isPlant() {
			continue
		}
		for _, key := range s.eats {
			// Only a species that names itself is a cannibal.
			set, ok := d.named(key, plants, animals&^(1<<i))
			if !ok {
				return s.blame(sim.Errorf("There is no species %s for %s to eat.%s", sim.Quote(key), s.name, d.adviseFood(key, i)))
			}
			s.foods |= set
			s.grazes = s.grazes || set&plants != 0 || set == 0 && key == plantsName
			s.hunts = s.hunts || set&animals != 0 || set == 0 && key == animalsName
		}
	}
	for i := range d.diseases {
		x := &d.diseases[i]
		x.hosts = 0
		for _, key := range x.infects {
			set, ok := d.named(key, plants, animals)
			if !ok {
				return x.blame(sim.Errorf("There is no species %s for %s to infect.%s", sim.Quote(key), x.name, advise(key, d.listable())))
			}
			x.hosts |= set
		}
	}
	return nil
}

// named returns the species that a word in a list stands for.
func (d *description) named(key string, plants, animals sim.SpeciesSet) (sim.SpeciesSet, bool) {
	switch i := d.speciesIndex(key); {
	case i >= 0:
		return 1 << i, true
	case key == plantsName:
		return plants, true
	case key == animalsName:
		return animals, true
	default:
		return 0, key == nothingName
	}
}

// listable returns the words that may stand in a list of species.
func (d *description) listable() []string {
	return append(d.keys()[:len(d.species)], plantsName, animalsName)
}

func (d *description) adviseFood(typed string, eater int) string {
	if strings.HasPrefix(typed, sunName) || typed == "light" {
		return " A plant has `eats=sun`."
	}
	return advise(typed, slices.Delete(d.listable(), eater, eater+1))
}

// findLevels puts each animal one level above its highest food. A food that leads
// back to the animal does not count, so that a cycle has levels too.
func (d *description) findLevels() {
	var below [maxSpecies]sim.SpeciesSet // all that each species lives on, at any remove
	for i := range d.species {
		below[i] = d.species[i].foods
	}
	for via := range d.species {
		for i := range d.species {
			if below[i].Has(via) {
				below[i] |= below[via]
			}
		}
	}
	var known sim.SpeciesSet
	var levelOf func(i int) int
	levelOf = func(i int) int {
		s := &d.species[i]
		if known.Has(i) {
			return s.level
		}
		switch known |= 1 << i; {
		case s.isPlant():
			s.level = 0
		case s.hunts:
			s.level = 2
		default:
			s.level = 1
		}
		for j := range members(s.foods) {
			if !below[j].Has(i) {
				s.level = max(s.level, levelOf(j)+1)
			}
		}
		return s.level
	}
	for i := range d.species {
		levelOf(i)
	}
}

func (d *description) findRelations() {
	tables := make([][256]relation, len(d.species))
	for i := range d.species {
		d.species[i].relations, d.species[i].hunted = &tables[i], false
	}
	for i := range d.species {
		for j := range members(d.species[i].foods) {
			tables[i][contentOf(j)] |= food
			tables[j][contentOf(i)] |= threat
			d.species[j].hunted = true
		}
	}
}

// members yields the indexes in a set, from the lowest.
func members(set sim.SpeciesSet) iter.Seq[int] {
	return func(yield func(int) bool) {
		for set != 0 && yield(bits.TrailingZeros64(uint64(set))) {
			set &= set - 1
		}
	}
}
