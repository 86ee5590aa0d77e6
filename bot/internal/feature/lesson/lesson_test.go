package lesson_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/rig/bottest"
)

const (
	teacher = bottest.Teacher
	handout = `# Swings
> Why do they swing?
Bring graph paper.

/eco new predator seed=1
Count the Swoopies.

/eco step 5
> Five days pass.

/eco stats

/eco ask Why?
`
)

func start(s *bottest.School, file string) bottest.Replies {
	return s.Say(teacher, "lesson", bottest.File("mine.md", file))
}

// public joins what the class saw of some replies.
func public(r bottest.Replies) bottest.Replies {
	r.All = slices.DeleteFunc(slices.Clone(r.All), func(m bottest.Sent) bool { return m.Private })
	return r
}

func TestANewcomerPicksALessonAndTeachesItWithOneButton(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		list := s.Say(teacher, "lesson").Privately("`meadow` Energy flow")
		s.Press("ann", list, "Meadow").Privately("Only a host")
		teach(t, s, s.Press(teacher, list, "Meadow"))
		over := s.Say(teacher, "lesson next").Privately("The lesson is over")
		s.Press(teacher, over, "Download answers").Privately("3 answers")
		s.Say(teacher, "lesson").Privately("Energy flow")
		s.Say(teacher, "lesson moth").Privately("Did you mean `moths`?")
		s.Say(teacher, "Start lesson herd immunity.").Has("Lesson · Herd immunity")
	})
}

func TestTheClassHearsOnlyWhatIsSaid(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		said := func(want ...string) {
			t.Helper()
			if got, _ := record.Sayings.Get(s.Channel(), ""); got.Heading != "Swings" || !slices.Equal(got.Lines, want) {
				t.Errorf("the screen has %+v, want %q", got, want)
			}
		}
		got := start(s, handout)
		public(got).Lacks("graph paper", "Count", "/eco").Has("Lesson · Swings\nWhy do they swing?")
		said("Why do they swing?")
		got = s.Press(teacher, got.Has("Bring graph paper.\nNext is step 1 of 4: `/eco new predator seed=1`\nCount the Swoopies."), "Next")
		public(got).Lacks("Five days").Has("step 0")
		said()
		s.Say("ann", "lesson").Lacks("Five days").Privately()
		s.Press("ann", got.Has(), "Next").Privately("Only a host")
		got = s.Press(teacher, got.Has(), "Next")
		public(got).Has("step 5", "Five days pass.")
		said("Five days pass.")

		start(s, handout)
		aloud := s.Send(teacher, chat.Request{Via: chat.Mention, PublicOnly: true, Text: "lesson"}).Lacks("Count", "paper").Has()
		s.Press(teacher, aloud, "Notes").Privately("Count the Swoopies")
	})
}

func TestManyPressesOfNextMakeOneStep(t *testing.T) {
	t.Parallel()
	t.Run("in one process", func(t *testing.T) { pressAtOnce(t) })
	t.Run("in three", func(t *testing.T) { pressAtOnce(t, bottest.OnPostgres(t)) })
}

func pressAtOnce(t *testing.T, options ...bottest.Option) {
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		prompt := start(s, handout).Has()
		for _, want := range []string{"step 0", "· step 5", "mean", "Written question"} {
			replies := make([]bottest.Replies, 8)
			var wg sync.WaitGroup
			for i := range replies {
				wg.Go(func() { replies[i] = s.Press(teacher, prompt, "Next") })
			}
			wg.Wait()
			replies = slices.DeleteFunc(replies, func(r bottest.Replies) bool { return len(public(r).All) == 0 })
			if len(replies) != 1 {
				t.Fatalf("%d presses were carried out", len(replies))
			}
			replies[0].Has(want)
			prompt = s.Press(teacher, prompt, "Next").Privately("changed nothing")
		}
		if s.Channel().Round == nil {
			t.Error("a second press closed the question")
		}
	}, options...)
}

