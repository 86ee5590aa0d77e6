package engine

import (
	"context"
	"errors"
	"math"
	"slices"

	"ecobot/sim/life/internal/pattern"
	"ecobot/sim/life/internal/quad"
	"ecobot/sim/life/internal/tile"
)

// Work is counted, not timed, so a busy machine makes the same choices. The
// unit is one round of one tile under Conway's rule, some 40 ns.
const (
	nodeWork  = 16      // HashLife computing a node
	blockWork = 3       // moving a block between tree and field
	sliceWork = 1 << 14 // between looks at the context
	boldWork  = 1 << 19 // what may be staked on HashLife at first sight
	leapWork  = 1 << 21 // the most that a leap should lose by being cut short

	firstLeap = 32
)

// The policy treats tiles as the safe choice and HashLife as a bet. While tiles
// run, their cost for a step is measured, and now and then HashLife is given
// some credit: a small share of the work done since its last try, and of the
// work that lies ahead. It leaps twice as far each time, pays for the nodes that
// it computes, and earns what tiles would have spent on those steps. It stays
// until the credit is gone. Each lost bet puts off the next for longer.
type policy struct {
	spent    int64   // on this pattern, by both engines
	tileCost float64 // of a step, lately
	tiled    int64   // work since the last bet
	backoff  int64   // the work that must pass before the next

	firstTiles int64 // that the field had when it was made

	stake  int64 // the credit that HashLife began with; 0 while tiles run
	credit int64
	leap   int64
	leapt  int64 // the work of the last whole leap

	period int64 // with which a bounded surface is known to repeat, or 0
}

// Advance takes n steps and returns how many it took, as [sim.World] says.
func (u *Universe) Advance(ctx context.Context, n int64) (done int64, err error) {
	for look := u.spent + sliceWork; done < n && err == nil; {
		var steps int64
		switch left := n - done; {
		case u.period > 0 && left >= u.period:
			steps = left - left%u.period
		case u.stake > 0:
			steps, err = u.runHashLife(ctx, left)
		case u.field == nil:
			err = u.startTiles(ctx)
		default:
			steps, err = u.runTiles(ctx, left)
		}
		if done += steps; u.spent >= look && done < n && err == nil {
			look, err = u.spent+sliceWork, ctx.Err()
		}
	}
	return done, explain(err, u.memory)
}

// startTiles makes a field of the tree. If that would cost much more than the
// work so far, as for a tree of many repeats, HashLife goes on instead.
func (u *Universe) startTiles(ctx context.Context) error {
	plane := u.rule.Surface == pattern.Plane
	most := min(9*u.fieldMemory()/tile.Bytes, int64(u.blocksThatFit()))
	if plane {
		most = min(most, 1024+8*u.store.Size()+u.spent/(4*blockWork))
	}
	if u.tree.Level < quad.MaxLevel || !plane {
		blocks, err := u.store.Blocks(ctx, u.tree, int(most))
		u.spent += int64(len(blocks)) * blockWork
		if err == nil {
			u.field = tile.New(u.kernel, u.rule, blocks, min(u.fieldMemory(), u.memory-u.store.Bytes()))
		} else if !errors.Is(err, quad.ErrBudget) {
			return err
		}
	}
	if u.field == nil && !plane {
		return quad.ErrMemory
	}
	if u.field == nil {
		u.bet(max(u.spent, boldWork))
	} else {
		u.firstTiles = u.field.Tiles()
	}
	return nil
}

func (u *Universe) runTiles(ctx context.Context, left int64) (int64, error) {
	plane := u.rule.Surface == pattern.Plane
	if u.field.Full() {
		if !plane || u.updateTree() != nil {
			return 0, quad.ErrMemory
		}
		u.field = nil
		u.bet(max(u.spent, boldWork))
		return 0, nil
	}
	if stake := u.stakeFor(left); stake > 0 && plane {
		if u.bet(stake); u.updateTree() != nil {
			u.concede()
		}
		return 0, nil
	} else if stake > 0 {
		u.tiled, u.backoff = 0, 2*u.backoff+4*stake
		return u.FindPeriod(ctx, min(left, int64(float64(stake)/u.tileCost)))
	}
	return u.tileSteps(left), nil
}

