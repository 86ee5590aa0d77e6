// Package fate works out what becomes of a Life pattern. It runs the pattern
// further and further, and at each stop tries to prove that what it sees will
// go on for ever. Without a proof the answer is [Unknown].
//
// It imports only sim, engine, format and pattern.
package fate

import (
	"bytes"
	"context"
	"errors"
	"math"
	"slices"

	"ecobot/sim"
	"ecobot/sim/life/internal/engine"
	"ecobot/sim/life/internal/pattern"
)

// The outcomes.
const (
	Dies       = "dies"
	Still      = "still"
	Oscillator = "oscillator"
	Spaceship  = "spaceship"
	Emits      = "emits"
	Grows      = "grows"
	Unknown    = "unknown"
)

// A Result is what becomes of a pattern.
type Result struct {
	Outcome string
	Settles int64 // the step from which it holds; if unknown, the last step seen
	Motion        // of the whole, of what stays behind the ships, or of the part that grows
	Cells   int64 // alive at Settles; if it grows, added in each period, in their smallest phases
	Census  []Count
	Sources []Motion // the guns and puffers, if it grows. With several, Motion has no shift.
	Limit   error    // why it is unknown: nil if it went as far as it looks
}

// A Motion is a period, and how far something has moved after it.
type Motion struct{ Period, Rows, Cols int64 }

const (
	// horizon is as far as a pattern is followed. It keeps the geometry of
	// proofs well inside an int64.
	horizon = 1 << 32
	// cellBytes is what a cell costs while a pattern is taken apart.
	cellBytes = 128
	// areaBytes is what a block costs in an [area].
	areaBytes = 64
	// mostCounts bounds the steps whose populations are searched for a period.
	mostCounts = 1 << 22
	// pointBytes is what it costs in a list.
	pointBytes = 16
)

// A finder is one search. Its methods give up once err is set.
type finder struct {
	ctx   context.Context
	start *engine.Universe
	now   *engine.Universe
	step  int64 // of now
	calm  int64 // the step reached by the last leap over objects that had yet to meet
	share int64 // the bytes that each copy of the pattern may take, and the lists of cells
	err   error

	// What this attempt has learnt of shapes, and the cells in their phases.
	cycles     map[string]*cycle
	phaseCells int64
}

// Find follows a copy of u until it knows its fate, or meets the end of ctx or
// the limit on memory.
func Find(ctx context.Context, u *engine.Universe) Result {
	// A search has two copies at work at a time, and lists of their cells.
	u.Compact()
	f := &finder{ctx: ctx, start: u, share: (u.Memory() - u.Bytes()) / 3}
	f.now = f.clone(u)
	attempt := f.onPlane
	if u.Rule().Surface != pattern.Plane {
		attempt = f.onSurface
	}
	for f.going() && f.step < horizon {
		f.cycles, f.phaseCells = map[string]*cycle{}, 0
		if r, ok := attempt(); ok && f.err == nil {
			return r
		}
	}
	r := Result{Outcome: Unknown, Settles: f.step, Cells: f.now.Population(), Limit: f.err}
	if f.step == 0 {
		r.Cells = u.Population()
	}
	return r
}

// clone copies a pattern within the search's share of the memory. After a failure
// the copy is empty.
func (f *finder) clone(u *engine.Universe) *engine.Universe {
	c, ok := u.Scratch(f.share)
	if !ok {
		f.fail(ErrMemory)
		return u.Blank(f.share)
	}
	return c
}

// spend fails the search if a list of so many bytes is more than its share.
func (f *finder) spend(bytes int64) {
	if bytes > f.share {
		f.fail(ErrMemory)
	}
}

// equal reports whether two universes have the same cells.
func (f *finder) equal(a, b *engine.Universe) bool {
	first, err := a.Append(nil)
	f.fail(err)
	second, err := b.Append(nil)
	f.fail(err)
	return bytes.Equal(first, second)
}

// onPlane makes one attempt, and goes half as far again if it fails.
func (f *finder) onPlane() (Result, bool) {
	// How long it can afford to watch every step.
	affordable := func(work, least int64) int64 {
		return min(least+(f.step-f.calm)/2, max(least, work/(f.now.Population()+1)))
	}
	alive := f.now.Population() > 0
	counts := f.populations(min(affordable(1<<26, 256), mostCounts))
	if alive && f.now.Population() == 0 {
		return Result{Outcome: Dies, Settles: f.step}, true
	}
	period, gain := f.rhythm(counts)
	leap := f.step / 2
	if gain > 0 {
		if r, ok := f.growth(period); ok {
			return r, true
		}
	} else {
		// A population may repeat sooner than its pattern, or, with many
		// periods in it, far later than any one object.
		watch := max(4*period, affordable(1<<18, 32))
		if objects, ok := f.split(f.cells(f.now), watch); ok && f.apart(objects, 0) {
			return f.settled(objects)
		} else if ok {
			f.calm = f.step + leap
		}
	}
	f.step += f.advance(f.now, leap)
	return Result{}, false
}

