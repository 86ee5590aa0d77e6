package life

import (
	"context"

	"ecobot/sim"
	"ecobot/sim/life/internal/fate"
	"ecobot/sim/life/internal/pattern"
)

// This file chooses what a board, a picture or an animation shows of a world.

const (
	// widestWhole is the side up to which a pattern is shown whole, ships and all.
	widestWhole = 64
	// mostWatched bounds the cells of a pattern that is searched for ships or a period
	// merely to be drawn, so that the search takes a few milliseconds.
	mostWatched = 1 << 14
)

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

// action returns the part of the bounds that is left once escaping ships are let go.
func (w *world) action(bounds sim.Rect) sim.Rect {
	rule := w.rule()
	if rule.Surface != pattern.Plane || w.origin.declared != (sim.Rect{}) || rule.Automaton != nil && rule.Automaton.Range > 1 ||
		max(bounds.Rows, bounds.Cols) <= widestWhole || w.cells.Population() > mostWatched {
		return bounds
	}
	if w.core == nil {
		w.core = new(w.findCore())
	}
	if w.core.Rows == 0 {
		return bounds
	}
	const sendOff = 6 // cells, in which a ship is seen to leave
	return pattern.Overlap(bounds, pattern.Widen(*w.core, sendOff))
}

// findCore returns [fate.Core] of the world, or zero if there is no memory to look.
func (w *world) findCore() sim.Rect {
	ctx := context.Background()
	now, err := w.cells.Pattern(ctx, mostWatched)
	if err != nil {
		return sim.Rect{}
	}
	u, err := newUniverse(ctx, now, w.limits.Memory-w.cells.Bytes())
	if err != nil {
		return sim.Rect{}
	}
	if _, err := u.Advance(ctx, fate.ShipPeriod); err != nil {
		return sim.Rect{}
	}
	later, err := u.Pattern(ctx, 4*mostWatched)
	if err != nil {
		return sim.Rect{}
	}
	return fate.Core(now.Blocks, later.Blocks)
}

// Repeats makes the world a [sim.Repeater].
func (w *world) Repeats(ctx context.Context, within int64) (sim.Cycle, bool) {
	if w.cells.Population() > mostWatched {
		return sim.Cycle{}, false
	}
	m, ok := fate.Recurs(ctx, w.cells, within)
	return sim.Cycle(m), ok
}
