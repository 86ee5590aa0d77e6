package rulefile

import (
	"iter"
	"slices"
)

// A symmetry says in which other arrangements of the neighbours a transition holds.
type symmetry struct {
	turns   int  // equal turns in a full circle
	mirror  bool // each turn also counts in a mirror
	permute bool // any order will do
}

// symmetries returns those that Golly has for a number of neighbours, by name.
func symmetries(neighbours int) map[string]*symmetry {
	known := map[string]*symmetry{"none": {turns: 1}, "permute": {permute: true}}
	switch neighbours {
	case 2:
		known["reflect"] = &symmetry{turns: 2}
	case 6:
		known["rotate2"], known["rotate3"], known["rotate6"] = &symmetry{turns: 2}, &symmetry{turns: 3}, &symmetry{turns: 6}
		known["rotate6reflect"] = &symmetry{turns: 6, mirror: true}
	case 8:
		known["rotate8"], known["rotate8reflect"] = &symmetry{turns: 8}, &symmetry{turns: 8, mirror: true}
		fallthrough
	case 4:
		known["rotate4"], known["rotate4reflect"] = &symmetry{turns: 4}, &symmetry{turns: 4, mirror: true}
		known["reflect_horizontal"] = &symmetry{turns: 1, mirror: true}
	}
	return known
}

// images yields the different arrangements of a transition that has n neighbours.
func (s *symmetry) images(t transition, n int) iter.Seq[transition] {
	if s.permute {
		return func(yield func(transition) bool) {
			ring := t.inputs[1 : 1+n]
			slices.Sort(ring)
			for more := true; more; {
				more = yield(t) && nextPermutation(ring)
			}
		}
	}
	all := make([]transition, 0, 2*s.turns)
	for turn := 0; turn < n; turn += n / s.turns {
		turned, mirrored := t, t
		for i := range n {
			turned.inputs[1+i], mirrored.inputs[1+i] = t.inputs[1+(turn+i)%n], t.inputs[1+(turn+n-i)%n]
		}
		if !slices.Contains(all, turned) {
			all = append(all, turned)
		}
		if s.mirror && !slices.Contains(all, mirrored) {
			all = append(all, mirrored)
		}
	}
	return slices.Values(all)
}

// nextPermutation moves on to the next order in the dictionary, if there is one.
func nextPermutation(s []setID) bool {
	i := len(s) - 2
	for i >= 0 && s[i] >= s[i+1] {
		i--
	}
	if i < 0 {
		return false
	}
	j := len(s) - 1
	for s[j] <= s[i] {
		j--
	}
	s[i], s[j] = s[j], s[i]
	slices.Reverse(s[i+1:])
	return true
}
