package life

import (
	"context"
	"math"

	"ecobot/sim"
	"ecobot/sim/life/internal/engine"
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
	cells  *engine.Universe
	limits sim.Limits
	origin origin
	config config
	seeded bool // it began as a soup
	edited bool
	step   int64

	population [1]int64
}

// newWorld starts a world from a pattern, whose blocks it reorders.
func newWorld(ctx context.Context, p *pattern.Pattern, o origin, l sim.Limits) (*world, error) {
	cells, err := engine.New(ctx, p, l.Memory)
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
	return w.cells.Blocks(ctx, most)
}

func (w *world) Status() sim.Status {
	s := sim.Status{
		Kind: Kind(), Name: w.origin.name, Step: w.step,
		Seed: w.config.seed, Seeded: w.seeded, Edited: w.edited,
		Homework: w.origin.declared != sim.Rect{}, Settings: options.Changed(w.config),
		Bounds:  w.cells.Bounds(),
		Species: []sim.Species{{Key: "alive", Name: "Alive", Count: w.cells.Population(), Glyphs: "o"}},
		Empty:   '.',
	}
	if s.Homework {
		s.Species[0].Glyphs, s.Empty = "x", '#'
	}
	s.Frame, s.Endless = w.frame(s.Bounds), true
	s.Overview = s.Seeded && len(s.Settings) == 0 // Nobody chose the default soup's cells.
	return s
}

// phone is the side of the largest board that suits a phone.
const phone = 30

// frame chooses what a board shows of a world with these bounds.
func (w *world) frame(b sim.Rect) sim.Rect {
	declared, surface := w.origin.declared, w.rule().Grid()
	switch {
	case declared == sim.Rect{} || w.rule().Surface != pattern.Plane:
	case w.step == 0 && pattern.Holds(declared, b):
		return declared
	case b.Rows == 0:
		return sim.Rect{Rows: 1, Cols: 1}
	default:
		return pattern.Widen(b, 1)
	}
	b.Row, b.Rows = margin(b.Row, b.Rows, surface.Row, surface.Rows)
	b.Col, b.Cols = margin(b.Col, b.Cols, surface.Col, surface.Cols)
	return b
}

// margin widens one side of a frame within that of its surface. A small surface
// is shown whole. Otherwise the ends fall on multiples of four, so that a
// blinker's frame stands still and a glider is seen to cross its own.
func margin(start, length, surfaceStart, surfaceLength int64) (int64, int64) {
	if surfaceLength <= phone+10 {
		return surfaceStart, surfaceLength
	}
	first, end := (start-2)&^3, (start+length+5)&^3
	if end-first > phone {
		spare := min(max(phone-length, 0), 2)
		first, end = start-spare/2, start+length+spare/2
	}
	first, end = max(first, surfaceStart), min(end, surfaceStart+surfaceLength)
	return first, end - first
}

func (w *world) Populations() []int64 {
	w.population[0] = w.cells.Population()
	return w.population[:]
}

func (w *world) View(window sim.Window) sim.View {
	v := sim.View{Status: w.Status(), Window: window, Cells: make([]sim.Cell, window.Rows*window.Cols)}
	area := float64(window.Zoom) * float64(window.Zoom)
	for i, n := range w.cells.Counts(window) {
		if n > 0 {
			v.Cells[i] = sim.Cell{Content: sim.FirstSpecies, Density: uint8(math.Ceil(255 * (float64(n) / area)))}
		}
	}
	return v
}

func (w *world) Advance(ctx context.Context, n int64) (int64, error) {
	done, err := w.cells.Advance(ctx, min(n, lastStep-w.step))
	if w.step += done; err == nil && done < n {
		err = sim.Errorf("Life stops at step %s, which is the limit.", sim.Commas(lastStep))
	}
	return done, err
}

// Set changes the rule. Steps draw on no chance, so a seed changes nothing.
func (w *world) Set(settings []sim.Setting) error {
	c, err := options.Change(w.config, settings, w.limits)
	if err != nil || c.rule == w.config.rule {
		return err
	}
	cells, err := w.cells.WithRule(c.rule)
	if err != nil {
		return err
	}
	w.cells, w.config.rule, w.edited = cells, c.rule, true
	return nil
}

func (w *world) Clone() sim.World {
	clone := *w
	clone.cells = w.cells.Clone()
	return &clone
}
