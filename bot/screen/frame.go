package screen

import (
	"cmp"
	"encoding/json"
	"fmt"

	"ecobot/render"
	"ecobot/render/graph"
	"ecobot/sim"
)

// A frame is a [Display] as the page reads it. static/frame.js declares the same
// types. Numbers that are only read out are strings, since a step of Life can be
// more than a JavaScript number holds.
type frame struct {
	World  *worldFrame `json:"world,omitempty"`
	Stage  Stage       `json:"stage"`
	State  string      `json:"state"`
	Invite string      `json:"invite"`

	Joining *joiningFrame `json:"joining,omitempty"`
}

type worldFrame struct {
	ID        uint64        `json:"id"`
	Title     string        `json:"title"`
	About     string        `json:"about"`
	Details   []string      `json:"details"` // what a worksheet needs to get the same world
	Step      string        `json:"step"`
	Standings []standing    `json:"standings"`
	Graphs    []graph.Graph `json:"graphs"`
	Field     field         `json:"field"`
}

// An encoder turns one link's displays into events.
type encoder struct {
	joining  *joiningFrame // the latest
	outlines outlines
	listed   *packet // the outlines, as they were last sent
	count    int     // of the outlines in that
}

func (e *encoder) encode(d Display) event {
	f := frame{Stage: d.forPage(), State: d.State, Invite: d.Invite}
	if d.Joining != (Joining{}) {
		if e.joining == nil || e.joining.Joining != d.Joining {
			e.joining = newJoiningFrame(d.Joining)
		}
		f.Joining = e.joining
	}
	if d.World != nil {
		f.World = e.outlines.world(d.World)
	}
	data, err := json.Marshal(f)
	if paths := e.outlines.paths; e.listed == nil || len(paths) > e.count {
		list, _ := json.Marshal(paths) // Strings cannot fail.
		e.listed, e.count = new(eventPacket("outlines", list)), len(paths)
	}
	return event{frame: eventPacket("frame", data), outlines: e.listed, err: err}
}

func (o *outlines) world(w *World) *worldFrame {
	st := w.Status()
	f := &worldFrame{
		ID: w.ID, Title: cmp.Or(st.Title.Name, st.Kind.Title), About: st.Title.About, Details: details(st),
		Step: sim.Commas(st.Step), Graphs: graphs(st, w.Series), Field: field{Endless: st.Endless, Focus: newBox(w.Focus)},
	}
	for i, v := range w.Views {
		sketch := render.NewSketch(v)
		if f.Field.Layers = append(f.Field.Layers, o.layer(v, sketch)); i == 0 {
			f.Standings = o.standings(st, sketch.Species, w.Standings)
		}
	}
	return f
}

func details(st sim.Status) []string {
	lines := []string{st.Kind.Title + " world"}
	if st.Homework {
		lines = append(lines, fmt.Sprint("Generation ", uint64(st.Step)+1))
	}
	if st.Seeded {
		lines = append(lines, fmt.Sprint("Seed ", st.Seed))
	}
	if st.Edited {
		lines = append(lines, "Edited by hand")
	}
	if h := st.Habitat; h != nil {
		lines = append(lines, fmt.Sprintf("Sun now %d%%", h.Sun))
	}
	const mostSettings = 24
	for _, s := range st.Settings[:min(len(st.Settings), mostSettings)] {
		lines = append(lines, sim.Quote(s.String()))
	}
	if more := len(st.Settings) - mostSettings; more > 0 {
		lines = append(lines, "and "+sim.Count(more, "more option"))
	}
	return lines
}
