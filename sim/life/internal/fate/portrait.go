package fate

import (
	"context"
	"fmt"

	"ecobot/sim"
	"ecobot/sim/life/internal/format"
	"ecobot/sim/life/internal/pattern"
)

// A Portrait says what a still life, an oscillator or a spaceship looks like.
type Portrait struct {
	// Rows and Cols are the size of the box that holds every phase. A spaceship's
	// moves with it, and so is as high as its highest phase and as wide as its widest.
	Rows, Cols int64
	Apgcode    string // "" if it has none
}

const (
	// mostPhases bounds the period of a pattern that gets a portrait.
	mostPhases = 1 << 14
	// apgcodeSide bounds an object that has an apgcode, as it does in apgsearch.
	apgcodeSide = 40
)

// Portray returns the portrait of what a pattern settles as, given its fate. That is
// zero for any other fate, or if time or memory runs out.
func Portray[U Subject[U]](ctx context.Context, u U, r Result) (p Portrait) {
	prefix, ok := map[string]string{Still: fmt.Sprint("xs", r.Cells), Oscillator: fmt.Sprint("xp", r.Period), Spaceship: fmt.Sprint("xq", r.Period)}[r.Outcome]
	if !ok || r.Period > mostPhases {
		return p
	}
	w, rule := newWatcher(ctx, u), u.Rule()
	now := w.copy(u)
	// An apgcode does not say which way up an object is, or what edges are near it.
	coded := rule.Simple() && rule.Surface == pattern.Plane && (rule.Automaton == nil || rule.Automaton.Table.Isotropic())
	var all sim.Rect
	var best string
	for phase, steps := int64(0), r.Settles; phase < r.Period; phase, steps = phase+1, 1 {
		if !w.take(now, steps) {
			return Portrait{}
		}
		box := now.Bounds()
		if coded = coded && max(box.Rows, box.Cols) <= apgcodeSide; coded {
			best = format.BetterApgcode(best, w.snapshot(now).cells)
		}
		if r.moves() {
			box.Row, box.Col = 0, 0
		}
		all = pattern.Union(all, box)
	}
	if p = (Portrait{Rows: all.Rows, Cols: all.Cols}); coded && w.err == nil {
		p.Apgcode = prefix + "_" + best
	}
	return p
}

// Velocity writes a spaceship's speed as people do, where c is one cell a step:
// "c/4 diagonal", "2c/5 orthogonal" or "(2,1)c/6 oblique".
func (m Motion) Velocity() string {
	far, near := m.distance(), min(max(m.Rows, -m.Rows), max(m.Cols, -m.Cols))
	if near != 0 && near != far {
		return fmt.Sprintf("(%d,%d)c/%d oblique", far, near, m.Period)
	}
	cells, steps := m.Speed()
	text := "c"
	if cells > 1 {
		text = fmt.Sprint(cells, "c")
	}
	if steps > 1 {
		text += fmt.Sprint("/", steps)
	}
	if near == 0 {
		return text + " orthogonal"
	}
	return text + " diagonal"
}
