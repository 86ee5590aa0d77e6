package sim

import (
	"fmt"
	"strconv"
	"strings"
)

// A Measured world has more to record at each step than its populations.
type Measured interface {
	// Measures lists what is measured. A step never changes the list.
	Measures() []Measure
	// Readings has a value or [NoReading] for each measure. It does not
	// allocate, so the slice is good only until the world next changes.
	Readings() []int64
}

// MeasuresOf returns a world's measures, if it is [Measured].
func MeasuresOf(w World) []Measure {
	if m, ok := w.(Measured); ok {
		return m.Measures()
	}
	return nil
}

// ReadingsOf returns a world's readings, if it is [Measured].
func ReadingsOf(w World) []int64 {
	if m, ok := w.(Measured); ok {
		return m.Readings()
	}
	return nil
}

// NoReading stands where there is nothing to measure, as for the traits of a
// species that has died out. Every true reading is 0 or more.
const NoReading int64 = -1

// A Measure is one figure about a species, a disease, a gene or the world.
type Measure struct {
	Type  MeasureType `json:"type"`
	Of    string      `json:"of"`              // the key of the species, disease, gene or tier
	ID    int         `json:"id"`              // its ID, which a renaming does not change
	Trait string      `json:"trait,omitempty"` // of a mean or a spread: "shade"

	Genotype Genotype `json:"genotype,omitempty"` // of a genotype's count or share
}

// MeasureType says what a [Measure] measures.
type MeasureType string

// The types of measure. The readings of a trait are in hundredths.
const (
	TraitMean   MeasureType = "mean"
	TraitSpread MeasureType = "spread" // the standard deviation
	NumberIll   MeasureType = "ill"
	// NumberImmune counts the living that cannot catch a disease.
	NumberImmune MeasureType = "immune"
	// NumberDead counts all that a disease has killed so far.
	NumberDead MeasureType = "dead"
	// NumberHealthy counts a disease's living hosts that neither have it nor are immune.
	NumberHealthy MeasureType = "healthy"
	// EnergyIntake is all that one tier of the food web has had from its food or the sun.
	EnergyIntake MeasureType = "energy"
	// GroundShade is [Habitat.Ground].
	GroundShade MeasureType = "ground"

	// AlleleShare is a gene's p: the share of its copies that are A.
	AlleleShare   MeasureType = "p"
	GenotypeCount MeasureType = "genotype"
	// GenotypeShare and ExpectedShare are a genotype's share of its species, as it is and as
	// [GenePool.Expected] has it. They are not recorded: [Series.ReadingsFor] works them out.
	GenotypeShare MeasureType = "genotype share"
	ExpectedShare MeasureType = "expected share"
)

// WholeShare is the reading of a share that is the whole.
const WholeShare = 10_000

// IsShare reports whether the measure's values go from 0 to 1.
func (m Measure) IsShare() bool {
	return m.Type == AlleleShare || m.Type == GenotypeShare || m.Type == ExpectedShare
}

// Tiers names the levels of the energy pyramid, from the plants up. The last has every
// higher level too.
func Tiers() []string { return []string{"plants", "grazers", "hunters", "top hunters"} }

// Column returns the measure's heading in CSV.
func (m Measure) Column() string {
	switch m.Type {
	case TraitMean:
		return m.Of + "_" + m.Trait
	case TraitSpread:
		return m.Of + "_" + m.Trait + "_spread"
	case NumberIll:
		return m.Of
	case GenotypeCount:
		return m.Of + "_" + m.Genotype.String()
	case GenotypeShare:
		return m.Of + "_" + m.Genotype.String() + "_share"
	case ExpectedShare:
		return m.Of + "_" + m.Genotype.String() + "_expected"
	case EnergyIntake:
		return "energy_of_" + strings.ReplaceAll(m.Of, " ", "_")
	case GroundShade:
		return "shade_of_ground"
	default:
		return m.Of + "_" + string(m.Type)
	}
}

// CSVOrder returns the indexes of measures in the order of their columns. The genes, the
// means and the ill come first and the rest last, because worksheets find the first by position.
func CSVOrder(measures []Measure) (first, last []int) {
	for i, m := range measures {
		if m.Type == TraitMean || m.Type == NumberIll || m.Type == AlleleShare || m.Type == GenotypeCount {
			first = append(first, i)
		} else {
			last = append(last, i)
		}
	}
	return first, last
}

// Value returns a reading in the measure's own units.
func (m Measure) Value(reading int64) float64 {
	switch {
	case m.IsShare():
		return float64(reading) / WholeShare
	case m.Trait != "":
		return float64(reading) / 100
	default:
		return float64(reading)
	}
}

// Format writes a reading for CSV: "52.40", "17", or "" for [NoReading].
func (m Measure) Format(reading int64) string {
	switch {
	case reading == NoReading:
		return ""
	case m.IsShare():
		return fmt.Sprintf("%d.%04d", reading/WholeShare, reading%WholeShare)
	case m.Trait != "":
		return fmt.Sprintf("%d.%02d", reading/100, reading%100)
	default:
		return strconv.FormatInt(reading, 10)
	}
}
