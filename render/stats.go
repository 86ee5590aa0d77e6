package render

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"

	"ecobot/sim"
	"ecobot/sim/experiment"
)

// orPresent returns s, or if it is empty a series of the present step alone.
func orPresent(st sim.Status, s *sim.Series) *sim.Series {
	if s != nil && len(s.Steps) > 0 {
		return s
	}
	s = &sim.Series{Steps: []int64{st.Step}}
	for _, species := range st.Species {
		s.Counts = append(s.Counts, []int64{species.Count})
	}
	return s
}

func stepRange(steps []int64) string {
	if len(steps) == 1 {
		return "step " + sim.Commas(steps[0])
	}
	return "steps " + sim.Commas(steps[0]) + " to " + sim.Commas(steps[len(steps)-1])
}

// Stats sums up each species' history, and says whether there is a cycle.
func Stats(st sim.Status, s *sim.Series) string {
	s = orPresent(st, s)
	var rows [][]string
	for i, species := range st.Species {
		counts := s.Counts[i]
		rows = append(rows, []string{species.Name, digits(slices.Min(counts)), meanText(mean(s.Steps, counts)), digits(slices.Max(counts))})
	}
	block, fits := table([]string{"", "min", "mean", "max"}, rows)
	if !fits {
		block = nil
		for _, row := range rows {
			block = append(block, flow(row[0], "min "+row[1], "mean "+row[2], "max "+row[3])...)
		}
	}
	scope := "Populations over " + stepRange(s.Steps) + ":"
	if s.Exact() > 0 {
		scope = "Populations over " + stepRange(s.Steps) + ", from the " + sim.Commas(int64(len(s.Steps))) + " that are kept:"
	}
	return lines(title(st), scope, fence(block), cycleNote(st, s))
}

func meanText(mean float64) string {
	if mean < 1000 {
		return fmt.Sprintf("%.1f", mean)
	}
	return whole(mean)
}

// mean weighs each count by the steps that it stands for, so that the thinned
// past counts for as much as it lasted.
func mean(steps, counts []int64) float64 {
	sum := float64(counts[0])
	for i := 1; i < len(steps); i++ {
		sum += float64(counts[i]) * float64(steps[i]-steps[i-1])
	}
	return sum / (float64(steps[len(steps)-1]-steps[0]) + 1)
}

// cycleNote gives the cycle of the highest predator that has one, or says why none does.
func cycleNote(st sim.Status, s *sim.Series) string {
	const enoughSteps = 300 // for several turns of a default world's cycle
	if len(st.Species) < 2 {
		if st.Kind.Identify == nil {
			return ""
		}
		return "To learn whether it settles or repeats, type `identify`."
	}
	// An intervention breaks the rhythm, so what came after it is tried first.
	starts := []int{s.Exact()}
	if len(s.Marks) > 0 {
		if i, _ := slices.BinarySearch(s.Steps, s.Marks[len(s.Marks)-1].Step); i > starts[0] {
			starts = []int{i, starts[0]}
		}
	}
	for i := len(st.Species) - 1; i > 0; i-- {
		prey, hunters := st.Species[i-1], st.Species[i]
		for _, from := range starts {
			if c, ok := experiment.FindCycle(s.Counts[i-1][from:], s.Counts[i][from:]); ok && prey.Count > 0 && hunters.Count > 0 {
				return fmt.Sprintf("The cycle's period is about %s, and the %s lag the %s by about %s (from %s).",
					plural(int64(c.Period), "step"), hunters.Name, prey.Name, plural(int64(c.Lag), "step"), stepRange(s.Steps[from:]))
			}
		}
	}
	if i := slices.IndexFunc(st.Species, func(s sim.Species) bool { return s.Count == 0 }); i >= 0 {
		return "There is no cycle to report. " + extinction(st, s, func(i int) bool { return slices.Max(s.Counts[i]) > 0 }) + remedy(st)
	}
	if recent := s.Steps[starts[0]:]; len(recent) <= enoughSteps {
		return fmt.Sprintf("There is no cycle to report yet: it is too early to tell. Try `step %d`, then `stats` again.", enoughSteps)
	}
	return "There is no cycle to report: " + stepRange(s.Steps[starts[0]:]) + " show no regular rise and fall."
}

// CSV writes a row of populations for each step that a series holds. Every cell
// is a number or a species' key, so none can be taken for a formula.
func CSV(w io.Writer, st sim.Status, s *sim.Series) error {
	s = orPresent(st, s)
	rows := [][]string{{"step"}}
	for _, species := range st.Species {
		rows[0] = append(rows[0], species.Key)
	}
	for i, step := range s.Steps {
		row := []string{digits(step)}
		for _, counts := range s.Counts {
			row = append(row, digits(counts[i]))
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// Coverage says in a sentence which steps a series holds.
func Coverage(s *sim.Series) string {
	switch {
	case s == nil || len(s.Steps) == 0:
		return "It holds only the present step."
	case len(s.Steps) == 1:
		return "It holds only " + stepRange(s.Steps) + "."
	case s.Exact() == 0:
		return "It holds all of " + stepRange(s.Steps) + "."
	}
	exact := s.Exact()
	return fmt.Sprintf("It holds all of %s, and %s of the %s before, going back to step %s.", stepRange(s.Steps[exact:]),
		sim.Commas(int64(exact)), plural(s.Steps[exact]-s.Steps[0], "step"), sim.Commas(s.Steps[0]))
}
