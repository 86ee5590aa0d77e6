package persist

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"ecobot/persist/internal/backend"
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
	hold, err := s.db.TryLock(name)
	if err != nil {
		s.locks.Delete(name)
		return nil, nil, fmt.Errorf("the lock %q: %w", name, err)
	}
	held, unlock = whileHeld(ctx, hold, func() { s.locks.Delete(name) })
	return held, unlock, nil
}

// Lock is [Store.TryLock] that waits for the lock until ctx ends. It asks again
// and again, so waiters are served in no order.
func (s *Store) Lock(ctx context.Context, name string) (held context.Context, unlock func(), err error) {
	for pause := 5 * time.Millisecond; ; pause = min(2*pause, 100*time.Millisecond) {
		if held, unlock, err = s.TryLock(ctx, name); !errors.Is(err, ErrLocked) {
			return held, unlock, err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return nil, nil, ctx.Err()
		}
	}
}

// whileHeld returns a context that ends with ctx or with the hold, and the function
// that gives the hold up and then calls released.
func whileHeld(ctx context.Context, hold backend.Hold, onRelease func()) (held context.Context, release func()) {
	held, cancel := context.WithCancel(ctx)
	stop := context.AfterFunc(hold.Context, cancel)
	return held, sync.OnceFunc(func() {
		stop()
		cancel()
		hold.Release()
		onRelease()
	})
}

// Take takes a token from a named bucket that all the processes share. The bucket
// starts full, with burst tokens, and gains one every so often. If it is empty
// nothing is taken, and wait is how long it will be until it has a token.
//
// Full buckets are forgotten, so names may be as many as need be. Buckets are not
// in backups, and a restart may refill them.
func (s *Store) Take(name string, every time.Duration, burst int) (wait time.Duration, err error) {
	return s.db.Take(name, every, max(burst, 1))
}
