package persist

import (
	"errors"
	"strings"
	"testing"
	"time"

	"ecobot/persist/persisttest"
)

func TestAStoreOutlivesItsServersCrash(t *testing.T) {
	t.Parallel()
	server := persisttest.NewServer(t)
	s := mustOpen(t, server.URL)
	changes := s.Watch(t.Context())
	setAlarm(t, s, class, time.Now())
	<-changes
	held, unlock, err := s.TryLock(t.Context(), "shard 0")
	must(t, err)
	defer unlock()
	lease, err := s.Lease(t.Context(), class)
	must(t, err)
	defer lease.Release()
	_, wrongPassword := Open(strings.Replace(server.URL, persisttest.Password, persisttest.Password+"-staple", 1))

	server.Crash()
	_, failedRead := s.Get(class, "head")
	failedCommit := put(s, class, "head", nil)
	<-held.Done()
	<-lease.Context.Done()
	eventually(t, "the outage is known", func() bool { return s.Ping() != nil })
	_, failedOpen := Open(server.URL)
	for _, err := range []error{wrongPassword, failedRead, failedCommit, s.Ping(), failedOpen} {
		if !errors.Is(err, ErrUnavailable) || errors.Is(err, ErrUncertain) || strings.Contains(err.Error(), persisttest.Password) {
			t.Errorf("got %v", err)
		}
	}

	server.Start()
	peer := mustOpen(t, server.URL)
	must(t, put(peer, class, "head", []byte("back")))
	_, _, err = peer.TryLock(t.Context(), "shard 0")
	must(t, err)
	_, err = peer.Lease(t.Context(), class)
	must(t, err)
	eventually(t, "the store recovers", func() bool { return s.Ping() == nil })
	wantRecord(t, s, class, "head", []byte("back"))
	eventually(t, "the watcher hears of the peer's commit", func() bool { return (<-changes).Version == 2 })
	if r, err := s.Check(); err != nil || len(r.Unsafe) != 1 {
		t.Errorf("with fsync off, Check gave %+v and %v", r, err)
	}
}

// A commit that may have been kept must be reported as such, and never sent again.
func TestACommitThatIsCutOffIsUncertain(t *testing.T) {
	t.Parallel()
	url := persisttest.Postgres(t)
	s := mustOpen(t, url)
	persisttest.Exec(t, url, `
		CREATE SEQUENCE tries;
		CREATE FUNCTION cut() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
			IF nextval('tries') = 1 THEN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(60); END IF;
			RETURN NEW;
		END $$;
		CREATE TRIGGER cut BEFORE INSERT ON eco.records FOR EACH ROW EXECUTE FUNCTION cut()`)
	for i, err := range asOneGroup(s, 4, func(int) *Batch { return step(0, 1) }) {
		if !errors.Is(err, ErrUncertain) || !errors.Is(err, ErrUnavailable) {
			t.Errorf("commit %d gave %v", i, err)
		}
	}
	must(t, put(s, class, "head", nil))
}

func TestAWatcherCatchesUpAfterItIsCutOff(t *testing.T) {
	t.Parallel()
	url := persisttest.Postgres(t)
	s := mustOpen(t, url)
	changes := s.Watch(t.Context())
	persisttest.Exec(t, url, `SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'SET %LISTEN%'`)
	must(t, put(s, class, "head", nil))
	if got, want := <-changes, (Change{class, 1}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
