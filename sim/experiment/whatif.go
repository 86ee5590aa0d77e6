package experiment

import (
	"context"
	"slices"

	"ecobot/sim"
)

// The trials of a what-if, as indexes of [Result.Trials] and [Effect.Bands].
const (
	Control = iota
	Changed
)

// A WhatIf compares futures of one board with a change and without it.
type WhatIf struct {
	Change   string  // the commands; users' text, so see [sim.Quote]
	Steps    []int64 // after the change, at which the bands were taken
	BandRuns int     // the bands are of this many of the first runs
	Species  []Effect
	Measures []Effect // parallel to [Result.Measures]
}

// An Effect is what a change does to one population or measure.
type Effect struct {
	// Difference is the value at the last step with the change, less that without it,
	// over the pairs of runs that share a seed.
	Difference Estimate
	Bands      [2]Band
}

// A Band is how runs spread out. Its slices are parallel to [WhatIf.Steps], but stop
// short if from some step on no run has anything to measure.
type Band struct {
	Mean      []float64
	Low, High []float64 // eight runs in ten lie between these
}

const (
	bandSteps  = 100       // after the start
	bandValues = 1_000_000 // kept for the bands of all runs together
)

// newWhatIf checks an experiment that runs many futures of a world as it stands, each
// with a change and without it. The line has the change, as commands with semicolons
// between them, and may give runs, steps and seed.
func newWhatIf(ctx context.Context, w sim.World, line string, l sim.Limits) (*Plan, error) {
	c, own, err := parseChange(line)
	if err != nil {
		return nil, err
	}
	p := &Plan{source: futures(w), limits: l, fromBoard: true, change: c}
	if p.design, err = designTable.New(own, l); err != nil {
		return nil, err
	}
	changed, err := p.start(ctx, p.points()[Changed], 1, l)
	if err != nil {
		return nil, err
	}
	p.status, p.measures = changed.Status(), sim.MeasuresOf(changed)
	p.status.Settings = w.Status().Settings
	return p, p.checkSize()
}

// bandPlan says at which steps a run is noted, for a what-if's bands and for the paths
// of alleles, and how many runs of each trial are.
func (p *Plan) bandPlan() (steps []int64, runs int) {
	if p.change == nil && !p.hasGenes() {
		return nil, 0
	}
	n := int64(min(p.steps, bandSteps))
	for i := range n + 1 {
		steps = append(steps, int64(p.steps)*i/n)
	}
	trials := 2
	if p.change == nil {
		trials = p.sweep.size()
	}
	return steps, max(bandValues/(trials*len(steps)*p.width()), 1)
}

func (p *Plan) compare(r *Result) *WhatIf {
	w := &WhatIf{Change: p.change.String()}
	w.Steps, w.BandRuns = p.bandPlan()
	w.BandRuns = min(w.BandRuns, r.Runs)
	for column := range p.width() {
		var e Effect
		var differences []float64
		for i, without := range r.Trials[Control].Runs {
			if a, b := without.value(column), r.Trials[Changed].Runs[i].value(column); a != sim.NoReading && b != sim.NoReading {
				differences = append(differences, p.inUnits(column, b)-p.inUnits(column, a))
			}
		}
		e.Difference = estimate(differences)
		for i, t := range r.Trials {
			e.Bands[i] = p.band(t.Runs[:w.BandRuns], column, len(w.Steps))
		}
		if column < len(r.Species) {
			w.Species = append(w.Species, e)
		} else {
			w.Measures = append(w.Measures, e)
		}
	}
	return w
}

func (p *Plan) band(runs []Run, column, samples int) (b Band) {
	for sample := range samples {
		var values []float64
		for _, run := range runs {
			if v := run.track[sample*p.width()+column]; v != sim.NoReading {
				values = append(values, p.inUnits(column, v))
			}
		}
		if len(values) == 0 {
			break
		}
		slices.Sort(values)
		tenth := len(values) / 10
		b.Mean, b.Low, b.High = append(b.Mean, estimate(values).Mean), append(b.Low, values[tenth]), append(b.High, values[len(values)-1-tenth])
	}
	return b
}
