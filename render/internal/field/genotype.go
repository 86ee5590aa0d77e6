package field

import (
	"image/color"

	"ecobot/render/internal/canvas"
	"ecobot/render/internal/legend"
	"ecobot/sim"
)

// genotypeOf returns the genotype that a cell is to be drawn as, if a gene is being shown
// and its animal has it.
func (s *Style) genotypeOf(c sim.Cell) (sim.Genotype, bool) {
	if s.gene == nil {
		return 0, false
	}
	return s.gene.In(c)
}

// showGene leaves a cell only its genotype of the gene that is being shown. Shades and
// illness would compete with that.
func (s *Style) showGene(c sim.Cell) sim.Cell {
	genotype, shown := s.genotypeOf(c)
	if c.Genome = 0; shown {
		c.Genome = c.Genome.With(s.gene.Locus, genotype)
	}
	if s.gene != nil {
		c.Ill, c.Immune = false, false
	}
	return c
}

func (s *Style) genotypeInk(g sim.Genotype) color.NRGBA { return s.ground.ink(legend.GenotypeHue(g)) }

// genotypeLook is a disc that is full, half full or empty, as in a family tree, so that
// it can be read without colour.
func (s *Style) genotypeLook(g sim.Genotype) canvas.Look {
	if s.dots {
		return canvas.Solid(canvas.Tile, s.genotypeInk(g))
	}
	look := canvas.Solid(canvas.Circle, s.genotypeInk(g))
	switch g {
	case sim.OneA:
		return append(look, canvas.Layer{Shape: canvas.HalfCircle, Color: s.ground.bare, Scale: 0.7})
	case sim.NoA:
		return append(look, canvas.Layer{Shape: canvas.Circle, Color: s.ground.bare, Scale: 0.7})
	default:
		return look
	}
}

func (s *Style) genotypeKey() (key []canvas.Entry) {
	for _, g := range sim.Genotypes() {
		key = append(key, canvas.Entry{Look: s.genotypeLook(g), Text: g.String()})
	}
	return key
}
