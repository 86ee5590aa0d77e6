package work

import (
	"context"
	"errors"
	"time"

	"ecobot/sim"
)

// How long a job waits for a slot. A deadline waits for as long as it takes.
var longestWait = [lanes]time.Duration{Change: 12 * time.Second, Look: 2 * time.Minute, Experiment: 2 * time.Minute}

var (
	// ErrStopping refuses work because the bot has been told to stop.
	ErrStopping = sim.Errorf("eco is restarting, and nothing was changed. Try again in a minute.")
	// ErrOneSlow refuses a second slow job from one person.
	ErrOneSlow = sim.Errorf("The limit is one slow command at a time for each person, and this one came before the last had finished. Try again in a few seconds.")

	errBusy = sim.Errorf("eco is busy with other slow work, and nothing was changed. Ask for less, or try again in a minute.")
	// errAgain abandons an attempt. [Job.Run] makes another, so no user sees it.
	errAgain = errors.New("the job must be run again")
)

type tier uint8

const (
	quick tier = iota
	inSlot
	large
)

// An Owner says whose job it is.
type Owner struct {
	Server string
	Person *Person // nil if no limit on people applies
	Asked  time.Time
}

// A Job is the work done for one command. It is not safe for concurrent use.
type Job struct {
	pool  *Pool
	ctx   context.Context // ends when the job must stop short
	owner Owner
	limit time.Duration // on its slow work

	lane    Lane
	tier    tier
	release func() // gives its slot back; nil in the quick tier
	running bool   // inside Run

	// These describe the present attempt.
	wanted     tier
	spent      time.Duration
	wantsLarge bool
	shares     bool // it uses the pool's kept world
}

// NewJob returns a job, which the caller must [Job.Release]. When ctx ends the
// job stops short, with [ErrStopping].
func (p *Pool) NewJob(ctx context.Context, o Owner) *Job {
	return &Job{pool: p, ctx: ctx, owner: o, limit: p.config.Limit}
}

// A Lock waits for something, such as a channel's turn, and returns its release.
type Lock func() (unlock func(), err error)

// Run calls attempt until it no longer asks for more time or memory. An attempt
// must therefore have no effect until it is past its last [Job.Do]. The job keeps
// its slot afterwards, so that what it made can be drawn.
func (j *Job) Run(lane Lane, attempt func() error) error {
	return j.RunLocked(lane, func() (func(), error) { return func() {}, nil }, attempt)
}

// RunLocked is Run with a lock held for each attempt, but never while the job
// waits for a slot. Inside another Run it makes one attempt, and it is the outer
// one that starts again.
func (j *Job) RunLocked(lane Lane, lock Lock, attempt func() error) error {
	if j.running {
		return locked(lock, attempt)
	}
	j.lane, j.running = lane, true
	defer func() { j.running = false }()
	for {
		err := locked(lock, func() error { return j.attemptWhileFree(attempt) })
		if j.wanted <= j.tier {
			return err
		}
		if err := j.await(); err != nil {
			return err
		}
	}
}

func locked(lock Lock, f func() error) error {
	unlock, err := lock()
	if err != nil {
		return err
	}
	defer unlock()
	return f()
}

// attemptWhileFree goes up the tiers for as long as that needs no waiting, so
// that a command does not lose its place in its channel's queue for nothing.
func (j *Job) attemptWhileFree(attempt func() error) error {
	for {
		j.wanted, j.spent, j.shares = j.tier, 0, false
		err := j.counted(attempt)
		if j.outgrewMemory(err) {
			err = j.want(j.tier + 1)
		}
		if j.wanted == j.tier || !j.owner.Person.beginSlow(j) {
			return err
		}
		release := j.wantedSlots().tryTake(j.owner.Server)
		if release == nil {
			return err
		}
		j.hold(release, j.wanted)
	}
}

func (j *Job) counted(attempt func() error) error {
	if j.tier == quick {
		j.pool.quick.Add(1)
		defer j.pool.quick.Add(-1)
	}
	return attempt()
}

// await waits for a slot of the tier that the job wants.
func (j *Job) await() error {
	if !j.owner.Person.beginSlow(j) {
		return ErrOneSlow
	}
	j.hold(nil, quick)
	ctx := j.ctx
	if longest := longestWait[j.lane]; longest > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, longest, errBusy)
		defer cancel()
	}
	release, err := j.wantedSlots().take(ctx, j.lane, j.owner.Server)
	if err != nil {
		return stopped(err)
	}
	j.hold(release, j.wanted)
	return nil
}

func (j *Job) wantedSlots() *slots {
	if j.wanted == large {
		return j.pool.large
	}
	return j.pool.slots[j.lane]
}

// hold gives up the job's slot, if it has one, for another that it has taken.
func (j *Job) hold(release func(), t tier) {
	if j.release != nil {
		j.release()
	}
	j.release, j.tier = release, t
}

// want abandons the attempt, for one in a higher tier.
func (j *Job) want(t tier) error {
	if j.wantsLarge {
		t = large
	}
	j.wanted = max(j.wanted, t)
	return errAgain
}

func (j *Job) outgrewMemory(err error) bool {
	limit, ok := errors.AsType[*sim.UserError](err)
	return ok && limit.Memory && j.tier < large
}

// Checkpoint returns a function that gives the job back the time that it has spent since.
func (j *Job) Checkpoint() (rewind func()) {
	spent := j.spent
	return func() { j.spent = spent }
}

// Release gives up the job's slot. What it made there must be let go of too.
func (j *Job) Release() {
	j.hold(nil, quick)
	j.wanted = quick
	j.owner.Person.endSlow(j)
}

// Err is not nil if the present attempt has been abandoned, and so must store nothing.
func (j *Job) Err() error {
	if j.wanted > j.tier {
		return errAgain
	}
	return nil
}

// Limits are those that the present attempt must make and decode worlds with.
func (j *Job) Limits() sim.Limits {
	l := j.pool.Limits()
	switch j.tier {
	case quick:
		l.Memory = quickMemory
	case inSlot:
		l.Memory = j.pool.slotMemory
	}
	return l
}

// TimeLimit is the work limit.
func (j *Job) TimeLimit() time.Duration { return j.limit }

// Shorten lowers the job's work limit.
func (j *Job) Shorten(limit time.Duration) { j.limit = min(j.limit, limit) }

// PreferLarge says that the work goes faster with more memory, so that if it turns
// out slow it should have the large slot.
func (j *Job) PreferLarge() { j.wantsLarge = true }

func stopped(err error) error {
	if errors.Is(err, context.Canceled) {
		return ErrStopping
	}
	return err
}
