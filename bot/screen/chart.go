package screen

import (
	"slices"

	"ecobot/sim"
)

const (
	chartSteps  = 1000 // the latest steps, so that the cycles of a long run stay apart
	chartPoints = 250
	chartMarks  = 12
)

// A chart is the recent populations of the species in the standings.
type chart struct {
	From  string    `json:"from"`  // the first step
	Steps []int64   `json:"steps"` // counted from the first
	Lines [][]int64 `json:"lines"` // parallel to the standings, and then to Steps
	Marks []int64   `json:"marks"` // where somebody intervened, counted from the first step
}

// newChart takes a series up to the step that is shown, so that the chart grows
// with an animation and does not give away its end.
func newChart(s *sim.Series, step int64, standings []standing) chart {
	end, found := slices.BinarySearch(s.Steps, step)
	if found {
		end++
	}
	start := max(end-1-chartSteps, 0)
	c := chart{Steps: []int64{}, Lines: make([][]int64, len(standings)), Marks: []int64{}}
	if start == end {
		return c
	}
	first := s.Steps[start]
	c.From = sim.Commas(first)
	// Points are picked by their step and not their index, or the lines would
	// shimmer as old steps leave the chart.
	stride := int64(end-start-2)/chartPoints + 1
	for i := start; i < end; i++ {
		if i > start && i < end-1 && s.Steps[i]%stride != 0 {
			continue
		}
		c.Steps = append(c.Steps, s.Steps[i]-first)
		for j, line := range standings {
			c.Lines[j] = append(c.Lines[j], s.Counts[line.species][i])
		}
	}
	for _, m := range s.Marks {
		if first <= m.Step && m.Step <= step {
			c.Marks = append(c.Marks, m.Step-first)
		}
	}
	c.Marks = c.Marks[max(len(c.Marks)-chartMarks, 0):]
	return c
}
