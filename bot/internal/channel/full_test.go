//go:build linux || darwin

package channel_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"ecobot/bot/internal/deliver"
	"ecobot/bot/internal/rig/bottest"
)

// alone runs a test in a process of its own, because a limit on files would stop
// `go test` from writing its own.
func alone(t *testing.T, test func(*testing.T, *bottest.School)) {
	only := "-test.run=^" + t.Name() + "$"
	if slices.Equal(os.Args[1:], []string{only}) {
		bottest.Run(t, test)
	} else if out, err := exec.Command(os.Args[0], only).CombinedOutput(); err != nil {
		t.Errorf("%v:\n%s", err, out)
	}
}

// fillDisk lets no page of the store be written, until the function that it
// returns is called.
func fillDisk(t *testing.T) (makeRoom func()) {
	var was syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_FSIZE, &was) != nil || syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 8192, Max: was.Max}) != nil {
		t.Fatal("cannot limit the size of files")
	}
	makeRoom = func() {
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &was); err != nil {
			t.Error(err)
		}
	}
	t.Cleanup(makeRoom)
	return makeRoom
}

func TestAFullDiskLosesNothingAndClears(t *testing.T) {
	alone(t, func(t *testing.T, s *bottest.School) {
		s.ExpectErrors = true
		first := s.Say(teacher, "new predator seed=2").Has()
		makeRoom := fillDisk(t)
		s.Say("ann", "step").Privately("nothing was changed")
		s.Press("ann", first, "Step 5").Privately("nothing was changed")
		s.Say("ann", "show").Has("step 0")
		makeRoom()
		s.Press("ann", first, "Step 5").Has("step 5")

		s.Say(teacher, "vote")
		s.Say("ann", "vote 2")
		makeRoom = fillDisk(t)
		s.Say("bob", "vote 3").Privately("nothing was changed")
		s.Pass(10 * time.Minute).None()
		makeRoom()
		if got := s.Pass(deliver.WakeRetry); got.Has("1 of 1 vote").Step() != 10 || len(got.All) != 1 {
			t.Errorf("got %+v", got.All)
		}
	})
}

func TestAFullDiskDoesNotRepeatAResult(t *testing.T) {
	alone(t, func(t *testing.T, s *bottest.School) {
		filled := make(chan func(), 100)
		s.BeforePost = func() { filled <- fillDisk(t) }
		s.Say(teacher, "new life")
		s.Say(teacher, "vote")
		got := s.Pass(5 * time.Minute)
		(<-filled)()
		if len(got.All) != 1 {
			t.Errorf("the result was posted %d times", len(got.All))
		}
		s.Pass(time.Hour).None()
		if left := s.Channel().Outbox; len(left) > 0 {
			t.Errorf("still to send: %+v", left)
		}
	})
}

func TestATickThatAFullDiskStopsIsLoggedAsOne(t *testing.T) {
	alone(t, func(t *testing.T, s *bottest.School) {
		s.ExpectErrors = true
		s.Say(teacher, "new life")
		s.Say(teacher, "play")
		makeRoom := fillDisk(t)
		s.Pass(10 * time.Second)
		if makeRoom(); !strings.Contains(s.Logged(), "playing world") || strings.Contains(s.Logged(), "round") {
			t.Errorf("the log is:\n%s", s.Logged())
		}
	})
}
