package room_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/feature/room"
	"ecobot/bot/internal/rig/bottest"
)

const teacher = bottest.Teacher

func TestTheLogSaysWhoDidWhat(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say("ann", "room log").Has("Nothing has happened")
		s.Say(teacher, "new life pattern=blinker")
		time.Sleep(90 * time.Minute)
		s.Say("@everyone```", "add block at 9 9")
		s.Say("ann", "room log").Has("01:30 `@everyone'''` · `add block at 9 9`\n00:00 `teacher` · `new life pattern=blinker`")
		for range record.MaxLogLines {
			s.Say("ann", "step")
		}
		m := s.Say("ann", "room log").Has("All 200 are in `log.txt`")
		if all := string(m.Files[0].Data); strings.Count(all, "`ann` · `step 1`\n") != 200 || len(s.Records("log/")) != 200 {
			t.Errorf("the log is:\n%s", all)
		}
	})
}

func TestForget(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		old := s.Say(teacher, "new predator seed=1").Has()
		s.Say(teacher, "room host add @ann").Has("`ann` is now a host")
		s.Drop("bob", bottest.File("hw.txt", bottest.Homework))
		s.Say(teacher, "predict 1")
		s.Say("bob", "guess 100")
		s.Pass(time.Minute).Has("`bob`")
		s.Say("bob", "room forget").Privately("Only a host")
		ask := s.Say("ann", "room forget").Privately("cannot be undone")
		s.Say("bob", "step")
		s.Press("bob", ask, "Forget everything").Privately("Only a host")
		ask = s.Press("ann", ask, "Forget everything").Privately("nothing was erased")
		ballot := s.Say(teacher, "vote").Has()
		s.Press("bob", ballot, "Step 5")
		s.Press("ann", ask, "Forget everything").Has("erased")

		if left := slices.DeleteFunc(s.Records(""), func(n string) bool { return strings.HasPrefix(n, "seen/") }); !slices.Equal(left, []string{"head", "room"}) || len(s.Channel().Room.Hosts) > 0 {
			t.Errorf("still stored: %v", left)
		}
		s.Press(teacher, ask, "Forget everything").Privately("erased already")
		s.Pass(time.Hour).None()
		if last := s.Edited()[len(s.Edited())-1]; last.ID != ballot.ID || len(last.Buttons) > 0 {
			t.Errorf("the open ballot was left as %+v", last)
		}
		s.Say(teacher, "new predator seed=1")
		s.Press("bob", old, "Step").Has("got there first")
		s.Say(teacher, "vote")
		s.Press("bob", ballot, "Step 5").Privately("has closed")
	})
}

func TestNamedHosts(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		s.Say(teacher, "room mode host")
		s.Say("ann", "room host add @ann").Privately("Only a host")
		s.Say(teacher, "room host add @ann")
		s.Restart(time.Hour)
		s.Say("ann", "new life").Has("step 0")
		s.Say(teacher, "room host remove @ann").Has("no longer")
		s.Say("ann", "step").Privately("host mode")
		s.Send("ann", chat.Request{Channel: "dm", Direct: true, Text: "room mode host"}).Has("now in host mode")
		for i := range room.MaxHosts {
			s.Say(teacher, "room host add @"+bottest.Student(i)).Has("is now a host")
		}
		s.Say(teacher, "room host add @ann").Privately("20 named hosts")
	})
}
