package sim

import (
	"math"
	"slices"
	"strings"
)

// A Genotype is the pair of copies that an animal has of one gene, whose alleles are
// A and a. Its value is the number of copies of a.
type Genotype uint8

// The genotypes.
const (
	TwoA Genotype = iota
	OneA
	NoA
)

// Genotypes returns all three, in the order in which they are always written.
func Genotypes() [3]Genotype { return [3]Genotype{TwoA, OneA, NoA} }

var genotypeNames = []string{TwoA: "AA", OneA: "Aa", NoA: "aa"}

func (g Genotype) String() string { return genotypeNames[g] }

// ParseGenotype reads AA, Aa, aA or aa.
func ParseGenotype(word string) (Genotype, bool) {
	if word == "aA" {
		return OneA, true
	}
	i := slices.Index(genotypeNames, word)
	return Genotype(max(i, 0)), i >= 0
}

// Loci is how many genes a species may have.
const Loci = 4

// A Genome has an animal's genotype at each of its species' [Loci], two bits each.
type Genome uint8

// At returns the genotype at one locus.
func (g Genome) At(locus int) Genotype { return Genotype(g >> (2 * locus) & 3) }

// With returns the genome with another genotype at one locus.
func (g Genome) With(locus int, is Genotype) Genome {
	return g&^(3<<(2*locus)) | Genome(is)<<(2*locus)
}

// A GenePool counts the living of each [Genotype]. P, Expected and ChiSquare mean
// nothing for an empty one.
type GenePool [3]int64

// Animals counts them all.
func (g GenePool) Animals() int64 { return g[TwoA] + g[OneA] + g[NoA] }

// CopiesOfA counts the copies that are A, of which there may be twice as many as animals.
func (g GenePool) CopiesOfA() int64 { return 2*g[TwoA] + g[OneA] }

// P returns the share of the copies that are A.
func (g GenePool) P() float64 { return float64(g.CopiesOfA()) / float64(2*g.Animals()) }

// Expected returns the numbers that Hardy and Weinberg's law gives for so many animals
// with this P: their shares are p², 2pq and q².
func (g GenePool) Expected() [3]float64 {
	n, p := float64(g.Animals()), g.P()
	return [3]float64{TwoA: n * p * p, OneA: n * 2 * p * (1 - p), NoA: n * (1 - p) * (1 - p)}
}

// ChiSquareLimit is the χ² that chance alone passes one time in twenty. There is one
// degree of freedom, since p is worked out from the same three counts.
const ChiSquareLimit = 3.841

// ChiSquare returns Pearson's χ² of the counts against [GenePool.Expected]. It is 0
// if only one allele is left.
func (g GenePool) ChiSquare() (sum float64) {
	for i, expected := range g.Expected() {
		if off := float64(g[i]) - expected; expected > 0 {
			sum += off * off / expected
		}
	}
	return sum
}

// Reading returns P as a reading of an [AlleleShare].
func (g GenePool) Reading() int64 { return shareReading(g.CopiesOfA(), 2*g.Animals()) }

// shareReading is 0 or [WholeShare] only if the share is exactly that, since an allele
// that is rare is not lost.
func shareReading(part, whole int64) int64 {
	if whole == 0 {
		return NoReading
	}
	return min(max((part*WholeShare+whole/2)/whole, min(part, 1)), WholeShare-min(whole-part, 1))
}

// genotypeShares works out the readings of a [GenotypeShare] or an [ExpectedShare] from
// the counts, or returns nil if the series has none.
func (s *Series) genotypeShares(m Measure) []int64 {
	var counts [3][]int64
	for _, g := range Genotypes() {
		if counts[g] = s.ReadingsFor(Measure{Type: GenotypeCount, Of: m.Of, ID: m.ID, Genotype: g}); counts[g] == nil {
			return nil
		}
	}
	shares := make([]int64, len(s.Steps))
	for i := range shares {
		switch pool := (GenePool{counts[TwoA][i], counts[OneA][i], counts[NoA][i]}); {
		case pool.Animals() <= 0:
			shares[i] = NoReading
		case m.Type == ExpectedShare:
			shares[i] = int64(math.Round(pool.Expected()[m.Genotype] / float64(pool.Animals()) * WholeShare))
		default:
			shares[i] = shareReading(pool[m.Genotype], pool.Animals())
		}
	}
	return shares
}

// A Gene is how one gene stands.
type Gene struct {
	Key, Name string // as for a [Species]
	Species   int    // an index of [Status.Species]
	Locus     int    // its place in the [Cell.Genome] of that species' animals
	Pool      GenePool
}

// GenesOf lists a world's genes.
func GenesOf(st Status) []Gene {
	if st.Habitat == nil {
		return nil
	}
	return st.Habitat.Genes
}

// FindGene returns the gene with that key or, given "", the first. The error is a [UserError].
func FindGene(st Status, key string) (Gene, error) {
	var keys []string
	for _, g := range GenesOf(st) {
		if g.Key == key || key == "" {
			return g, nil
		}
		keys = append(keys, g.Key)
	}
	if keys == nil {
		return Gene{}, Errorf("This world has no genes. `new ecosystem scenario=peppered` starts one that has.")
	}
	return Gene{}, Errorf("This world has no gene %s. It has `%s`.", Quote(key), strings.Join(keys, "`, `"))
}

// In returns the genotype of the animal in a cell, if it has the gene.
func (g Gene) In(c Cell) (Genotype, bool) {
	return c.Genome.At(g.Locus), c.Content == FirstSpecies+Content(g.Species)
}

// ShownGene returns the gene that the view's Genotypes names, if it names one.
func (v View) ShownGene() (Gene, bool) {
	if v.Genotypes == "" {
		return Gene{}, false
	}
	g, err := FindGene(v.Status, v.Genotypes)
	return g, err == nil
}
