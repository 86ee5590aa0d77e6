package render

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"

	"ecobot/render/internal/text"
	"ecobot/sim"
)

// CSV writes a row of populations and measures for each step that a series holds.
// Every cell is a number or starts with a letter, so none can be taken for a formula.
func CSV(w io.Writer, st sim.Status, s *sim.Series) error {
	s = orPresent(st, s)
	out, row := csv.NewWriter(w), []string{"step"}
	for _, species := range st.Species {
		row = append(row, species.Key)
	}
	measures := csvMeasures(st, s)
	readings := make([][]int64, len(measures))
	for j, m := range measures {
		row, readings[j] = append(row, m.Column()), s.ReadingsFor(m)
	}
	_ = out.Write(row) // The writer keeps its first error.
	for i, step := range s.Steps {
		row = append(row[:0], text.Digits(step))
		for _, counts := range s.Counts {
			row = append(row, text.Digits(counts[i]))
		}
		for j, m := range measures {
			row = append(row, m.Format(readings[j][i]))
		}
		_ = out.Write(row)
	}
	out.Flush()
	return out.Error()
}

// csvMeasures lists what a series has recorded, and then what its plots work out from that.
func csvMeasures(st sim.Status, s *sim.Series) (measures []sim.Measure) {
	for _, i := range slices.Concat(sim.CSVOrder(s.Measures)) {
		measures = append(measures, s.Measures[i])
	}
	for _, p := range st.Plots {
		for _, line := range p.Lines {
			if !slices.Contains(measures, line.Measure) && s.ReadingsFor(line.Measure) != nil {
				measures = append(measures, line.Measure)
			}
		}
	}
	return measures
}

// Coverage says in a sentence which steps a series holds.
func Coverage(s *sim.Series) string {
	switch {
	case s == nil || len(s.Steps) == 0:
		return "It holds only the present step."
	case len(s.Steps) == 1:
		return "It holds only " + text.StepRange(s.Steps) + "."
	case s.Exact() == 0:
		return "It holds all of " + text.StepRange(s.Steps) + "."
	}
	exact := s.Exact()
	return fmt.Sprintf("It holds all of %s, and %s of the %s before, going back to step %s.", text.StepRange(s.Steps[exact:]),
		sim.Commas(int64(exact)), sim.Count(s.Steps[exact]-s.Steps[0], "step"), sim.Commas(s.Steps[0]))
}