func TestThePlaceOutlastsRefusalsRestartsAndOtherCommands(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		prompt := s.Press(teacher, start(s, handout).Has(), "Next").Has("step 2 of 4")
		s.Say(teacher, "predict 1")
		refused := s.Press(teacher, prompt, "Next").Privately("stands still", "step 2 of the lesson is still to come")
		s.Say(teacher, "vote cancel")
		s.Say(teacher, "step 10").Has("step 10")
		s.Restart(time.Minute)
		s.Press(teacher, refused, "Next").Has("step 15", "step 3 of 4")
		s.Press(teacher, refused, "Skip").Privately("changed nothing", "step 3 of 4")
		s.Say(teacher, "lesson skip").Privately("step 4 of 4")
		s.Say(teacher, "next").Has("Written question", "Next closes the written question")
		s.Say(teacher, "next").Has("The lesson is over")
		s.Posted().Has("The question has closed")
		s.Say(teacher, "next").Has("step 16")

		start(s, handout)
		s.Press(teacher, prompt, "Next").Privately("changed nothing", "step 1 of 4")
		s.Say("ann", "lesson stop").Privately("Only a host")
		s.Say(teacher, "lesson stop").Privately("is over")
		s.Press(teacher, prompt, "Next").Privately("No lesson is running")
	})
}

func TestAStepIsNotTakenAgainBecauseItsReplyFailed(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		s.ExpectErrors = true
		s.Press(teacher, start(s, handout).Has(), "Next")
		s.Send(teacher, chat.Request{Text: "lesson next", Responder: mute{}})
		s.Say(teacher, "lesson").Privately("step 3 of 4")
		s.Say(teacher, "show").Has("step 5 ")
	})
}

type mute struct{ chat.Responder }

func (mute) Reply(context.Context, chat.Message) (chat.MessageRef, error) {
	return "", errors.New("no network")
}

func TestNextClosesEachRoundOfARepeatButNotOneThatClosedItself(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		start(s, "/eco new life\n/eco predict 1 rounds=2\n/eco predict 1\n/eco step")
		for _, want := range []string{"step 0", "Prediction 1 of 2", "Next closes", "Next is step 3", "Prediction ·"} {
			s.Say(teacher, "lesson next").Has(want)
		}
		s.Pass(time.Minute)
		s.Say(teacher, "lesson next").Has("step 4", "is over")

		start(s, "/eco ask Why?\n/eco vote close\n/eco step")
		for _, want := range []string{"Written question", "Closed", "step 5"} {
			s.Say(teacher, "lesson next").Has(want)
		}
	})
}

func TestMembersCannotChangeALessonsWorld(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		s.Press(teacher, start(s, handout).Has(), "Next")
		for _, line := range []string{"new life", "next", "play", "vote", "predict 3000"} {
			s.Say("mal", line).Privately("A lesson is under way")
		}
		s.Say("ann", "show").Has("step 0")
		s.Say(teacher, "room mode open")
		s.Say("ann", "next").Has("step 1")
		s.Say(teacher, "next").Has("step 6")
		s.Say("mal", "step").Privately("A lesson is under way")
		s.Pass(record.LessonHold)
		s.Say("ann", "step").Has("step 7")
	})
}

func TestADroppedLessonStartsOnlyForAHost(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		file := bottest.File("swings.md", handout)
		s.Drop("mal", file).None()
		s.Say("mal", "lesson", file).Privately("Only a host")
		s.Drop(teacher, bottest.File("notes.md", "# Notes\nNothing to see.")).None()
		s.Say(teacher, "lesson next").Privately("No lesson is running")
		s.Press(teacher, s.Drop(teacher, file).Has("Lesson · Swings"), "Next")
		s.Drop(teacher, file).Privately("has not started another")
		s.Say(teacher, "lesson").Privately("step 2 of 4")
	})
}

