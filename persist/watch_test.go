package persist

import (
	"errors"
	"testing"

	"github.com/jackc/pgx/v5"

	"ecobot/persist/internal/persisttest"
)

func watch(t testing.TB, s *Store, ch Channel) <-chan struct{} {
	changed, stop := s.Watch(ch)
	t.Cleanup(stop)
	return changed
}

// forgetWatchers stands for the time after which channels' marks have run out.
func forgetWatchers(t testing.TB, address string) {
	if IsURL(address) {
		persisttest.Exec(t, address, `UPDATE eco.versions SET watched_until = now()`)
	}
}

func TestAWatcherHearsOfItsOwnChannelsCommitsUntilItStops(t *testing.T) {
	s := mustOpen(t, tempPath(t))
	first, stop := s.Watch(class)
	second := watch(t, s, class)
	wantSignals := func(after string, wantFirst, wantSecond int) {
		t.Helper()
		if len(first) != wantFirst || len(second) != wantSecond {
			t.Fatalf("after %s there are %d and %d signals", after, len(first), len(second))
		}
	}
	var stale Batch
	stale.Expect(7)
	if err := s.Commit(class, &stale); !errors.Is(err, ErrConflict) {
		t.Fatalf("a stale commit gave %v", err)
	}
	must(t, put(s, nthChannel(0), "head", nil))
	wantSignals("a conflict and another channel's commit", 0, 0)

	for range 3 {
		must(t, put(s, class, "head", nil))
	}
	wantSignals("three commits", 1, 1)
	<-first
	<-second
	stop()
	must(t, put(s, class, "head", nil))
	wantSignals("one has stopped", 0, 1)
}

func TestAWatcherSeesAnotherProcess(t *testing.T) {
	withPeers(t, func(t *testing.T, a, b *Store) {
		odd := Channel{Platform: "", ID: "two words\x00\xff"} // It has no records yet.
		changed := watch(t, a, odd)
		for _, s := range []*Store{b, a, b} {
			must(t, put(s, odd, "head", nil))
			<-changed
		}
	})
}

func TestOnlyAWatchedChannelSendsNotices(t *testing.T) {
	t.Parallel()
	url := persisttest.Postgres(t)
	a, b, unwatched := mustOpen(t, url), mustOpen(t, url), nthChannel(0)
	commitBoth := func() { must(t, errors.Join(put(b, unwatched, "head", nil), put(b, class, "head", nil))) }
	commitBoth()
	forgetWatchers(t, url)
	conn, err := pgx.Connect(t.Context(), url)
	must(t, err)
	defer conn.Close(t.Context())
	_, err = conn.Exec(t.Context(), `LISTEN eco_changes`)
	must(t, err)

	changed := watch(t, a, class)
	commitBoth()
	<-changed
	const want = "736c61636b 4331 2" // slack C1, at version 2
	if first, err := conn.WaitForNotification(t.Context()); err != nil || first.Payload != want {
		t.Errorf("the first notice is %+v (%v), want %q", first, err, want)
	}
}

func TestAWatcherCatchesUpAfterItIsCutOff(t *testing.T) {
	t.Parallel()
	url := persisttest.Postgres(t)
	s := mustOpen(t, url)
	must(t, put(s, class, "head", nil))
	changed := watch(t, s, class)
	forgetWatchers(t, url)
	persisttest.Exec(t, url, `SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()`)
	<-changed // Anything may have happened meanwhile.
	must(t, put(mustOpen(t, url), class, "head", nil))
	<-changed
}
