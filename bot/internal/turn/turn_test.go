package turn

import (
	"context"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestTurnsGoInOrderAndLeaveNothingBehind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var qs Queues[string]
		var order []int
		var wg sync.WaitGroup
		end := qs.Take("a")
		for i := range 20 {
			wg.Go(func() {
				defer qs.Take("a")()
				order = append(order, i)
			})
			synctest.Wait()
		}
		qs.Take("b")() // another key is not held up
		if _, ok := qs.TakeUnless("a", 21); ok {
			t.Error("a full queue took one more")
		}
		end()
		wg.Wait()
		if len(order) != 20 || !slices.IsSorted(order) || len(qs.queues) > 0 {
			t.Errorf("they went in the order %v, and left %v", order, qs.queues)
		}
	})
}

func TestOneWhoGivesUpHoldsNobodyBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var qs Queues[string]
		start := time.Now()
		time.AfterFunc(5*time.Second, qs.Take("a"))

		brief, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := qs.TakeContext(brief, "a"); err == nil || time.Since(start) != time.Second {
			t.Errorf("got %v after %v, want the context's error after 1s", err, time.Since(start))
		}
		end, err := qs.TakeContext(t.Context(), "a")
		if err != nil || time.Since(start) != 5*time.Second {
			t.Fatalf("got %v after %v, want a turn after 5s", err, time.Since(start))
		}
		end()
		if synctest.Wait(); len(qs.queues) > 0 {
			t.Errorf("kept %v", qs.queues)
		}
	})
}
