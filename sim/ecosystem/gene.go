package ecosystem

import (
	"cmp"
	"slices"

	"ecobot/sim"
	"ecobot/sim/option"
)

// This file has what a description says of genes. Their options are in gene_options.go,
// and heredity.go has what they do.

// maxGenes bounds a whole world's, each of which adds four columns to its history.
const maxGenes = 16

// A gene has two alleles, A and a. Its arrays are indexed by [sim.Genotype].
type gene struct {
	identity
	in       string // the key of a species
	start    option.Chance
	sets     traitSet // has one trait, or none
	values   []int    // of that trait, in hundredths; nil if there are none
	survive  [3]option.Chance
	resists  string // the key of a disease, or ""
	mutation option.Chance

	// These follow from the whole description.
	species  int   // the index of the species
	locus    int   // its place in that species' genomes
	resisted uint8 // as [organism.resists], for a bearer of A
}

// trait returns the trait that the gene sets, if it sets one.
func (g *gene) trait() (t trait, ok bool) {
	for t := range traitCount {
		if g.sets.has(t) {
			return t, true
		}
	}
	return 0, false
}

// A heritage is what follows from a species' genes.
type heritage struct {
	genes     []int    // indexes of the description's genes, by locus
	inherited traitSet // the traits that they set
}

// geneIndex returns the index of the gene with that key, or -1.
func (d *description) geneIndex(key string) int {
	return slices.IndexFunc(d.genes, func(g gene) bool { return g.key == key })
}

// describesGene reports whether settings have a key that only a gene has.
func describesGene(settings []sim.Setting) bool {
	return slices.ContainsFunc(settings, func(s sim.Setting) bool {
		return slices.Contains([]string{"in", "sets", "values", "survive", "resists"}, s.Key)
	})
}

// defineGene adds a gene, or changes the one of that name.
func (d *description) defineGene(name string, settings []sim.Setting) (*gene, error) {
	i := d.geneIndex(keyOf(name))
	if i < 0 {
		if len(d.genes) == maxGenes {
			return nil, sim.Errorf("A world has room for %d genes, and %s would be one more.", maxGenes, sim.Quote(name))
		}
		id, err := d.newIdentity(name)
		if err != nil {
			return nil, err
		}
		g := defaultGene()
		g.identity, i = id, len(d.genes)
		d.genes = append(d.genes, g)
	}
	g := &d.genes[i]
	if err := setAll(geneOptions, g, settings); err != nil {
		return nil, err
	}
	if g.in == "" {
		return nil, sim.Errorf("Say which species has the gene %s, as in `in=rabbits`.", g.name)
	}
	return g, nil
}

// replaceInGenes rewrites the genes that name a species or a disease. With an empty new
// key, the species' genes go with it, and nothing resists the disease.
func (d *description) replaceInGenes(old, key string) {
	for i := range d.genes {
		switch g := &d.genes[i]; old {
		case g.in:
			g.in = key
		case g.resists:
			g.resists = key
		}
	}
	d.genes = slices.DeleteFunc(d.genes, func(g gene) bool { return g.in == "" })
}

// linkGenes checks each gene against the rest of a description whose web is linked, and
// gives it a locus. Loci go by name, so that the order of a file's lines changes nothing.
func (d *description) linkGenes() error {
	for i := range d.species {
		d.species[i].heritage = heritage{}
	}
	for i := range d.genes {
		g := &d.genes[i]
		if err := d.linkGene(g); err != nil {
			return g.blame(err)
		}
		s := &d.species[g.species]
		s.genes, s.inherited = append(s.genes, i), s.inherited|g.sets
	}
	for i := range d.species {
		genes := d.species[i].genes
		slices.SortFunc(genes, func(a, b int) int { return cmp.Compare(d.genes[a].key, d.genes[b].key) })
		for locus, j := range genes {
			d.genes[j].locus = locus
		}
	}
	return nil
}

func (d *description) linkGene(g *gene) error {
	if g.species = d.speciesIndex(g.in); g.species < 0 {
		return sim.Errorf("There is no species %s to have the gene %s.%s", sim.Quote(g.in), g.name, advise(g.in, d.keys()[:len(d.species)]))
	}
	s := &d.species[g.species]
	switch {
	case s.isPlant():
		return sim.Errorf("Only animals have genes here, and %s is a plant.", sim.Quote(s.name))
	case len(s.genes) == sim.Loci:
		return sim.Errorf("A species has room for %d genes, and %s would be one more for the %s.", sim.Loci, sim.Quote(g.name), s.name)
	}
	if g.resisted = 0; g.resists != "" {
		i := d.diseaseIndex(g.resists)
		if i < 0 {
			return sim.Errorf("There is no disease %s for the gene %s to resist.%s", sim.Quote(g.resists), g.name, d.adviseDisease(g))
		}
		if d.diseases[i].hosts.Has(g.species) {
			g.resisted = 1 << i
		}
	}
	return d.checkTrait(g, s)
}

func (d *description) adviseDisease(g *gene) string {
	if len(d.diseases) == 0 {
		return " Describe one first, as in `disease malaria infects=" + g.in + "`."
	}
	return advise(g.resists, d.keys()[len(d.species):][:len(d.diseases)])
}

// checkTrait checks that a gene has three values for its trait, and that nothing else
// decides that trait.
func (d *description) checkTrait(g *gene, s *species) error {
	t, ok := g.trait()
	about := traitTable[t]
	least, most := t.bounds()
	switch {
	case !ok && g.values == nil:
		return nil
	case !ok:
		return sim.Errorf("Say which trait the `values` of %s are for, as in `sets=shade`.", g.name)
	case g.values == nil:
		return sim.Errorf("Give the %s of AA, Aa and aa for %s, as in `values=%[3]d/%[3]d/%d`.", about.name, g.name, about.most, about.least)
	case slices.Min(g.values) < least || slices.Max(g.values) > most:
		return sim.Errorf("A %s goes from %d to %d, so %s cannot have `values=%s`.", about.name, about.least, about.most, g.name, formatValues(g.values))
	case s.evolves.has(t):
		return sim.Errorf("The gene %s cannot set the %s of the %s while that trait also `evolves`. Give the %[3]s `evolves=%s`, or the gene another trait.",
			g.name, about.name, s.name, s.evolves&^g.sets)
	case s.inherited.has(t):
		return sim.Errorf("The gene %s already sets the %s of the %s, and a trait can have only one. Give %s another trait.",
			d.geneSetting(s.key, g.sets).name, about.name, s.name, g.name)
	}
	return nil
}

// geneSetting returns the first of a species' genes that sets one of the traits, or nil.
func (d *description) geneSetting(species string, traits traitSet) *gene {
	if i := slices.IndexFunc(d.genes, func(g gene) bool { return g.in == species && g.sets&traits != 0 }); i >= 0 {
		return &d.genes[i]
	}
	return nil
}

// checkNotInherited refuses a value for a trait that a gene sets, which would change nothing.
func (d *description) checkNotInherited(s *species, settings []sim.Setting) error {
	for t, about := range traitTable {
		g := d.geneSetting(s.key, 1<<t)
		if g != nil && slices.ContainsFunc(settings, func(s sim.Setting) bool { return s.Key == about.name }) {
			return sim.Errorf("The gene %s sets the %s of the %s. Change that instead, as in `%s-values=%[5]d/%[5]d/%d`.",
				g.name, about.name, s.name, g.key, about.most, about.least)
		}
	}
	return nil
}
