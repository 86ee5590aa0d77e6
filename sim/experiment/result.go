package experiment

import (
	"slices"

	"ecobot/sim"
	"ecobot/sim/stat"
)

// A Result is what an experiment found.
type Result struct {
	Kind     *sim.Kind
	Species  []sim.Species // for their keys and names
	Settings []sim.Setting // that all trials share and that differ from the defaults
	Swept    []string      // the options in which trials differ; empty without a sweep

	Seed    uint64 // from which every run's seed comes
	Seeded  bool   // false if chance plays no part, so that a trial's runs are all alike
	Steps   int64  // in each run
	Planned int    // runs of each trial
	Runs    int    // those finished: fewer, even 0, if the experiment was cut short

	Trials []Trial // in the order typed, with the last of Swept changing fastest

	Measures []sim.Measure
	// PathSteps are the steps at which the [Alleles.Paths] were taken.
	PathSteps []int64
	// FromBoard is set if the runs are futures of one board, which stood at step From.
	// Every other step in the result is counted from there.
	FromBoard bool
	From      int64
	// WhatIf is nil unless the trials are a [Control] and a [Changed] one. Then Swept is
	// "changed", and their values are 0 and 1.
	WhatIf *WhatIf
}

// A Trial is all the runs of one setting of the swept options.
type Trial struct {
	Values  []string  // plain numbers, parallel to [Result.Swept]
	Labels  []string  // the same for people: "30%" if that is what was typed
	Species []Summary // parallel to [Result.Species]
	Runs    []Run

	Measures []Estimate // at the last step, parallel to [Result.Measures]
	Alleles  []Alleles  // for each gene
}

// A Summary says how one species fared in a trial.
type Summary struct {
	Survived  int     // runs in which it was alive at the last step
	Share     float64 // of the runs, from 0 to 1
	Low, High float64 // the share's 95% Wilson interval
	Mean      float64 // its population at the last step, over all the runs
	Margin    float64 // half the width of the mean's 95% interval
	// Extinct is the median step at which it died out, of the runs in which it
	// did (the earlier of two middle ones), or [Never].
	Extinct int64
}

// A Run is one world, taken through all its steps. Populations and Extinct are
// parallel to [Result.Species].
type Run struct {
	Number      int // from 1
	Seed        uint64
	Populations []int64 // at the last step
	Extinct     []int64 // the step from which there were none, or [Never]
	Readings    []int64 // at the last step, parallel to [Result.Measures]

	track []int64 // a row of columns for each step of [Plan.bandPlan]
}

// Never stands for the step of an extinction that did not happen.
const Never = -1

func (p *Plan) result(points []point, finished []job) *Result {
	r := &Result{
		Kind: p.status.Kind, Species: p.status.Species, Settings: p.status.Settings, Swept: p.swept(),
		Seed: p.seed, Seeded: p.status.Seeded,
		Steps: int64(p.steps), Planned: p.runs, Runs: len(finished) / len(points),
		Measures: p.measures, FromBoard: p.fromBoard, From: p.status.Step,
	}
	r.PathSteps, _ = p.bandPlan()
	for i, at := range points {
		trial := Trial{Values: at.swept, Labels: at.labels}
		if at.labels == nil {
			trial.Labels = at.swept
		}
		for j := i; j < len(finished); j += len(points) {
			trial.Runs = append(trial.Runs, finished[j].run)
		}
		for species := range r.Species {
			s := summarize(trial.Runs, species)
			if !r.Seeded && r.Runs > 0 {
				s.Low, s.High = s.Share, s.Share
			}
			trial.Species = append(trial.Species, s)
		}
		for i, m := range r.Measures {
			var values []float64
			for _, run := range trial.Runs {
				if run.Readings[i] != sim.NoReading {
					values = append(values, m.Value(run.Readings[i]))
				}
			}
			trial.Measures = append(trial.Measures, estimate(values))
		}
		trial.Alleles = p.alleles(trial.Runs)
		r.Trials = append(r.Trials, trial)
	}
	if p.change != nil {
		r.WhatIf = p.compare(r)
	}
	return r
}

func summarize(runs []Run, species int) Summary {
	s := Summary{High: 1, Extinct: Never}
	if len(runs) == 0 {
		return s
	}
	var counts []float64
	var extinctions []int64
	for _, run := range runs {
		counts = append(counts, float64(run.Populations[species]))
		if step := run.Extinct[species]; step != Never {
			extinctions = append(extinctions, step)
		}
	}
	n := float64(len(runs))
	s.Survived = len(runs) - len(extinctions)
	s.Share = float64(s.Survived) / n
	e := estimate(counts)
	s.Mean, s.Margin = e.Mean, e.Margin
	s.Low, s.High = stat.Wilson(s.Share, n)
	if len(extinctions) > 0 {
		slices.Sort(extinctions)
		s.Extinct = extinctions[(len(extinctions)-1)/2]
	}
	return s
}
