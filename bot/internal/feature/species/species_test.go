package species_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/rig/bottest"
	"ecobot/sim"
)

const (
	teacher = bottest.Teacher
	arena   = "new ecosystem scenario=arena seed=1"
)

// owned lists the living species that have an owner, as "name/owner".
func owned(s *bottest.School) []string {
	var all []string
	for _, species := range s.Status().Species {
		if species.Owner.ID != "" && species.Count > 0 {
			all = append(all, species.Name+"/"+species.Owner.Name)
		}
	}
	slices.Sort(all)
	return all
}

func wantOwned(t *testing.T, s *bottest.School, want ...string) {
	t.Helper()
	if got := owned(s); !slices.Equal(got, want) {
		t.Fatalf("the world has %v, want %v", got, want)
	}
}

func TestTheFormAndTheCommandReleaseTheSameSpecies(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, arena)
		s.Say("ann", "species Fluffles eats=grass speed=2 sight=3 size=2").Has("Released", "Fluffles")
		typed := s.World()

		form := s.Press("ann", s.Say(teacher, arena).Has(), "Design").Form()
		if form.Fields[0].Value != "Fluffles" || form.Fields[4].Value != "size=2" {
			t.Errorf("the form does not hold the last design: %+v", form.Fields)
		}
		s.Submit("ann", form).Has("Released")
		if s.World() != typed {
			t.Error("the form made another world")
		}
	})
}

func TestAFaultyFormLosesNothingThatWasTyped(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		form := s.Press("ann", s.Say(teacher, arena).Has(), "Design").Form()
		refusal := s.Submit("ann", form, "Fluffles", "gras", "2").Privately("grass", "species design Fluffles eats=gras speed=2")
		s.Press("ann", refusal, "Design").Form()
		s.Submit("ann", form, "Fluffles", "grass", "fast").Privately("`speed`")
		wantOwned(t, s)
	})
}

func TestAMemberHasOneSpeciesAndRedesignsAfterAPauseOrAnExtinction(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, arena)
		s.Say("ann", "species Fluffles eats=grass")
		s.Say("ann", "species Biters eats=animals").Privately("2 min")
		s.Restart(2 * time.Minute)
		s.Say("ann", "species Biters eats=animals").Has("Released")
		wantOwned(t, s, "Biters/ann")

		s.Say("bob", "step 300").Has("Why `Biters` by `ann` died out", "starved")
		s.Say("ann", "species mine").Privately("died out at step", "starved")
		s.Say("ann", "species Third eats=grass").Has("Released")
		wantOwned(t, s, "Third/ann")
	})
}

func TestAMemberCannotSpoilAnothersSpecies(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, arena)
		empty := s.Say(teacher, "export world").Has().Files[0]
		s.Say("mal", "step")
		s.Say("ann", "species Fluffles eats=grass")
		before := s.World()
		for _, line := range []string{
			"species Fluffles eats=grass speed=0", "species FLUFFLES speed=0", "species design fluffles eats=grass",
			"species rename Fluffles Pests", "species remove Fluffles", "species remove grass", "species grass growth=0",
			"remove fluffles", "remove fluffles 5 at 3 3", "remove grass", "add walls 500", "add fluffles 500",
			"add disease", "set sun=0", "set seed=3", "undo", "undo 2", "undo host", "new life", arena, "load xq4_153",
		} {
			if s.Say("mal", line).Privately(); s.World() != before {
				t.Fatalf("%q changed the world", line)
			}
		}
		s.Say("ann", "species remove Fluffles").Privately("To replace your own, press Design")
		file := bottest.File(empty.Name, string(empty.Data))
		s.Say("mal", "load", file).Privately("only a host can load")
		s.Press("mal", s.Drop("mal", file).Has(), "Load").Privately("only a host can load")

		// A ballot that nobody had time to see is only its opener's own command.
		s.Say("mal", "vote species remove Fluffles for=2s")
		s.Say("mal", "vote 1")
		s.Pass(2 * time.Second)
		s.Say("mal", "vote species remove Fluffles")
		s.Say("mal", "vote 1")
		s.Say("mal", "vote close").Privately("You can close it in 30 s")
		if s.Pass(time.Second); s.World() != before {
			t.Fatal("a hasty ballot changed the world")
		}
		s.Pass(30 * time.Second)
		s.Say("mal", "vote close").Has("Closed")
		s.Pass(time.Second)
		wantOwned(t, s)
	})
}

func TestAHostOrABallotCanChangeAnybodysSpecies(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, arena)
		s.Say("ann", "species Rude eats=grass")
		s.Say("bob", "species Bobs eats=grass")
		s.Say(teacher, "species rename rude to Polite").Has("Renamed")
		wantOwned(t, s, "Bobs/bob", "Polite/ann")
		s.Say("cyd", "vote species remove Bobs")
		s.Say("cyd", "vote 1")
		s.Pass(time.Minute).Has("won")
		wantOwned(t, s, "Polite/ann")
		s.Say(teacher, "species hawks eats=polite start=4").Has("Hawks")
		wantOwned(t, s, "Polite/ann")
	})
}

