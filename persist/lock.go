package persist

import (
	"context"
	"fmt"
	"sync"
)

// Shared reports whether other processes may be using the store too.
func (s *Store) Shared() bool { return s.db.Shared() }

// TryLock takes a named lock that one holder at a time can have, among all the
// processes that share the store. It does not wait: if the lock is taken, in
// this process or another, the error wraps [ErrLocked].
//
// The holder should work under the returned context, which ends when ctx does
// or the lock is lost, and must call unlock in either case. A process that is
// killed, frozen or cut off from the database loses its locks within 10 s.
func (s *Store) TryLock(ctx context.Context, name string) (held context.Context, unlock func(), err error) {
	if _, taken := s.locks.LoadOrStore(name, true); taken {
		return nil, nil, fmt.Errorf("the lock %q is %w", name, ErrLocked)
	}
	held, lose := context.WithCancel(ctx)
	release, err := s.db.TryLock(name, lose)
	if err != nil {
		lose()
		s.locks.Delete(name)
		return nil, nil, fmt.Errorf("the lock %q: %w", name, err)
	}
	return held, sync.OnceFunc(func() {
		lose()
		release()
		s.locks.Delete(name)
	}), nil
}
