package ecosystem

import (
	"fmt"
	"slices"

	"ecobot/sim"
)

// This file changes the species, diseases and genes of a running world.

func (w *world) Define(name string, settings []sim.Setting) (string, error) {
	if w.geneIndex(keyOf(name)) >= 0 || describesGene(settings) {
		return w.defineRunningGene(name, settings)
	}
	if w.diseaseIndex(keyOf(name)) >= 0 || describesDisease(settings) {
		return w.defineRunningDisease(name, settings)
	}
	d, isNew := w.clone(), w.speciesIndex(keyOf(name)) < 0
	s, err := d.defineSpecies(name, settings)
	if err != nil {
		return "", err
	}
	if isNew {
		s.since = w.step
	}
	if err := w.adopt(d); err != nil {
		return "", err
	}
	i := w.speciesIndex(keyOf(name))
	s = &w.species[i]
	if !isNew {
		return changeReport(s.identity, typed(s.options(), *s), settings), nil
	}
	n := s.start
	if n == automatic {
		n = w.automaticStarts(w.rows*w.cols - w.walls)[i]
	}
	chosen, _ := w.settle(i, n, nil, nil)
	w.records[i].diedOut = w.step
	return fmt.Sprintf("Added %s (`%c`), a new species with `%s`.", s.number(len(chosen)), s.glyph, typed(s.options(), *s)), nil
}

func (w *world) defineRunningDisease(name string, settings []sim.Setting) (string, error) {
	d, isNew := w.clone(), w.diseaseIndex(keyOf(name)) < 0
	x, err := d.defineDisease(name, settings)
	if err != nil {
		return "", err
	}
	x.vaccinate = x.vaccinate && !isNew // A new disease vaccinates after its first cases.
	if err := w.adopt(d); err != nil {
		return "", err
	}
	if !isNew {
		return changeReport(x.identity, typed(diseaseOptions, *x), settings), nil
	}
	cases := w.introduce(w.diseaseIndex(x.key))
	return fmt.Sprintf("Infected %s with %s, a new disease with `%s`.", sim.Commas(int64(cases)), x.name, typed(diseaseOptions, *x)), nil
}

func changeReport(id identity, options string, settings []sim.Setting) string {
	said := fmt.Sprintf("Changed %s to `%s`.", id.name, options)
	if slices.ContainsFunc(settings, func(s sim.Setting) bool { return s.Key == "start" }) {
		said += fmt.Sprintf(" `start` is only for a new world; `add %s` brings more to this one.", id.key)
	}
	return said
}

func (w *world) Rename(from, to string) (string, error) {
	d := w.clone()
	id, err := d.mustFind(from)
	if err != nil {
		return "", err
	}
	if err := checkName(to); err != nil {
		return "", err
	}
	switch other := d.identityOf(keyOf(to)); {
	case other != nil && other != id:
		return "", nameTaken(other)
	case other == nil && isGroup(keyOf(to)):
		return "", groupName(to)
	}
	said := fmt.Sprintf("Renamed %s to %s.", id.name, to)
	if d.speciesIndex(id.key) >= 0 {
		d.replaceName(id.key, keyOf(to))
	}
	d.replaceInGenes(id.key, keyOf(to))
	id.name, id.key = to, keyOf(to)
	return said, w.adopt(d)
}

func isGroup(key string) bool { return key == plantsName || key == animalsName }

func groupName(name string) error {
	return sim.Errorf("%s stands for a whole group of species here, so it cannot be this one's name. Choose another.", sim.Quote(name))
}

func (w *world) Delete(name string) (string, error) {
	d := w.clone()
	id, err := d.mustFind(name)
	if err != nil {
		return "", err
	}
	said := fmt.Sprintf("Took %s out of the world.", id.name)
	if i := d.geneIndex(id.key); i >= 0 {
		d.genes = slices.Delete(d.genes, i, i+1)
		return said, w.adopt(d)
	}
	d.replaceInGenes(id.key, "")
	if i := d.diseaseIndex(id.key); i >= 0 {
		d.diseases = slices.Delete(d.diseases, i, i+1)
		return said, w.adopt(d)
	}
	if len(d.species) == 1 {
		return "", sim.Errorf("A world needs at least one species, and %s is the last. Add another first.", sim.Quote(id.name))
	}
	d.deleteSpecies(d.speciesIndex(id.key))
	return said, w.adopt(d)
}

