package record

import (
	"errors"
	"slices"
	"time"

	"ecobot/persist"
	"ecobot/sim"
)

const (
	homeworkPrefix = "homework/"
	inputName      = "input"
	markPrefix     = "mark/"
)

// A Homework is one that a host has set. Only a channel's latest can be open.
type Homework struct {
	ID     uint64    `json:"id"`     // is random, so that its buttons match no other homework, in any channel
	Number int       `json:"number"` // counts from 1, and is what people call it by
	SetBy  Person    `json:"set_by"`
	Due    time.Time `json:"due"`
	Closed bool      `json:"closed,omitempty"`

	Kind        string `json:"kind"`
	Generations int    `json:"generations,omitempty"` // is 0 for the assignment's usual number
	Datasets    int    `json:"datasets,omitempty"`    // is 0 if the assignment has no input
	Attached    bool   `json:"attached,omitempty"`    // says that the input is stored, not made from Seed
	Seed        uint64 `json:"seed,omitempty"`
	Each        bool   `json:"each,omitempty"` // gives every student an input of their own
}

// A Mark is what is kept of one person's hand-ins for one homework.
type Mark struct {
	Person
	Attempts int        `json:"attempts"`
	Result   sim.Result `json:"result"`
	Mistake  string     `json:"mistake,omitempty"`
	At       time.Time  `json:"at"` // is when the work that has this result came in
}

// Homeworks returns the channel's homeworks, oldest first.
func (c *Channel) Homeworks() ([]Homework, error) { return all[Homework](c, homeworkPrefix) }

// LatestHomework returns the channel's latest homework, or nil.
func (c *Channel) LatestHomework() (*Homework, error) {
	list, err := c.Homeworks()
	if len(list) == 0 {
		return nil, err
	}
	return &list[len(list)-1], err
}

// SetHomework stores a new or changed homework. Once it is closed, its input goes.
func (c *Channel) SetHomework(h Homework) {
	c.put(numbered(homeworkPrefix, uint64(h.Number)), h)
	if h.Closed || !h.Attached {
		c.batch.Delete(inputName)
	}
}

// SetInput stores the input that a host attached to the open homework.
func (c *Channel) SetInput(data []byte) { c.batch.Put(inputName, slices.Clone(data)) }

// Input returns the open homework's attached input, or nil if it is damaged or gone.
func (c *Channel) Input() ([]byte, error) {
	data, err := c.store.Get(c.key, inputName)
	if errors.Is(err, persist.ErrDamaged) {
		return nil, nil
	}
	return data, err
}

func marksOf(h *Homework) string { return numbered(markPrefix, uint64(h.Number)) + "/" }

// Mark returns a person's mark. It is zero if they have none, or it is damaged.
func (c *Channel) Mark(h *Homework, user string) (m Mark, err error) {
	if _, err = c.get(marksOf(h)+user, &m); errors.Is(err, persist.ErrDamaged) {
		return Mark{}, nil
	}
	return m, err
}

// SetMark stores a person's mark.
func (c *Channel) SetMark(h *Homework, m Mark) { c.put(marksOf(h)+m.ID, m) }

// Marks returns a homework's marks, in no useful order.
func (c *Channel) Marks(h *Homework) ([]Mark, error) { return all[Mark](c, marksOf(h)) }

// CountMarks counts the people who have handed a homework in.
func (c *Channel) CountMarks(h *Homework) (int, error) {
	names, err := c.store.Names(c.key, marksOf(h))
	return len(names), err
}
