package room_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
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
		ask = s.Press("ann", ask, "Forget everything").Privately("nothing was erased")
		s.Press("bob", ballot, "Step 5")
		ask = s.Press("ann", ask, "Forget everything").Privately("nothing was erased")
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

func TestAnOldForgetButtonSparesMarksHandedInSince(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		s.Say(teacher, "homework set", bottest.File("in.txt", bottest.Homework))
		for _, ask := range []struct{ line, label string }{{"room forget", "Forget everything"}, {"room forget @ann", "Erase ann"}} {
			asked := s.Say(teacher, ask.line).Has()
			s.Say("ann", "check", bottest.File("out.txt", strings.Repeat("*....\n.....\n.....\n.....\n\n", 6)))
			s.Press(teacher, asked, ask.label).Privately("nothing was erased")
		}
	})
}

func TestForgettingLeavesTheScreenOff(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		s.Say("mal", "show screen").Privately("only a host")
		s.Say(teacher, "show screen").Privately("https://")
		s.Say("mal", "show screen").Privately("https://")
		s.Say(teacher, "show screen off")
		s.Press(teacher, s.Say(teacher, "room forget").Has(), "Forget everything").Has("erased")
		s.Say("mal", "show screen").Lacks("https://")
	})
}

// mentions lists the class's records that hold a text.
func mentions(t *testing.T, s *bottest.School, text string) (names []string) {
	t.Helper()
	err := s.Store.Scan(s.Channel().Key(), "", func(name string, data []byte, damage error) error {
		if strings.Contains(name+string(data), text) {
			names = append(names, name)
		}
		return damage
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

func TestForgettingOnePerson(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		people := []string{"annabel", "roberto"}
		all := func(line string, files ...chat.Upload) {
			for _, p := range people {
				s.Say(p, strings.ReplaceAll(line, "%", p[:1]), files...)
			}
		}
		s.Say(teacher, "show screen")
		all("load", bottest.File("a.rle", bottest.Glider))
		s.Say(teacher, "room host add @annabel")
		s.Say(teacher, "homework set", bottest.File("in.txt", bottest.Homework))
		all("check", bottest.File("out.txt", strings.Repeat("*....\n.....\n.....\n.....\n\n", 6)))
		s.Say(teacher, "species contest steps=5 for=1m")
		all("answer Beast% eats=plants")
		s.Pass(2 * time.Minute).Has("annabel")
		s.Say(teacher, "predict 2")
		all("answer 100")
		s.Pass(time.Minute)
		s.Say(teacher, "ask Why? for=1m")
		all("answer Because")
		s.Pass(time.Minute)
		all("step")
		ballot := s.Say("annabel", "vote").Has()
		all("answer 1")
		owner := channel.Owner(s.Channel(), record.Person{ID: "id-annabel"}).ID
		theirs := mentions(t, s, "roberto")

		s.Say("roberto", "room forget @annabel").Privately("Only a host")
		s.Say(teacher, "room forget annabel").Privately("mention")
		ask := s.Say(teacher, "room forget @annabel").Privately("cannot be undone")
		s.Press("roberto", ask, "Erase annabel").Privately("Only a host")
		s.Press(teacher, ask, "Erase annabel").Privately("is erased")
		s.Press(teacher, ask, "Erase annabel").Privately("done already")

		if left := slices.Concat(mentions(t, s, "annabel"), mentions(t, s, owner)); len(left) > 0 {
			t.Errorf("she is still in %v", left)
		}
		// What a screen or an animation would show names everybody, and can be done without.
		theirs = slices.DeleteFunc(theirs, func(name string) bool {
			return name == "result" || name == "replay" || strings.HasPrefix(name, "contest/")
		})
		if left := mentions(t, s, "roberto"); !slices.Equal(left, theirs) {
			t.Errorf("somebody else was in %v, and is now in %v", theirs, left)
		}
		s.Say("roberto", "species").Lacks("annabel").Has("Beasta", "roberto")
		s.Press(teacher, ballot, "Close")
		s.Pass(0).Has("1 of 1 vote")
	})
}
