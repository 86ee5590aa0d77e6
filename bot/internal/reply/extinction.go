package reply

import (
	"fmt"
	"slices"

	"ecobot/sim"
)

// Extinctions gives the cause for each species that died out in a scene's run of
// steps, if its world keeps causes. Members' species come first.
func Extinctions(s *Scene) []string {
	const most = 4
	w, ok := s.World.(sim.Designable)
	if !ok || s.Run == nil || !slices.Contains(w.Populations(), 0) {
		return nil
	}
	var owned, others []string
	for _, standing := range w.Standings() {
		if standing.Species.Count > 0 || standing.DiedOut <= s.Run.From {
			continue
		}
		line := "Why " + NamedBy(standing.Species.Name, standing.Species.Owner.Name) + " died out: " + standing.Cause + "."
		if standing.Species.Owner.ID != "" {
			owned = append(owned, line)
		} else {
			others = append(others, line)
		}
	}
	lines := slices.Concat(owned, others)
	if len(lines) > most {
		lines = append(lines[:most-1], fmt.Sprintf("%d more died out. `/eco species mine` says why yours did.", len(lines)-most+1))
	}
	return lines
}
