package screen

import (
	"time"

	"ecobot/bot/internal/card"
	"ecobot/sim"
)

// ViewCells is the most cells along a view's side.
const ViewCells = 400

// A Display is all that a screen shows at one moment. In its sentences, backticks
// mark users' text and what to type, as in chat.
type Display struct {
	World *World // nil if there is none
	Stage
	State   string  // a few words, such as "Playing"
	Invite  string  // what to type to join in
	Joining Joining // zero unless newcomers can join from a browser
}

// A World is what a screen sees of a world.
type World struct {
	// ID changes when another world takes the place of this one.
	ID uint64
	// Views has one of the whole world, and perhaps a closer one of the focus.
	Views  []sim.View
	Focus  sim.Rect    // what the camera follows
	Series *sim.Series // what it has after the views' step is not shown
	// Standings rank the species, in a world whose users describe them.
	Standings []sim.Standing
}

// Status returns that of the world's views.
func (w *World) Status() sim.Status { return w.Views[0].Status }

// A Stage is what the class is being asked or told. Any of its fields may be nil.
type Stage struct {
	Round   *Round   `json:"round,omitempty"`
	Running *Running `json:"running,omitempty"`
	Result  *Result  `json:"result,omitempty"`
	Saying  *Saying  `json:"saying,omitempty"`
}

// A Round is what is public of an open round.
type Round struct {
	Label string `json:"label"`
	card.View
	Deadline time.Time `json:"deadline"`
}

// Running is a round that has closed, while the steps that lead to its result play out.
type Running struct {
	Label  string    `json:"label"`
	Asked  card.View `json:"asked"`
	Winner string    `json:"winner,omitempty"` // the text of the choice that is being carried out
	Done   int64     `json:"done"`
	Steps  int64     `json:"steps"`
}

// A Result is how a round came out, with the round as it stood at the end.
type Result struct {
	Label string    `json:"label"`
	Asked card.View `json:"asked"`
	card.Result
	Leaders []card.Place `json:"leaders,omitempty"` // by the class's running points
}

// A Saying is something that a host has put before the class. It is all users' text, with no markup.
type Saying struct {
	Heading string   `json:"heading"`
	Lines   []string `json:"lines"`
}
