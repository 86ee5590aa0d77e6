package persist

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
)

func TestAWatcherSeesEveryCommitThatItKeepsUpWith(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := mustOpen(t, tempPath(t))
		must(t, put(s, class, "head", nil))
		first, second := s.Watch(t.Context()), s.Watch(t.Context())
		for want := (Change{class, 2}); want.Version < 5; want.Version++ {
			var stale Batch
			stale.Expect(0)
			if err := s.Commit(class, &stale); !errors.Is(err, ErrConflict) {
				t.Fatalf("a stale commit gave %v", err)
			}
			must(t, put(s, class, "head", nil))
			if a, b := <-first, <-second; a != want || b != want {
				t.Errorf("got %v and %v, want %v", a, b, want)
			}
		}
	})
}

func TestASlowWatcherGetsEachChannelsLatest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := mustOpen(t, tempPath(t))
		changes := s.Watch(t.Context())
		must(t, put(s, class, "head", nil))
		synctest.Wait() // This first change now waits to be taken, ahead of the queue.
		for i := range 9 {
			must(t, put(s, nthChannel(i%2), "head", nil))
		}
		for _, want := range []Change{{class, 1}, {nthChannel(0), 5}, {nthChannel(1), 4}} {
			if got := <-changes; got != want {
				t.Errorf("got %v, want %v", got, want)
			}
		}
	})
}

func TestAWatchEndsWithItsContextOrTheStore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := mustOpen(t, tempPath(t))
		wantEnded := func(changes <-chan Change) {
			if c, open := <-changes; open {
				t.Errorf("got %v from a watch that should have ended", c)
			}
		}
		ctx, cancel := context.WithCancel(t.Context())
		cancelled, open := s.Watch(ctx), s.Watch(t.Context())
		cancel()
		wantEnded(cancelled)
		must(t, s.Close())
		wantEnded(open)
		wantEnded(s.Watch(t.Context()))
	})
}

func TestAWatcherSeesAnotherProcess(t *testing.T) {
	withPeers(t, func(t *testing.T, a, b *Store) {
		odd := Channel{Platform: "", ID: "two words\x00\xff"}
		changes := a.Watch(t.Context())
		for i, s := range []*Store{b, a, b} {
			must(t, put(s, odd, "head", nil))
			if got, want := <-changes, (Change{odd, Version(i + 1)}); got != want {
				t.Errorf("got %v, want %v", got, want)
			}
		}
	})
}
