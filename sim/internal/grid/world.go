package grid

import (
	"context"
	"slices"

	"ecobot/sim"
)

// world is the [sim.World] of every kind that has [Rules].
type world[C comparable] struct {
	Grid
	rules   *Rules[C]
	config  C
	changed []sim.Setting // how config differs from the defaults
	step    int64
	edited  bool
}

// empty returns a world with nothing in it.
func (r *Rules[C]) empty(config C) *world[C] {
	shape := r.Shape(&config)
	w := &world[C]{Grid: newGrid(shape.Rows, shape.Cols, len(r.Events)), rules: r}
	w.configure(config)
	w.Dice.Seed(shape.Seed)
	return w
}

func (r *Rules[C]) start(settings []sim.Setting, l sim.Limits) (sim.World, error) {
	config, err := r.Options.New(settings, l)
	if err != nil {
		return nil, err
	}
	w := r.empty(config)
	if err := r.Populate(&w.Grid, &w.config); err != nil {
		return nil, err
	}
	return w, nil
}

func (w *world[C]) configure(config C) {
	w.config, w.changed = config, w.rules.Options.Changed(config)
}

func (w *world[C]) seed() uint64 { return w.rules.Shape(&w.config).Seed }

func (w *world[C]) Populations() []int64 {
	return w.counts[sim.FirstSpecies:][:len(w.rules.Species)]
}

func (w *world[C]) Advance(ctx context.Context, n int64) (int64, error) {
	const cellsAMillisecond = 100_000
	work := 0
	for done := range n {
		if work >= cellsAMillisecond {
			if err := ctx.Err(); err != nil {
				return done, err
			}
			work = 0
		}
		w.rules.Step(&w.Grid, &w.config)
		w.step++
		work += len(w.Cells)
	}
	return max(n, 0), nil
}

func (w *world[C]) Set(settings []sim.Setting) error {
	// No limit is needed: the only options that have one are fixed.
	config, err := w.rules.Options.Change(w.config, settings, sim.Limits{})
	if err != nil {
		return err
	}
	w.configure(config)
	if slices.ContainsFunc(settings, func(s sim.Setting) bool { return s.Key == "seed" }) {
		w.Dice.Seed(w.seed())
	}
	w.edited = true
	return nil
}

func (w *world[C]) Clone() sim.World {
	clone := *w
	clone.Cells = slices.Clone(w.Cells)
	clone.Events = slices.Clone(w.Events)
	clone.Scratch = make([]Place, len(w.Scratch))
	return &clone
}
