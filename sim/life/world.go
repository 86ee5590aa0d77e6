package life

import (
	"context"
	"math"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

// lastStep leaves room in an int64 for callers to add to a step.
const lastStep = 1 << 62

// An origin is where a world came from.
type origin struct {
	name     string
	declared sim.Rect // a homework's grid, or else zero
}

type world struct {
	cells  universe
	limits sim.Limits
	origin origin
	config config
	seeded bool // it began as a soup
	edited bool
	step   int64
	core   *sim.Rect // where the action is among the present cells, or nil if it has not been asked

	population [1]int64
}

// newWorld starts a world from a pattern, whose blocks it reorders.
func newWorld(ctx context.Context, p *pattern.Pattern, o origin, l sim.Limits) (*world, error) {
	cells, err := newUniverse(ctx, p, l.Memory)
	if err != nil {
		return nil, err
	}
	c, err := options.New(nil, sim.ChatLimits())
	c.rule, c.seed = p.Rule, 0
	return &world{cells: cells, limits: l, origin: o, config: c}, err
}

func (w *world) rule() pattern.Rule { return w.cells.Rule() }

// blocks lists the cells by row and then column, or refuses past most blocks.
func (w *world) blocks(ctx context.Context, most int) ([]pattern.Block, error) {
	p, err := w.cells.Pattern(ctx, most)
	if err != nil {
		return nil, err
	}
	return p.Blocks, nil
}

func (w *world) Status() sim.Status {
	s := sim.Status{
		Kind: Kind(), Name: w.origin.name, Title: w.title(), Step: w.step,
		Seed: w.config.seed, Seeded: w.seeded, Edited: w.edited,
		Homework: w.origin.declared != sim.Rect{}, Settings: options.Changed(w.config),
		Bounds:  w.cells.Bounds(),
		Species: []sim.Species{{Key: "alive", Name: "Alive", Count: w.cells.Population(), Glyphs: "o"}},
		Empty:   '.',
	}
	if a := w.rule().Automaton; a != nil && a.Looks != nil {
		s.States, s.Species[0].Name = a.Looks, "Cells"
	} else if s.Homework {
		s.Species[0].Glyphs, s.Empty = "x", '#'
	}
	s.Frame, s.Endless = w.frame(w.action(s.Bounds)), true
	s.Overview = s.Seeded && len(s.Settings) == 0 // Nobody chose the default soup's cells.
	return s
}

func (w *world) title() sim.Title {
	title := sim.Title{Name: w.origin.name, About: "Rule " + w.rule().String()}
	switch {
	case title.Name != "":
	case w.seeded:
		title.Name = "Random soup"
	default:
		title.Name = "Life world"
	}
	if w.rule() == pattern.Conway() {
		title.About = "Conway's Game of Life, rule " + w.rule().String()
	}
	return title
}

func (w *world) Populations() []int64 {
	w.population[0] = w.cells.Population()
	return w.population[:]
}

func (w *world) View(window sim.Window) sim.View {
	v := sim.View{Status: w.Status(), Window: window, Cells: make([]sim.Cell, window.Rows*window.Cols)}
	area := float64(window.Zoom) * float64(window.Zoom)
	counts, states := w.cells.States(window)
	for i, n := range counts {
		if n > 0 {
			v.Cells[i] = sim.Cell{Content: sim.FirstSpecies, Density: uint8(math.Ceil(255 * (float64(n) / area)))}
		}
		if v.Status.States != nil {
			v.Cells[i].State = states[i]
		}
	}
	return v
}

func (w *world) Advance(ctx context.Context, n int64) (int64, error) {
	w.core = nil
	done, err := w.cells.Advance(ctx, min(n, lastStep-w.step))
	if w.step += done; err == nil && done < n {
		err = sim.Errorf("Life stops at step %s, which is the limit.", sim.Commas(lastStep))
	}
	return done, err
}

// Set changes the rule. Steps draw on no chance, so a seed changes nothing.
func (w *world) Set(settings []sim.Setting) error {
	c, err := options.Change(w.config, settings, w.limits)
	if err != nil || c.rule.Equal(w.config.rule) {
		return err
	}
	cells, err := withRule(w.cells, c.rule)
	if err != nil {
		return err
	}
	w.cells, w.config.rule, w.edited, w.core = cells, c.rule, true, nil
	return nil
}

func (w *world) Clone() sim.World {
	clone := *w
	clone.cells = w.cells.Clone()
	return &clone
}
