package look_test

import (
	"strings"
	"testing"

	"ecobot/bot/internal/rig/bottest"
)

func TestAWhatIfRunsOnTheBoardAsItStands(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say("ann", "new vitality size=12 seed=1")
		s.Say("ann", "step 9")
		before := s.World()
		m := s.Say("ann", "experiment remove carnivores runs=4 steps=5").Has("What if `remove carnivores`?", "at step 9", "Carnivores: 0.0 with the change", "95% interval")
		if len(m.Files) != 3 || !strings.HasPrefix(string(m.Files[1].Data), "run,seed,changed,step,plants") || s.World() != before {
			t.Errorf("got the files %v, or the world changed", fileNames(m))
		}
		s.Say("ann", "experiment remove dragons").Privately("`dragons`")
		s.Say("ann", "experiment remvoe carnivores").Privately("Did you mean `remove`?")

		s.Say("ann", "new ecosystem size=12 seed=1")
		s.Say("ann", "experiment set rabbits-evolves=shade runs=2 steps=5").Has("Rabbits, mean shade: ", " with the change, nothing to measure without.")
	})
}

func TestAnExperimentKeepsAMap(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		// The Zoomie is walled in, so it can neither breed nor be eaten.
		s.Say("ann", "load predator\no#x\n###").Has("step 0")
		s.Say("ann", "experiment runs=3 steps=9").Has("Zoomies: survived in 3 of 3 runs", "Mean at the end 1.0.")
	})
}
