package homework

import (
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel/record"
	"ecobot/sim"
)

var (
	homeworks = record.Mentioning("homework/", forgetPerson)
	inputs    = record.Impersonal[[]byte]("input") // the file that a host attached to the latest homework
	marks     = record.PerPerson[Mark]("mark/")
)

// A Homework is one that a host has set. Only a channel's latest can be open.
type Homework struct {
	ID         uint64                    `json:"id"`     // is random, so that its buttons match no other homework, in any channel
	Number     int                       `json:"number"` // counts from 1, and is what people call it by
	SetBy      record.Person             `json:"set_by"`
	Due        time.Time                 `json:"due"`
	Closed     bool                      `json:"closed,omitempty"`
	Zone       string                    `json:"zone,omitempty"`       // is that of the host who set it, if the platform gave one
	Extensions map[chat.UserID]time.Time `json:"extensions,omitempty"` // are some students' own deadlines

	Kind        string        `json:"kind"`
	Settings    []sim.Setting `json:"settings,omitempty"`    // are the assignment's own options
	Generations int           `json:"generations,omitempty"` // is 0 for the assignment's usual number
	Datasets    int           `json:"datasets,omitempty"`    // is 0 if the assignment has no input
	Attached    bool          `json:"attached,omitempty"`    // says that the input is stored, not made from Seed
	Seed        uint64        `json:"seed,omitempty"`
	Each        bool          `json:"each,omitempty"` // gives every student an input of their own
}

func forgetPerson(_ string, h *Homework, user string) record.Fate {
	fate := h.SetBy.Forget(user)
	if _, ok := h.Extensions[chat.UserID(user)]; ok {
		delete(h.Extensions, chat.UserID(user))
		return record.Rewritten
	}
	return fate
}

// A Mark is what is kept of one person's hand-ins for one homework: the best of them.
type Mark struct {
	record.Person
	Attempts int        `json:"attempts"`
	Result   sim.Result `json:"result"`
	Mistake  string     `json:"mistake,omitempty"`
	Score    *float64   `json:"score,omitempty"` // is nil in store format 2, which kept none
	Run      uint64     `json:"run,omitempty"`   // is [sim.Verdict.Run]
	At       time.Time  `json:"at"`              // is when work this good first came in
}

// score returns the share of a mark's datasets that are right, unless that is not known.
func (h *Homework) score(m Mark) (score float64, known bool) {
	switch {
	case m.Attempts == 0 || m.Result == sim.Unreadable:
		return 0, false
	case m.Score != nil:
		return *m.Score, true
	case m.Result == sim.Right:
		return 1, true
	}
	return 0, h.Datasets <= 1
}

// addAttempt returns a mark after one more attempt, and whether that attempt now stands for it.
// An attempt that ties updates the mistake while there is time to mend it, but never the time.
func (h *Homework) addAttempt(m Mark, v sim.Verdict, at time.Time) (_ Mark, counts bool) {
	before, known := h.score(m)
	onTime := !at.After(h.dueFor(m.ID))
	switch {
	case m.Attempts == 0, v.Result != sim.Unreadable && m.Result == sim.Unreadable:
		m.At, counts = at, true
	case v.Result == sim.Unreadable || m.Result == sim.Right:
	case v.Score() > before && (known || onTime || v.Result == sim.Right):
		m.At, counts = at, true
	default:
		counts = v.Score() == before && onTime
	}
	if m.Attempts++; counts {
		m.Result, m.Mistake, m.Score, m.Run = v.Result, v.Mistake, new(v.Score()), v.Run
	}
	return m, counts
}

// latestHomework returns the channel's latest homework, or nil.
func latestHomework(ch *record.Channel) (*Homework, error) {
	list, err := homeworks.All(ch, "")
	if len(list) == 0 {
		return nil, err
	}
	return &list[len(list)-1], err
}

// setHomework stores a new or changed homework.
func setHomework(ch *record.Channel, h Homework) {
	homeworks.Put(ch, record.Number(uint64(h.Number)), h)
	if !h.Attached {
		inputs.Delete(ch, "")
	}
}

// marksOf returns the start of the keys of a homework's marks.
func marksOf(h *Homework) string { return record.Group(uint64(h.Number)) }

// countMarks counts the people who have handed a homework in.
func countMarks(ch *record.Channel, h *Homework) (int, error) {
	keys, err := marks.Keys(ch, marksOf(h))
	return len(keys), err
}
