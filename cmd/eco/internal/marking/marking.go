// Package marking marks a class's submissions for "eco check": it finds them in
// files, folders and zips, has each one checked, works out whose each is, and writes
// the reports. It only ever reads a student's files.
package marking

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"ecobot/sim"
	"ecobot/sim/catalog"
)

// timeLimit keeps one submission from holding up a class's.
const timeLimit = 30 * time.Second

// An Attempt is the verdict on one file.
type Attempt struct {
	File string
	sim.Verdict
	NeedsMemory bool // The file is unreadable only for want of memory.
}

func (a Attempt) isReadable() bool { return a.Result != sim.Unreadable }

// Mark checks the files, and returns their verdicts in the same order.
func Mark(ctx context.Context, files []File, t sim.Task) []Attempt {
	return onEveryCore(ctx, files, func(ctx context.Context, f File) Attempt {
		a := Attempt{File: f.Name}
		data, err := f.printed()
		if err == nil {
			if a.Verdict, err = catalog.Check(ctx, data, t); errors.Is(err, context.DeadlineExceeded) {
				err = sim.Errorf("Checking took longer than the limit of %v. Print smaller pictures, or every generation.", timeLimit)
			}
		}
		if err != nil {
			limit, _ := errors.AsType[*sim.UserError](err)
			a.Verdict, a.NeedsMemory = sim.UnreadableVerdict(explain(err)), limit != nil && limit.Memory
		}
		return a
	})
}

// CommonestKind returns the kind whose assignment more of the files look like than any
// other's, or nil if there is no such kind.
func CommonestKind(ctx context.Context, files []File, l sim.Limits) *sim.Kind {
	kinds := onEveryCore(ctx, files, func(ctx context.Context, f File) *sim.Kind {
		data, _ := f.printed() // Marking it will say what is wrong.
		return catalog.OutputKind(ctx, data, l)
	})
	var commonest *sim.Kind
	counts, most := map[*sim.Kind]int{}, 0
	for _, kind := range kinds {
		if kind == nil {
			continue
		}
		switch counts[kind]++; {
		case counts[kind] > most:
			commonest, most = kind, counts[kind]
		case counts[kind] == most:
			commonest = nil
		}
	}
	return commonest
}

// onEveryCore does something to each file, within the time limit.
func onEveryCore[T any](ctx context.Context, files []File, do func(context.Context, File) T) []T {
	results := make([]T, len(files))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(files)); i = next.Add(1) - 1 {
				ctx, cancel := context.WithTimeout(ctx, timeLimit)
				results[i] = do(ctx, files[i])
				cancel()
			}
		})
	}
	workers.Wait()
	return results
}
