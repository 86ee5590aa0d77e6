package record

import (
	"cmp"
	"errors"

	"ecobot/persist"
)

// A Score is one person's part in a channel's rounds. It never says how they answered.
type Score struct {
	Person
	Points      int `json:"points"`
	Predictions int `json:"predictions,omitempty"` // that they guessed in
	Votes       int `json:"votes,omitempty"`       // that they cast
	Contests    int `json:"contests,omitempty"`    // that they entered
}

// Credit adds to a person's score, once in a commit. One that was damaged starts again.
func (c *Channel) Credit(gain Score) error {
	var s Score
	if _, err := c.get(scorePrefix+gain.ID, &s); err != nil && !errors.Is(err, persist.ErrDamaged) {
		return err
	}
	s.Person = Person{gain.ID, cmp.Or(gain.Name, s.Name)}
	s.Points += gain.Points
	s.Predictions += gain.Predictions
	s.Votes += gain.Votes
	s.Contests += gain.Contests
	c.put(scorePrefix+s.ID, s)
	return nil
}

// Scores returns everybody's score, in no useful order.
func (c *Channel) Scores() ([]Score, error) { return all[Score](c, scorePrefix) }