func TestOnlyOpenModeLetsMembersRelease(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		board := s.Say(teacher, arena).Has()
		for _, mode := range []string{"vote", "host"} {
			s.Say(teacher, "room mode "+mode)
			s.Say("ann", "species Fluffles eats=grass").Privately(mode)
			s.Press("ann", board, "Design").Privately(mode)
		}
		s.Say(teacher, "species design Mrs eats=grass").Has("Released")
		wantOwned(t, s, "Mrs/teacher")
	})
}

func TestOtherWorldsSayWhereSpeciesCanBeDesigned(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		s.Say(teacher, "new predator")
		for _, line := range []string{"species", "species mine", "species A eats=grass", "species contest here"} {
			s.Say(teacher, line).Privately("scenario=arena")
		}
	})
}

func TestAClassReleasesAtOnceAndEverybodyIsListed(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, arena)
		var wg sync.WaitGroup
		for i := range 30 {
			wg.Go(func() {
				s.Say(bottest.Student(i), fmt.Sprintf("species A-rather-long-%d eats=%s speed=%d", i, []string{"animals", "plants", "plants"}[i%3], 1+i%2))
			})
		}
		wg.Wait()
		if got := len(owned(s)); got != 30 {
			t.Fatalf("%d species were released", got)
		}
		s.Say(teacher, "step 30").Has("step 30")
		list := s.Say(teacher, "species").Has("1) ", "age 30")
		for _, f := range list.Files {
			list.Text += string(f.Data)
		}
		for i := range 30 {
			if !strings.Contains(list.Text, "by `"+bottest.Student(i)+"`") {
				t.Errorf("student %d is not in:\n%s", i, list.Text)
			}
		}
		s.Say(bottest.Student(1), "species").Privately("Rank", "were eaten", " by `A-rather-long-")
		mine, theirs := s.Say(bottest.Student(1), "show picture").Has(), s.Say(bottest.Student(2), "show picture").Has()
		if slices.Equal(mine.Files[0].Data, theirs.Files[0].Data) {
			t.Error("a picture does not mark its viewer's species")
		}
	})
}

func TestExtinctSpeciesGiveUpTheirPlaces(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, arena)
		for i := range 63 {
			s.Say(bottest.Student(i), fmt.Sprint("species S", i, " eats=grass")).Has("Released")
		}
		s.Say("late", "species Late eats=grass").Privately("64")
		s.Say(teacher, "remove S7").Has()
		s.Say("late", "species Late eats=grass").Has("Released")
		if slices.ContainsFunc(s.Status().Species, func(s sim.Species) bool { return s.Name == "S7" }) {
			t.Error("the extinct species kept its place")
		}
	})
}

func TestNamesStayText(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, arena)
		for _, name := range []string{"@everyone", "<!channel>", "a```b", "-1+1", "*bold*", strings.Repeat("x", 300)} {
			s.Say("ann", "species "+name+" eats=grass").Privately()
		}
		wantOwned(t, s)
		s.Say("@here ```", "species Fine eats=grass").Lacks("```").Has("`@here")
		s.Say(teacher, "species").Lacks("```")
	})
}

func TestAnExportedWorldHoldsNobodysAccount(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, arena)
		s.Say("ann", "species Fluffles eats=grass")
		if strings.Contains(s.World(), "id-ann") {
			t.Error("the world holds an account's id")
		}
		file := s.Say(teacher, "export world").Has().Files[0]
		s.Send(teacher, chat.Request{Channel: "other", Text: "load", Files: []chat.Upload{bottest.File(file.Name, string(file.Data))}})
		s.Send("ann", chat.Request{Channel: "other", Text: "species mine"}).Privately("Fluffles")

		s.Press(teacher, s.Say(teacher, "room forget").Has(), "Forget everything")
		if left := s.Records("release/"); len(left) > 0 {
			t.Errorf("still stored: %v", left)
		}
	})
}

func TestAnExportedWorldNamesNobody(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new ecosystem scenario=arena seed=1")
		s.Say("annabel", "species Fluffles eats=grass")
		s.Say("annabel", "step 5")
		file := s.Say("mal", "export world").Has().Files[0]
		s.Say("annabel", "species mine").Has("Fluffles")
		s.Say(teacher, "step 50")
		here := s.Status().Species

		s.Say(teacher, "load", bottest.File(file.Name, string(file.Data))).Has("step 5")
		if id := channel.Owner(s.Channel(), record.Person{ID: "id-annabel"}).ID; strings.Contains(s.World(), "annabel") || strings.Contains(s.World(), id) {
			t.Error("the file says whose the species is")
		}
		s.Say(teacher, "step 50")
		if there := s.Status().Species; !slices.EqualFunc(here, there, func(a, b sim.Species) bool { return a.Name == b.Name && a.Count == b.Count }) {
			t.Errorf("the file went on to %v, and the world to %v", there, here)
		}
	})
}
