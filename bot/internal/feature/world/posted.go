package world

import (
	"sync"
	"time"

	"ecobot/bot/internal/turn"
)

// A postedBoard keeps the updates of one message in order.
type postedBoard struct {
	updates turn.Queues[struct{}]

	mu       sync.Mutex
	revision uint64 // the latest that it shows, or is about to
	// shownAt is when the update to that revision ended. It is zero until then.
	shownAt time.Time
}

// inFlight is how long after an update a press may still come from the board as it
// was before. A later one means that another process's slower update has put the
// board back.
const inFlight = 3 * time.Second

// claim says whether the message has yet to be promised this revision.
func (pb *postedBoard) claim(revision uint64) bool {
	pb.mu.Lock()
	defer pb.mu.Unlock()
	putBack := pb.revision == revision && !pb.shownAt.IsZero() && time.Since(pb.shownAt) > inFlight
	behind := pb.revision < revision || putBack
	if behind {
		pb.revision, pb.shownAt = revision, time.Time{}
	}
	return behind
}

// update sends a revision that was claimed, unless a later one has been since.
func (pb *postedBoard) update(revision uint64, send func() error) (sent bool, err error) {
	defer pb.updates.Take(struct{}{})()
	pb.mu.Lock()
	overtaken := pb.revision > revision
	pb.mu.Unlock()
	if overtaken {
		return false, nil
	}
	if err = send(); err != nil {
		pb.release(revision)
		return false, err
	}
	pb.mu.Lock()
	defer pb.mu.Unlock()
	if pb.revision == revision {
		pb.shownAt = time.Now()
	}
	return true, nil
}

// release gives up a claim, so that the next press tries again.
func (pb *postedBoard) release(revision uint64) {
	pb.mu.Lock()
	defer pb.mu.Unlock()
	if pb.revision == revision {
		pb.revision = 0
	}
}
