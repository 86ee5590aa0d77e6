package screen

import (
	"cmp"
	"compress/flate"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/reply"
	"ecobot/render"
	"ecobot/sim"
)

// A frame is a [Display] as the page reads it. static/frame.js declares the same
// types. Numbers that are only read out are strings, since a step of Life can be
// more than a JavaScript number holds.
type frame struct {
	World  *worldFrame `json:"world,omitempty"`
	State  string      `json:"state"`
	Round  *roundFrame `json:"round,omitempty"`
	Result string      `json:"result"`
	Invite string      `json:"invite"`
}

type worldFrame struct {
	Title     string     `json:"title"`
	About     string     `json:"about"`
	Step      string     `json:"step"`
	Standings []standing `json:"standings"`
	Ranked    bool       `json:"ranked"`
	Others    string     `json:"others"` // sums up the species that have no line
	Chart     chart      `json:"chart"`
	Field     field      `json:"field"`
}

// A standing is one species' line.
type standing struct {
	Name    string `json:"name"`
	Note    string `json:"note"`
	Count   string `json:"count"`
	Extinct bool   `json:"extinct"`
	Look    look   `json:"look"`

	species int // an index of the status's
}

type roundFrame struct {
	Title    string   `json:"title"`
	Choices  []string `json:"choices,omitempty"`
	Counts   []int    `json:"counts,omitempty"`
	Answered string   `json:"answered"`
	Deadline int64    `json:"deadline"` // in Unix milliseconds
}

// An encoder turns displays into server-sent events. It keeps its compressor,
// which costs a megabyte to make, from one frame to the next.
type encoder struct{ compressor *flate.Writer }

func (e *encoder) encode(s Display) ([]byte, error) {
	f := frame{State: s.State, Invite: s.Invite}
	if r := s.Round; r != nil {
		f.Round = &roundFrame{Title: r.Label + " · " + r.Title, Answered: r.Answered, Deadline: r.Deadline.UnixMilli()}
		for _, choice := range r.Choices {
			if f.Round.Choices = append(f.Round.Choices, choice.Text); r.Counted {
				f.Round.Counts = append(f.Round.Counts, choice.Count)
			}
		}
	}
	if r := s.Result; r != nil {
		f.Result = reply.ResultMessage(r.Result, chat.Limits{Text: 400}).Text
	}
	if len(s.Views) > 0 {
		f.World = e.world(s)
	}
	data, err := json.Marshal(f) // JSON has no bare newline, which would end the event.
	if err != nil {
		return nil, err
	}
	return fmt.Appendf(nil, "event: frame\ndata: %s\n\n", data), nil
}

func (e *encoder) world(s Display) *worldFrame {
	views, st := s.Views, s.Views[0].Status
	sketches := make([]render.Sketch, len(views))
	for i, v := range views {
		sketches[i] = render.NewSketch(v)
	}
	w := &worldFrame{
		Title: st.Kind.Title + " world", About: about(st), Step: sim.Commas(st.Step),
		Field: e.field(views, sketches),
	}
	w.rank(st, sketches[0].Species, s.Standings)
	w.Chart = newChart(s.Series, st.Step, w.Standings)
	return w
}

// about says in small type where a world came from, and what surrounds it.
func about(st sim.Status) string {
	parts := []string{st.Name}
	if st.Homework {
		parts = append(parts, fmt.Sprint("Generation ", uint64(st.Step)+1))
	}
	if st.Seeded {
		parts = append(parts, fmt.Sprint("seed ", st.Seed))
	}
	if st.Edited {
		parts = append(parts, "edited")
	}
	if h := st.Habitat; h != nil {
		parts = append(parts, fmt.Sprintf("sun %d%%", h.Sun))
		for _, d := range h.Diseases {
			parts = append(parts, d.Name+": "+sim.Commas(d.Ill)+" ill")
		}
	}
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), " · ")
}

// mostStandings is how many species can be read from the back of a room.
const mostStandings = 8

// rank lists the species up the food chain. Where members own some, or there are
// too many to list, it lists the leaders instead, in the order that chat gives.
func (w *worldFrame) rank(st sim.Status, looks []render.Look, order []sim.Standing) {
	owned := false
	for i, s := range st.Species {
		line := standing{Name: s.Name, Note: s.Owner.Name, Count: sim.Commas(s.Count), Extinct: s.Count == 0, Look: newLook(looks[i]), species: i}
		if len(s.Glyphs) > 1 && s.Count > 0 {
			line.Note = fmt.Sprint("health ", s.Health)
		}
		owned = owned || s.Owner != sim.Owner{}
		w.Standings = append(w.Standings, line)
	}
	if w.Ranked = owned || len(st.Species) > mostStandings; !w.Ranked {
		return
	}
	var plants []string
	w.Standings = slices.DeleteFunc(w.Standings, func(line standing) bool {
		s := st.Species[line.species]
		background := owned && s.Level == 0 && s.Owner == sim.Owner{}
		if background {
			plants = append(plants, s.Name+" "+line.Count)
		}
		return background
	})
	place := func(line standing) int {
		return slices.IndexFunc(order, func(s sim.Standing) bool { return s.Species.ID == st.Species[line.species].ID })
	}
	slices.SortStableFunc(w.Standings, func(a, b standing) int { return cmp.Compare(place(a), place(b)) })
	if len(w.Standings) > mostStandings {
		var living int64
		for _, line := range w.Standings[mostStandings:] {
			living += st.Species[line.species].Count
		}
		plants = slices.Insert(plants, 0, fmt.Sprintf("%d more species %s", len(w.Standings)-mostStandings, sim.Commas(living)))
		w.Standings = w.Standings[:mostStandings]
	}
	w.Others = strings.Join(plants, " · ")
}
