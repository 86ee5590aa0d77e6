package action

import (
	"sync"

	"ecobot/bot/internal/turn"
)

// A postedBoard keeps the updates of one message in order.
type postedBoard struct {
	updates turn.Queues[struct{}]

	mu       sync.Mutex
	revision uint64 // the latest that it shows, or is about to
}

// claim says whether the message has yet to be promised this revision.
func (pb *postedBoard) claim(revision uint64) bool {
	pb.mu.Lock()
	defer pb.mu.Unlock()
	behind := pb.revision < revision
	pb.revision = max(pb.revision, revision)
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
	}
	return err == nil, err
}

// release gives up a claim, so that the next press tries again.
func (pb *postedBoard) release(revision uint64) {
	pb.mu.Lock()
	defer pb.mu.Unlock()
	if pb.revision == revision {
		pb.revision = 0
	}
}
