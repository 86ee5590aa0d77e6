package persist

import (
	"errors"
	"fmt"

	"ecobot/persist/internal/backend"
)

// maxGroup bounds the commits in one transaction, since PostgreSQL has room for
// only so many locks at once.
const maxGroup = 256

// A pendingCommit is a batch that waits to be written.
type pendingCommit struct {
	backend.Commit
	err error
}

// Commit applies a batch, whole or not at all, and adds 1 to the channel's
// version. Only a batch that neither changes nor expects anything is skipped.
//
// Once Commit returns nil the batch is on disk. After an error the store is
// still usable, and as it was; only a disk that fails in the very last flush may
// have kept the batch after all, as may a database whose error wraps [ErrUncertain].
//
// A lone batch is written at once. Those that arrive meanwhile share the next transaction.
func (s *Store) Commit(ch Channel, b *Batch) error {
	if b.empty() {
		return nil
	}
	_, hasTurn := s.turns.Load(ch)
	c := &pendingCommit{Commit: backend.Commit{Channel: ch, Edits: b.edits, Alarm: b.alarm, Expect: b.expect, HasTurn: hasTurn}}
	s.commits.Do(c)
	return c.err
}

// write answers every commit in a group. A group that fails is tried again in
// halves, until the failure is left with the batches that cause it. That
// is not done when the database is away, since it may have kept the first try.
func (s *Store) write(group []*pendingCommit) {
	commits := make([]backend.Commit, len(group))
	for i, c := range group {
		commits[i] = c.Commit
	}
	versions, err := s.db.Write(commits)
	if err != nil && len(group) > 1 && !errors.Is(err, ErrUnavailable) {
		s.write(group[:len(group)/2])
		s.write(group[len(group)/2:])
		return
	}
	for i, c := range group {
		switch {
		case err != nil:
			c.err = fmt.Errorf("writing to the store %s: %w", s.db, err)
		case versions[i] == 0:
			c.err = fmt.Errorf("channel %s has %w", c.Channel, ErrConflict)
		}
	}
}

// Retry calls attempt, which reads a channel and commits with [Batch.Expect], until
// it returns anything but [ErrConflict].
//
// The first attempt costs no lock. After a conflict this process queues for the
// channel's turn, which keeps the others from committing to it, so a slow attempt
// cannot lose for ever to quick ones. A turn lasts 8 s at most.
func (s *Store) Retry(ch Channel, attempt func() error) error {
	err := attempt()
	for errors.Is(err, ErrConflict) {
		err = s.inTurn(ch, attempt)
	}
	return err
}

func (s *Store) inTurn(ch Channel, attempt func() error) error {
	end, err := s.db.TakeTurn(ch)
	if err != nil {
		return fmt.Errorf("waiting for channel %s in the store %s: %w", ch, s.db, err)
	}
	defer end()
	s.turns.Store(ch, true)
	defer s.turns.Delete(ch)
	return attempt()
}
