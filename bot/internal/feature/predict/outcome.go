package predict

import (
	"fmt"
	"slices"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/sim"
)

// maxOutcomes is how many past predictions a channel remembers the guesses of.
const maxOutcomes = 20

// An outcome is how a prediction came out, kept so that each guesser can ask how they did.
type outcome struct {
	sim.Quantity
	Truth   int64         `json:"truth"`
	Guesses []rankedGuess `json:"guesses"`
}

type rankedGuess struct {
	User   string `json:"user"`
	Value  int64  `json:"value"`
	Place  int    `json:"place"` // from 1, shared by equals
	Points int    `json:"points,omitempty"`
}

var outcomes = record.Mentioning("outcome/", func(_ string, o *outcome, user string) record.Fate {
	o.Guesses = slices.DeleteFunc(o.Guesses, func(g rankedGuess) bool { return g.User == user })
	return record.Rewritten
})

// keep stores a prediction's outcome, and drops the oldest.
func keep(ch *record.Channel, id uint64, o outcome) error {
	kept, err := outcomes.Keys(ch, "")
	for _, key := range kept[:max(0, len(kept)-maxOutcomes+1)] {
		outcomes.Delete(ch, key)
	}
	outcomes.Put(ch, record.Number(id), o)
	return err
}

// outcomeOf returns that of a prediction, or of the latest if id is 0. It is zero if none is kept.
func outcomeOf(ch *record.Channel, id uint64) (outcome, error) {
	if id == 0 {
		kept, err := outcomes.Numbers(ch)
		if len(kept) == 0 {
			return outcome{}, err
		}
		id = kept[len(kept)-1]
	}
	return outcomes.Get(ch, record.Number(id))
}

// tellResult privately tells a person their distance and place in a past prediction,
// or in the latest if id is 0.
func tellResult(c *channel.Call, id uint64) error {
	c.Private = true
	if c.PublicOnly {
		return sim.Errorf("Everybody can see the answer to a mention. Press My result under the prediction, which is private.")
	}
	ch, err := c.Load()
	if err != nil {
		return err
	}
	o, err := outcomeOf(ch, id)
	if err != nil {
		return err
	}
	if o.Name == "" {
		return sim.Errorf("No such result is kept: eco remembers the guesses of a channel's last %d predictions. `/eco room scores` has the points.", maxOutcomes)
	}
	truth := fmt.Sprintf("%s came to %s.", o.Name, o.Format(o.Truth))
	i := slices.IndexFunc(o.Guesses, func(g rankedGuess) bool { return g.User == string(c.User.ID) })
	if i < 0 {
		return c.Say("You did not guess in that prediction. %s", truth)
	}
	g, distance := o.Guesses[i], "exactly right"
	if g.Value > o.Truth {
		distance = o.Format(g.Value-o.Truth) + " too high"
	} else if g.Value < o.Truth {
		distance = o.Format(o.Truth-g.Value) + " too low"
	}
	place := fmt.Sprintf("Place %d of %d", g.Place, len(o.Guesses))
	if g.Points > 0 {
		place += ", for " + sim.Count(g.Points, "point")
	}
	return c.Say("You guessed %s, which was %s: %s %s.", o.Format(g.Value), distance, truth, place)
}
