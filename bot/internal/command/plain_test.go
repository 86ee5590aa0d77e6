package command_test

import (
	"slices"
	"strings"
	"testing"

	"ecobot/bot"
	"ecobot/bot/internal/rig/bottest"
)

func TestPlainWordsDoWhatTheySay(t *testing.T) {
	t.Parallel()
	for want, phrasings := range map[string][]string{
		"step 1":                       {"next", "go", "Go!", "next step", "take a step", "one more step", "step forward", "continue", "run it", "go on"},
		"step 100":                     {"run 100 steps", "step 100 times", "go forward 100", "can you please run it for 100 generations", "advance by 100 steps please"},
		"new life":                     {"new game of life", "new Conway's Game of Life", "make a new life world", "new game-of-life"},
		"new life pattern=gosper-gun":  {"new gosper gun"},
		"new predator":                 {"new predator prey", "new predator-prey", "new predator and prey simulation"},
		"new predator size=30":         {"new predator 30x30", "new predator 30 by 30", "new predator prey 30×30", "new predator with size=30"},
		"new predator rows=10 cols=20": {"new predator 10x20"},
		"new ecosystem scenario=moths": {"new moths"},
		"add prey":                     {"add more prey", "add some prey please"},
		"add prey 10":                  {"add 10 more prey", "spawn 10 prey"},
		"add glider":                   {"add a glider"},
		"remove foxes":                 {"kill the foxes"},
		"undo":                         {"go back", "undo that", "step back"},

		"add x = 2, y = 1, rule = WireWorld A B!": {"add x = 2, y = 1, rule = WireWorld A B!"},
	} {
		for _, typed := range phrasings {
			if a, err := table.ParseAction(typed); err != nil || a.Text != want {
				t.Errorf("%q is read as %q, %v; want %q", typed, a.Text, err, want)
			}
		}
	}
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		for _, line := range []string{"?", "help me", "How do I play?", "help me please!", "hello", "what can you do?", "how does this work", "help I am lost"} {
			s.Say("ann", line).Privately("living world")
		}
		s.Say("ann", "how do i vote?").Privately("A choice is any command")
		s.Say(teacher, "new predator seed=1")
		s.Say("ann", "add more prey").Has("Added")
		s.Say("ann", "run 3 steps")
		s.Say("ann", "show me the graph").Has("mean")
		s.Say("ann", "score").Has("Nobody has scored")
		s.Say("ann", "let's play").Has("Playing")
		s.Say("ann", "stop it now!").Has("paused")
		s.Say("ann", "start a poll").Has("Ballot")
		s.Say("ann", "end the vote").Has("Closed")
	})
}

func TestEverySynonymMeansACommandAndHidesNone(t *testing.T) {
	t.Parallel()
	for _, feature := range bot.Features() {
		for _, s := range feature(table).Synonyms {
			want, _, err := table.Find(s.Means)
			for phrase := range strings.SplitSeq(s.Phrases, ", ") {
				if got, _, _ := table.Find(phrase); err != nil || got != want || slices.Contains(table.Names(), phrase) {
					t.Errorf("%q does not mean %q: %v", phrase, s.Means, err)
				}
			}
		}
	}
}

func TestWordsThatMightDestroyOfferAButton(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new predator seed=1")
		before := s.World()
		var offer bottest.Sent
		for _, line := range []string{"reset", "start", "start over", "restart life", "clear block", "new game"} {
			offer = s.Say("ann", line).Privately("`/eco undo` brings back")
		}
		if s.World() != before {
			t.Error("the world has changed")
		}
		if board := s.Press("ann", offer, "New life").Has("Life world"); board.Private {
			t.Error("the class was not shown its new world")
		}
	})
}

func TestAnUnknownLineGetsTwoLinesAndButtons(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		lost := func(want ...string) bottest.Sent {
			t.Helper()
			m := s.Say("ann", "please dance for me").Privately("no command")
			if strings.Count(m.Text, "\n") != 1 || !slices.Equal(m.Labels(), want) {
				t.Errorf("got %v under:\n%s", m.Labels(), m.Text)
			}
			return m
		}
		s.Press("ann", s.Press("ann", lost("New", "Help"), "New").Has(), "New predator").Has("step 0")
		s.Press("ann", lost("Show", "New", "Help"), "Show").Has("step 0")
		s.Say(teacher, "vote Will they last? Yes | No")
		s.Press("ann", lost("Yes", "No", "Help"), "No").Has("Your vote")
	})
}
