package record

import "cmp"

// A Score is one person's part in a channel's rounds. It never says how they answered.
type Score struct {
	Person
	Points int           `json:"points"`
	Took   map[Tally]int `json:"took"` // how many rounds they took part in

	format2Score
}

// A Tally names what a kind of round counts as in a person's score, such as "votes".
type Tally string

// Scores are everybody's.
var Scores = PerPerson[Score]("score/")

// Credit counts a round to a person, once in a commit. A score that was damaged starts again.
func (c *Channel) Credit(p Person, as Tally, points int) error {
	s, err := Scores.Get(c, p.ID)
	s.upgrade()
	s.Person = Person{p.ID, cmp.Or(p.Name, s.Name)}
	s.Points += points
	s.Took[as]++
	Scores.Put(c, p.ID, s)
	return err
}
