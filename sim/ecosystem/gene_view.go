package ecosystem

import "ecobot/sim"

// This file has what can be seen of genes: their state, their measures and their plots.

func (w *world) geneStatus() []sim.Gene {
	var genes []sim.Gene
	pools := w.genePools()
	for i, g := range w.genes {
		genes = append(genes, sim.Gene{Key: g.key, Name: g.title(), Species: g.species, Locus: g.locus, Pool: pools[i]})
	}
	return genes
}

func (g *gene) measure(of sim.MeasureType, genotype sim.Genotype) sim.Measure {
	return sim.Measure{Type: of, Of: g.key, ID: g.id, Genotype: genotype}
}

// geneMeasures has p and the three counts of each gene, in the order of [world.appendGenes].
func (d *description) geneMeasures() (measures []sim.Measure) {
	for _, g := range d.genes {
		measures = append(measures, g.measure(sim.AlleleShare, 0))
		for _, genotype := range sim.Genotypes() {
			measures = append(measures, g.measure(sim.GenotypeCount, genotype))
		}
	}
	return measures
}

func (w *world) appendGenes(readings []int64) []int64 {
	pools := w.genePools()
	for _, pool := range pools[:len(w.genes)] {
		readings = append(append(readings, pool.Reading()), pool[:]...)
	}
	return readings
}

// genePlots has one plot of every gene's p, and then one of each gene's genotypes.
func (d *description) genePlots() []sim.Plot {
	if len(d.genes) == 0 {
		return nil
	}
	plots := []sim.Plot{{Key: "alleles", Title: "Allele frequency", Unit: "p, the share of A", Max: 1}}
	for _, g := range d.genes {
		plots[0].Lines = append(plots[0].Lines, sim.PlotLine{Name: g.title(), Measure: g.measure(sim.AlleleShare, 0)})
		plot := sim.Plot{Key: g.key, Title: g.title() + " genotypes", Unit: "share of the " + d.species[g.species].name, Max: 1}
		for _, genotype := range sim.Genotypes() {
			plot.Lines = append(plot.Lines, sim.PlotLine{Name: genotype.String(), Measure: g.measure(sim.GenotypeShare, genotype), Role: sim.OfGenotype})
		}
		for genotype, formula := range []string{sim.TwoA: "p²", sim.OneA: "2pq", sim.NoA: "q²"} {
			plot.Lines = append(plot.Lines, sim.PlotLine{Name: formula, Measure: g.measure(sim.ExpectedShare, sim.Genotype(genotype)), Role: sim.OfGenotype})
		}
		plots = append(plots, plot)
	}
	return plots
}
