package sim

import "slices"

// Between returns the part of the series from one step to another, both included. It
// shares the series' memory, and has no steps if none in that range is kept.
func (s *Series) Between(from, to int64) *Series {
	start, _ := slices.BinarySearch(s.Steps, from)
	end, found := slices.BinarySearch(s.Steps, to)
	if found {
		end++
	}
	end = max(end, start)
	cut := func(columns [][]int64) (parts [][]int64) {
		for _, column := range columns {
			parts = append(parts, column[start:end:end])
		}
		return parts
	}
	return &Series{
		Steps: s.Steps[start:end:end], Counts: cut(s.Counts), IDs: s.IDs, Measures: s.Measures, Readings: cut(s.Readings),
		Marks: slices.DeleteFunc(slices.Clone(s.Marks), func(m Mark) bool { return m.Step < from || m.Step > to }),
	}
}
