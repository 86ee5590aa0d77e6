package render

import (
	"fmt"
	"slices"
	"strings"

	"ecobot/render/internal/text"
	"ecobot/sim"
)

// alleles gives p for the first few genes of the living, and for a lone gene its genotypes too.
func alleles(st sim.Status) string {
	const mostGenes = sim.Loci
	genes := living(sim.GenesOf(st))
	if len(genes) == 1 {
		return genotypeCounts(genes[0])
	}
	var items []string
	for _, g := range genes[:min(len(genes), mostGenes)] {
		items = append(items, g.Name+" p = "+text.Share(g.Pool.P()))
	}
	if len(genes) > mostGenes {
		items = append(items, sim.Count(len(genes)-mostGenes, "more gene"))
	}
	return strings.Join(items, " · ")
}

func living(genes []sim.Gene) []sim.Gene {
	return slices.DeleteFunc(slices.Clone(genes), func(g sim.Gene) bool { return g.Pool.Animals() == 0 })
}

func genotypeCounts(g sim.Gene) string {
	if g.Pool.Animals() == 0 {
		return g.Name + ": none is left"
	}
	return fmt.Sprintf("%s p = %s (AA %d, Aa %d, aa %d)", g.Name, text.Share(g.Pool.P()), g.Pool[sim.TwoA], g.Pool[sim.OneA], g.Pool[sim.NoA])
}

// geneNotes is [hardyWeinberg] for the first few genes of the living.
func geneNotes(genes []sim.Gene) string {
	const most = 2 // so that it all fits one message
	genes = living(genes)
	if len(genes) > most {
		return text.Lines(hardyWeinberg(genes[:most]), "For another gene, type its name, as in `stats "+genes[most].Key+"`.")
	}
	return hardyWeinberg(genes)
}

// hardyWeinberg sets the genotypes of some genes beside those that the law expects, and
// says whether chance can explain the difference.
func hardyWeinberg(genes []sim.Gene) string {
	if len(genes) == 0 {
		return ""
	}
	var block, verdicts []string
	for _, g := range genes {
		seen, expected := []string{"seen"}, []string{"expected"}
		for genotype, n := range g.Pool.Expected() {
			seen, expected = append(seen, text.Digits(g.Pool[genotype])), append(expected, text.Mean(n))
		}
		table, _ := text.Table([]string{"", "AA", "Aa", "aa"}, [][]string{seen, expected})
		block = slices.Concat(block, text.Flow(g.Name, "p = "+text.Share(g.Pool.P())), table, []string{""})
		verdicts = append(verdicts, g.Name+": "+verdict(g.Pool))
	}
	return text.Lines("Genotypes now, beside Hardy-Weinberg's p², 2pq and q²:", text.Fence(block[:len(block)-1]), text.Lines(verdicts...))
}

func verdict(pool sim.GenePool) string {
	const leastExpected = 5 // With fewer in a class, χ² passes its limit more often than it claims to.
	expected, chiSquare := pool.Expected(), pool.ChiSquare()
	switch {
	case pool.P() == 0:
		return "A is lost, so all are aa."
	case pool.P() == 1:
		return "a is lost, so all are AA."
	case slices.Min(expected[:]) < leastExpected:
		return fmt.Sprintf("χ² = %.2f, but the test needs %d or more expected of each genotype.", chiSquare, leastExpected)
	case chiSquare <= sim.ChiSquareLimit:
		return fmt.Sprintf("χ² = %.2f, within %.2f, so chance can explain the difference.", chiSquare, sim.ChiSquareLimit)
	}
	which := "many"
	if float64(pool[sim.OneA]) < expected[sim.OneA] {
		which = "few"
	}
	return fmt.Sprintf("χ² = %.2f, over %.2f, which chance passes 1 time in 20. There are too %s Aa.", chiSquare, sim.ChiSquareLimit, which)
}

// genotypeNotes say which gene a view shows, if it shows one.
func genotypeNotes(v sim.View) []string {
	if g, ok := v.ShownGene(); ok {
		return []string{genotypeCounts(g) + "."}
	}
	return nil
}
