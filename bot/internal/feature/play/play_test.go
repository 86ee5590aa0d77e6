package play_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/rig/bottest"
	"ecobot/sim"
)

const teacher = bottest.Teacher

// inPlay runs a test in a school whose teacher has made a small world, on which
// somebody has just typed a play command.
func inPlay(t *testing.T, who, command string, test func(*testing.T, *bottest.School, bottest.Sent)) {
	t.Helper()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new life pattern=glider").Has("step 0")
		test(t, s, s.Say(who, command).Has("Playing"))
	})
}

func wantStep(t *testing.T, s *bottest.School, want int64) {
	t.Helper()
	if got := s.Status().Step; got != want {
		t.Fatalf("the world is at step %d, want %d", got, want)
	}
}

func history(t *testing.T, s *bottest.School) sim.Series {
	t.Helper()
	ch := s.Channel()
	snapshot, err := ch.Snapshot(ch.Current().World)
	if err != nil {
		t.Fatal(err)
	}
	return snapshot.Series
}

func TestAPlayIsTheSameStepsByHandAndOneUndo(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"predator", "life", "vitality", "ecosystem"} {
		bottest.Run(t, func(t *testing.T, s *bottest.School) {
			s.Say("ann", "new "+kind+" seed=1")
			s.Say("ann", "play steps=2 for=30s").Has("Playing 2 steps every 3 s, for 30 s.")
			end := s.Pass(time.Minute).Has("Play has ended, after 30 s", "step 20")
			if !slices.Contains(end.Labels(), "Play") || !s.Channel().Alarm().IsZero() {
				t.Errorf("%s: afterwards the buttons are %v, and the alarm is %v", kind, end.Labels(), s.Channel().Alarm())
			}
			if worlds, lines := s.Records("world/"), s.Records("log/"); len(worlds) != 2 || len(lines) != 2 {
				t.Errorf("%s: the store has %v and %v", kind, worlds, lines)
			}
			world, series := s.World(), history(t, s)
			s.Say("ann", "undo").Has("step 0")
			s.Say("ann", "step 20")
			if s.World() != world || !reflect.DeepEqual(history(t, s), series) {
				t.Errorf("%s: playing and stepping differ", kind)
			}
		})
	}
}

func TestWhatPlayRefuses(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		s.Say("ann", "play").Privately("no world yet")
		s.Say("ann", "new life pattern=glider")
		s.Say("ann", "pause").Privately("not playing")
		for command, want := range map[string]string{
			"play 5":                     "`key=value`",
			"play speed=2":               "no option `speed`",
			"play every=0.1s":            "every=1s steps=10",
			"play every=soon":            "`every` takes",
			"play steps=0":               "`steps`",
			"play for=1s":                "`for` takes",
			"play every=20m":             "before its first step",
			"play every=59s for=forever": "at most once a minute",
			"play every=3s for=4h":       "at most once a minute",
			"pause twice":                "takes nothing",
		} {
			s.Say(teacher, command).Privately(want)
		}
		s.Say("ann", "play for=11m").Privately("at most 10 min")
		s.Say("ann", "play forever").Privately("at most 10 min")
		s.Say(teacher, "Play Every = 2 sec, for: 1 min.").Has("1 step every 2 s, for 60 s")
		s.Say(teacher, "play for=forever").Has("every 60 s, until a host pauses it")
		s.Say(teacher, "play stop").Has("paused")
		s.Say(teacher, "room mode vote")
		s.Say("ann", "play").Privately("vote mode")
		s.Say(teacher, "room mode host")
		s.Say("ann", "play").Privately("host mode")
	})
}

func TestThirtyPressesStartOnePlay(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		still := s.Say(teacher, "new life pattern=glider").Has()
		playing := s.Press("ann", still, "Play").Has("Playing")
		for i := range 29 {
			s.Press(bottest.Student(i), still, "Play").Privately("playing already")
		}
		s.Pass(6 * time.Second)
		s.Press("bob", playing, "Pause").Has("`bob` paused the world", "step 2")
		s.Press("cyd", playing, "Pause").Privately("not playing")
		s.Pass(time.Minute).None()
		wantStep(t, s, 2)
	})
}