func TestAFaultIsNamedByItsLineAndStartsNothing(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		for line, want := range map[string]string{
			"/eco stpe 5":                       "Did you mean `step`?",
			"/eco":                              "no command",
			"/eco step five":                    "whole number",
			"/eco new ecosystem scenario=mothz": "moths",
			"/eco set starv=4":                  "`starve`",
			"/eco add dragons":                  "`dragons`",
			"/eco predict 5 for=soon":           "`for` takes",
			"/eco vote Why?":                    "/eco ask",
			"/eco vote step | dance":            "cannot go on the ballot",
			"/eco ask":                          "Put your question",
			"/eco ask clear":                    "only a question",
			"/eco load":                         "on the same line",
			"/eco room forget":                  "cannot hold `room`",
			"/eco please room host add @mal":    "cannot hold `room`",
			"/eco score":                        "cannot hold `room`",
			"/eco homework close":               "cannot hold `homework`",
			"/eco lesson moths":                 "cannot hold `lesson`",
			"/eco export marks":                 "cannot hold `export marks`",
			"/eco EXPORT Answers.":              "cannot hold `export answers`",
			"> " + strings.Repeat("la ", 400):   "1,000 characters",
		} {
			start(s, "# Faulty\r\n/eco new predator\r\n"+line+"\r\n/eco step").Privately("because of line 3", want)
		}
		for line, want := range map[string]string{
			"add dragons":             "`dragons`",
			"remove rabits":           "`rabbits`",
			"add foxes at 30 0":       "off the grid",
			"remove foxes aa":         "no gene",
			"species owls eat=dragon": "`dragon`",
			"show pitcure":            "`picture`",
			"show zoom":               "After `zoom`",
			"show genotypes":          "no gene",
			"gif 50 every 0":          "`every`",
			"gif fifty":               "is neither",
			"gif genotypes":           "no gene",
			"export cvs":              "`csv`",
			"predict 10 dragons":      "`dragons`",
			"play fast":               "`play` has no",
		} {
			start(s, "/eco new ecosystem\n/eco step\n/eco "+line).Privately("because of line 3", want)
		}
		start(s, strings.Repeat("/eco step\n", 101)).Privately("line 101", "100 steps")
		start(s, strings.Repeat("Notes. ", 10_000)).Privately("64 KiB")
		start(s, "").Privately("no steps")
		start(s, "PK\x03\x04\x00").Privately("not plain text")
		start(s, "/eco ask What\x92s this?").Privately("UTF-8")
		if ch := s.Channel(); ch.Requests != 0 {
			t.Errorf("%d requests were stored", ch.Requests)
		}
		start(s, "/eco new predator swoopies=0\n/eco add swoopies\n/eco step\n/eco remove swoopies\n/eco step\n/eco remove swoopies").Has("step 1 of 6")
		start(s, "/eco new ecosystem capacity\n/eco step 99\n/eco remove all but 5 limpets\n/eco gif glider\n/eco play\n/eco play faster").Has("step 1 of 6")
	})
}

func TestARehearsalIsExportedAsALessonThatGivesTheSameWorld(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "export lesson").Privately("no steps")
		s.Say(teacher, "new life")
		s.Press(teacher, s.Say(teacher, "new predator").Has(), "Step 5")
		s.Say("ann", "show picture")
		for _, line := range []string{"Add 3 more Swoopies", "stpe", "add dragons", "graph", "vote Up? Yes | No", "vote 1", "vote close", "ask Why?", "ask answers", "vote close", "room log", "run 7 steps"} {
			s.Say(teacher, line)
		}
		s.Say("ann", "export lesson").Privately("Only a host")
		file, world := string(s.Say(teacher, "export lesson").Privately("7 steps").Files[0].Data), s.World()
		want := fmt.Sprintf("new predator seed=%d;step 5;add swoopies 3;stats;vote Up? Yes | No;ask Why?;step 7\n", s.Status().Seed)
		if _, steps, _ := strings.Cut(file, "\n\n/eco "); strings.ReplaceAll(steps, "\n\n/eco ", ";") != want {
			t.Errorf("got:\n%s", file)
		}
		if teach(t, s, start(s, file)); s.World() != world {
			t.Error("the lesson gave another world")
		}

		s.Say(teacher, "load", bottest.File("glider.rle", bottest.Glider))
		for range 101 {
			s.Say(teacher, "step")
		}
		file = string(s.Say(teacher, "export lesson").Privately("left out").Files[0].Data)
		start(s, file).Has("load that before", "step 1 of 99")
	})
}
