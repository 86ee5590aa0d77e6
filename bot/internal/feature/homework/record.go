package homework

import (
	"time"

	"ecobot/bot/internal/channel/record"
	"ecobot/sim"
)

var (
	homeworks = record.Mentioning("homework/", func(_ string, h *Homework, user string) record.Fate { return h.SetBy.Forget(user) })
	inputs    = record.Impersonal[[]byte]("input") // the file that a host attached to the open homework
	marks     = record.PerPerson[Mark]("mark/")
)

// A Homework is one that a host has set. Only a channel's latest can be open.
type Homework struct {
	ID     uint64        `json:"id"`     // is random, so that its buttons match no other homework, in any channel
	Number int           `json:"number"` // counts from 1, and is what people call it by
	SetBy  record.Person `json:"set_by"`
	Due    time.Time     `json:"due"`
	Closed bool          `json:"closed,omitempty"`

	Kind        string `json:"kind"`
	Generations int    `json:"generations,omitempty"` // is 0 for the assignment's usual number
	Datasets    int    `json:"datasets,omitempty"`    // is 0 if the assignment has no input
	Attached    bool   `json:"attached,omitempty"`    // says that the input is stored, not made from Seed
	Seed        uint64 `json:"seed,omitempty"`
	Each        bool   `json:"each,omitempty"` // gives every student an input of their own
}

// A Mark is what is kept of one person's hand-ins for one homework.
type Mark struct {
	record.Person
	Attempts int        `json:"attempts"`
	Result   sim.Result `json:"result"`
	Mistake  string     `json:"mistake,omitempty"`
	At       time.Time  `json:"at"` // is when the work that has this result came in
}

// latestHomework returns the channel's latest homework, or nil.
func latestHomework(ch *record.Channel) (*Homework, error) {
	list, err := homeworks.All(ch, "")
	if len(list) == 0 {
		return nil, err
	}
	return &list[len(list)-1], err
}

// setHomework stores a new or changed homework. Once it is closed, its input goes.
func setHomework(ch *record.Channel, h Homework) {
	homeworks.Put(ch, record.Number(uint64(h.Number)), h)
	if h.Closed || !h.Attached {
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
