package record

import (
	"errors"

	"ecobot/persist"
)

// MaxOutcomes is how many past predictions a channel remembers the guesses of.
const MaxOutcomes = 20

// An Outcome is how a prediction came out, kept so that each guesser can ask how they did.
type Outcome struct {
	Name    string  `json:"name"` // of the species
	Truth   int64   `json:"truth"`
	Guesses []Guess `json:"guesses"`
}

// A Guess is one person's part in an [Outcome].
type Guess struct {
	User   string `json:"user"`
	Value  int64  `json:"value"`
	Place  int    `json:"place"` // from 1, shared by equals
	Points int    `json:"points,omitempty"`
}

// SaveOutcome keeps the outcome of the open prediction, and drops the oldest.
func (c *Channel) SaveOutcome(o Outcome) error {
	kept, err := c.numbers(outcomePrefix)
	for _, round := range kept[:max(0, len(kept)-MaxOutcomes+1)] {
		c.batch.Delete(numbered(outcomePrefix, round))
	}
	c.put(numbered(outcomePrefix, c.Round.ID), o)
	return err
}

// Outcome returns that of a prediction, or of the latest if round is 0. It is nil if
// none is kept.
func (c *Channel) Outcome(round uint64) (o *Outcome, err error) {
	if round == 0 {
		kept, err := c.numbers(outcomePrefix)
		if err != nil || len(kept) == 0 {
			return nil, err
		}
		round = kept[len(kept)-1]
	}
	if _, err = c.get(numbered(outcomePrefix, round), &o); errors.Is(err, persist.ErrDamaged) {
		return nil, nil
	}
	return o, err
}