// onSurface waits for the whole of a bounded surface to repeat, as it must.
func (f *finder) onSurface() (Result, bool) {
	done, err := f.now.FindPeriod(f.ctx, 64+f.step)
	f.step += done
	f.fail(err)
	period := f.now.Period()
	if period == 0 {
		return Result{}, false
	}
	settles, u := f.earliest(func(u *engine.Universe, _ int64) bool {
		later := f.clone(u)
		f.advance(later, period)
		return f.equal(later, u)
	})
	r := Result{Outcome: Oscillator, Settles: settles, Motion: Motion{Period: period}, Cells: u.Population()}
	if r.Cells == 0 {
		return Result{Outcome: Dies, Settles: settles}, true
	} else if period == 1 {
		r.Outcome = Still
	}
	// The edges change what an object is, so there is a census only if the
	// same objects would do on the plane.
	if objects, ok := f.split(f.cells(u), 32); ok && f.clearOfEdges(objects) {
		r.Census = f.census(objects)
	}
	return r, true
}

func (f *finder) clearOfEdges(objects []object) bool {
	for _, o := range objects {
		if o.moves() || !pattern.Holds(f.start.Rule().Grid(), pattern.Widen(o.box(0), 1)) {
			return false
		}
	}
	return true
}

// earliest returns the first step at which a test holds, and the pattern then.
// The test must hold now, and is taken to stay true once it is.
func (f *finder) earliest(holds func(u *engine.Universe, step int64) bool) (int64, *engine.Universe) {
	before, low, high := f.clone(f.start), int64(0), f.step
	if holds(before, 0) {
		return 0, before
	}
	for high-low > 1 && f.err == nil {
		middle, u := (low+high)/2, f.clone(before)
		if f.advance(u, middle-low); holds(u, middle) {
			high = middle
		} else {
			before, low = u, middle
		}
	}
	f.advance(before, 1)
	return high, before
}

func (f *finder) fail(err error) {
	if refusal, ok := errors.AsType[*sim.UserError](err); ok && refusal.Memory {
		err = ErrMemory
	}
	if f.err == nil {
		f.err = err
	}
}

// going reports whether there is still time.
func (f *finder) going() bool {
	f.fail(f.ctx.Err())
	return f.err == nil
}

func (f *finder) advance(u *engine.Universe, n int64) int64 {
	if !f.going() {
		return 0
	}
	done, err := u.Advance(f.ctx, n)
	f.fail(err)
	return done
}

// populations takes n steps, or until no cell is left, and counts the cells after each.
func (f *finder) populations(n int64) (counts []int64) {
	for int64(len(counts)) < n && f.now.Population() > 0 && f.advance(f.now, 1) == 1 {
		counts = append(counts, f.now.Population())
		f.step++
		f.spend(2 * 8 * int64(len(counts)))
	}
	return counts
}

// ErrMemory is the [Result.Limit] of a search that more memory would take further.
var ErrMemory = errors.New("out of memory")

// errLongPeriod is the [Result.Limit] of objects whose common period passes the horizon.
var errLongPeriod = errors.New("the period is too long")

func (f *finder) cells(u *engine.Universe) []sim.Point {
	return slices.Collect(pattern.Cells(f.blocks(u)))
}

func (f *finder) blocks(u *engine.Universe) []pattern.Block {
	if u.Population() > f.share/cellBytes {
		f.fail(ErrMemory)
	}
	if f.err != nil {
		return nil
	}
	blocks, err := u.Blocks(f.ctx, math.MaxInt)
	f.fail(err)
	return blocks
}

// alone returns a plane with only these cells on it, or with none after a failure.
func (f *finder) alone(cells []sim.Point) *engine.Universe {
	u := f.start.Blank(f.share)
	f.fail(u.Paint(f.ctx, cells, true))
	return u
}

// rhythm finds the least period in which each count gains what it did in the
// period before, seen at least four times over. It returns zeros if there is none.
func (f *finder) rhythm(counts []int64) (period, gain int64) {
	for p := 1; 4*p <= len(counts) && f.going(); p++ {
		i := 2 * p
		for i < len(counts) && counts[i]-counts[i-p] == counts[i-p]-counts[i-2*p] {
			i++
		}
		if i == len(counts) {
			return int64(p), counts[p] - counts[0]
		}
	}
	return 0, 0
}
