package work

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"ecobot/sim"
)

// ErrTimeLimit is wrapped by the error of work that ran out of time.
var ErrTimeLimit = errors.New("work limit")

// Do runs one piece of an attempt, within the job's time and memory. The caller
// must return its error, unless that is a sim.UserError.
func (j *Job) Do(f func(context.Context) error) error {
	if j.tier > quick {
		return j.DoSlow(f)
	}
	ctx, cancel := context.WithTimeout(context.Background(), j.pool.config.Quick)
	defer cancel()
	err := f(ctx)
	if errors.Is(err, context.DeadlineExceeded) || j.outgrewMemory(err) {
		return j.want(inSlot)
	}
	return err
}

// DoSlow is Do for work that is never quick.
func (j *Job) DoSlow(f func(context.Context) error) error { return j.DoSlowFor(100, f) }

// DoSlowFor is DoSlow within a percentage of the work limit, for work that stops
// where it has got to and must leave time to show that.
func (j *Job) DoSlowFor(percent int, f func(context.Context) error) error {
	if j.tier == quick {
		return j.want(inSlot)
	}
	if j.tier == large && !j.shares {
		j.pool.kept.drop()
	}
	j.pool.running[j.lane].Add(1)
	defer j.pool.running[j.lane].Add(-1)

	limit := j.TimeLimit()
	ctx := j.startClock(min(limit-j.spent, limit*time.Duration(percent)/100))
	defer func() { j.spent += ctx.stop() }()
	err := f(ctx)
	switch {
	case j.outgrewMemory(err):
		return j.want(large)
	case j.ctx.Err() != nil && errors.Is(err, context.Canceled):
		return ErrStopping
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		return fmt.Errorf("%w: %w", ErrTimeLimit, sim.Errorf(
			"That takes more than the work limit of %g s, so nothing was changed. Ask for less, or use eco's command line, which has no limit.", limit.Seconds()))
	}
	return err
}

// While more urgent work is short of a core, other work runs for a fifth of the time.
const (
	yieldAfter = 10 * time.Millisecond
	yieldFor   = 40 * time.Millisecond
)

// A clock is the context of a piece of slow work. Simulations call Err every
// millisecond or so, which makes that the place where they give way to more urgent
// work. The time that they give up does not count against their limit.
type clock struct {
	context.Context
	cancel  context.CancelCauseFunc
	job     *Job
	allowed time.Duration
	rested  atomic.Pointer[time.Time] // when its last rest ended

	mu      sync.Mutex // guards the rest
	timer   *time.Timer
	resumed time.Time
	used    time.Duration // before resumed
}

func (j *Job) startClock(allowed time.Duration) *clock {
	c := &clock{job: j, allowed: allowed, resumed: time.Now()}
	c.rested.Store(new(c.resumed))
	c.Context, c.cancel = context.WithCancelCause(j.ctx)
	expire := func() { c.cancel(context.DeadlineExceeded) }
	if c.timer = time.AfterFunc(allowed, expire); allowed <= 0 {
		expire()
	}
	return c
}

func (c *clock) Err() error {
	c.restWhileQuickWorkPilesUp()
	// The large slot is not held for longer than need be, as anybody may want it.
	if c.job.tier != large && c.job.pool.crowdedOut(c.job.lane) {
		c.yield()
	}
	if c.Context.Err() == nil {
		return nil
	}
	return context.Cause(c.Context)
}

// restWhileQuickWorkPilesUp leaves it three quarters of the core. That does count against the
// limit, since the work may be holding its channel's turn.
func (c *clock) restWhileQuickWorkPilesUp() {
	const pile, runFor, restFor = 10, time.Millisecond, 3 * time.Millisecond
	if pool := c.job.pool; int(pool.quick.Load()) > pile*pool.config.Cores && time.Since(*c.rested.Load()) >= runFor {
		time.Sleep(restFor)
		c.rested.Store(new(time.Now()))
	}
}

func (c *clock) yield() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.resumed) < yieldAfter || !c.timer.Stop() {
		return
	}
	c.used += time.Since(c.resumed)
	time.Sleep(yieldFor)
	c.resumed = time.Now()
	c.timer.Reset(c.allowed - c.used)
}

// stop returns how long the work ran.
func (c *clock) stop() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.timer.Stop()
	c.cancel(nil)
	return c.used + time.Since(c.resumed)
}