// tileSteps takes up to n steps, in one slice of work.
func (u *Universe) tileSteps(n int64) int64 {
	before := u.field.Work
	steps := u.field.Advance(n, min(sliceWork, max(u.spent, sliceWork/8))/u.kernel.Cost())
	work := (u.field.Work - before + 1) * u.kernel.Cost()
	u.stale, u.tileCost = true, u.field.Pace()*float64(u.kernel.Cost())
	u.spent += work
	u.tiled += work
	return steps
}

// stakeFor returns the credit for a bet, or 0 if it is not time for one.
func (u *Universe) stakeFor(left int64) int64 {
	if u.tiled <= u.backoff {
		return 0
	}
	ahead := min(u.tileCost*float64(left)/64, float64(u.tiled+boldWork))
	stake := u.tiled/16 + int64(ahead)
	// It must cover making a tree, and a first leap for all of it. What has grown
	// far beyond its start is likely to be made of repeats, which cost nothing.
	tiles := u.field.Tiles()
	if stake < sliceWork+tiles*9*blockWork+min(tiles, 4*u.firstTiles)*4*nodeWork {
		return 0
	}
	return stake
}

func (u *Universe) bet(stake int64) {
	u.stake, u.credit = stake, stake
	u.leap, u.leapt = max(u.leap/4, firstLeap), 0
}

func (u *Universe) concede() {
	u.tiled, u.backoff = 0, 2*u.backoff+2*u.stake
	u.stake = 0
	if u.store.Bytes() > u.memory/2 { // The field may need room to grow.
		u.collect(u.memory / 8)
		u.store.Shrink()
	}
}

// runHashLife tries one leap. It returns no steps if the leap must be shorter,
// or the bet is lost.
func (u *Universe) runHashLife(ctx context.Context, left int64) (int64, error) {
	u.collectIfDue()
	memory := u.memory - u.fieldBytes()
	n := min(u.leap, left)
	earned := int64(min(u.tileCost*float64(n), math.MaxInt64/4))
	before, used, held := u.store.Work, u.store.Used(), u.store.Bytes()
	tree, err := u.store.Advance(ctx, u.kernel, u.tree, n, memory, (u.credit+earned)/nodeWork)
	work := (u.store.Work - before + 1) * nodeWork
	u.spent += work
	if err == nil {
		err = u.check(tree)
	}

	switch {
	case err == nil:
		u.tree, u.field = tree, nil
		if n == u.leap {
			if work < leapWork || work < u.leapt*3/2 {
				u.leap = min(2*n, quad.MaxLeap)
			}
			u.leapt = work
		}
		if u.credit = min(u.credit+earned-work, max(u.stake, u.spent)); u.credit < 0 {
			u.concede()
		}
		return n, nil
	case errors.Is(err, quad.ErrBudget), errors.Is(err, quad.ErrMemory) && u.field != nil:
		u.concede()
		return 0, nil
	case errors.Is(err, ctx.Err()):
		return 0, err
	case errors.Is(err, quad.ErrMemory):
		// Even one step is refused only if it had all the memory to itself.
		u.collect(0)
		if u.store.Shrink(); n == 1 && (u.store.Used() < used || u.store.Bytes() < held) {
			return 0, nil
		}
	}
	if n == 1 {
		return 0, err
	}
	u.leap, u.leapt = n/2, 0
	return 0, nil
}

// FindPeriod takes up to n steps on a bounded surface, and stops if the cells
// come back to where they were. [Universe.Period] then says after how many.
func (u *Universe) FindPeriod(ctx context.Context, n int64) (done int64, err error) {
	if u.field == nil {
		if err := u.startTiles(ctx); err != nil {
			return 0, explain(err, u.memory)
		}
	}
	population, bounds := u.Population(), u.Bounds()
	start, err := u.Blocks(ctx, math.MaxInt)
	for ; done < n && err == nil && u.period == 0; err = ctx.Err() {
		if u.field.Full() {
			return done, explain(quad.ErrMemory, u.memory)
		}
		steps := u.tileSteps(1)
		if done += steps; steps == 0 || u.Population() != population || u.Bounds() != bounds {
			continue
		}
		if now, _ := u.Blocks(ctx, math.MaxInt); slices.Equal(now, start) { // a field's blocks never fail
			u.period = done
		}
	}
	return done, err
}

// Period returns the period that has been found, or 0.
func (u *Universe) Period() int64 { return u.period }
