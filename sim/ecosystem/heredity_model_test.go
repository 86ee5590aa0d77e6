package ecosystem

import (
	"slices"
	"strings"

	"ecobot/sim"
)

// This file has the naive model's genes. A genotype is its two letters, and what a gene
// does is read from its names at every use.

func (m *model) genesOf(s *species) (genes []gene) {
	for _, g := range m.genes {
		if g.in == s.key {
			genes = append(genes, g)
		}
	}
	slices.SortFunc(genes, func(a, b gene) int { return strings.Compare(a.key, b.key) })
	return genes
}

func (m *model) mate(a *creature) *creature {
	suits := func(c *creature) bool { return c != nil && c != a && c.of == a.of }
	if a.of.matesNear {
		var near []*creature
		for _, p := range m.inSight(a.at, mateRange, 0) {
			if suits(m.animals[p]) {
				near = append(near, m.animals[p])
			}
		}
		if near == nil {
			return nil
		}
		return near[m.dice.Below(len(near))]
	}
	for slices.ContainsFunc(inReadingOrder(m.animals), suits) {
		cell := m.dice.Below(m.rows * m.cols)
		if c := m.animals[point{cell / m.cols, cell % m.cols}]; suits(c) {
			return c
		}
	}
	return nil
}

// inherit reports whether the child lives.
func (m *model) inherit(genes []gene, child *creature, parents ...*creature) bool {
	lives := true
	for locus, g := range genes {
		var letters []byte
		for _, parent := range parents {
			letter := parent.genome.At(locus).String()[m.dice.Below(2)]
			if m.dice.Happens(g.mutation) {
				letter = map[byte]byte{'A': 'a', 'a': 'A'}[letter]
			}
			letters = append(letters, letter)
		}
		genotype, _ := sim.ParseGenotype(string(letters))
		child.genome = child.genome.With(locus, genotype)
		if t := slices.Index(traitNames(), g.sets.String()); t >= 0 {
			child.traits[t] = uint16(g.values[genotype])
		}
		if m.dice.Happens(1_000_000 - g.survive[genotype]) {
			lives = false
		}
	}
	return lives
}

func (m *model) resists(c *creature, disease string) bool {
	for locus, g := range m.genesOf(c.of) {
		if g.resists == disease && strings.Contains(c.genome.At(locus).String(), "A") {
			return true
		}
	}
	return false
}
