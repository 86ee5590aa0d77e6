package group

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestThoseWhoArriveMeanwhileAreServedTogether(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		groups, served := make(chan []int, 9), make(chan time.Duration, 9)
		q := Queue[int]{Size: 4, Servers: 2, Serve: func(group []int) {
			groups <- group
			time.Sleep(time.Second)
		}}
		start := time.Now()
		for i := range 9 {
			go func() {
				q.Do(i)
				served <- time.Since(start).Truncate(time.Second)
			}()
			time.Sleep(time.Millisecond)
		}
		for _, want := range [][]int{{0}, {1}, {2, 3, 4, 5}, {6, 7, 8}} {
			if got := <-groups; !slices.Equal(got, want) {
				t.Errorf("got the group %v, want %v", got, want)
			}
		}
		for i, want := range []time.Duration{1, 1, 2, 2, 2, 2, 2, 2, 2} {
			if got := <-served; got != want*time.Second {
				t.Errorf("caller %d returned after %v, want %d s", i, got, want)
			}
		}
	})
}
