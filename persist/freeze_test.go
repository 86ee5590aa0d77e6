//go:build linux || darwin

package persist

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"ecobot/persist/internal/persisttest"
)

// A peer takes a lock, a lease and a turn, and is then frozen. The test takes all
// three from it, while a bystander that is merely idle keeps its own.
func TestAFrozenProcessLosesItsHoldsAndDoesNoHarm(t *testing.T) {
	if url := os.Getenv("ECO_TEST_FROZEN"); url != "" {
		beFrozen(t, mustOpen(t, url))
		return
	}
	if testing.Short() {
		t.Skip("it waits for the database to give up on a process")
	}
	t.Parallel()
	url := persisttest.Postgres(t)
	s, bystander := mustOpen(t, url), mustOpen(t, url)
	idle, _, err := bystander.TryLock(t.Context(), "shard 1")
	must(t, err)
	setAlarm(t, s, nthChannel(0), time.Now())

	peer := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	peer.Env = append(os.Environ(), "ECO_TEST_FROZEN="+url)
	resume, err := peer.StdinPipe()
	must(t, err)
	out, err := peer.StdoutPipe()
	must(t, err)
	must(t, peer.Start())
	said := bufio.NewScanner(out)
	if said.Scan(); said.Text() != "holding" {
		t.Fatalf("the peer said %q", said.Text())
	}
	must(t, peer.Process.Signal(syscall.SIGSTOP))
	frozen := time.Now()

	must(t, s.Retry(class, func() error { return addMark(s, class, func() {}) }))
	_, _, err = s.Lock(t.Context(), "shard 0")
	must(t, err)
	eventually(t, "the lease is free", func() bool {
		leases, _ := mustLeaseDue(t, s, 1)
		return len(leases) == 1
	})
	t.Logf("took over after %v", time.Since(frozen).Round(100*time.Millisecond))
	if _, _, err := s.TryLock(t.Context(), "shard 1"); !errors.Is(err, ErrLocked) || idle.Err() != nil {
		t.Errorf("an idle process lost its lock: %v, %v", err, idle.Err())
	}

	must(t, errors.Join(peer.Process.Signal(syscall.SIGCONT), resume.Close()))
	for said.Scan() {
		t.Log(said.Text())
	}
	must(t, peer.Wait())
	wantRecord(t, s, class, "tally", []byte("||"))
	if _, err := bystander.Lease(t.Context(), nthChannel(0)); !errors.Is(err, ErrLocked) {
		t.Errorf("the woken peer released its successor's lease: %v", err)
	}
}

func beFrozen(t *testing.T, s *Store) {
	held, unlock, err := s.TryLock(t.Context(), "shard 0")
	must(t, err)
	defer unlock()
	lease, err := s.Lease(t.Context(), nthChannel(0))
	must(t, err)
	defer lease.Release()
	attempts := 0
	must(t, s.Retry(class, func() error {
		if attempts++; attempts == 1 {
			return ErrConflict // This makes it take the turn.
		}
		return addMark(s, class, func() {
			if attempts == 2 {
				fmt.Println("holding")
				_, _ = os.Stdin.Read(make([]byte, 1))
				<-held.Done()
				<-lease.Context.Done()
			}
		})
	}))
	if attempts != 3 {
		t.Errorf("it made %d attempts, though the one that it woke in was stale", attempts)
	}
}
