package ecosystem

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ecobot/sim"
)

const maxOwnerBytes = 200

func (w *world) DesignOptions() []sim.Option {
	options := designOptions.Options()
	options[0].Help = "`plants`, `animals`, both, or a list of species"
	return options
}

func (w *world) Release(designs ...sim.Design) (string, error) {
	if len(designs) == 0 {
		return "", sim.Errorf("There are no designs to release.")
	}
	d := w.clone()
	keys, err := w.admit(d, designs)
	if err != nil {
		return "", err
	}
	if err := d.resolve(); err != nil {
		return "", err
	}
	for _, key := range keys {
		s := &d.species[d.speciesIndex(key)]
		s.start = s.releaseCount()
	}
	// Whether there is room shows only once the earlier species have gone.
	next := w.copy()
	if err := next.adopt(d); err != nil {
		return "", err
	}
	free, total := next.holding(&next.animals, sim.Nothing), 0
	for _, key := range keys {
		i := next.speciesIndex(key)
		s := &next.species[i]
		if s.start > len(free) {
			return "", sim.Errorf("The grid has no room for so many animals. Make some with `remove`, or start a larger world with `new ecosystem scenario=arena`.")
		}
		for n, at := range next.dice.Pick(free, s.start) {
			o := next.founder(s)
			o.energy = int32((releaseEnergy + n) / s.start) // These add up to releaseEnergy exactly.
			next.put(&next.animals, at, i, o)
		}
		next.ledger.Released += int64(releaseEnergy)
		free, total = free[s.start:], total+s.start
	}
	*w = *next
	if len(keys) > 1 {
		return fmt.Sprintf("Released %s animals of %d species.", sim.Commas(int64(total)), len(keys)), nil
	}
	s := &w.species[w.speciesIndex(keys[0])]
	return fmt.Sprintf("Released %s (`%c`) with `%s`. Each spends %d energy a step.", s.number(s.start), s.glyph, s.design(), s.upkeep()), nil
}

func (w *world) Reown(f func(sim.Owner) sim.Owner) (changed bool) {
	w.description = w.clone() // Clones of the world share the old one.
	for i, s := range w.species {
		if s.owner.ID != "" {
			w.species[i].owner = cmp.Or(f(s.owner), sim.Owner{ID: fmt.Sprint("nobody-", s.id)})
			changed = changed || w.species[i].owner != s.owner
		}
	}
	return changed
}

// admit adds designs to a copy of the description, and returns their keys.
func (w *world) admit(d *description, designs []sim.Design) ([]string, error) {
	// An owner's earlier species leaves the lists of others only after the new ones have
	// joined, so that whatever ate it still eats a redesign of the same name.
	var gone, keys []string
	leave := func(i int) {
		gone = append(gone, d.species[i].key)
		d.replaceInGenes(d.species[i].key, "")
		d.species = slices.Delete(d.species, i, i+1)
	}
	for _, design := range designs {
		if i := slices.IndexFunc(d.species, func(s species) bool { return s.owner.ID != "" && s.owner.ID == design.Owner.ID }); i >= 0 {
			leave(i)
		}
	}
	for len(d.species)+len(designs) > maxSpecies {
		i := w.longestExtinct(d)
		if i < 0 {
			return nil, sim.Errorf("A world has room for %d species, and too few have died out to make room. Try again when one has.", maxSpecies)
		}
		leave(i)
	}
	for _, design := range designs {
		// Those who design in secret cannot know each other's names.
		if slices.Contains(keys, keyOf(design.Name)) {
			design.Name = d.numbered(design.Name)
		}
		s, err := d.addDesign(design)
		if err != nil {
			return nil, err
		}
		s.since, keys = w.step, append(keys, s.key)
	}
	for _, key := range gone {
		if d.speciesIndex(key) < 0 {
			d.replaceName(key, "")
		}
	}
	return keys, nil
}

// longestExtinct returns the index in d of the species that should give up its place,
// or -1. Members' species go before those that the world was described with.
func (w *world) longestExtinct(d *description) int {
	for _, owned := range []bool{true, false} {
		best, since := -1, w.step+1
		for i := range d.species {
			was := w.indexOfID(d.species[i].id)
			if (d.species[i].owner.ID != "") == owned && w.counts[was] == 0 && w.records[was].diedOut < since {
				best, since = i, w.records[was].diedOut
			}
		}
		if best >= 0 {
			return best
		}
	}
	return -1
}

// numbered returns a free name that is like a taken one: "Fluffles-2".
func (d *description) numbered(name string) string {
	stem := []rune(name)
	stem = stem[:min(len(stem), maxNameLength-len("-99"))]
	for n := 2; ; n++ {
		if name := string(stem) + "-" + strconv.Itoa(n); d.identityOf(keyOf(name)) == nil {
			return name
		}
	}
}

func (d *description) addDesign(design sim.Design) (*species, error) {
	if len(design.Owner.ID) > maxOwnerBytes {
		return nil, fmt.Errorf("an owner's ID has %d bytes, and the limit is %d", len(design.Owner.ID), maxOwnerBytes)
	}
	if isGroup(keyOf(design.Name)) {
		return nil, groupName(design.Name)
	}
	s := defaultSpecies()
	var err error
	if s.identity, err = d.newIdentity(design.Name); err != nil {
		return nil, err
	}
	if err := setAll(designOptions, &s, design.Settings); err != nil {
		return nil, err
	}
	if s.eats == nil || s.isPlant() || slices.Contains(s.eats, nothingName) {
		return nil, sim.Errorf("Your species is an animal, so say what it eats: `eats=plants`, `eats=animals`, `eats=plants,animals`, or the names of species.")
	}
	s.owner = design.Owner
	s.owner.Name = strings.ToValidUTF8(s.owner.Name[:min(len(s.owner.Name), maxOwnerBytes)], "")
	d.species = append(d.species, s)
	return &d.species[len(d.species)-1], nil
}

// releaseCount returns how many animals share a release's energy, so that each is
// about two thirds full.
func (s *species) releaseCount() int {
	each := s.fullEnergy(s.traits[size]*hundredths) * 2 / 3
	return max((releaseEnergy+each/2)/each, 2)
}

// design returns the options that make the species what it is, as they would be typed.
func (s *species) design() string {
	if s.isPlant() {
		return typed(plantOptions[:2], *s)
	}
	return typed(designOptions, *s)
}

// upkeep returns what an animal that is true to the species' traits spends in a step.
func (s *species) upkeep() int {
	var traits [traitCount]uint16
	for t, value := range s.traits {
		traits[t] = uint16(value * hundredths)
	}
	return upkeep(traits)
}
