package ballot_test

import (
	"testing"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/deliver"
	"ecobot/bot/internal/rig/bottest"
	"ecobot/bot/internal/work"
)

const teacher = bottest.Teacher

func TestAPredictionThatIsCutShortIsVoid(t *testing.T) {
	t.Parallel()
	s := bottest.New(t, bottest.Hasty)
	s.Say(teacher, "new predator seed=2")
	before := s.World()
	s.Say(teacher, "predict 10000000000")
	s.Say("ann", "guess 5")
	s.Say(teacher, "vote close")
	s.Posted().Has("void")
	s.Say("ann", "room scores").Has("Nobody has scored")
	if s.World() != before {
		t.Error("the world moved")
	}
}

func TestAMembersRoundsTakeOneSlotBetweenThem(t *testing.T) {
	t.Parallel()
	s := bottest.New(t, bottest.Hasty, bottest.Throttled)
	release := s.HoldSlot(work.Deadline) // until both rounds have closed
	results := make(chan bottest.Replies)
	for _, channel := range []chat.ChannelID{"a", "b"} {
		s.Send(teacher, chat.Request{Channel: channel, Text: "new predator seed=2"})
		s.Send("mal", chat.Request{Channel: channel, Text: "predict 10000000000"})
		go func() {
			s.Send("mal", chat.Request{Channel: channel, Text: "vote close"})
			results <- s.Posted()
		}()
	}
	(<-results).Has("one slow command at a time")
	release()
	(<-results).Has("void")
}

func TestADeadlineGoesAheadOfExperimentsAndPictures(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new vitality seed=1")
		s.Say(teacher, "vote step 20 for=3s")
		s.Say("ann", "vote 1")
		s.Work.Quick = 0 // so that the winner needs a slot
		s.Restart(0)
		for _, lane := range []work.Lane{work.Change, work.Look, work.Experiment} {
			defer s.HoldSlot(lane)()
		}
		if result := s.Pass(3 * time.Second).Has("won"); result.Step() != 20 {
			t.Errorf("got %s", result.Text)
		}
	})
}

func TestAHostsCancelDoesNotWaitForARoundThatIsWaitingForASlot(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new vitality seed=1")
		s.Say(teacher, "vote step 20 for=3s")
		s.Say("ann", "vote 1")
		s.Work.Quick = 0
		s.Restart(0)
		release := s.HoldSlot(work.Deadline)
		s.Pass(time.Minute).None()
		asked := time.Now()
		if s.Say(teacher, "vote cancel").Privately("Cancelled"); time.Since(asked) > deliver.EditHeadway {
			t.Errorf("the host waited %v", time.Since(asked))
		}
		release()
		s.Pass(time.Minute).Lacks("won").Has("cancelled the ballot")
	})
}
