package persist

import (
	"fmt"

	"ecobot/persist/internal/backend"
)

// A pendingCommit is a batch that waits to be written.
type pendingCommit struct {
	backend.Commit
	done chan error // done has room for the one answer.
}

// Commit applies a batch, whole or not at all, and adds 1 to the channel's
// version. Only a batch that neither changes nor expects anything is skipped.
//
// Once Commit returns nil the batch is on disk. After an error the store is
// still usable, and as it was; only a disk that fails in the very last flush may
// have kept the batch after all.
//
// A lone batch is written at once. Those that arrive meanwhile share the next
// transaction, so groups grow with the load and nobody waits for one to fill.
func (s *Store) Commit(ch Channel, b *Batch) error {
	if b.empty() {
		return nil
	}
	c := &pendingCommit{backend.Commit{Channel: ch, Edits: b.edits, Alarm: b.alarm, Expect: b.expect}, make(chan error, 1)}
	s.mu.Lock()
	s.waiting = append(s.waiting, c)
	s.mu.Unlock()

	select {
	case err := <-c.done:
		return err
	case s.writer <- struct{}{}:
		defer func() { <-s.writer }()
	}
	if len(c.done) == 0 { // The previous writer may have written this batch already.
		s.mu.Lock()
		group := s.waiting
		s.waiting = nil
		s.mu.Unlock()
		s.write(group)
	}
	return <-c.done
}

// write answers every commit in a group. A group that fails is tried again in
// halves, until the failure is left with the batches that cause it.
func (s *Store) write(group []*pendingCommit) {
	commits := make([]backend.Commit, len(group))
	for i, c := range group {
		commits[i] = c.Commit
	}
	versions, err := s.db.Write(commits)
	if err != nil && len(group) > 1 {
		s.write(group[:len(group)/2])
		s.write(group[len(group)/2:])
		return
	}
	for i, c := range group {
		switch {
		case err != nil:
			c.done <- fmt.Errorf("writing to the store %s: %w", s.db, err)
		case versions[i] == 0:
			c.done <- fmt.Errorf("channel %s has %w", c.Channel, ErrConflict)
		default:
			s.feed.publish(Change{c.Channel, versions[i]})
			c.done <- nil
		}
	}
}
