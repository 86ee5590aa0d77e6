package chat

import "time"

// A Command is what an adapter needs to know to register one.
type Command struct {
	Name    string
	Usage   string // its arguments, such as "[N]"
	Summary string // at most 100 characters

	TakesText bool
	NeedsText bool
	TakesFile bool
	NeedsFile bool // it is of little use without one
	Private   bool // its answer is always for the asker alone
	// Unlisted leaves it out of a platform's own list of commands, where that is short of room.
	Unlisted bool
}

// A Completion is one thing that the text after a command could become.
type Completion struct{ Label, Value string }

// An Event sums up one request, for metrics.
type Event struct {
	Platform string
	Command  string // a command's name, "drop" or "unknown"; never users' text
	Outcome  Outcome
	Took     time.Duration
}

// Outcome says how a request ended.
type Outcome string

// The outcomes.
const (
	OK      Outcome = "ok"
	Refused Outcome = "refused" // the user's error
	Failed  Outcome = "failed"  // ours
)
