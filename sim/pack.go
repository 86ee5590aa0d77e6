package sim

import (
	"encoding/binary"
	"slices"
)

// A SeriesHeader is the part of a stored [Series] that is kept by name. The numbers
// follow it as columns of varints, each the difference from the one before: the steps,
// each species' counts, and each measure's readings.
type SeriesHeader struct {
	Samples  int       `json:"samples"`
	Species  int       `json:"species"`
	Marks    []Mark    `json:"marks,omitempty"`
	IDs      []int     `json:"ids,omitempty"`
	Measures []Measure `json:"measures,omitempty"`
}

// Pack returns the series in the form in which it is stored.
func (s *Series) Pack() (h SeriesHeader, columns []byte) {
	for _, column := range slices.Concat([][]int64{s.Steps}, s.Counts, s.Readings) {
		var last int64
		for _, n := range column {
			columns, last = binary.AppendVarint(columns, n-last), n
		}
	}
	return SeriesHeader{len(s.Steps), len(s.Counts), s.Marks, s.IDs, s.Measures}, columns
}

// Unpack reads the header's columns from the start of data, and returns what follows them.
func (h SeriesHeader) Unpack(data []byte) (s Series, rest []byte, ok bool) {
	const mostColumns = 4096
	if h.Samples < 1 || h.Species < 0 || h.Species > mostColumns || h.Species+len(h.Measures) >= len(data)/h.Samples {
		return Series{}, nil, false
	}
	columns := make([][]int64, 1+h.Species+len(h.Measures))
	for i := range columns {
		columns[i] = make([]int64, h.Samples)
		var last int64
		for j := range columns[i] {
			change, n := binary.Varint(data)
			if n <= 0 {
				return Series{}, nil, false
			}
			last += change
			columns[i][j], data = last, data[n:]
		}
	}
	s = Series{Steps: columns[0], Counts: slices.Clip(columns[1 : 1+h.Species]), Marks: h.Marks, IDs: h.IDs, Measures: h.Measures}
	if len(h.Measures) > 0 {
		s.Readings = columns[1+h.Species:]
	}
	return s, data, true
}

// LeadsTo reports whether the series could be the past of w, and is within the bounds
// that a series keeps to. One from a user's file must pass this before it is used.
func (s *Series) LeadsTo(w World) bool {
	status, last := w.Status(), len(s.Steps)-1
	if last < 0 || last > 4*exactSteps || s.Steps[0] < 0 || s.Steps[last] != status.Step || len(s.Marks) > mostMarks ||
		len(s.Counts) != len(status.Species) || !slices.Equal(s.IDs, speciesIDs(status)) {
		return false
	}
	lacked := func(m Measure) bool { // Older files do not have these.
		return (m.Type == NumberHealthy || m.Type == EnergyIntake || m.Type == GroundShade) && !slices.Contains(s.Measures, m)
	}
	if !slices.Equal(s.Measures, slices.DeleteFunc(slices.Clone(MeasuresOf(w)), lacked)) {
		return false
	}
	for i := range last {
		if s.Steps[i] >= s.Steps[i+1] {
			return false
		}
	}
	for i, counts := range s.Counts {
		if slices.Min(counts) < 0 || counts[last] != status.Species[i].Count {
			return false
		}
	}
	const longestLabel = 400 // bytes
	return !slices.ContainsFunc(s.Readings, func(readings []int64) bool { return slices.Min(readings) < NoReading }) &&
		!slices.ContainsFunc(s.Marks, func(m Mark) bool { return m.Step < 0 || m.Step > status.Step || len(m.Label) > longestLabel })
}
