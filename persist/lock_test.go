package persist

import (
	"errors"
	"testing"
)

func TestALockHasOneHolder(t *testing.T) {
	s := mustOpen(t, tempPath(t))
	held, unlock, err := s.TryLock(t.Context(), "shard 0")
	must(t, err)
	if _, _, err := s.TryLock(t.Context(), "shard 0"); !errors.Is(err, ErrLocked) || held.Err() != nil {
		t.Errorf("a second holder got %v, and the first %v", err, held.Err())
	}
	unlock()
	if held.Err() == nil {
		t.Error("the context outlived its lock")
	}
	for _, name := range []string{"shard 0", "shard 1"} {
		_, unlock, err := s.TryLock(t.Context(), name)
		must(t, err)
		defer unlock()
	}
}
