package feed_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"ecobot/bot/internal/card"
	"ecobot/bot/internal/feed"
	"ecobot/bot/internal/rig/bottest"
	"ecobot/bot/internal/work"
	"ecobot/bot/screen"
	"ecobot/sim"
)

// last returns what is on the screen after a while, which must have changed.
func (v *viewer) last(t *testing.T, d time.Duration) screen.Display {
	t.Helper()
	displays := v.after(d)
	if len(displays) == 0 {
		t.Fatal("the screen has not changed")
	}
	return displays[len(displays)-1]
}

func TestAContestIsARaceAndThenAPodium(t *testing.T) {
	t.Parallel()
	onScreen(t, "predator seed=1", func(t *testing.T, s *bottest.School, v *viewer) {
		s.Say(teacher, "species contest steps=200")
		s.Say("ann", "species Nibblers eats=plants").Has("Your design is in")
		s.Say("bob", "species Zippers eats=plants speed=2").Has("Your design is in")
		before := v.soon(t).World.ID
		s.Say(teacher, "vote close")
		race := v.after(5 * time.Second)
		s.Say("bob", "step 30").Has("step 230")
		race = append(race, v.after(9*time.Second)...)
		race = slices.DeleteFunc(race, func(d screen.Display) bool { return d.Round != nil })
		for _, d := range race {
			if step := d.World.Status().Step; d.Result != nil || d.Running == nil || d.Running.Done != step || step >= 200 || d.World.ID == before {
				t.Fatalf("at step %d the stage has %+v", step, d.Stage)
			}
		}
		if len(steps(race)) < 150 {
			t.Errorf("the race showed only steps %v", steps(race))
		}
		if d := v.last(t, 2*time.Second); d.Running != nil || d.Result == nil || len(d.Result.Leaders) == 0 || d.Result.Leaders[0].Points != 3 {
			t.Errorf("after the race the stage has %+v", d.Stage)
		}
	})
}

func TestARepeatShowsTheResultBesideTheNextRound(t *testing.T) {
	t.Parallel()
	onScreen(t, "predator seed=1", func(t *testing.T, s *bottest.School, v *viewer) {
		s.Say(teacher, "predict 10 for=8s rounds=3")
		s.Say("ann", "answer 200")
		displays := v.after(10 * time.Second)
		for _, d := range displays {
			if d.World.Status().Step < 10 && (d.Result != nil || d.Round != nil && d.Round.Label != "Prediction 1 of 3") {
				t.Errorf("at step %d the stage gives the answer away: %+v", d.World.Status().Step, d.Stage)
			}
		}
		d := displays[len(displays)-1]
		if d.Round.Label != "Prediction 2 of 3" || !strings.Contains(d.Result.Title, "after 10 steps") || d.Result.Parts[1].Podium[0].Name != "ann" {
			t.Errorf("the stage has %+v and %+v", d.Round, d.Result)
		}
	})
}

func TestAResultStaysUntilTheClassMovesOn(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		who, command string
		stays        bool
	}{
		{"ann", "step", true}, {"ann", "vote", true}, {teacher, "stats", true},
		{teacher, "step", false}, {teacher, "vote", false}, {teacher, "new life", false}, {teacher, "undo", false}, {teacher, "play", false},
	} {
		onScreen(t, "predator seed=1", func(t *testing.T, s *bottest.School, v *viewer) {
			s.Say(teacher, "vote step 5 | step 9")
			s.Say("ann", "vote 2")
			s.Say(teacher, "vote close")
			r := v.last(t, time.Hour).Result
			if r == nil || r.Asked.Choices[1] != (card.Choice{Text: "step 9", Count: 1}) || r.Winner != "step 9" {
				t.Fatalf("an hour after the ballot its result is %+v", r)
			}
			s.Say(c.who, c.command).Has()
			displays := v.after(10 * time.Second)
			if stays := len(displays) == 0 || displays[len(displays)-1].Result != nil; stays != c.stays {
				t.Errorf("after %s's %q the result stays: %t", c.who, c.command, stays)
			}
		})
	}
}

func TestAWorldThatPlaysOnLeavesItsResultBehind(t *testing.T) {
	t.Parallel()
	onScreen(t, "predator seed=1", func(t *testing.T, s *bottest.School, v *viewer) {
		s.Say(teacher, "play")
		s.Say(teacher, "vote Which peaks first? Prey | Predators")
		s.Say(teacher, "vote close")
		if v.last(t, 30*time.Second).Result == nil || v.last(t, 30*time.Second).Result != nil {
			t.Error("the result should be there after 30 s, and not after 60")
		}
	})
}

func TestACloseUpIsOfTheStepOnTheScreen(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		token := tokenIn(t, s.Say(teacher, "show screen"))
		source, part := feed.New(s.Store, work.NewPool(s.Work)), sim.Rect{Rows: 20, Cols: 40}
		closeUp := func(step int64) sim.View {
			view, err := source.CloseUp(t.Context(), token, part, step)
			if err != nil {
				t.Fatal(err)
			}
			return view
		}
		s.Say(teacher, "new life pattern=gosper-gun")
		s.Say(teacher, "step 17")
		want := closeUp(17)
		s.Say(teacher, "undo")
		s.Say(teacher, "step 5000")
		if got := closeUp(17); got.Window.Zoom != 1 || !slices.Equal(got.Cells, want.Cells) {
			t.Errorf("the close-up of step 17 is of step %d, through %+v", got.Status.Step, got.Window)
		}
		if step := closeUp(6000).Status.Step; step != 5000 {
			t.Errorf("a close-up of the future is of step %d", step)
		}
		if _, err := source.CloseUp(t.Context(), token+"x", part, 0); !errors.Is(err, screen.ErrNoScreen) {
			t.Errorf("a wrong token gave %v", err)
		}
	})
}

func TestALabThatHidesTheTotalsHidesTheWorld(t *testing.T) {
	t.Parallel()
	onScreen(t, "ecosystem scenario=field seed=1", func(t *testing.T, s *bottest.School, v *viewer) {
		s.Say(teacher, "lab quadrats clover").Has("Closes in")
		if d := v.soon(t); d.World != nil || d.Round == nil {
			t.Errorf("during the lab the screen has the round %v, and a world: %t", d.Round, d.World != nil)
		}
		source := feed.New(s.Store, work.NewPool(s.Work))
		if _, err := source.CloseUp(t.Context(), tokenIn(t, s.Say(teacher, "show screen")), sim.Rect{Rows: 9, Cols: 9}, 0); err == nil {
			t.Error("a close-up shows the hidden world")
		}
		s.Say(teacher, "vote close")
		if d := v.last(t, time.Second); d.World == nil || d.Result == nil {
			t.Errorf("after the lab the screen has the result %v, and a world: %t", d.Result, d.World != nil)
		}
	})
}
