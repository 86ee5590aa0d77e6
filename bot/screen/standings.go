package screen

import (
	"fmt"
	"slices"

	"ecobot/render"
	"ecobot/sim"
)

// A standing is one species' line.
type standing struct {
	Index int     `json:"index"` // of the status's species, as the layers' looks give it
	ID    int     `json:"id"`    // as a card's places give it
	Name  string  `json:"name"`
	Owner string  `json:"owner"`
	Look  []paint `json:"look"`
	Count string  `json:"count"`
	Note  string  `json:"note"`

	// These are set only for animals, and only where people compete.
	Place int     `json:"place,omitempty"`
	Score string  `json:"score,omitempty"`
	Share float64 `json:"share,omitempty"` // of the leader's score
}

// standings lists every species up the food chain or, where members own some, in the
// order that chat gives.
func (o *outlines) standings(st sim.Status, looks []render.Look, ranked []sim.Standing) []standing {
	lines := make([]standing, len(st.Species))
	for i, s := range st.Species {
		lines[i] = standing{Index: i, ID: s.ID, Name: s.Name, Owner: s.Owner.Name, Look: o.look(looks[i]), Count: sim.Commas(s.Count)}
		if len(s.Glyphs) > 1 && s.Count > 0 {
			lines[i].Note = fmt.Sprint("health ", s.Health)
		}
	}
	if !slices.ContainsFunc(ranked, func(s sim.Standing) bool { return s.Species.Owner != sim.Owner{} }) {
		return lines
	}
	var placed []standing
	for _, s := range ranked {
		line := lines[slices.IndexFunc(lines, func(l standing) bool { return l.ID == s.Species.ID })]
		if line.Place = s.Rank; s.Rank > 0 {
			line.Score, line.Share = sim.Commas(s.Score), float64(s.Score)/float64(max(ranked[0].Score, 1))
		}
		switch {
		case s.Species.Count == 0:
			line.Note = "died at step " + sim.Commas(s.DiedOut)
		case s.Rank == 0 || s.Score != s.Species.Count:
			line.Note = line.Count + " alive"
		}
		placed = append(placed, line)
	}
	return placed
}
