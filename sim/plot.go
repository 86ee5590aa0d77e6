package sim

import "slices"

// A Title says what a world is about.
type Title struct {
	Name  string // "Moths", or a pattern's own name; users' text, so see [Quote]
	About string // a scenario's question, or a pattern's rule; may be empty
}

// A Plot is something about a world that is worth following over time.
type Plot struct {
	Key   string  // as typed after `stats`: "flu". No two of a world's plots share one.
	Title string  // "Flu"
	Unit  string  // what the values are: "animals"
	Max   float64 // the greatest that a value can be, or 0 if there is no bound

	// Lines is empty for a plot of every species' population.
	Lines []PlotLine
	// Histograms say how the values that the lines sum up are now spread.
	Histograms []Histogram
}

// A PlotLine is one column of a [Series], with its name.
type PlotLine struct {
	Name    string
	Measure Measure
	Spread  Measure // is drawn as a band either side of the line, unless it is zero
	Role    Role
	Species int // an index of [Status.Species], if Role is [OfSpecies]
}

// A Role says what a line stands for, so that it can look like that thing on the field.
type Role uint8

// The roles of a line.
const (
	Plain     Role = iota // it only has to differ from the other lines
	OfSpecies             // it is left out where its species is not named
	Healthy
	Ill
	Immune
	Dead
	OfGenotype // that of its measure
	Reference  // what the other lines are to be compared with, such as the ground's shade
)

// A Histogram counts one species' creatures by a value that each has.
type Histogram struct {
	Species      int     // an index of [Status.Species]
	First, Width float64 // the middle of the first bin, and the width of each
	Counts       []int64
	Shades       bool // the values are shades, as of [Habitat.Ground], and the bars can be painted in them
}

// PopulationsPlot returns the plot that every world has.
func PopulationsPlot() Plot { return Plot{Key: "populations", Title: "Populations"} }

// PlotsOf lists what is worth plotting of a world, with what its lesson is about first.
func PlotsOf(st Status) []Plot {
	if st.Plots == nil {
		return []Plot{PopulationsPlot()}
	}
	return st.Plots
}

// ReadingsFor returns a measure's readings, parallel to the steps, or nil if the series has none.
func (s *Series) ReadingsFor(m Measure) []int64 {
	if m.Type == GenotypeShare || m.Type == ExpectedShare {
		return s.genotypeShares(m)
	}
	if i := slices.Index(s.Measures, m); i >= 0 {
		return s.Readings[i]
	}
	return nil
}