func TestAMemberCannotEndAHostsPlay(t *testing.T) {
	t.Parallel()
	inPlay(t, teacher, "play", func(t *testing.T, s *bottest.School, board bottest.Sent) {
		s.Press("mal", board, "Pause").Privately("Only a host")
		s.Say("mal", "play every=1m").Privately("Only a host")
		s.Say("mal", "play").Privately("playing already")
		s.Pass(6 * time.Second)
		for _, line := range []string{"undo", "new life pattern=block", "load xq4_153", "remove cells 5", "set rule=B/S", "predict 5", "vote new life for=2s"} {
			s.Say("mal", line).Privately("A host is playing this world")
		}
		s.Drop("mal", bottest.File("a.rle", bottest.Glider))
		s.Pass(9 * time.Second)
		wantStep(t, s, 5)
	})
}

func TestAHostsPlayIsTheHostsChange(t *testing.T) {
	t.Parallel()
	inPlay(t, teacher, "play for=1m", func(t *testing.T, s *bottest.School, _ bottest.Sent) {
		s.Pass(6 * time.Second)
		s.Say("mal", "step").Has("step 3")
		s.Pass(time.Minute)
		played := s.World()
		s.Say("mal", "new life pattern=block")
		for range record.MaxUndos + 1 {
			s.Say("mal", "step")
		}
		if s.Say(teacher, "undo host").Has("step 21"); s.World() != played {
			t.Error("the played world is gone")
		}
	})
}

func TestOnlyABallotReplacesAHostsPlayingWorld(t *testing.T) {
	t.Parallel()
	inPlay(t, teacher, "play", func(_ *testing.T, s *bottest.School, _ bottest.Sent) {
		s.Say("mal", "vote new predator seed=1").Has("Ballot")
		s.Say("mal", "vote 1")
		s.Say("mal", "vote close").Privately("everybody must have time")
		s.Pass(time.Minute).Has("Predator world")
		s.Pass(time.Minute)
		s.Say(teacher, "undo host").Has("Life world")
	})
}

func TestPeopleActOnAPlayingWorld(t *testing.T) {
	t.Parallel()
	inPlay(t, "ann", "play", func(t *testing.T, s *bottest.School, board bottest.Sent) {
		s.Pass(6 * time.Second)
		if after := s.Press("bob", board, "Step 50").Has("step 52"); !slices.Contains(after.Labels(), "Pause") {
			t.Errorf("a playing world's board has the buttons %v", after.Labels())
		}
		s.Press("cyd", board, "Step 50").Has("Somebody else got there first")
		s.Say(teacher, "vote add block at 90 90 | step 100 for=10s").Has("Ballot")
		s.Say("bob", "vote 1")
		s.Say("bob", "add block at 70 70").Has("step 52")
		s.Pass(10*time.Second).Has("won the ballot", "step 55")
		s.Pass(3 * time.Second)
		wantStep(t, s, 56)
		s.Say(teacher, "undo").Has("step 55", "paused")
		s.Say(teacher, "redo").Has("step 56")
	})
}

func TestOnlyAHostStartsAPlayDuringABallot(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new life pattern=glider")
		s.Say(teacher, "vote for=1d rounds=forever")
		s.Say("ann", "play").Privately("stands still")
		s.Say(teacher, "play for=forever").Has("Playing")
		s.Pass(5 * time.Minute)
		wantStep(t, s, 5)
	})
}

func TestAPredictionHoldsAPlayAndCostsItNoTime(t *testing.T) {
	t.Parallel()
	inPlay(t, "ann", "play for=30s", func(t *testing.T, s *bottest.School, _ bottest.Sent) {
		s.Pass(6 * time.Second)
		s.Say(teacher, "predict 100 for=2m").Has("Prediction")
		s.Say("ann", "play").Privately("once the prediction has closed")
		s.Say(teacher, "play steps=2").Privately("stands still")
		s.Say("ann", "step").Privately("stands still")
		s.Pass(2*time.Minute).Has("after 100 steps", "step 102")
		s.Pass(5 * time.Second)
		wantStep(t, s, 102)
		s.Pass(time.Minute).Has("Play has ended", "step 110")
	})
}

