package look_test

import (
	"slices"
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

func TestStatsSendsTheChartsThatApply(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		for _, tc := range []struct {
			world, text string
			files       []string
		}{
			{"life", "Alive", []string{"populations.png"}},
			{"predator swoopies=0", "Zoomies", []string{"populations.png"}},
			{"ecosystem scenario=arena size=9", "Grass", []string{"populations.png"}},
			{"ecosystem", "28% to the grazers", []string{"populations.png", "web.png", "phase.png"}},
			{"ecosystem scenario=moths", "shade", []string{"shade.png", "populations.png", "web.png", "phase.png"}},
			{"ecosystem scenario=outbreak", "immune", []string{"flu.png", "populations.png", "web.png", "phase.png"}},
		} {
			s.Say("ann", "new "+tc.world+" seed=1")
			s.Say("ann", "step 20")
			if got := fileNames(s.Say("ann", "stats").Has(tc.text)); !slices.Equal(got, tc.files) {
				t.Errorf("%s: got %v, want %v", tc.world, got, tc.files)
			}
		}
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
