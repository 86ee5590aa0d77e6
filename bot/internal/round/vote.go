package round

import (
	"slices"
	"strings"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/deliver"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

// Vote opens a ballot or, while a round is open, takes part in it.
func (rs *Rounds) Vote(c *channel.Call, args string) error {
	ch, err := c.Load()
	if err != nil {
		return err
	}
	r := ch.Round
	if r != nil && r.Ballot != nil {
		if choice, ok := rs.findChoice(r.Ballot, args); ok {
			return rs.Cast(c, r.ID, int64(choice))
		}
	}
	if err := c.Rate.Admit(); err != nil {
		return err
	}
	word := strings.ToLower(args)
	ending := word == "close" || word == "cancel"
	switch {
	case r == nil && (ending || word == waitChoice || syntax.IsNumber(word)):
		return sim.Errorf("No ballot is open. Type `/eco vote` to open one.")
	case word == "cancel":
		return rs.Cancel(c, r.ID)
	case word == "close":
		return rs.End(c, r.ID)
	case r == nil || !c.Arrived.Before(r.Closes()) && !syntax.IsNumber(word):
		p, err := rs.parseProposal(args)
		if err != nil {
			return err
		}
		if _, cast := rs.findChoice(&record.Ballot{Choices: texts(p.choices)}, args); cast && time.Since(ch.RoundEnded) < LateAnswer && !c.Actor(ch).Host {
			return sim.Errorf("The last round has just closed, so that did not count as a vote. To open a new ballot on it, add `for=60s`.")
		}
		return rs.openBallot(c, p)
	case args == "":
		// Thirty people asking must not get thirty ballots to keep up to date.
		c.Private = c.Via == chat.Press || len(r.Messages) == deliver.MaxRoundCopies || ch.Room.Mode != record.Open && !c.Actor(ch).Host
		return rs.show(c, r)
	case r.Ballot == nil:
		return access.StandsStill(r)
	case r.Ballot.Question != "":
		return reply.Refusal{Reason: sim.Errorf("A question is open, and %s is not one of its answers. Press a button:", sim.Quote(args)), Buttons: reply.RoundButtons(r)}
	}
	return reply.Refusal{Reason: sim.Errorf("A ballot is open, and %s is not on it. Type a number from 1 to %d, such as `/eco vote 1`, or press a button:", sim.Quote(args), len(r.Ballot.Choices)), Buttons: reply.RoundButtons(r)}
}

// findChoice reads a typed vote: a choice's number, or the choice itself.
func (rs *Rounds) findChoice(b *record.Ballot, text string) (int, bool) {
	find := func(text string) int {
		return slices.IndexFunc(b.Choices, func(choice string) bool {
			return strings.EqualFold(strings.TrimSuffix(choice, "."), strings.TrimSuffix(text, "."))
		})
	}
	// A question's answers may be numbers, and then those count ahead of their places.
	if i := find(syntax.Unquote(text)); i >= 0 {
		return i, true
	}
	if word, rest := syntax.CutWord(text); word == "for" && !strings.ContainsAny(text, "=:") {
		text = rest
	}
	text = syntax.Unquote(text)
	if n, err := sim.ParseWhole("", strings.Trim(text, "#)"), 1, int64(len(b.Choices))); err == nil {
		return int(n - 1), !slices.ContainsFunc(b.Choices, syntax.IsNumber)
	}
	if a, err := rs.parseChoice(text); err == nil {
		text = a.Text
	}
	i := find(text)
	return i, i >= 0
}

// Cast records a vote for one of a ballot's choices, counted from 0.
func (rs *Rounds) Cast(c *channel.Call, round uint64, choice int64) error {
	c.Private = true
	var open *record.Round
	got, err := rs.answer(c, round, func(ch *record.Channel) (record.Answer, error) {
		if open = ch.Round; open.Ballot == nil || choice >= int64(len(open.Ballot.Choices)) {
			return record.Answer{}, reply.ErrUnknownButton
		}
		// A vote does not wait for the platform to look up a better name.
		return record.Answer{Person: channel.Person(c.User.ID, c.User.Name), Value: choice}, nil
	})
	if err != nil {
		return err
	}
	is := "is"
	if got.changed {
		is = "is now"
	}
	return c.Say("Your vote %s for %s. You may change it until the %s closes, in %s.", is, sim.Quote(open.Ballot.Choices[got.Value]), open.Kind(), reply.Span(got.left))
}