func (d *description) deleteSpecies(i int) {
	key := d.species[i].key
	d.species = slices.Delete(d.species, i, i+1)
	d.replaceName(key, "")
}

func (d *description) mustFind(name string) (*identity, error) {
	if id := d.identityOf(keyOf(name)); id != nil {
		return id, nil
	}
	return nil, sim.Errorf("This world has no species, disease or gene called %s.%s", sim.Quote(name), advise(keyOf(name), d.keys()))
}

// adopt makes a changed copy of the description the world's own, and brings all that
// lives into line with it. After an error the world is as it was.
func (w *world) adopt(d *description) error {
	if err := d.resolve(); err != nil {
		return err
	}
	// Each old index maps to the new one, or to -1 for what has been deleted.
	speciesNow, diseaseNow := make([]int, len(w.species)), make([]int, len(w.diseases))
	for i := range w.species {
		was := &w.species[i]
		speciesNow[i] = d.indexOfID(was.id)
		if j := speciesNow[i]; j >= 0 && was.isPlant() != d.species[j].isPlant() {
			return sim.Errorf("A plant cannot become an animal, nor an animal a plant. Leave %s as it is, and add a species with another name.", sim.Quote(was.name))
		}
	}
	for i, was := range w.diseases {
		diseaseNow[i] = slices.IndexFunc(d.diseases, func(x disease) bool { return x.id == was.id })
	}
	w.adaptOrganisms(d, speciesNow, diseaseNow)
	for i := range w.records {
		w.records[i].eatenBy = [maxSpecies]int64(renumber(w.records[i].eatenBy[:], speciesNow, maxSpecies))
	}
	w.counts, w.records = renumber(w.counts, speciesNow, len(d.species)), renumber(w.records, speciesNow, len(d.species))
	w.killed = renumber(w.killed, diseaseNow, len(d.diseases))
	was := w.description
	w.description, w.edited = d, true
	w.adaptGenomes(was)
	for i, x := range d.diseases {
		if x.vaccinate {
			w.vaccinate(i)
		}
	}
	w.describeAs(d)
	return nil
}

// renumber moves each value to its new index, in a slice of length n.
func renumber[T any](values []T, now []int, n int) []T {
	moved := make([]T, n)
	for i, j := range now {
		if j >= 0 {
			moved[j] = values[i]
		}
	}
	return moved
}

func (w *world) adaptOrganisms(d *description, speciesNow, diseaseNow []int) {
	for _, l := range w.layers() {
		for _, at := range w.living(l, w.scratch) {
			was, o := indexOf(l.contents[at]), &l.organisms[at]
			now := speciesNow[was]
			if now < 0 {
				w.kill(l, at, removed)
				continue
			}
			l.contents[at] = contentOf(now)
			// A trait that is set by hand, or no longer evolves or has a gene, starts afresh.
			s := &d.species[now]
			afresh := s.retyped | w.species[was].evolves&^s.evolves | w.species[was].inherited&^s.inherited
			for t := range traitCount {
				if s.level > 0 && afresh.has(t) {
					o.traits[t] = w.founderTrait(s, t)
				}
			}
			before := *o
			o.illness, o.illFor, o.immune = 0, 0, 0
			for i, j := range diseaseNow {
				if j < 0 || !d.diseases[j].hosts.Has(now) {
					continue
				}
				if before.has(i) {
					o.illness, o.illFor = uint8(j+1), before.illFor
				}
				if before.immune>>i&1 == 1 {
					o.immune |= 1 << j
				}
			}
		}
	}
}
