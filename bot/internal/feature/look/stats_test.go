package look_test

import (
	"slices"
	"strings"
	"testing"

	"ecobot/bot/internal/rig/bottest"
)

func fileNames(m bottest.Sent) (names []string) {
	for _, f := range m.Files {
		names = append(names, f.Name)
	}
	return names
}

func TestStatsTakesARangeOfSteps(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		s.Say("ann", "new life pattern=acorn")
		s.Say("ann", "step 500")
		s.Say("ann", "stats").Has("steps 0 to 500", "`/eco stats last 150`")
		for want, spellings := range map[string][]string{
			"steps 100 to 300": {"100 to 300", "100-300", "100 300", "from=100 to=300", "Steps 300–100"},
			"steps 350 to 500": {"last 150", "150", "from 350", "350 to 1,000"},
			"steps 0 to 40":    {"to 40"},
		} {
			for _, typed := range spellings {
				s.Say("ann", "stats "+typed).Has("Populations over " + want + ":")
			}
		}
		s.Say("ann", "stats 600 to 700").Privately("no step in that range", "steps 0 to 500")
		s.Say("ann", "stats soon").Privately("`/eco stats 0 to 100`")
	})
}

func TestStatsSendsOneChartAndButtonsForTheOthers(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		const web, phase = "Food web and energy", "Phase plot"
		for _, tc := range []struct {
			world, text, file string
			buttons           []string
		}{
			{"life", "Alive", "populations.png", nil},
			{"predator swoopies=0", "Zoomies", "populations.png", nil},
			{"ecosystem scenario=arena size=9", "Grass", "populations.png", nil},
			{"ecosystem", "28% to the grazers", "populations.png", []string{web, phase}},
			{"ecosystem scenario=moths", "shade", "shade.png", []string{"Populations", web, phase}},
			{"ecosystem scenario=outbreak", "immune", "flu.png", []string{"Populations", web, phase}},
			{"ecosystem scenario=sickle", "χ² = ", "alleles.png", []string{"Sickle genotypes", "Malaria", "Populations", web, phase}},
		} {
			s.Say("ann", "new "+tc.world+" seed=1")
			s.Say("ann", "step 20")
			if m := s.Say("ann", "stats").Has(tc.text); !slices.Equal(fileNames(m), []string{tc.file}) || !slices.Equal(m.Labels(), tc.buttons) {
				t.Errorf("%s: got %v and %q", tc.world, fileNames(m), m.Labels())
			}
		}
		for typed, want := range map[string]string{"malaria": "malaria", "sickle 0 to 9": "sickle", "genotypes": "sickle", "last 5 energy": "web", "Food web": "web", "people": "populations"} {
			if got := fileNames(s.Say("ann", "stats "+typed).Has()); got[0] != want+".png" {
				t.Errorf("stats %s sends %v", typed, got)
			}
		}
	})
}

func TestAChartsButtonKeepsItsRangeAndOutlivesTheList(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(bottest.Teacher, "new ecosystem scenario=outbreak seed=1")
		board := s.Say(bottest.Teacher, "step 20").Has()
		s.Press("ann", board, "Chart").Has("steps 0 to 20", "Flu: ")
		stats := s.Say(bottest.Teacher, "stats 5 to 10").Has()
		s.Say(bottest.Teacher, "gene coat in=deer")
		populations := s.Press("ann", stats, "Populations").Privately("Populations over steps 5 to 10")
		if flu := s.Press(bottest.Teacher, populations, "Flu").Lacks("Populations over").Has("Flu: "); flu.Private {
			t.Error("the class cannot see the host's chart")
		}
		s.Say(bottest.Teacher, "species remove flu")
		s.Press("ann", populations, "Flu").Privately("no longer has that chart")
	})
}

func TestGenotypesAreDrawnWhenAskedFor(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say("ann", "new ecosystem size=12 seed=1")
		s.Say("ann", "show genotypes").Privately("no genes")
		s.Say("ann", "gene fur start=20%").Privately("say which species")
		s.Say("ann", "gene rabbits start=20").Privately("no gene `rabbits`")
		s.Say("ann", "gene fur in=rabbits start=100%").Has("Fur p = 1 ")
		s.Say("ann", "gene ears in=rabbits start=0%")
		for typed, want := range map[string]string{"show genotypes": "Fur p = 1 ", "show zoom 1 Genotypes=Ears": "Ears p = 0 ", "gif genotypes=ears 2": "Ears p = 0 "} {
			if alt := s.Say("ann", typed).Has().Files[0].Alt; !strings.Contains(alt, want) {
				t.Errorf("%s draws %q", typed, alt)
			}
		}
		s.Say("ann", "show genotypes=tail").Privately("`fur`, `ears`")
	})
}

func TestAnExportedWorldKeepsItsHistory(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		for _, world := range []string{"predator", "ecosystem scenario=moths"} {
			for _, line := range []string{"new " + world + " seed=2", "step 30", "add walls 5", "step 30"} {
				s.Say("ann", line)
			}
			before := s.Say("ann", "stats").Has("steps 0 to 60")
			file := s.Say("ann", "export world").Has().Files[0]
			s.Say("ann", "new life")
			s.Say("ann", "load", bottest.File(file.Name, string(file.Data))).Has("step 60")
			if after := s.Say("ann", "stats").Has(before.Text); !slices.Equal(after.Files[0].Data, before.Files[0].Data) {
				t.Errorf("%s: the chart was %q, and is now %q", world, before.Files[0].Alt, after.Files[0].Alt)
			}
		}
	})
}
