package channel_test

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/rig/bottest"
	"ecobot/bot/internal/work"
)

func TestAHugeStepKeepsWhatItFinished(t *testing.T) {
	t.Parallel()
	s := bottest.New(t, bottest.Hasty)
	s.Say("ann", "new predator seed=2")
	reached := s.Say("ann", "step 10000000000").Has("of 10,000,000,000 steps, at the work limit").Step()
	cut := s.World()
	s.Say("ann", "undo")
	for at := 0; at < reached; {
		at = s.Say("ann", fmt.Sprint("step ", reached-at)).Has("world").Step()
	}
	if reached < 1 || s.World() != cut {
		t.Errorf("the world that was cut short at %d is not the world at that step", reached)
	}
}

func TestAnEditIsHeldToTheWorkLimit(t *testing.T) {
	t.Parallel()
	s := bottest.New(t)
	s.Say("ann", "new life size=200 seed=1")
	before := s.World()
	s.Work.Quick, s.Work.Limit = 0, 0
	s.Restart(0)
	s.Say("ann", "remove cells 9990").Privately("work limit")
	s.Say("ann", "vote remove cells 9990 | remove cells 9991").Privately("work limit")
	if s.World() != before {
		t.Error("the world changed")
	}
}

func TestAnExperimentWithNoRunFinishedNamesTheLimit(t *testing.T) {
	t.Parallel()
	s := bottest.New(t, bottest.Hasty)
	s.Say("ann", "experiment predator steps=1000000000").Privately("work limit")
}

func TestQueuedSlowCommandsCostOneWorkLimit(t *testing.T) {
	t.Parallel()
	s := bottest.New(t, bottest.Hasty, bottest.Throttled)
	s.Say(teacher, "new predator seed=2")
	// All of them are made before any starts, as when they are sent at once.
	var calls []*channel.Call
	var answers bottest.Replies
	for range 5 {
		calls = append(calls, s.Port.Core.Channels.NewCall(t.Context(), chat.Request{Channel: bottest.Class, User: chat.User{ID: "mal"}, Text: "step 10000000000", Responder: s.Responder(&answers)}))
	}
	for _, c := range calls {
		c.Finish(s.Port.Core.Dispatch(c))
	}
	text := answers.Text()
	if ran, refused := strings.Count(text, "at the work limit"), strings.Count(text, "one slow command at a time"); ran != 1 || refused != 4 {
		t.Errorf("%d ran and %d were refused", ran, refused)
	}
}

func TestSlowWorkWaitsForASlotAndQuickWorkDoesNot(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new predator seed=2")
		release := s.HoldSlot(work.Look)
		var waiting sync.WaitGroup
		waiting.Go(func() { s.Say("ann", "stats").Privately("busy with other slow work") })
		synctest.Wait()
		began := time.Now()
		s.Say("ann", "gif").Privately("one slow command at a time")
		s.Say("ann", "step 5").Has("step 5")
		if time.Since(began) > 0 {
			t.Error("a quick command waited")
		}
		waiting.Wait()
		release()
		s.Say("ann", "gif 1").Has("steps 5 to 6")
	}, bottest.Hasty, bottest.Throttled)
}

func TestOnePersonsRate(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new life")
		ballot := s.Say(teacher, "vote").Has()
		for range work.Burst {
			s.Say("mal", "show").Has("Life world")
		}
		for _, line := range []string{"show", "nonsense", "vote"} {
			s.Say("mal", line).Privately("10 in a burst")
		}
		s.Say("ann", "show").Has("Life world")
		s.Say("mal", "vote 2").Privately("Your vote")
		s.Press("mal", ballot, "Step 1").Privately("Your vote")
		time.Sleep(time.Second)
		s.Say("mal", "show").Has("Life world")
		s.Say("mal", "show").Privately("10 in a burst")

		// A flood of drops is read at the same rate, and not for ever.
		began := time.Now()
		var answered atomic.Int32
		var wg sync.WaitGroup
		for range 100 {
			wg.Go(func() { answered.Add(int32(len(s.Drop("mal", bottest.File("a.rle", bottest.Glider)).All))) })
		}
		wg.Wait()
		if answered.Load() != work.Burst || time.Since(began) != work.Burst*time.Second {
			t.Errorf("%d drops were answered in %v", answered.Load(), time.Since(began))
		}
	}, bottest.Throttled)
}

func TestAFullQueueRefusesCommandsButNotVotes(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new life")
		ballot := s.Say(teacher, "vote").Has()
		end := s.HoldTurn()
		var full atomic.Int32
		var wg sync.WaitGroup
		for i := range 70 {
			wg.Go(func() {
				if strings.Contains(s.Say(bottest.Student(i), "step").Text(), "64 commands waiting") {
					full.Add(1)
				}
			})
		}
		synctest.Wait()
		wg.Go(func() { s.Press("ann", ballot, "Step 5") })
		s.Send("ann", chat.Request{Channel: "another", Text: "new life"}).Has("step 0")
		s.Say("ann", "show").Has("step 0")

		// The deadline passes while the vote waits, and joins the queue behind it.
		time.Sleep(2 * time.Minute)
		end()
		wg.Wait()
		s.Pass(time.Second).Has("`step 5` won")
		if full.Load() != 70-(channel.MaxQueue-1) {
			t.Errorf("%d were refused", full.Load())
		}
	})
}

func TestAWorldTooLargeToStoreIsRefused(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it makes a world of several megabytes")
	}
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say("ann", "new predator seed=1")
		before := s.World()
		var rle strings.Builder
		for i := range 400_000 { // scattered blocks, no two neighbourhoods alike
			fmt.Fprintf(&rle, "%dbo%d$", 1+i*7919%99_991, 1+i%97)
		}
		s.Say("ann", "load", bottest.File("dust.rle", "x = 0, y = 0\n"+rle.String()+"!")).Privately("the limit is 2 MiB")
		if s.World() != before {
			t.Error("the world changed")
		}
	})
}

func TestAChannelsShareOfTheStoreStopsGrowing(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it fills every history")
	}
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say("ann", "new predator size=10 zoomies=20 seed=1")
		after := func(commands int) int64 {
			for range commands {
				s.Say("ann", "step 200")
				time.Sleep(time.Minute)
			}
			report, err := s.Store.Check()
			if err != nil {
				t.Fatal(err)
			}
			return report.Bytes
		}
		if half, whole := after(250), after(250); whole > half*21/20 {
			t.Errorf("%d bytes at step 50,000, and %d at 100,000", half, whole)
		}
	})
}

func TestClosingFinishesWhatWasAccepted(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say("ann", "new life")
		time.AfterFunc(3*time.Second, s.HoldTurn())
		var accepted bottest.Replies
		var wg sync.WaitGroup
		wg.Go(func() { accepted = s.Say("ann", "step") })
		synctest.Wait()
		s.Port.Close()
		if s.Status().Step != 1 {
			t.Error("Close returned before the step")
		}
		wg.Wait()
		accepted.Has("step 1")
		s.Say("ann", "step").Privately("restarting")
	})
}
