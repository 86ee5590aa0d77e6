package record

import "time"

// LessonHold is how long after a lesson's latest step its world stays in the hosts' hands.
const LessonHold = time.Hour

// A Lesson is the one that a channel's hosts are teaching. Its notes are for them alone.
type Lesson struct {
	Title   string `json:"title"`
	Opening Step   `json:"opening"` // what comes before the first command
	Steps   []Step `json:"steps"`

	Done int `json:"done"` // how many steps are behind it
	// Mark changes with every press of Next that counts, and is never the same twice in a channel.
	Mark  uint64 `json:"mark"`
	Round uint64 `json:"round,omitempty"` // that the latest step opened
}

// Awaits says whether the open round is the one that the latest step opened, or a repeat
// of it. One that repeats for ever does not count, or the lesson could never go on.
func (l Lesson) Awaits(open *Round) bool {
	return open != nil && open.Repeat.Of != 0 && open.First() == l.Round
}

// IsRunning says whether Next has anything left to do.
func (l Lesson) IsRunning(open *Round) bool { return l.Done < len(l.Steps) || l.Awaits(open) }

// A Step is one command of a lesson, with the words that go with it. All of it is users' text.
type Step struct {
	Command string   `json:"command,omitempty"` // as it is typed, without "/eco"
	Said    []string `json:"said,omitempty"`    // to the class, once the command has run
	Notes   []string `json:"notes,omitempty"`
}

// Lessons holds the channel's latest [Lesson], which has no steps if there is none or it was stopped.
var Lessons = Impersonal[Lesson]("lesson")

// A Saying is the latest that a host has put before the class, for a screen: a lesson's
// words, or answers without their names. All of it is users' text.
type Saying struct {
	Heading string    `json:"heading"`
	Lines   []string  `json:"lines"`
	At      time.Time `json:"at"`
}

// Sayings holds the channel's one [Saying], which has no lines if there is none.
var Sayings = Expendable[Saying]("saying")
