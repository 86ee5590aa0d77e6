package sim

import (
	"context"
	"slices"
)

const (
	exactSteps   = 1024 // the latest steps, all of which a Series keeps
	thinnedSteps = 512  // about how many it keeps of those before
	mostMarks    = 100
)

// A Series is a world's populations over time: the last 1,024 steps, the first,
// evenly spaced ones between, and each species' landmarks, so its size is bounded.
type Series struct {
	Steps  []int64   // rising
	Counts [][]int64 // by species, then parallel to Steps
	Marks  []Mark

	// IDs has the [Species.ID] of each of Counts. It is nil in a world whose
	// species never change.
	IDs      []int
	Measures []Measure
	Readings [][]int64 // by measure, then parallel to Steps
}

// A Mark is a step at which somebody intervened.
type Mark struct {
	Step  int64
	Label string // the command, such as "add swoopies 5"
}

// A Run sums up the steps that one command took.
type Run struct {
	From, To int64   // the world's step before and after
	Before   []int64 // the populations at From
	Min, Max []int64 // over the steps after From
	Sampled  bool    // the world leapt, so Min and Max are of some steps only
	Events   []Event // what happened in these steps
	IDs      []int   `json:",omitempty"` // as in a [Series], for Before, Min and Max
}

// NewRun returns a run of no steps yet, from where w now stands.
func NewRun(w World) *Run {
	status := w.Status()
	run := &Run{From: status.Step, To: status.Step, Before: slices.Clone(w.Populations()), IDs: speciesIDs(status)}
	for _, e := range status.Events {
		run.Events = append(run.Events, Event{Name: e.Name})
	}
	return run
}

// Record notes how w now stands, in place of anything that the series has for
// that step. It follows the world's species and measures as they come and go.
func (s *Series) Record(w World) {
	status := w.Status()
	s.align(speciesIDs(status), MeasuresOf(w))
	s.note(status.Step, w.Populations(), ReadingsOf(w))
}

// Note is [Series.Record] for a world that has no measures and whose species
// never change.
func (s *Series) Note(step int64, populations []int64) { s.note(step, populations, nil) }

func (s *Series) note(step int64, populations, readings []int64) {
	if s.Counts == nil {
		s.Counts = make([][]int64, len(populations))
	}
	n := len(s.Steps)
	if n > 0 && s.Steps[n-1] == step {
		n--
	}
	s.Steps = append(s.Steps[:n], step)
	for i, p := range populations {
		s.Counts[i] = append(s.Counts[i][:n], p)
	}
	for i := range s.Readings {
		reading := NoReading
		if i < len(readings) {
			reading = readings[i]
		}
		s.Readings[i] = append(s.Readings[i][:n], reading)
	}
}

// Mark records an intervention at the latest step.
func (s *Series) Mark(label string) {
	s.Marks = append(s.Marks, Mark{s.Steps[len(s.Steps)-1], label})
	s.Marks = s.Marks[max(0, len(s.Marks)-mostMarks):]
}

// Exact returns the index from which no step is missing.
func (s *Series) Exact() int {
	i := max(len(s.Steps)-1, 0)
	for i > 0 && s.Steps[i-1] == s.Steps[i]-1 {
		i--
	}
	return i
}

// Advance steps w until it stands at step goal, and records it in s and run. It
// stops early as [World.Advance] does, and may then be called again.
func (s *Series) Advance(ctx context.Context, w World, run *Run, goal int64) error {
	before := w.Status()
	s.align(speciesIDs(before), MeasuresOf(w))
	run.align(speciesIDs(before))
	defer func() {
		s.thin()
		for i, e := range w.Status().Events {
			run.Events[i].Count += e.Count - before.Events[i].Count
		}
	}()
	for taken := 1; run.To < goal; taken++ {
		n := int64(1)
		if before.Kind.Leaps {
			n = leap(run.To, goal, goal-run.From, w.Populations()[0])
		}
		done, err := w.Advance(ctx, n)
		if done > 0 {
			run.note(done, w.Populations())
			s.note(run.To, w.Populations(), ReadingsOf(w))
		}
		if err != nil {
			return err
		}
		if len(s.Steps) > 4*exactSteps {
			s.thin()
		}
		// A few steps are always finished, however busy the machine.
		if taken%16 == 0 && run.To < goal && ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return nil
}

// leap says how far a world that can leap goes before it is counted again.
// Counting every step would throw away what makes it fast, so it goes singly
// only at the end, and then not for long if it is large.
func leap(step, goal, length, population int64) int64 {
	singly, samples := int64(exactSteps), int64(64)
	if population > 20_000 {
		singly, samples = 10, 8
	}
	if goal-step <= singly {
		return 1
	}
	stride := strideFor(length-singly, samples)
	return min(stride-step%stride, goal-singly-step)
}

// strideFor returns the least power of two that covers length in n strides.
func strideFor(length, n int64) int64 {
	stride := int64(1)
	for length/stride > n {
		stride *= 2
	}
	return stride
}

// thin drops old steps. Strides only double, so what is left does not depend
// on how often it has been called.
func (s *Series) thin() {
	if len(s.Steps) == 0 || s.Steps[len(s.Steps)-1]-s.Steps[0] <= exactSteps {
		return
	}
	old := s.Steps[len(s.Steps)-1] - exactSteps
	stride := strideFor(old-s.Steps[0], thinnedSteps)
	kept, landmarks := 1, s.landmarks()
	columns := slices.Concat(s.Counts, s.Readings)
	for i, step := range s.Steps[1:] {
		if step > old || step%stride == 0 || slices.Contains(landmarks, i+1) {
			s.Steps[kept] = step
			for _, column := range columns {
				column[kept] = column[i+1]
			}
			kept++
		}
	}
	s.Steps = s.Steps[:kept]
	for i := range s.Counts {
		s.Counts[i] = s.Counts[i][:kept]
	}
	for i := range s.Readings {
		s.Readings[i] = s.Readings[i][:kept]
	}
}

// landmarks returns the indexes at which a species was first at its least and
// its most, and those either side of its latest extinction.
func (s *Series) landmarks() (indexes []int) {
	for _, counts := range s.Counts {
		indexes = append(indexes, slices.Index(counts, slices.Min(counts)), slices.Index(counts, slices.Max(counts)))
		for i := len(counts) - 1; i > 0; i-- {
			if counts[i] == 0 && counts[i-1] > 0 {
				indexes = append(indexes, i-1, i)
				break
			}
		}
	}
	return indexes
}

func (r *Run) note(steps int64, populations []int64) {
	if r.To == r.From {
		r.Min, r.Max = slices.Clone(populations), slices.Clone(populations)
	}
	r.To += steps
	r.Sampled = r.Sampled || steps > 1
	for i, p := range populations {
		r.Min[i], r.Max[i] = min(r.Min[i], p), max(r.Max[i], p)
	}
}
