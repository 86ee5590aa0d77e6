package round

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/sim"
)

// Guess answers the open prediction or, given "result", says how the last guess fared.
func (rs *Rounds) Guess(c *channel.Call, args string) error {
	if strings.EqualFold(args, "result") {
		return GuessResult(c, 0)
	}
	ch, err := c.Load()
	if err != nil {
		return err
	}
	var round uint64
	if ch.Round != nil && ch.Round.Prediction != nil {
		round = ch.Round.ID
	}
	return rs.guess(c, round, args)
}

// OpenGuessForm answers a prediction's Guess button.
func OpenGuessForm(c *channel.Call, round uint64) error {
	ch, err := c.Load()
	if err != nil {
		return err
	}
	if ch.Round == nil || ch.Round.ID != round || ch.Round.Prediction == nil {
		return Closed(ch.Round)
	}
	p := ch.Round.Prediction
	label := reply.Clip(fmt.Sprintf("%s after %s", p.Name, sim.Count(p.Steps, "more step")), 45)
	form := chat.Form{ID: reply.ID(reply.GuessVerb, round), Title: "Your guess", Fields: []chat.Field{{Label: label, Hint: "A whole number"}}}
	return c.OpenForm(form, "Type your guess, as in `/eco guess 400`.")
}

// SubmitGuess takes the form that [OpenGuessForm] opened.
func (rs *Rounds) SubmitGuess(c *channel.Call, round uint64) error {
	if len(c.Fields) != 1 || round == 0 {
		return reply.ErrUnknownButton
	}
	return rs.guess(c, round, strings.TrimSuffix(strings.TrimSpace(c.Fields[0]), "."))
}

// guess records a guess in a round, which is 0 if no prediction is open.
func (rs *Rounds) guess(c *channel.Call, round uint64, text string) error {
	c.Private = true
	var again []chat.Button
	if round != 0 {
		again = []chat.Button{reply.GuessButton(round)}
	}
	n, err := sim.ParseWhole("", text, 0, math.MaxInt64)
	switch {
	case c.PublicOnly:
		return reply.Refusal{Reason: sim.Errorf("Everybody can see a mention, so that guess did not count. Use the slash command `/eco guess`, which is private."), Buttons: again}
	case err != nil:
		return reply.Refusal{Reason: sim.Errorf("A guess is a whole number, 0 or more, such as `/eco guess 400`."), Buttons: again}
	case round == 0:
		return sim.Errorf("No prediction is open. `/eco predict` opens one.")
	}
	c.LookUpNameAhead()
	got, err := rs.answer(c, round, func(ch *record.Channel) (record.Answer, error) {
		if ch.Round.Prediction == nil {
			return record.Answer{}, reply.ErrUnknownButton
		}
		return record.Answer{Person: c.Person(), Value: n}, nil
	})
	if err != nil {
		return err
	}
	return c.Say("Your guess is %s. You may change it until the prediction closes, in %s.", sim.Commas(got.Value), reply.Span(got.left))
}

// GuessResult privately tells a person their distance and place in a past prediction,
// or in the latest if round is 0.
func GuessResult(c *channel.Call, round uint64) error {
	c.Private = true
	if c.PublicOnly {
		return sim.Errorf("Everybody can see the answer to a mention. Press My result under the prediction, which is private.")
	}
	ch, err := c.Load()
	if err != nil {
		return err
	}
	o, err := ch.Outcome(round)
	if err != nil {
		return err
	}
	if o == nil {
		return sim.Errorf("No such result is kept: eco remembers the guesses of a channel's last %d predictions. `/eco room scores` has the points.", record.MaxOutcomes)
	}
	truth := fmt.Sprintf("%s came to %s.", o.Name, sim.Commas(o.Truth))
	i := slices.IndexFunc(o.Guesses, func(g record.Guess) bool { return g.User == string(c.User.ID) })
	if i < 0 {
		return c.Say("You did not guess in that prediction. %s", truth)
	}
	g, distance := o.Guesses[i], "exactly right"
	if g.Value > o.Truth {
		distance = sim.Commas(g.Value-o.Truth) + " too high"
	} else if g.Value < o.Truth {
		distance = sim.Commas(o.Truth-g.Value) + " too low"
	}
	place := fmt.Sprintf("Place %d of %d", g.Place, len(o.Guesses))
	if g.Points > 0 {
		place += ", for " + sim.Count(g.Points, "point")
	}
	return c.Say("You guessed %s, which was %s: %s %s.", sim.Commas(g.Value), distance, truth, place)
}
