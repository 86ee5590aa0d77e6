package record

import (
	"errors"
	"time"

	"ecobot/persist"
)

// A Round collects one answer a person until its deadline. Exactly one of
// Ballot, Prediction and Contest is set.
type Round struct {
	ID     uint64 `json:"id"`
	Opener Person `json:"opener"`
	Hosted bool   `json:"hosted,omitempty"` // the opener was a host
	Server string `json:"server,omitempty"` // whose share of slow work it uses

	Length     time.Duration `json:"length"`
	Deadline   time.Time     `json:"deadline"`
	ClosedAt   time.Time     `json:"closed_at,omitzero"` // by hand, before the deadline
	HostClosed bool          `json:"host_closed,omitempty"`

	Ballot     *Ballot     `json:"ballot,omitempty"`
	Prediction *Prediction `json:"prediction,omitempty"`
	Contest    *Contest    `json:"contest,omitempty"`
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

// A RoundKind is a kind of round, as messages name it.
type RoundKind string

// The kinds of round.
const (
	BallotRound     RoundKind = "ballot"
	QuestionRound   RoundKind = "question"
	PredictionRound RoundKind = "prediction"
	ContestRound    RoundKind = "contest"
)

// Kind returns the kind of the round.
func (r *Round) Kind() RoundKind {
	switch {
	case r.Prediction != nil:
		return PredictionRound
	case r.Contest != nil:
		return ContestRound
	case r.Ballot.Question != "":
		return QuestionRound
	}
	return BallotRound
}

// HoldsStill says whether the round pauses a world that is playing.
func (r *Round) HoldsStill() bool { return r.Ballot == nil }

// FairNotice is how long a member's ballot must stay open for everybody to have a say.
const FairNotice = 30 * time.Second

// HasMandate says whether the round speaks for the class: a host opened or closed it,
// or it was open for [FairNotice].
func (r *Round) HasMandate() bool {
	return r.Hosted || r.HostClosed || r.OpenFor() >= FairNotice
}

// OpenFor returns the time from the round's opening to its close.
func (r *Round) OpenFor() time.Duration { return r.Length - r.Deadline.Sub(r.Closes()) }

// A Series is a round's place among those that repeat it.
type Series struct {
	Number int `json:"number"`          // from 1
	Of     int `json:"of"`              // or 0 for ever
	Empty  int `json:"empty,omitempty"` // rounds in a row before it with no answers
}

// Once is the series of a round that does not repeat.
var Once = Series{Number: 1, Of: 1}

// Series returns the round's place in its series. In the first store format a
// prediction has none.
func (r *Round) Series() Series {
	switch {
	case r.Ballot != nil:
		return r.Ballot.Series
	case r.Prediction != nil && r.Prediction.Number > 0:
		return r.Prediction.Series
	}
	return Once
}

// Repeats says whether another round is to follow this one.
func (r *Round) Repeats() bool { return r.Series().Number != r.Series().Of }

// A Ballot is a round that picks a command or, if it has a question, only counts answers.
type Ballot struct {
	// NeedsMandate is set if a choice works only when [Round.HasMandate].
	NeedsMandate bool `json:"needs_mandate,omitempty"`

	Question string   `json:"question,omitempty"`
	Choices  []string `json:"choices"`
	Counts   []int    `json:"counts"`
	Typed    bool     `json:"typed,omitempty"` // the choices stay the same through a series
	Then     int64    `json:"then,omitempty"`
	Series
}

// A Prediction is a round that guesses a population.
type Prediction struct {
	Steps   int64  `json:"steps"`
	Species int    `json:"species"`           // an index of the world's
	Name    string `json:"name"`              // of the species
	Now     int64  `json:"now"`               // its population
	Certain bool   `json:"certain,omitempty"` // the world has no chance in it
	Series
}

// An Answer is the index of a choice, a guess or a design. Each is a record of its own,
// so that the thousandth costs no more than the first.
type Answer struct {
	Person
	Value  int64     `json:"value"`
	Design string    `json:"design,omitempty"` // a species' name and options
	Sent   time.Time `json:"sent,omitzero"`    // by the platform's clock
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
	if c.Round.Contest != nil {
		c.batch.Delete(stageName(c.Round.ID, Reached))
		c.ContestEnded = time.Now()
	}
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

// AnswerOf returns a person's answer in the open round, or zero if they have given none.
func (c *Channel) AnswerOf(user string) (a Answer, err error) {
	if _, err = c.get(answerPrefix+user, &a); errors.Is(err, persist.ErrDamaged) {
		return Answer{}, nil
	}
	return a, err
}

// Answers returns the open round's answers.
func (c *Channel) Answers() ([]Answer, error) { return all[Answer](c, answerPrefix) }
