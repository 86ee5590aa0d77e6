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
	if rule.Surface != pattern.Plane || w.origin.declared != (sim.Rect{}) || max(bounds.Rows, bounds.Cols) <= widestWhole {
		return bounds
	}
	switch {
	case w.step == 0 && w.edited: // Whoever is building a start wants to see all of it.
		return bounds
	case w.core != nil:
	case w.cells.Population() <= mostWatched && (rule.Automaton == nil || rule.Automaton.Range == 1):
		w.core = new(w.findCore())
	case w.step == 0: // Nothing has escaped yet.
		return bounds
	default:
		w.core = new(w.bulk(bounds))
	}
	if w.core.Rows == 0 {
		return bounds
	}
	const sendOff = 6 // cells, in which a ship is seen to leave
	return pattern.Overlap(bounds, pattern.Widen(*w.core, sendOff))
}

// bulk returns where nearly all of the cells are, for a pattern that cannot be searched
// for ships. It closes in for as long as that halves the side and loses few cells.
func (w *world) bulk(r sim.Rect) sim.Rect {
	const squares = 32
	spare := w.cells.Population() / 8
	for all := r; max(r.Rows, r.Cols) > widestWhole; {
		window := sim.Fit(r, squares, squares)
		rows, cols, inside := make([]int64, window.Rows), make([]int64, window.Cols), int64(0)
		for i, n := range w.cells.Counts(window) {
			rows[i/len(cols)] += n
			cols[i%len(cols)] += n
			inside += n
		}
		left := spare - (w.cells.Population() - inside)
		if left < 0 {
			break
		}
		top, high := middle(rows, left/2)
		first, wide := middle(cols, left/2)
		if 2*max(high, wide)*window.Zoom > max(r.Rows, r.Cols) {
			break
		}
		// A square more all round keeps the fringe that was cut off with the ships.
		r = sim.Rect{Row: window.Row + top*window.Zoom, Col: window.Col + first*window.Zoom, Rows: high * window.Zoom, Cols: wide * window.Zoom}
		r = pattern.Overlap(all, pattern.Widen(r, window.Zoom))
	}
	return r
}

// middle returns the span of the counts that is left once the lighter end has been taken
// off, again and again, up to a total of spare.
func middle(counts []int64, spare int64) (start, length int64) {
	for len(counts) > 1 {
		first, last := counts[0], counts[len(counts)-1]
		if spare -= min(first, last); spare < 0 {
			break
		} else if first < last {
			start, counts = start+1, counts[1:]
		} else {
			counts = counts[:len(counts)-1]
		}
	}
	return start, int64(len(counts))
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
