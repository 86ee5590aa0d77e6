package work

import (
	"errors"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// A queue runs jobs for servers whose names are one letter, and notes the order in which they start.
type queue struct {
	t    *testing.T
	pool *Pool
	jobs sync.WaitGroup

	mu      sync.Mutex // mu guards the fields below.
	started string
	refused string
}

func inQueue(t *testing.T, cores int, test func(*testing.T, *queue)) {
	synctest.Test(t, func(t *testing.T) {
		q := &queue{t: t, pool: NewPool(Config{Limit: time.Minute, Cores: cores})}
		test(t, q)
		if left := q.pool.slots[Change]; len(left.accounts) > 0 || left.free != cores {
			t.Errorf("afterwards %d slots are free, and %d servers are remembered", left.free, len(left.accounts))
		}
	})
}

// add queues a job of that length for each letter of servers.
func (q *queue) add(servers string, length time.Duration) {
	for server := range strings.SplitSeq(servers, "") {
		q.jobs.Go(func() {
			j := q.pool.NewJob(q.t.Context(), Owner{Server: server})
			defer j.Release()
			err := j.Run(Change, func() error { return j.Handle(SmallFile + 1) })
			q.mu.Lock()
			if errors.Is(err, errBusy) {
				q.refused += server
				q.mu.Unlock()
				return
			}
			q.started += server
			q.mu.Unlock()
			time.Sleep(length)
		})
		time.Sleep(time.Microsecond)
	}
}

func (q *queue) want(started, refused string) {
	q.t.Helper()
	if q.jobs.Wait(); q.started != started || q.refused != refused {
		q.t.Errorf("started %q and refused %q, want %q and %q", q.started, q.refused, started, refused)
	}
}

func TestServersWithEqualJobsTakeTurns(t *testing.T) {
	inQueue(t, 1, func(_ *testing.T, q *queue) {
		q.add("aaaaabbc", time.Second)
		q.want("abcabaaa", "")
	})
}

func TestAClassOfShortJobsWaitsForOneLongJob(t *testing.T) {
	inQueue(t, 1, func(_ *testing.T, q *queue) {
		class := strings.Repeat("b", 30)
		q.add("aaaaa", 5*time.Second)
		q.add(class, 100*time.Millisecond)
		q.want("a"+class+"a", "aaa")
	})
}

func TestAServerSavesUpNoTimeAndOwesNoneThatNobodyWanted(t *testing.T) {
	inQueue(t, 1, func(_ *testing.T, q *queue) {
		q.add("aaaaaaaa", time.Second)
		time.Sleep(4500 * time.Millisecond)
		q.add("bbbb", time.Second)
		q.want("aaaaabababab", "")
	})
}

func TestASlotGoesToAServerThatHoldsNone(t *testing.T) {
	inQueue(t, 2, func(_ *testing.T, q *queue) {
		q.add("a", 10*time.Second)
		q.add("bbaa", time.Second)
		q.want("abbaa", "")
	})
}
