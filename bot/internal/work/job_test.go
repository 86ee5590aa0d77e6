package work

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"ecobot/sim"
)

func newTestPool() *Pool {
	return NewPool(Config{Quick: 20 * time.Millisecond, Limit: 5 * time.Second, Cores: 1})
}

// needs is work that fails unless its job has that much memory.
func needs(j *Job, memory int64) error {
	return j.Do(func(context.Context) error {
		if j.Limits().Memory < memory {
			return &sim.UserError{Message: "too large", Memory: true}
		}
		return nil
	})
}

// lasts is work that takes that long, and checks its context as a simulation does.
func lasts(d time.Duration) func(context.Context) error {
	return func(ctx context.Context) error {
		for range d / time.Millisecond {
			if err := ctx.Err(); err != nil {
				return err
			}
			time.Sleep(time.Millisecond)
		}
		return nil
	}
}

func TestAJobGetsOnlyTheMemoryThatItNeeds(t *testing.T) {
	for need, want := range map[int64][]int64{1: {4}, 10: {4, 32}, 100: {4, 32, 256}, 300: {4, 32, 256}} {
		j := newTestPool().NewJob(t.Context(), Owner{})
		var given []int64
		err := j.Run(Look, func() error {
			given = append(given, j.Limits().Memory>>20)
			return needs(j, need<<20)
		})
		if !slices.Equal(given, want) || (err != nil) != (need > 256) {
			t.Errorf("work that needs %d MiB was given %v, and ended with %v", need, given, err)
		}
	}
}

func TestOneLargeJobRunsAtATimeAndHoldsNoLockWhileItWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newTestPool()
		first := p.NewJob(t.Context(), Owner{})
		if err := first.Run(Look, func() error { return needs(first, 100<<20) }); err != nil {
			t.Fatal(err)
		}
		locked, second, done := false, p.NewJob(t.Context(), Owner{}), make(chan error, 1)
		lock := func() (func(), error) { locked = true; return func() { locked = false }, nil } //nolint:unparam // RunLocked sets its type.
		go func() { done <- second.RunLocked(Change, lock, func() error { return needs(second, 100<<20) }) }()
		if synctest.Wait(); locked || len(done) > 0 {
			t.Errorf("while the large slot is taken: locked is %v, and finished is %v", locked, len(done) > 0)
		}
		first.Release()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
}

func TestLongWorkGivesWayAndIsNotChargedForThat(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, began := newTestPool(), time.Now()
		run := func(lane Lane, d time.Duration) error {
			j := p.NewJob(t.Context(), Owner{})
			defer j.Release()
			return j.Run(lane, func() error { return j.DoSlow(lasts(d)) })
		}
		var wg sync.WaitGroup
		wg.Go(func() {
			if err := run(Deadline, 4*time.Second); err != nil || time.Since(began) != 4*time.Second {
				t.Errorf("the deadline's work ended after %v with %v", time.Since(began), err)
			}
		})
		if err := run(Experiment, 4*time.Second); err != nil || time.Since(began) < 7*time.Second {
			t.Errorf("the experiment ended after %v with %v", time.Since(began), err)
		}
		wg.Wait()
		if err := run(Experiment, 6*time.Second); !errors.Is(err, ErrTimeLimit) {
			t.Errorf("work past the limit ended with %v", err)
		}
	})
}

func TestThoseWhoLookAtOneLargeWorldShareADecode(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, decodes := newTestPool(), 0
		look := func(snapshot uint64) {
			j := p.NewJob(t.Context(), Owner{})
			defer j.Release()
			err := j.Run(Look, func() error {
				_, err := j.Share(WorldKey{Snapshot: snapshot}, func() (sim.World, error) {
					if err := needs(j, 100<<20); err != nil {
						return nil, err
					}
					decodes++
					return struct{ sim.World }{}, nil
				})
				return err
			})
			if err != nil {
				t.Fatal(err)
			}
		}
		for range 30 {
			look(1)
		}
		look(2)
		time.Sleep(keepFor + time.Second)
		if look(2); decodes != 3 {
			t.Errorf("%d decodes, want one for each world and one after the pause", decodes)
		}
	})
}

func TestLargeFilesWaitForRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		j := newTestPool().NewJob(t.Context(), Owner{})
		done, err := j.Receive(fileMemory)
		if _, small := j.Receive(SmallFile); err != nil || small != nil {
			t.Fatal(err, small)
		}
		if _, err := j.Receive(8 << 20); !errors.Is(err, errBusy) {
			t.Errorf("with no room, got %v", err)
		}
		done()
		if _, err := j.Receive(8 << 20); err != nil {
			t.Error(err)
		}
	})
}
