package ecosystem

import (
	"slices"

	"ecobot/sim"
	"ecobot/sim/internal/grid"
	"ecobot/sim/option"
)

// conceive gives a child one copy of each gene from the animal and one from a mate,
// and reports whether it lives to be born.
func (a *animal) conceive(child, mate *organism) (lives bool) {
	w, lives := a.w, true
	for locus, i := range a.kind.genes {
		g := &w.genes[i]
		genotype := w.passOn(g, a.genome.At(locus)) + w.passOn(g, mate.genome.At(locus))
		child.genome = child.genome.With(locus, genotype)
		lives = !w.dice.Happens(option.Certain-g.survive[genotype]) && lives
	}
	w.express(a.kind, child)
	return lives
}

// passOn draws one of a parent's two copies: 0 for A, and 1 for a. So two of them add
// up to a genotype.
func (w *world) passOn(g *gene, parent sim.Genotype) sim.Genotype {
	allele := (parent + sim.Genotype(w.dice.Below(2))) / 2
	if w.dice.Happens(g.mutation) {
		return 1 - allele
	}
	return allele
}

// express gives an animal the traits and the resistance that its genes decide.
func (d *description) express(s *species, o *organism) {
	o.resists = 0
	for locus, i := range s.genes {
		g, genotype := &d.genes[i], o.genome.At(locus)
		if t, ok := g.trait(); ok {
			o.traits[t] = uint16(g.values[genotype])
		}
		if genotype != sim.NoA {
			o.resists |= g.resisted
		}
	}
	if o.illness != 0 && o.resists>>(o.illness-1)&1 == 1 {
		o.illness, o.illFor = 0, 0
	}
}

// findMate picks another of the animal's species, or returns nil if there is none to
// be had. All who could be picked have the same chance, whatever their genes.
func (a *animal) findMate() *organism {
	w := a.w
	if a.kind.matesNear {
		return a.findMateNear()
	}
	if w.counts[a.index] < 2 {
		return nil
	}
	// Trying cells at random needs no list of the living. A rare species takes more
	// tries and has fewer births, so the tries in a step are a small part of the area.
	for {
		cell := w.dice.Below(w.rows * w.cols)
		if at := w.place(cell/w.cols, cell%w.cols); at != a.at && w.animals.contents[at] == contentOf(a.index) {
			return &w.animals.organisms[at]
		}
	}
}

// findMateNear picks among those within mateRange that no wall hides.
func (a *animal) findMateNear() *organism {
	w := a.w
	var found [4 * mateRange * (mateRange + 1)]place
	n := 0
	for _, s := range w.sights[:len(found)] {
		if w.animals.contents[a.at+s.offset] == contentOf(a.index) && a.sees(s) {
			found[n] = a.at + s.offset
			n++
		}
	}
	if n == 0 {
		return nil
	}
	return &w.animals.organisms[found[w.dice.Below(n)]]
}

// endow gives founders of one species their genes. Each has the genotypes that are
// asked for, and is dealt the rest.
func (w *world) endow(s *species, founders []spot, asked []carrier) {
	for locus, i := range s.genes {
		if j := slices.IndexFunc(asked, func(c carrier) bool { return c.locus == locus }); j >= 0 {
			for _, f := range founders {
				f.organism().genome = f.organism().genome.With(locus, asked[j].genotype)
			}
		} else {
			w.deal(&w.genes[i], founders)
		}
	}
	for _, f := range founders {
		w.express(s, f.organism())
	}
}

// deal shuffles a pack of copies in which A has the gene's starting share, and gives
// each animal two. A part of a copy is rounded by chance, so that the share is right on average.
func (w *world) deal(g *gene, animals []spot) {
	copies := 2 * len(animals)
	ofA := int((int64(copies)*int64(g.start) + int64(w.dice.Below(int(option.Certain)))) / int64(option.Certain))
	for _, a := range animals {
		genotype := sim.NoA
		for range 2 {
			isA := grid.One(w.dice.Below(copies) < ofA)
			genotype, ofA, copies = genotype-sim.Genotype(isA), ofA-isA, copies-1
		}
		a.organism().genome = a.organism().genome.With(g.locus, genotype)
	}
}

// animalsOf lists all of a species, row by row.
func (w *world) animalsOf(species int) []spot { return w.spotsOf(&w.animals, contentOf(species)) }

// adaptGenomes brings the living into line with the world's genes, which were those of
// another description. A gene that is new to a species is dealt to all of it.
func (w *world) adaptGenomes(was *description) {
	for i := range w.species {
		s, before := &w.species[i], was.indexOfID(w.species[i].id)
		if before < 0 || len(s.genes)+len(was.species[before].genes) == 0 {
			continue
		}
		animals := w.animalsOf(i)
		genomes := make([]sim.Genome, len(animals))
		for j, a := range animals {
			genomes[j], a.organism().genome = a.organism().genome, 0
		}
		for locus, j := range s.genes {
			from := slices.IndexFunc(was.species[before].genes, func(k int) bool { return was.genes[k].id == w.genes[j].id })
			if from < 0 {
				w.deal(&w.genes[j], animals)
				continue
			}
			for k, a := range animals {
				a.organism().genome = a.organism().genome.With(locus, genomes[k].At(from))
			}
		}
		for _, a := range animals {
			w.express(s, a.organism())
		}
	}
}

// genePools counts the genotypes of each gene.
func (w *world) genePools() (pools [maxGenes]sim.GenePool) {
	if len(w.genes) == 0 {
		return pools
	}
	for _, at := range w.living(&w.animals, w.scratch) {
		for locus, i := range w.species[indexOf(w.animals.contents[at])].genes {
			pools[i][w.animals.organisms[at].genome.At(locus)]++
		}
	}
	return pools
}
