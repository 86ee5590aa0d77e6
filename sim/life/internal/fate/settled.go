package fate

import (
	"ecobot/sim/life/internal/engine"
)

// settled describes a pattern that is now these objects, which never meet.
func (f *finder) settled(objects []object) (Result, bool) {
	r := Result{Outcome: Dies, Census: f.census(objects)}
	r.Settles, r.Cells = f.settling(objects)
	all := fleets(objects)
	if len(all) == 0 {
		return r, true
	}
	r.Period = periodOf(objects)
	switch {
	case len(all) > 1:
		r.Outcome = Emits
		for _, fleet := range all {
			if !fleet.moves() {
				r.Period = fleet.period()
			}
		}
	case all[0].moves():
		by := all[0].shift(r.Period)
		r.Outcome, r.Rows, r.Cols = Spaceship, by.Row, by.Col
	case r.Period > 1:
		r.Outcome = Oscillator
	default:
		r.Outcome = Still
	}
	if r.Period == 0 {
		f.fail(errLongPeriod)
	}
	return r, true
}

// settling returns the first step from which the pattern is always just these
// objects, run backwards, and its population then.
func (f *finder) settling(objects []object) (step, population int64) {
	matches := func(u *engine.Universe, step int64) bool {
		want := cellsAt(objects, step-f.step)
		return u.Population() == int64(len(want)) && same(f.cells(u), want)
	}
	step, u := f.earliest(matches)
	population = u.Population()
	// A ship may yet brush past something and leave both as they were. So each
	// step is checked until they are all clear of one another.
	for t, look := step, step; t < f.step && f.err == nil; {
		if t >= look {
			if look = t + (t-step)/4 + 8; f.apart(objects, t-f.step) {
				break
			}
		}
		if t += f.advance(u, 1); !matches(u, t) {
			step = t + 1
		} else if step == t {
			population = u.Population()
		}
	}
	return step, population
}
