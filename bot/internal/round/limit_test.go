package round_test

import (
	"testing"

	"ecobot/bot/internal/bottest"
	"ecobot/bot/internal/chat"
	"ecobot/bot/internal/work"
)

const teacher = bottest.Teacher

func TestAPredictionThatIsCutShortIsVoid(t *testing.T) {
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
