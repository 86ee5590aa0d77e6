package record

import (
	"errors"
	"time"

	"ecobot/persist"
)

// A Round collects one answer a person until its deadline. Exactly one of
// Ballot and Prediction is set.
type Round struct {
	ID     uint64 `json:"id"`
	Opener Person `json:"opener"`
	Hosted bool   `json:"hosted,omitempty"` // the opener was a host
	Server string `json:"server,omitempty"` // whose share of slow work it uses

	Length   time.Duration `json:"length"`
	Deadline time.Time     `json:"deadline"`
	ClosedAt time.Time     `json:"closed_at,omitzero"` // by hand, before the deadline

	Ballot     *Ballot     `json:"ballot,omitempty"`
	Prediction *Prediction `json:"prediction,omitempty"`
	Answered   int         `json:"answered,omitempty"`
	Messages   []string    `json:"messages,omitempty"` // adapters' refs to where it is shown

	// Tries counts the processes that have begun to carry it out, the latest of
	// which is TriedBy, so that a winner that kills them is given up.
	Tries   int    `json:"tries,omitempty"`
	TriedBy uint32 `json:"tried_by,omitempty"`
}

// Closes returns when the round stops taking answers.
func (r *Round) Closes() time.Time {
	if !r.ClosedAt.IsZero() {
		return r.ClosedAt
	}
	return r.Deadline
}

// HoldsStill says whether the round pauses a world that is playing.
func (r *Round) HoldsStill() bool { return r.Ballot == nil }

// A Ballot is a round that picks a command.
type Ballot struct {
	Choices []string `json:"choices"`
	Counts  []int    `json:"counts"`
	Typed   bool     `json:"typed,omitempty"` // the choices stay the same through a series
	Then    int64    `json:"then,omitempty"`

	Number int `json:"number"`          // in its series, from 1
	Of     int `json:"of"`              // or 0 for ever
	Empty  int `json:"empty,omitempty"` // rounds in a row before it with no votes
}

// A Prediction is a round that guesses a population.
type Prediction struct {
	Steps   int64  `json:"steps"`
	Species int    `json:"species"`           // an index of the world's
	Name    string `json:"name"`              // of the species
	Now     int64  `json:"now"`               // its population
	Certain bool   `json:"certain,omitempty"` // the world has no chance in it
}

// An Answer is the index of a choice, or a guess. Each is a record of its own,
// so that the thousandth costs no more than the first.
type Answer struct {
	Person
	Value int64     `json:"value"`
	Sent  time.Time `json:"sent,omitzero"` // by the platform's clock
}

// OpenRound gives a round its id, and opens it.
func (c *Channel) OpenRound(r *Round) {
	c.batch.DeletePrefix(answerPrefix) // some may have outlived a damaged head
	c.LastRound++
	r.ID, c.Round = c.LastRound, r
}

// EndRound removes the open round and its answers.
func (c *Channel) EndRound() {
	c.batch.DeletePrefix(answerPrefix)
	c.resumePlay()
	c.Round, c.RoundEnded = nil, time.Now()
}

// Answer records an answer in the open round, in place of any that the person sent
// earlier. It returns the one that now stands, and whether that is a change of mind.
func (c *Channel) Answer(a Answer) (stands Answer, changed bool, err error) {
	var old Answer
	again, err := c.get(answerPrefix+a.ID, &old)
	if err != nil && !errors.Is(err, persist.ErrDamaged) {
		return a, false, err
	}
	if !a.Sent.IsZero() && a.Sent.Before(old.Sent) {
		return old, false, nil // it was overtaken on its way
	}
	if !again {
		c.Round.Answered++
	}
	if b := c.Round.Ballot; b != nil {
		if again {
			b.Counts[old.Value]--
		}
		b.Counts[a.Value]++
	}
	c.put(answerPrefix+a.ID, a)
	return a, again && old.Value != a.Value, nil
}

// Answers returns the open round's answers.
func (c *Channel) Answers() ([]Answer, error) { return all[Answer](c, answerPrefix) }

// An Announcement is something to say unasked. It is stored with the change
// that it tells of, and removed once it has been sent.
type Announcement struct {
	Text     string `json:"text,omitempty"`
	World    uint64 `json:"world,omitempty"`    // a snapshot, whose board goes under Text
	Revision uint64 `json:"revision,omitempty"` // for that board's buttons
	Round    uint64 `json:"round,omitempty"`    // or a round to show, if it is still open
	Chart    bool   `json:"chart,omitempty"`    // the chart of the channel's world goes with Text

	Near    string   `json:"near,omitempty"`    // a ref to post beside
	Closing []string `json:"closing,omitempty"` // refs to the messages of a round that has ended,
	Closed  string   `json:"closed,omitempty"`  // and what they now say

	Due      time.Time `json:"due"`
	Failures int       `json:"failures,omitempty"`
}

// Announce adds to the outbox. If the platform has been failing for so long
// that it is full, the oldest news goes.
func (h *Head) Announce(a Announcement) {
	const most = 50
	h.Outbox = append(h.Outbox[max(0, len(h.Outbox)-most+1):], a)
}
