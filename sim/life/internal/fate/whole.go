package fate

import (
	"cmp"
	"context"
	"math"
	"slices"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

// A Subject is a pattern in any engine. Its copies are of type U.
type Subject[U any] interface {
	Rule() pattern.Rule
	Population() int64
	Bounds() sim.Rect
	// Pattern lists the cells by row and then column, unless they take more than most blocks.
	Pattern(ctx context.Context, most int) (*pattern.Pattern, error)
	Advance(ctx context.Context, n int64) (int64, error)

	Memory() int64
	Bytes() int64
	Compact()
	Scratch(memory int64) (U, bool)
}

// A watcher follows copies of a pattern step by step, to see the whole of it recur.
// Of its finder it uses only the context, the share of memory and the error.
type watcher[U Subject[U]] struct{ *finder }

func newWatcher[U Subject[U]](ctx context.Context, u U) watcher[U] {
	u.Compact()
	return watcher[U]{&finder{ctx: ctx, share: (u.Memory() - u.Bytes()) / 3}}
}

// A snapshot is a pattern at one step, with its top left at 0, 0.
type snapshot struct {
	box   sim.Rect
	cells []pattern.Cell // in reading order
	odd   bool
}

func (w watcher[U]) snapshot(u U) snapshot {
	if w.spend(min(u.Population(), math.MaxInt32) * cellBytes); w.err != nil {
		return snapshot{}
	}
	p, err := u.Pattern(w.ctx, math.MaxInt)
	if w.fail(err); err != nil {
		return snapshot{}
	}
	s := snapshot{box: pattern.Bounds(p.Blocks), odd: p.Odd}
	for c := range p.Cells() {
		c.Row, c.Col = c.Row-s.box.Row, c.Col-s.box.Col
		s.cells = append(s.cells, c)
	}
	slices.SortFunc(s.cells, func(a, b pattern.Cell) int { return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Col, b.Col)) })
	return s
}

// copy returns a copy within the watcher's share of memory. After a failure it must not be used.
func (w watcher[U]) copy(u U) U {
	c, ok := u.Scratch(w.share)
	if !ok {
		w.fail(ErrMemory)
	}
	return c
}

// take takes n steps, and reports whether the watch may go on.
func (w watcher[U]) take(u U, n int64) bool {
	if w.going() {
		_, err := u.Advance(w.ctx, n)
		w.fail(err)
	}
	return w.err == nil
}

// recurs reports whether a pattern is as it was, in a place where it will do the
// same again, and how far it has moved.
func (w watcher[U]) recurs(u U, was snapshot) (m Motion, ok bool) {
	if u.Population() != int64(len(was.cells)) {
		return m, false
	}
	box, rule := u.Bounds(), u.Rule()
	m = Motion{Rows: box.Row - was.box.Row, Cols: box.Col - was.box.Col}
	if box.Rows != was.box.Rows || box.Cols != was.box.Cols || m.Rows != 0 && rule.Height != 0 || m.Cols != 0 && rule.Width != 0 ||
		rule.Automaton != nil && rule.Automaton.Triangular && (m.Rows+m.Cols)%2 != 0 {
		return m, false
	}
	now := w.snapshot(u)
	return m, w.err == nil && now.odd == was.odd && slices.Equal(now.cells, was.cells)
}

// watch takes up to n steps, and stops when the pattern recurs or no cell is left.
func (w watcher[U]) watch(u U, n int64) (m Motion, ok bool) {
	was := w.snapshot(u)
	for t := int64(1); t <= n && u.Population() > 0 && w.take(u, 1); t++ {
		w.step++
		if m, ok := w.recurs(u, was); ok {
			m.Period = t
			return m, true
		}
	}
	return Motion{}, false
}

// Recurs reports whether a pattern, just as it is now, comes back within so many steps.
func Recurs[U Subject[U]](ctx context.Context, u U, within int64) (Motion, bool) {
	w := newWatcher(ctx, u)
	if c := w.copy(u); w.err == nil {
		return w.watch(c, within)
	}
	return Motion{}, false
}

// FindWhole is [Find] for any rule. It does not take a pattern apart, so it knows only
// one that dies, or that comes to repeat as a whole.
func FindWhole[U Subject[U]](ctx context.Context, u U) Result {
	w := newWatcher(ctx, u)
	r := Result{Outcome: Unknown, Cells: u.Population()}
	now, found := w.copy(u), false
	// Each watch is twice as long as the last, so one soon spans the period.
	for n := int64(16); w.err == nil && !found && r.Cells > 0 && w.step < horizon; n *= 2 {
		r.Motion, found = w.watch(now, n)
		r.Cells = now.Population()
	}
	if r.Settles, r.Limit = w.step, w.err; r.Cells == 0 {
		return Result{Outcome: Dies, Settles: w.step}
	} else if !found {
		return r
	}

	// It has settled at the first step that is the same as the one a period later.
	behind, ahead, settles := w.copy(u), w.copy(u), int64(0)
	for ok := w.take(ahead, r.Period); ok; ok = w.take(behind, 1) && w.take(ahead, 1) {
		if behind.Population() == ahead.Population() {
			if _, same := w.recurs(ahead, w.snapshot(behind)); same {
				return Result{Outcome: outcomeOf(r.Motion), Settles: settles, Motion: r.Motion, Cells: behind.Population()}
			}
		}
		settles++
	}
	return Result{Outcome: Unknown, Settles: r.Settles, Cells: r.Cells, Limit: w.err}
}

func outcomeOf(m Motion) string {
	switch {
	case m.moves():
		return Spaceship
	case m.Period > 1:
		return Oscillator
	}
	return Still
}
