//go:build linux || darwin

package e2e

import (
	"errors"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/storetest"
	"ecobot/persist"
)

// An operator runs the real binary in one folder, with ECO_DB naming one store.
type operator struct {
	t          *testing.T
	dir, store string
}

// run runs eco to its end, and checks its exit status and output.
func (o operator) run(input, args string, status int, want ...string) {
	o.t.Helper()
	cmd := eco(o.t, strings.Fields(args)...)
	cmd.Dir, cmd.Env, cmd.Stdin = o.dir, append(cmd.Env, "ECO_DB="+o.store), strings.NewReader(input)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status || strings.Contains(string(out), storetest.Password) {
		o.t.Fatalf("eco %s: %v, want status %d and no password:\n%s", args, err, status, out)
	}
	for _, text := range want {
		if !strings.Contains(string(out), text) {
			o.t.Errorf("eco %s did not say %q:\n%s", args, text, out)
		}
	}
}

func TestMoveIntoPostgreSQLAndOut(t *testing.T) {
	runsProcesses(t)
	o := operator{t, t.TempDir(), storetest.Postgres(t)}
	o.run("", "doctor", 1, "ok   The database answers, and has no store yet")
	o.run("", "backup out.db", 1, "has no store yet")

	o.run("new predator seed=7\nstep 4\n", "chat --db first.db", 0)
	o.run("", "backup in.db --db first.db", 0)
	o.run("", "restore in.db", 0, "Restored 1 channel to postgres://")
	o.run("", "restore in.db", 1, "is not empty")
	o.run("step\n", "chat", 0, "step 5 · seed 7")
	o.run("", "doctor", 1, "ok   Read postgres://", "channels 1,")

	o.run("", "backup out.db", 0, "Copied postgres://")
	o.run("", "restore out.db --db last.db", 0)
	o.run("step\nundo 3\n", "chat --db last.db", 0, "step 6 · seed 7", "step 0 · seed 7")
}

func TestAPoolerInTransactionModeIsRefusedWithItsCure(t *testing.T) {
	runsProcesses(t)
	database := storetest.Postgres(t)
	for _, settings := range [][]string{
		{"pool_mode = transaction"},
		{"pool_mode = transaction", "server_round_robin = 1", "min_pool_size = 4"},
		{"pool_mode = statement"},
	} {
		o := operator{t, t.TempDir(), storetest.Pooler(t, database, settings...)}
		o.run("", "doctor", 1, "FIX  The store cannot be opened", "pool_mode = session")
		o.run("new life\n", "chat", 1, "pooler in transaction mode", "pool_mode = session")

		serve := eco(t, "serve", "--db", o.store)
		serve.Env = append(serve.Env, newService(t, "slack").Env()...)
		if out, err := serve.CombinedOutput(); err == nil || !strings.Contains(string(out), "pool_mode = session") {
			t.Errorf("with %q, serve gave %v:\n%s", settings, err, out)
		}
	}
}

func TestAPoolerInSessionModeServes(t *testing.T) {
	runsProcesses(t)
	r, _ := startOnSlack(t, storetest.Pooler(t, storetest.Postgres(t), "pool_mode = session", "default_pool_size = 54"))
	r.ask("class", "new life pattern=glider", "step 0")
	r.ask("class", "step", "step 1")
	r.ask("class", "play every=2s for=5s", "Playing")
	r.await("the play moves the world", func() bool { return r.step("class") > 1 })
}

func TestServeIsNotReadyWhileTheDatabaseIsAway(t *testing.T) {
	runsProcesses(t)
	database := storetest.NewServer(t)
	r := newReplicas(t, database.URL, newService(t, "slack"))
	r.start(0)
	awaitPage := func(path string, status int, text string) {
		t.Helper()
		r.await(path+" says "+text, func() bool {
			response, err := http.Get(r.monitors[0] + path)
			check(t, err)
			defer response.Body.Close()
			body, err := io.ReadAll(response.Body)
			return err == nil && response.StatusCode == status && strings.Contains(string(body), text)
		})
	}
	awaitPage("/metrics", http.StatusOK, "\neco_store_ready 1")
	database.Crash()
	awaitPage("/metrics", http.StatusOK, "\neco_store_ready 0")
	awaitPage("/readyz", http.StatusServiceUnavailable, "store: not ready")
	awaitPage("/healthz", http.StatusOK, "ok")
	database.Start()
	awaitPage("/metrics", http.StatusOK, "\neco_store_ready 1")
	r.awaitReady(0)
	r.stop(0)
	if left, err := os.ReadDir(r.procs[0].Dir); err != nil || len(left) > 0 {
		t.Errorf("serve left %v in its folder (%v)", left, err)
	}
}

func TestAStoreOutlivesItsServersCrash(t *testing.T) {
	t.Parallel()
	server := storetest.NewServer(t)
	open := func() *persist.Store {
		s, err := persist.Open(server.URL)
		check(t, err)
		t.Cleanup(func() { check(t, s.Close()) })
		return s
	}
	class := persist.Channel{Platform: "slack", ID: "C1"}
	commit := func(s *persist.Store, head string) error {
		var b persist.Batch
		b.Put("head", []byte(head))
		b.SetAlarm(time.Now())
		return s.Commit(class, &b)
	}
	await := func(what string, happened func() bool) {
		if !fake.Eventually(patience, happened) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}

	s := open()
	changed, stop := s.Watch(class)
	defer stop()
	check(t, commit(s, "before"))
	<-changed
	held, unlock, err := s.TryLock(t.Context(), "shard 0")
	check(t, err)
	defer unlock()
	lease, err := s.Lease(t.Context(), class)
	check(t, err)
	defer lease.Release()
	_, wrongPassword := persist.Open(strings.Replace(server.URL, storetest.Password, storetest.Password+"-staple", 1))

	server.Crash()
	_, failedRead := s.Get(class, "head")
	failedCommit := commit(s, "during")
	<-held.Done()
	<-lease.Context.Done()
	await("the outage is known", func() bool { return s.Ping() != nil })
	_, failedOpen := persist.Open(server.URL)
	for _, err := range []error{wrongPassword, failedRead, failedCommit, s.Ping(), failedOpen} {
		if !errors.Is(err, persist.ErrUnavailable) || errors.Is(err, persist.ErrUncertain) || strings.Contains(err.Error(), storetest.Password) {
			t.Errorf("got %v", err)
		}
	}

	server.Start()
	peer := open()
	check(t, commit(peer, "after"))
	_, _, err = peer.TryLock(t.Context(), "shard 0")
	check(t, err)
	_, err = peer.Lease(t.Context(), class)
	check(t, err)
	await("the store recovers", func() bool { return s.Ping() == nil })
	if head, err := s.Get(class, "head"); err != nil || string(head) != "after" {
		t.Errorf("the head is %q (%v)", head, err)
	}
	await("the watcher is told to look again", func() bool { return len(changed) > 0 })
	if r, err := s.Check(); err != nil || len(r.Unsafe) != 1 {
		t.Errorf("with fsync off, Check gave %+v and %v", r, err)
	}
}
