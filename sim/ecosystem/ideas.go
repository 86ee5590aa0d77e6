package ecosystem

import (
	"cmp"
	"fmt"
	"slices"

	"ecobot/sim"
)

// ideas suggests bringing back what has died out, from the foot of the food web up.
// With nothing missing, it suggests what the scenario is about, or else a change of
// light. Members' species are left to their owners.
func ideas(status sim.Status) []string {
	area := status.Bounds.Rows * status.Bounds.Cols
	var ideas []string
	if status.Habitat.Sun == 0 {
		ideas = append(ideas, "set sun=100")
	}
	for _, s := range status.Species {
		if s.Count == 0 && s.Intake > 0 && s.Owner.ID == "" {
			ideas = append(ideas, fmt.Sprintf("add %s %d", s.Key, max(area/int64(2*cellsEach[min(s.Level, len(cellsEach)-1)]), 2)))
		}
	}
	if name, _ := scenarioIn(status.Settings); len(ideas) == 0 && !status.Edited {
		if s := scenarios()[cmp.Or(name, defaultScenario)]; s.isShownBy(status) {
			ideas = slices.Clone(s.tries)
		}
	}
	if len(ideas) == 0 {
		ideas = []string{"set sun=50", "set season=200"}
	}
	return ideas[:min(len(ideas), 2)]
}

// isShownBy reports whether a world has all the species of the scenario. One from a
// file names no scenario, but is not the default one.
func (s scenario) isShownBy(status sim.Status) bool {
	return !slices.ContainsFunc(s.species, func(own species) bool {
		return !slices.ContainsFunc(status.Species, func(shown sim.Species) bool { return shown.Key == own.key })
	})
}
