package grid

import (
	"fmt"

	"ecobot/sim"
)

// ideas suggests bringing back what has died out, from the foot of the food chain
// up. With nothing missing, it suggests a change to the top species and to the lowest.
func (r *Rules[C]) ideas(s sim.Status) []string {
	area := s.Bounds.Rows * s.Bounds.Cols
	add := func(i int) string { return fmt.Sprintf("add %s %d", s.Species[i].Key, r.Species[i].Some(area)) }
	halve := func(i int) string { return fmt.Sprintf("remove %s %d", s.Species[i].Key, (s.Species[i].Count+1)/2) }

	var remedies []string
	top := len(s.Species) - 1
	for i, species := range s.Species {
		if species.Count == 0 {
			remedies = append(remedies, add(i))
		}
	}
	switch {
	case len(remedies) > 0:
		return remedies[:min(len(remedies), 2)]
	case top == 0 && s.Species[0].Count < area:
		return []string{add(0), halve(0)}
	case top == 0:
		return []string{halve(0)}
	case 4*s.Species[top].Count > s.Species[top-1].Count:
		return []string{halve(top), halve(0)}
	default:
		return []string{add(top), halve(0)}
	}
}
