package homework_test

import (
	"context"
	"testing"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/rig/bottest"
)

func TestDatesAreInTheClassesZone(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		inLosAngeles := chat.Request{Text: "homework set due=2000-04-02", LookUpZone: func(context.Context) string { return "America/Los_Angeles" }}
		if due := s.Send(teacher, inLosAngeles).Has("Sun 2 Apr 23:59 PDT").Deadline; !due.Equal(time.Date(2000, 4, 3, 6, 59, 59, 0, time.UTC)) {
			t.Errorf("on the day that the clocks change, it is due at %v", due)
		}
		s.Say("ann", "room zone Europe/Paris").Privately("host")
		for _, typed := range []string{"EST", "Local", "UTC+2", "Narnia", "../zoneinfo/UTC", "Europe"} {
			s.Say(teacher, "room zone "+typed).Privately("largest city")
		}
		for _, pair := range [][2]string{{"new york", "America/New_York"}, {"america/los_angeles", "America/Los_Angeles"}, {"utc", "UTC"}, {"São Paulo", "America/Sao_Paulo"}, {"Europe/Paris", "Europe/Paris"}} {
			s.Say(teacher, "room zone "+pair[0]).Has("`" + pair[1] + "`")
		}
		s.Say("ann", "room zone").Has("Europe/Paris")
		s.Send(teacher, inLosAngeles).Has("Sun 2 Apr 23:59 CEST")
		for typed, want := range map[string]string{
			"": "Sat 8 Jan 01:00 CET", "due=90m": "Sat 1 Jan 02:30", "Due = 2 weeks each": "Sat 15 Jan 01:00", "due 3d.": "Tue 4 Jan 01:00",
			"due=2000-02-03": "Thu 3 Feb 23:59", "due=2000-02-03 17:00 each": "Thu 3 Feb 17:00", "each, due=2000-02-03T17:00-05:00": "Thu 3 Feb 23:00",
		} {
			s.Say(teacher, "homework set "+typed).Has("Homework 1", want)
		}
	})
}

func TestLatenessFollowsTheDeadline(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		right := file(solve(t, input, 5))
		s.Say(teacher, "homework set due=1h", file(input))
		time.Sleep(time.Hour)
		s.Say("ann", "check", right).Has("on time")
		time.Sleep(time.Second)
		s.Say("bob", "check", right).Has("and late")
		s.Say(teacher, "homework due=1d").Has("new deadline")
		s.Say("bob", "homework").Has("on time")
		s.Say(teacher, "homework close")
		s.Say(teacher, "homework due=2000-01-01T00:30Z").Has("closed")
		s.Say("ann", "homework").Has("and late")

		s.Say("ann", "homework reopen").Privately("Only a host")
		s.Say(teacher, "homework reopen").Has("is open")
		s.Say("cy", "homework due=2d @cy").Privately("Only a host")
		s.Say(teacher, "homework due=2d for @bob and @cy").Privately("extended for `bob`, `cy`")
		s.Say("cy", "homework").Has("Due in 2 days")
		s.Say("cy", "check", right).Has("is right, and on time")
		s.Say("ann", "homework").Has("and late", "It was due")
		s.Say("ann", "room log").Lacks("bob")
		s.Say(teacher, "homework").Has("Late: 1.")
		s.Say(teacher, "homework @bob due 1999-12-31T12:00Z").Privately("no extension for `bob`")
		s.Say(teacher, "homework").Has("Late: 2.")
	})
}

func TestTheBestAttemptStandsWithItsTime(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		half, short, other := file(solve(t, bottest.Homework, 5)), file(solve(t, input, 2)), file(solve(t, "3 3\n0 0\n0 1\n1 0\n-1\n", 5))
		s.Say(teacher, "homework set due=1h", file(input))
		s.Say("ann", "check", half)
		s.Say("ann", "check", other).Has("still counts as incomplete (leaves out a dataset), with 1 of 2 datasets right")
		s.Say("bob", "check", other)
		time.Sleep(30 * time.Minute)
		s.Say("bob", "check", short).Has("is incomplete (prints too few generations), and on time")
		time.Sleep(time.Hour)
		s.Say("ann", "check", short).Has("still counts as", "1 of 2 datasets right, and on time")
		s.Say("ann", "check", half).Has("and on time")
		s.Say("ann", "check", file(solve(t, input, 5))).Has("is right, and late")
		s.Say("bob", "check", other).Has("still counts as incomplete")
		s.Say(teacher, "homework due=2000-01-01T00:10Z")
		s.Say("bob", "homework").Has("and on time")
	})
}
