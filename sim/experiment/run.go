package experiment

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"ecobot/sim"
)

// Run carries out the plan on that many goroutines; the result does not depend
// on how many. If progress is not nil it is called after each run, one call at
// a time.
//
// When the context ends, Run returns runs 1 to N of every trial, for the
// greatest N that leaves no gap, and no error. Keeping whatever had finished
// would favour the quick runs, which are those where life died out.
func (p *Plan) Run(ctx context.Context, workers int, progress func(done, total int)) (*Result, error) {
	points := p.points()
	jobs := make([]job, p.runs*len(points))
	for i := range jobs {
		jobs[i] = job{point: &points[i%len(points)], number: i/len(points) + 1}
	}
	w := pool{plan: p, size: max(1, min(workers, len(jobs))), jobs: jobs, progress: progress}
	var wg sync.WaitGroup
	for range w.size {
		wg.Go(func() { w.work(ctx) })
	}
	wg.Wait()

	gap := slices.IndexFunc(jobs, func(j job) bool { return !j.finished })
	if gap < 0 {
		gap = len(jobs)
	} else if err := jobs[gap].err; err != nil && !errors.Is(err, ctx.Err()) {
		return nil, p.blame(jobs[gap])
	}
	return p.result(points, jobs[:gap-gap%len(points)]), nil
}

// A job is one run of one trial.
type job struct {
	point    *point
	number   int
	finished bool
	run      Run
	err      error
}

// A pool of workers takes jobs in order until they are done or one fails.
type pool struct {
	plan    *Plan
	size    int
	jobs    []job
	taken   atomic.Int64
	stopped atomic.Bool
	memory  sync.RWMutex // held for reading with a share of it, for writing with all

	mu       sync.Mutex // guards done and calls of progress
	done     int
	progress func(done, total int)
}

func (w *pool) work(ctx context.Context) {
	for ctx.Err() == nil && !w.stopped.Load() {
		i := int(w.taken.Add(1)) - 1
		if i >= len(w.jobs) {
			return
		}
		j := &w.jobs[i]
		if j.run, j.err = w.do(ctx, j); j.err != nil {
			w.stopped.Store(true)
			return
		}
		j.finished = true
		if w.progress != nil {
			w.mu.Lock()
			w.done++
			w.progress(w.done, len(w.jobs))
			w.mu.Unlock()
		}
	}
}

// do runs a job in a worker's share of the memory and, if that is too little,
// again alone, so that more workers never turn a result into a refusal.
func (w *pool) do(ctx context.Context, j *job) (run Run, err error) {
	defer func() { // Nobody else can recover on this goroutine.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	within := func(lock sync.Locker, shares int) (Run, error) {
		lock.Lock()
		defer lock.Unlock()
		l := w.plan.limits
		l.Memory /= int64(shares)
		return w.plan.runOne(ctx, j, l)
	}
	run, err = within(w.memory.RLocker(), w.size)
	if _, refused := errors.AsType[*sim.UserError](err); refused && w.size > 1 {
		return within(&w.memory, 1)
	}
	return run, err
}

// blame says which run failed, in a way that lets it be replayed.
func (p *Plan) blame(j job) error {
	var words []string
	for i, key := range p.swept() {
		words = append(words, key+"="+j.point.swept[i])
	}
	which := strings.Join(append(words, fmt.Sprint("seed=", p.seedOf(j.number))), " ")
	if refusal, ok := errors.AsType[*sim.UserError](j.err); ok {
		blamed := *refusal
		blamed.Message = fmt.Sprintf("Run %d (`%s`) could not finish. %s", j.number, which, refusal.Message)
		return &blamed
	}
	return fmt.Errorf("run %d (%s): %w", j.number, which, j.err)
}
