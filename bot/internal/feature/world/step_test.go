package world_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/rig/bottest"
	"ecobot/sim"
)

const teacher = bottest.Teacher

func TestNewPredator(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		for range 10 {
			m := s.Say("ann", "new predator").Has("Predator world · step 0 · seed ", "seed was picked")
			grid := strings.Split(m.Text, "```")[1]
			if o, x, empty := strings.Count(grid, "o"), strings.Count(grid, "x"), strings.Count(grid, "."); o != 100 || x != 5 || empty != 795 {
				t.Fatalf("the grid has %d o, %d x and %d empty", o, x, empty)
			}
			if want := []string{"Step", "Step 5", "Step 50", "Vote", "Chart", "Play"}; m.Private || !slices.Equal(m.Labels(), want) {
				t.Fatalf("the board is %+v", m)
			}
			s.Say("ann", "step 200")
			if slices.ContainsFunc(s.Status().Species, func(s sim.Species) bool { return s.Count == 0 }) {
				t.Fatalf("a picked seed died out:\n%s", m.Text)
			}
		}
		if text := s.Say("ann", "new predator starve=3").Text(); strings.Contains(text, "picked") {
			t.Errorf("a what-if was screened:\n%s", text)
		}
	})
}

func TestStepsAddUpAcrossRestarts(t *testing.T) {
	t.Parallel()
	for _, kind := range channel.KindNames() {
		bottest.Run(t, func(t *testing.T, s *bottest.School) {
			s.Say("ann", "new "+kind+" seed=7")
			s.Say("ann", "step 5").Has("step 5")
			want := s.World()
			s.Say("ann", "new "+kind+" seed=7")
			for range 5 {
				s.Say("ann", "step")
				s.Say("ann", "show")
				s.Restart(time.Minute)
			}
			if s.World() != want {
				t.Errorf("%s: five steps differ from step 5", kind)
			}
		})
	}
}

func TestThirtyPressesStepOnce(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		first := s.Say(teacher, "new predator seed=1").Has()
		s.Restart(time.Hour)
		var updates, stale atomic.Int32
		var wg sync.WaitGroup
		for i := range 30 {
			wg.Go(func() {
				for _, m := range s.Press(bottest.Student(i), first, "Step 5").All {
					if m.Update && m.Step() == 5 {
						updates.Add(1)
					} else if m.Private && strings.Contains(m.Text, "got there first") {
						stale.Add(1)
					}
				}
			})
		}
		wg.Wait()
		if now := s.Say(teacher, "show").Has(); now.Step() != 5 || updates.Load() != 1 || stale.Load() != 29 {
			t.Errorf("at step %d after %d updates and %d stale presses", now.Step(), updates.Load(), stale.Load())
		}

		// A board that a typed command has left behind catches up, but no further.
		s.Say(teacher, "step 2")
		got := s.Press("ann", first, "Step")
		if got.Has("got there first"); !got.All[0].Update || got.All[0].Step() != 7 {
			t.Fatalf("the stale board became %+v", got.All[0])
		}
		s.Press("ann", got.All[0], "Step").Has("step 8")

		// Undo does not bring an old button back to life.
		s.Say(teacher, "undo 3").Has("step 0")
		s.Press("ann", first, "Step").Has("got there first")
	})
}

// slowUpdates takes a second over an update, and then notes the step shown.
type slowUpdates struct {
	chat.Responder
	shown chan<- int
}

func (r slowUpdates) Update(_ context.Context, m chat.Message) error {
	time.Sleep(time.Second)
	r.shown <- bottest.Sent{Message: m}.Step()
	return nil
}

func TestABoardsUpdatesGoInOrderAndEveryPressIsAnswered(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new predator seed=1")
		shown := make(chan int, 3)
		var wg sync.WaitGroup
		var answers [3]bottest.Replies
		for i := range 3 { // while the first update is on its way
			r := chat.Request{Via: chat.Press, Channel: bottest.Class, Button: reply.ID("step", s.Channel().Revision, 1), Message: "board"}
			r.Responder = slowUpdates{s.Responder(&answers[i]), shown}
			wg.Go(func() { s.Send(bottest.Student(i), r) })
			time.Sleep(time.Millisecond)
		}
		wg.Wait()
		if len(shown) != 2 || <-shown != 1 || <-shown != 3 {
			t.Error("the board did not show step 1 and then step 3")
		}
		answers[1].Privately("Your step was made")
	})
}

type brokenUpdates struct{ chat.Responder }

func (brokenUpdates) Update(context.Context, chat.Message) error {
	return errors.New("unknown message")
}

func TestABoardThatCannotBeUpdatedIsPostedAnew(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		first := s.Say(teacher, "new predator seed=1").Has()
		r := chat.Request{Via: chat.Press, Channel: bottest.Class, Button: first.Buttons[0].ID, Message: "deleted"}
		var answers bottest.Replies
		r.Responder = brokenUpdates{s.Responder(&answers)}
		s.Send("ann", r)
		if len(answers.All) != 1 || answers.All[0].Step() != 1 || answers.All[0].Private {
			t.Errorf("got %+v", answers.All)
		}
		s.Send("ann", chat.Request{Via: chat.Press, Button: "teleport/1"}).Privately("/eco show")
	})
}
