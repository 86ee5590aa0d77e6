package world_test

import (
	"fmt"
	"testing"

	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/rig/bottest"
)

func TestUndoAndRedo(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new predator seed=1")
		s.Say(teacher, "step 5")
		left := s.World()
		s.Say("ann", "undo").Privately("only your own")
		s.Say("ann", "add swoopies 3").Has("edited")
		s.Say("ann", "set starve=4").Has("starve=4")
		s.Say("bob", "undo").Privately("only your own")
		s.Say("ann", "undo 3").Privately("only your own")
		s.Say("ann", "undo 9").Privately("Only 3 changes")
		latest := s.World()
		s.Say("ann", "undo 2").Has("Took back 2 changes")
		if s.World() != left {
			t.Error("undo did not restore the world")
		}
		s.Say("bob", "redo").Privately("only your own")
		s.Say("ann", "redo")
		s.Say("ann", "redo")
		if s.World() != latest {
			t.Error("redo did not restore the world")
		}

		s.Say("mal", "new life")
		for range record.MaxUndos + 10 {
			s.Say("mal", "step")
		}
		if n := len(s.Records("world/")); n != record.MaxUndos+2 { // with the current one and the host's
			t.Errorf("%d worlds are kept", n)
		}
		s.Say(teacher, "undo 51").Privately("Only 50 changes")
		s.Say(teacher, "undo").Has("step 59") // a false start must not cost the teacher their world
		s.Say(teacher, "redo")
		s.Say("ann", "vote undo").Privately("only your own")
		s.Say("mal", "undo host").Privately("Only a host")
		s.Say(teacher, "undo host").Has("Predator world · step 5", "as a host last left it")
		if s.World() != left {
			t.Error("undo host did not restore the world")
		}
		s.Say(teacher, "undo host").Privately("already")
		s.Say(teacher, "undo").Has("Life world · step 60")

		// A host who takes back their own change has left the world as it was before.
		s.Say(teacher, "step")
		s.Say(teacher, "undo")
		s.Say("mal", "new predator")
		s.Say(teacher, "undo host").Has("Life world · step 60")
	})
}

func TestUndoHostReachesWorldsThatMembersPushedAway(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it fills the undo history")
	}
	for name, slip := range map[string][][2]string{
		"the host steps":              {{teacher, "step"}},
		"the host changes their mind": {{teacher, "undo host"}, {teacher, "undo"}, {"mal", "step"}},
	} {
		t.Run(name, func(t *testing.T) {
			bottest.Run(t, func(t *testing.T, s *bottest.School) {
				s.Say(teacher, "new predator seed=1")
				lesson := s.World()
				s.Say("mal", "new life")
				for range record.MaxUndos {
					s.Say("mal", "step")
				}
				for _, line := range slip {
					s.Say(line[0], line[1]).Has("world · step")
				}
				s.Restart(0)
				for tries := 0; s.World() != lesson; tries++ {
					if s.Say(teacher, "undo host").Has("world · step"); tries == 2 {
						t.Fatal("three tries did not reach the host's world")
					}
				}
			})
		})
	}
}

func TestUndoHostKeepsFiveWorldsAndSaysWhenThereAreMore(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		for seed := 1; seed <= 7; seed++ {
			s.Say(teacher, fmt.Sprint("new predator seed=", seed))
			s.Say("mal", "new life")
		}
		s.Say(teacher, "undo host").Has("seed 7", "as a host last left it", "Another `/eco undo host`")
		for seed := 6; seed > 3; seed-- {
			s.Say(teacher, "undo host").Has(fmt.Sprint("seed ", seed), "an earlier world", "Another `/eco undo host`")
		}
		s.Say(teacher, "undo host").Lacks("Another").Has("seed 3")
		s.Say(teacher, "undo host").Privately("no earlier one is kept")
	})
}
