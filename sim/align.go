package sim

import "slices"

// speciesIDs lists the species' IDs, or returns nil if the species never change.
func speciesIDs(status Status) []int {
	if status.Habitat == nil {
		return nil
	}
	ids := make([]int, len(status.Species))
	for i, species := range status.Species {
		ids[i] = species.ID
	}
	return ids
}

// align makes the series' columns those of a world that may have gained, lost or
// reordered species and measures. A newcomer's past is a population of 0.
func (s *Series) align(ids []int, measures []Measure) {
	past := func(value int64) func() []int64 {
		return func() []int64 { return slices.Repeat([]int64{value}, len(s.Steps)) }
	}
	if ids != nil && (s.IDs != nil || len(s.Counts) != len(ids)) {
		s.Counts = rearrange(s.Counts, s.IDs, ids, past(0))
	}
	s.Readings = rearrange(s.Readings, identities(s.Measures), identities(measures), past(NoReading))
	s.IDs, s.Measures = ids, measures
}

// align does for a run what [Series.align] does for a series.
func (r *Run) align(ids []int) {
	if slices.Equal(r.IDs, ids) {
		return
	}
	for _, values := range []*[]int64{&r.Before, &r.Min, &r.Max} {
		*values = rearrange(*values, r.IDs, ids, func() int64 { return 0 })
	}
	r.IDs = ids
}

// identities returns the measures without their names, which a renaming changes.
func identities(measures []Measure) []Measure {
	measures = slices.Clone(measures)
	for i := range measures {
		measures[i].Of = ""
	}
	return measures
}

// rearrange takes values that are parallel to the keys in from, and returns them
// parallel to the keys in to.
func rearrange[K comparable, V any](values []V, from, to []K, missing func() V) []V {
	var arranged []V
	for _, key := range to {
		if i := slices.Index(from, key); i >= 0 && i < len(values) {
			arranged = append(arranged, values[i])
		} else {
			arranged = append(arranged, missing())
		}
	}
	return arranged
}
