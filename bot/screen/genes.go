package screen

import (
	"strings"

	"ecobot/render"
	"ecobot/sim"
)

// A heredity lets a page draw a layer by any gene's genotypes, and name those of one animal,
// without a copy of the layer for each gene.
type heredity struct {
	Genomes string `json:"genomes"` // a character for each cell: firstLook plus its sim.Genome
	Genes   []gene `json:"genes"`
}

type gene struct {
	Name    string `json:"name"`
	Species int    `json:"species"` // an index of the status's
	Locus   int    `json:"locus"`
	// Swatches has a row for each of the layer's looks, and a column for each genotype. It
	// says what such a cell looks like while this gene is shown.
	Swatches layer `json:"swatches"`
	// Icons are the species' looks while it is shown, and empty for its own.
	Icons [][]paint `json:"icons"`
}

// heredity returns nil for a world with no genes.
func (o *outlines) heredity(v sim.View, s render.Sketch) *heredity {
	genes := sim.GenesOf(v.Status)
	if len(genes) == 0 {
		return nil
	}
	var genomes strings.Builder
	samples := make([]sim.Cell, len(s.Looks))
	for i, c := range v.Cells {
		genomes.WriteRune(firstLook + rune(c.Genome))
		samples[s.Cells[i]] = c
	}
	h, genotypes := &heredity{Genomes: genomes.String()}, sim.Genotypes()
	for _, g := range genes {
		swatches := sim.View{Status: v.Status, Genotypes: g.Key, Window: sim.Window{Rows: len(samples), Cols: len(genotypes), Zoom: 1}}
		for _, c := range samples {
			for _, genotype := range genotypes {
				c.Genome = c.Genome.With(g.Locus, genotype)
				swatches.Cells = append(swatches.Cells, c)
			}
		}
		sketch := render.NewSketch(swatches)
		shown := gene{Name: g.Name, Species: g.Species, Locus: g.Locus, Swatches: o.cells(swatches, sketch)}
		for _, look := range sketch.Species {
			shown.Icons = append(shown.Icons, o.look(look))
		}
		h.Genes = append(h.Genes, shown)
	}
	return h
}
