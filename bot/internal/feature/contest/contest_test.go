package contest_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/rig/bottest"
	"ecobot/bot/internal/work"
)

const teacher = bottest.Teacher

const arena = "new ecosystem scenario=arena seed=1"

func TestAContestIsSecretUntilItRunsAsOneChange(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, arena)
		s.Say(teacher, "room mode host")
		before := s.World()
		contest := s.Say(teacher, "species contest for=3m steps=60").Has("Contest")
		s.Say("ann", "species First eats=animals").Privately("Your design is in")
		form := s.Press("ann", contest, "Design").Form()
		if form.Fields[0].Value != "First" {
			t.Errorf("the form does not hold her entry: %+v", form.Fields)
		}
		s.Submit("ann", form, "Second", "plants").Privately("Second")
		s.Say("bob", "species Second eats=grass speed=2").Privately("Your design is in") // A refusal would give hers away.
		s.Say("cyd", "species Spy eats=Second").Privately("no species `second`")
		s.Send("dan", chat.Request{Via: chat.Mention, PublicOnly: true, Text: "species Loud eats=grass"}).Has("did not count")
		for _, line := range []string{"vote", "species", "species mine", "room log", "show", "step"} {
			s.Say("cyd", line).Lacks("First", "Second")
		}
		s.Restart(time.Minute)
		if s.Pass(time.Minute).None(); s.World() != before {
			t.Fatal("the world changed before the deadline")
		}
		for _, edit := range s.Edited() {
			if strings.Contains(edit.Text, "Second") {
				t.Errorf("the contest's message reads:\n%s", edit.Text)
			}
		}

		result := s.Pass(time.Minute)
		film := result.Lacks("First", "Loud").Has("2 designs, after 60 steps", "by `ann`", "by `bob`", "`eats=grass speed=2`", "3 points", "step 60")
		if len(film.Files) != 1 || !strings.HasPrefix(string(film.Files[0].Data), "GIF") {
			t.Errorf("the result ends without an animation: %s", film.Text)
		}
		s.Submit("dan", form, "Late").Privately("closed")
		s.Say("ann", "room scores").Has("`ann`", "`bob`")
		if s.Say(teacher, "undo"); s.World() != before {
			t.Error("the contest was more than one change")
		}
	})
}

func TestADesignThatJustMissedAContestIsNotShownToAll(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		s.Say(teacher, arena)
		s.Say(teacher, "species contest for=10s steps=5")
		s.Say("ann", "species Ann eats=grass")
		s.Pass(10 * time.Second).Has("has ended")
		s.Say("bob", "species Secret eats=grass").Privately("did not count")
	})
}

func TestAMembersContestAndADeadSpeciesScoreNothing(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		s.Say(teacher, arena)
		s.Say("mal", "species contest for=2s steps=1")
		s.Say("mal", "species Easy eats=grass")
		s.Pass(2 * time.Second).Has("for practice")

		s.Say(teacher, arena)
		s.Say(teacher, "species contest steps=200")
		s.Say("mal", "species Hungry eats=animals")
		s.Pass(3 * time.Minute).Has("died out")
		s.Say("mal", "room scores").Has("Nobody has scored")
	})
}

func TestAContestWithNoDesignsChangesNothing(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, arena)
		before := s.World()
		s.Say(teacher, "species contest")
		if s.Pass(3 * time.Minute).Has("no designs"); s.World() != before {
			t.Error("the world moved")
		}
	})
}

func TestAFullContestRefusesTheNextDesignAndStillRuns(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		s.Say(teacher, arena)
		s.Say(teacher, "species contest steps=1")
		for i := range 63 {
			s.Say(bottest.Student(i), "species Same eats=grass").Privately("is in")
		}
		s.Say("late", "species Late eats=grass").Privately("full")
		s.Say(bottest.Student(0), "species Changed eats=grass").Privately("is in")
		s.Pass(3 * time.Minute).Has("63 designs")
	})
}

// slicedContest opens a contest that needs many slices, closes it, and waits for the first.
func slicedContest(t *testing.T, steps int) *bottest.School {
	t.Helper()
	s := bottest.New(t)
	s.Say(teacher, arena)
	s.Say(teacher, fmt.Sprint("species contest for=1h steps=", steps))
	s.Say("ann", "species Ann eats=grass sight=4")
	s.Say("bob", "species Bob eats=grass speed=2")
	s.Work.Limit, s.Work.Quick = 20*time.Millisecond, 0
	s.Restart(0)
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		s.Say(teacher, "vote close")
	}()
	t.Cleanup(func() { <-closed })
	for !s.Channel().Round.Settling {
		time.Sleep(time.Millisecond)
	}
	return s
}

func TestAContestGoesOnInSlicesThroughARestart(t *testing.T) {
	t.Parallel()
	s := slicedContest(t, 1000)
	s.Restart(0)
	for s.Channel().Round != nil {
		time.Sleep(time.Millisecond)
	}
	s.Work = work.Usual()
	s.Restart(0)
	if got := s.Status().Step; got != 1000 {
		t.Errorf("it ran for %d steps", got)
	}
	s.Say("ann", "room scores").Has("3 points")
	if s.Say(teacher, "undo"); s.Status().Step != 0 {
		t.Error("the contest was more than one change")
	}
}

func TestAHostCanCancelAContestThatIsRunning(t *testing.T) {
	t.Parallel()
	s := slicedContest(t, 5000)
	s.Say(teacher, "vote cancel").Has("Cancelled")
	s.Work = work.Usual()
	s.Restart(0)
	if status := s.Status(); status.Step != 0 || len(status.Species) != 1 {
		t.Errorf("the world is at step %d, with %d species", status.Step, len(status.Species))
	}
}

func TestAContestStartsInAFreshArena(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		hold := func(words string) {
			s.Say(teacher, arena)
			s.Say("mal", "set sun=0 ground=100")
			s.Say(teacher, "species contest steps=100 for=10s "+words)
			s.Say("ann", "answer Grazers eats=plants").Privately("Your design is in")
		}
		hold("ground=20")
		if s.Pass(time.Minute).Has("3 points"); s.Status().Habitat.Ground != 20 {
			t.Errorf("the ground is %d", s.Status().Habitat.Ground)
		}
		hold("here")
		s.Pass(time.Minute).Lacks("3 points").Has("died out")
		s.Say("mal", "species contest here").Privately("Only a host")
	})
}

func TestAMembersContestIsNoWayRoundTheWaitBetweenDesigns(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		s.Say(teacher, arena)
		s.Say("mal", "species First eats=plants").Has("Released")
		s.Say("mal", "species contest for=2s steps=1").Has("Contest")
		s.Say("mal", "answer Second eats=plants").Privately("one species at a time")
	})
}

func TestAHostVetsTheNamesBeforeTheyArePublished(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		contest := s.Say(teacher, "species contest steps=5").Has()
		for user, name := range map[string]string{"ann": "Kind", "mal": "Rude", "max": "Ruder"} {
			s.Say(user, "answer "+name+" eats=plants speed=2")
		}
		s.Press("mal", contest, "Entries").Lacks("Kind").Privately("secret")
		s.Press(teacher, contest, "Entries").Lacks("speed").Privately("`Kind` by `ann`", "`Rude` by `mal`")
		s.Say(teacher, "species rename rude Polite").Privately("Renamed")
		s.Say(teacher, "species remove Ruder").Privately("Took out")
		s.Say("mal", "answer Rude eats=plants").Privately("Polite")
		s.Pass(3*time.Minute).Lacks("Rude", "max").Has("2 designs", "`Polite` by `mal`")
	})
}
