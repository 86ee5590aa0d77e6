// Package experiment runs a world many times and sums up who survives: over a sweep
// of its options, or with a change and without it. It also finds the cycle in a pair
// of population series.
//
// It imports no kind of world.
package experiment

import (
	"context"
	"math/rand/v2"
	"slices"

	"ecobot/sim"
	"ecobot/sim/option"
)

const (
	mostTrials = 400
	mostRuns   = 100_000 // of all trials together, so that the CSV fits an attachment
	// mostValues bounds the runs times the species and measures, and so a result's memory.
	mostValues = 1_000_000
)

// design holds the options that are an experiment's own, not its worlds'.
type design struct {
	runs, steps int
	seed        uint64
}

var designTable = option.Table[design]{
	option.Whole(sim.Option{Name: "runs", Help: "worlds to run for each setting", Min: 1, Max: mostRuns, Default: "100"},
		func(d *design) *int { return &d.runs }),
	option.Whole(sim.Option{Name: "steps", Help: "steps in each run", Min: 1, Max: 1_000_000_000, Default: "500"},
		func(d *design) *int { return &d.steps }),
	option.Seed(func(d *design) *uint64 { return &d.seed }),
}

// Options returns the options that an experiment takes beside its kind's.
func Options() []sim.Option {
	return slices.DeleteFunc(designTable.Options(), func(o sim.Option) bool { return o.Type == sim.Seed })
}

// seedOf returns the seed of a run, counted from 1. Neighbouring experiments get
// seeds far apart, and ten digits at most, which a spreadsheet does not round.
func (d design) seedOf(run int) uint64 {
	return rand.NewPCG(d.seed, 0).Uint64()%9_000_000_000 + uint64(run)
}

// A Plan is an experiment that has been checked and is ready to run.
type Plan struct {
	design
	source    source
	fromBoard bool // the source copies a world, and does not start one
	limits    sim.Limits
	sweep     sweep
	change    change     // nil unless it is a what-if, which has no sweep
	status    sim.Status // of a world at its start, with the settings that all share
	measures  []sim.Measure
}

// NewPlan checks an experiment. Besides the kind's own options, the settings
// may give runs, steps and seed. A list of numbers sweeps its option, and a
// later setting overrides an earlier. Every error is a [sim.UserError].
func NewPlan(kind *sim.Kind, settings []sim.Setting, l sim.Limits) (*Plan, error) {
	options, err := optionsOf(kind, settings, l)
	if err != nil {
		return nil, err
	}
	return newPlan(&Plan{source: fresh(kind), limits: l}, options, settings)
}

// newPlan completes a plan that has its source and limits.
func newPlan(p *Plan, worldOptions []sim.Option, settings []sim.Setting) (*Plan, error) {
	l, options := p.limits, slices.Concat(designTable.Options(), worldOptions)
	var own []sim.Setting
	for _, s := range settings {
		i, err := sim.FindOption(options, s.Key)
		if err != nil {
			return nil, err
		}
		if i < len(designTable) {
			own = append(own, s)
		} else if p.sweep, err = p.sweep.with(options[i], s.Value, l); err != nil {
			return nil, err
		}
	}
	var err error
	if p.design, err = designTable.New(own, l); err != nil {
		return nil, err
	}
	if err := p.checkSize(); err != nil {
		return nil, err
	}
	if err := p.checkWorlds(); err != nil {
		return nil, err
	}
	// Only now is it known how many species each run has.
	if err := p.checkSize(); err != nil {
		return nil, err
	}
	return p, nil
}

// points returns the settings of each trial.
func (p *Plan) points() []point {
	if p.change != nil {
		return []point{Control: {swept: []string{"0"}}, Changed: {swept: []string{"1"}, change: p.change}}
	}
	return p.sweep.points()
}

// swept names what trials differ in.
func (p *Plan) swept() []string {
	if p.change != nil {
		return []string{"changed"}
	}
	return p.sweep.keys()
}

func (p *Plan) checkSize() error {
	trials := 1
	for _, a := range p.sweep {
		if trials *= len(a.values); trials > mostTrials {
			return sim.Errorf("That sweep has more than %d settings, which is the limit. Give shorter lists, or fewer of them.", mostTrials)
		}
	}
	most := min(mostRuns, mostValues/max(p.width(), 1))
	switch {
	case p.change != nil && 2*p.runs > most:
		return sim.Errorf("A what-if runs each future twice, and the limit is %s runs in all. Try `runs=%d`.", sim.Commas(int64(most)), most/2)
	case trials*p.runs > most:
		return sim.Errorf("%s of %s are more than the limit of %s runs in all. Try `runs=%d`, or shorter lists.",
			sim.Count(p.runs, "run"), sim.Count(trials, "setting"), sim.Commas(int64(most)), most/trials)
	}
	return nil
}

// checkWorlds finds options that are each in range but do not go together, such
// as more critters than cells. Such a fault shows at an end of every list, so
// only the sweep's corners are built: a large world takes a while.
func (p *Plan) checkWorlds() error {
	for i, corner := range p.sweep.ends().points() {
		w, err := p.start(context.Background(), corner, 1, p.limits)
		if err != nil {
			return err
		}
		status := w.Status()
		if i == 0 {
			p.status, p.measures = status, sim.MeasuresOf(w)
		}
		p.status.Settings = slices.DeleteFunc(slices.Clone(p.status.Settings), func(s sim.Setting) bool {
			return !slices.Contains(status.Settings, s)
		})
	}
	return nil
}
