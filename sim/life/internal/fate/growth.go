package fate

import (
	"slices"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

// mostLaps is how many periods a product may take to get clear of its source.
const mostLaps = 64

// growth tries to prove that the pattern is sources among plain objects. The
// population gains the same in every so many steps, and the true period is some
// multiple of that.
func (f *finder) growth(rhythm int64) (Result, bool) {
	objects, restless := f.restless(f.cells(f.now))
	if len(restless) == 0 {
		return Result{}, false
	}
	for _, times := range []int64{1, 2, 3, 4, 6} {
		period, later := times*lcm(rhythm, 4), f.clone(f.now) // gliders must be in step too
		f.advance(later, period)
		_, restlessLater := f.restless(f.cells(later))
		heads := heads(restless, restlessLater, period)
		if heads == nil {
			continue
		}
		for margin := int64(8); margin <= 512 && f.err == nil; margin *= 2 {
			if sources, others, ok := f.sources(heads, margin, restless, objects); ok && f.goesOn(sources, others) {
				return f.grown(sources), true
			}
		}
		break
	}
	return Result{}, false
}

// goesOn proves that nothing ever disturbs the sources, which have one period,
// or their products.
//
// Things that keep pace stay as they are to one another, so it is enough to see
// them together for a while, which the real pattern shows. All others must never
// meet.
func (f *finder) goesOn(sources []source, others []object) bool {
	var longest int64
	for i, s := range sources {
		laps, ok := f.undisturbed(s, others)
		if !ok || slices.ContainsFunc(sources[:i], func(other source) bool { return f.mayCross(s, other) }) {
			return false
		}
		longest = max(longest, laps)
	}
	return f.apart(others, 0) && f.unfolds(sources, others, longest)
}

// undisturbed returns for how many periods a source must be watched among other
// objects, or false if watching cannot show that it goes on.
func (f *finder) undisturbed(s source, others []object) (laps int64, ok bool) {
	period := lcm(periodOf(slices.Concat(s.products, others)), s.Period)
	if period == 0 || period > mostLaps/2*s.Period {
		return 0, false
	}
	// Seen from the source, each product's copies lie along a ray.
	for _, p := range s.products {
		crossesProduct := func(o object) bool {
			return !o.keepsPace(p.Motion) && mayMeet(s.newborn(p), s.newborn(o), p.relative(s.Motion), s.relative(o.Motion))
		}
		crosses := func(o object) bool {
			return !o.keepsPace(p.Motion) && mayMeet(s.newborn(p), o.box(0), p.relative(o.Motion), s.relative(o.Motion))
		}
		if !f.going() || slices.ContainsFunc(s.products, crossesProduct) || slices.ContainsFunc(others, crosses) {
			return 0, false
		}
	}
	// Find how long everything takes to get clear of the source.
	for laps := int64(1); laps <= mostLaps; laps++ {
		extent := pattern.Moved(s.extent, laps*s.Rows, laps*s.Cols)
		lingers := func(age int64) func(object) bool {
			return func(o object) bool {
				return !o.keepsPace(s.Motion) && mayMeet(o.box(age*s.Period), extent, o.relative(s.Motion))
			}
		}
		if !slices.ContainsFunc(others, lingers(laps)) && !slices.ContainsFunc(s.products, lingers(laps-1)) {
			return laps + period/s.Period, true
		}
	}
	return 0, false
}

// mayCross reports whether one source, or anything that it will make, could meet
// another or anything that it will. A product goes with its source until it is
// made and then its own way, so its path lies between those two.
func (f *finder) mayCross(a, b source) bool {
	for _, p := range a.streams() {
		meets := func(q head) bool {
			return mayMeet(p.box, q.box, a.relative(b.Motion), a.relative(q.Motion), p.relative(b.Motion), p.relative(q.Motion))
		}
		if !f.going() || slices.ContainsFunc(b.streams(), meets) {
			return true
		}
	}
	return false
}

// streams says where the source and each of its products start, and how they go.
func (s source) streams() []head {
	streams := []head{{s.Motion, s.extent}}
	for _, p := range s.products {
		streams = append(streams, head{p.Motion, s.newborn(p)})
	}
	return streams
}

// unfolds reports whether, for some periods, the pattern is the sources, a copy
// of their products for each period so far, and the other objects.
func (f *finder) unfolds(sources []source, others []object, laps int64) bool {
	u, period := f.clone(f.now), sources[0].Period
	for lap := int64(1); lap <= laps; lap++ {
		f.advance(u, period)
		want := cellsAt(others, lap*period)
		for _, s := range sources {
			want = append(want, s.cellsAfter(lap)...)
		}
		if !same(f.cells(u), want) {
			return false
		}
	}
	return true
}

// cellsAfter returns a source and all that it has made after some periods.
func (s source) cellsAfter(laps int64) []sim.Point {
	cells := pattern.Shifted(s.cells, laps*s.Rows, laps*s.Cols)
	for made := range laps {
		cells = append(cells, pattern.Shifted(cellsAt(s.products, (laps-made-1)*s.Period), made*s.Rows, made*s.Cols)...)
	}
	return cells
}

// grown describes proven sources by the least period that they share.
func (f *finder) grown(sources []source) Result {
	r := Result{Outcome: Grows, Motion: Motion{Period: 1}, Settles: f.steady(sources[0].Period)}
	sources = slices.DeleteFunc(sources, func(s source) bool { return len(s.products) == 0 })
	for i := range sources {
		sources[i] = f.shortest(sources[i])
		r.Period, r.Sources = lcm(r.Period, sources[i].Period), append(r.Sources, sources[i].Motion)
	}
	var products []object
	for _, s := range sources {
		products = append(products, slices.Repeat(s.products, int(r.Period/s.Period))...)
	}
	if len(sources) == 1 {
		r.Motion = sources[0].Motion
	}
	r.Census = f.census(products)
	for _, c := range r.Census {
		r.Cells += c.Number * int64(c.Cells)
	}
	return r
}

// steady returns the step from which the population gains in each period what
// it did in the one before.
func (f *finder) steady(period int64) (step int64) {
	u, counts := f.clone(f.start), make([]int64, 2*period) // of the last two periods
	for t := int64(0); t < f.step+2*period && f.err == nil; t++ {
		now, before, earlier := u.Population(), counts[(t+period)%(2*period)], counts[t%(2*period)]
		if counts[t%(2*period)] = now; t >= 2*period && now-before != before-earlier {
			step = t - 2*period + 1
		}
		f.advance(u, 1)
	}
	return step
}