func TestARestartMakesUpNoTicks(t *testing.T) {
	t.Parallel()
	inPlay(t, "ann", "play", func(t *testing.T, s *bottest.School, board bottest.Sent) {
		s.Pass(6 * time.Second)
		s.Restart(5 * time.Minute)
		s.Pass(3 * time.Second)
		wantStep(t, s, 4)
		if edits := s.Edited(); edits[len(edits)-1].ID != board.ID || edits[len(edits)-1].Step() != 4 {
			t.Errorf("the last edit was %+v", edits[len(edits)-1])
		}
		s.Restart(time.Hour)
		s.Pass(0).Has("Play has ended", "step 4")
		s.Say("ann", "undo").Has("step 0")
	})
}

func TestAClockThatRanAheadDoesNotStallAPlay(t *testing.T) {
	t.Parallel()
	inPlay(t, "ann", "play for=30s", func(t *testing.T, s *bottest.School, _ bottest.Sent) {
		ch := s.Channel()
		ch.Play.Next, ch.Play.Until = ch.Play.Next.AddDate(1, 0, 0), ch.Play.Until.AddDate(1, 0, 0)
		if err := ch.Commit(); err != nil {
			t.Fatal(err)
		}
		s.Restart(0)
		s.Pass(time.Minute).Has("Play has ended", "step 10")
	})
}

func TestWhyAPlayStops(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		s.Say("ann", "new life pattern=diehard")
		s.Say("ann", "play steps=50")
		s.Pass(time.Minute).Has("nothing is left alive", "step 150")
		s.Say("ann", "play").Privately("Nothing is alive", "/eco undo")

		s.Say("ann", "undo")
		s.Say("ann", "play")
		s.Say(teacher, "room mode host")
		s.Pass(time.Minute).Has("a member started it", "step 0")

		s.Say(teacher, "play")
		asked := s.Say(teacher, "room forget").Has("erases")
		s.Pass(10 * time.Second)
		s.Press(teacher, asked, "Forget everything").Has("erased.")
		s.Pass(time.Minute).None()
	})
}

func TestAPlayStopsAtTheWorkLimit(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it works until the limit")
	}
	s := bottest.New(t, bottest.Hasty)
	s.Say("ann", "new predator size=200 prey=4000 predators=200 seed=1")
	s.Say("ann", "play every=1s steps=1000000").Has("Playing")
	if _, err := s.Port.Core.Courier.Wait(t.Context(), bottest.Class); err != nil {
		t.Fatal(err)
	}
	s.Posted().Has("Play has stopped", "work limit", "fewer `steps`")
}

func TestADailyDigest(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new predator seed=1")
		s.Say(teacher, "play every=6h for=forever")
		s.Say(teacher, "remove swoopies 5")
		for day, want := range []string{"Daily digest · step 4\nRose: Zoomies 100 → ", "Daily digest · step 8\nRose: Zoomies"} {
			posts := s.Pass(24 * time.Hour)
			posts.Has(want, "Playing")
			i := slices.IndexFunc(posts.All, func(m bottest.Sent) bool { return len(m.Files) == 1 })
			if len(posts.All) != 2 || i < 0 || strings.Contains(posts.All[i].Text, "Died out: Swoopies.") != (day == 0) {
				t.Errorf("day %d had %d posts:\n%s", day, len(posts.All), posts.Text())
			}
		}
	})
}

func TestSlowerAndFaster(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new life pattern=glider")
		s.Say(teacher, "play faster").Privately("not playing")
		board := s.Say(teacher, "play").Has("1 step every 3 s")
		s.Press("mal", board, "Faster").Privately("Only a host")
		for _, want := range []string{"1 step", "2 steps", "5 steps", "10 steps"} {
			s.Press(teacher, board, "Faster").Has("Playing " + want + " every 1 s, for 10 min")
		}
		if s.Pass(3 * time.Second); s.Status().Step != 30 {
			t.Errorf("three seconds took the world to step %d", s.Status().Step)
		}
		s.Say(teacher, "play every=2s steps=7")
		s.Say(teacher, "slow down").Privately("2 steps every 1 s")
		s.Say(teacher, "play every=10s")
		s.Press(teacher, board, "Slower").Privately("as slow as")
		s.Say(teacher, "play every=1s steps=500")
		s.Press(teacher, board, "Faster").Privately("steps=1000")
		s.Say(teacher, "play for=forever")
		s.Press(teacher, board, "Faster").Privately("at most once a minute")
	})
}
