package world_test

import (
	"strings"
	"testing"

	"ecobot/bot/internal/rig/bottest"
)

func TestALineOfWallsInEveryGridWorld(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		wall := "\n" + strings.Repeat("#", 30) + "\n"
		for _, kind := range []string{"predator", "vitality", "ecosystem"} {
			s.Say("ann", "new "+kind+" seed=1").Lacks(wall)
			s.Say("ann", "add walls from 15 0 to 15 29").Has(wall)
			s.Say("ann", "step 20").Has(wall)
			s.Say("ann", "remove walls from 15 29 to 15 0").Has("Removed 30 walls", "\n"+strings.Repeat(".", 30)+"\n")
		}
	})
}
