package experiment

import (
	"context"
	"slices"
	"strconv"

	"ecobot/sim"
)

// start returns the world of one run.
func (p *Plan) start(ctx context.Context, at point, number int, l sim.Limits) (sim.World, error) {
	seed := sim.Setting{Key: "seed", Value: strconv.FormatUint(p.seedOf(number), 10)}
	w, err := p.source(append(slices.Clip(at.settings), seed), l)
	if err != nil {
		return nil, err
	}
	return w, at.change.apply(ctx, w)
}

func (p *Plan) runOne(ctx context.Context, j *job, l sim.Limits) (Run, error) {
	start := func() (sim.World, error) { return p.start(ctx, *j.point, j.number, l) }
	w, err := start()
	if err != nil {
		return Run{}, err
	}
	run, columns := Run{Number: j.number, Seed: p.seedOf(j.number)}, p.layoutOf(w)
	due, tracked := p.bandPlan()
	track := func(step int64) {
		if j.number <= tracked && len(due) > 0 && step == due[0] {
			run.track, due = columns.readings(columns.bySpecies(run.track, w.Populations()), w, p.measures), due[1:]
		}
	}
	var gone []int64
	if p.status.Kind.Leaps && p.change == nil {
		gone, err = leap(ctx, w, int64(p.steps), start)
	} else {
		gone, err = walk(ctx, w, int64(p.steps), track)
	}
	run.Populations, run.Extinct = columns.bySpecies(nil, w.Populations()), columns.bySpecies(nil, gone)
	run.Readings = columns.readings(nil, w, p.measures)
	for i, n := range run.Populations {
		if n > 0 {
			run.Extinct[i] = Never
		}
	}
	return run, err
}

// walk takes the steps singly, and returns for each species the step after the
// last at which it was seen. A species may come back: carnivores bear animals.
// It calls visit at the start and after each step.
func walk(ctx context.Context, w sim.World, steps int64, visit func(step int64)) ([]int64, error) {
	gone := make([]int64, len(w.Populations()))
	visit(0)
	for step := int64(1); step <= steps; step++ {
		for i, n := range w.Populations() {
			if n > 0 {
				gone[i] = step
			}
		}
		if err := ctx.Err(); err != nil {
			return gone, err
		}
		if _, err := w.Advance(ctx, 1); err != nil {
			return gone, err
		}
		visit(step)
	}
	return gone, nil
}

// leap is walk for a world that is cheaper to advance in one go, and in which
// nothing comes back. It dates an extinction by halving, in fresh worlds.
func leap(ctx context.Context, w sim.World, steps int64, start func() (sim.World, error)) ([]int64, error) {
	gone := make([]int64, len(w.Populations()))
	if _, err := w.Advance(ctx, steps); err != nil {
		return gone, err
	}
	for i, n := range w.Populations() {
		if n > 0 {
			continue
		}
		alive, err := start()
		if err != nil {
			return gone, err
		}
		if alive.Populations()[i] == 0 {
			continue
		}
		gone[i] = steps
		for seen := int64(0); gone[i]-seen > 1; {
			half := (gone[i] - seen) / 2
			probe := alive.Clone()
			if _, err := probe.Advance(ctx, half); err != nil {
				return gone, err
			}
			if probe.Populations()[i] > 0 {
				alive, seen = probe, seen+half
			} else {
				gone[i] = seen + half
			}
		}
	}
	return gone, nil
}
