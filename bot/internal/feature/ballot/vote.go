package ballot

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/deliver"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/round"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

// A vote is for one of a ballot's choices, counted from 0.
type vote struct {
	Choice int `json:"value"`
}

// vote opens a ballot or, while a round is open, takes part in it.
func (bs *ballots) vote(c *channel.Call, args string) error {
	ch, err := c.Load()
	if err != nil {
		return err
	}
	r, rounds := ch.Round, bs.core.Rounds
	open, isOurs := bs.ballot.Read(r)
	if !isOurs {
		open, isOurs = bs.question.Read(r)
	}
	if isOurs {
		if _, ok := bs.findChoice(open.State, args); ok {
			return rounds.Answer(c, r.ID, round.Input{Text: args})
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
		return rounds.Cancel(c, r.ID)
	case word == "close":
		return rounds.End(c, r.ID)
	case r == nil, !syntax.IsNumber(word) && (!c.Arrived.Before(r.Closes()) || args != "" && !r.Hosted && c.Actor(ch).Host):
		p, err := bs.parseProposal(args)
		if err != nil {
			return err
		}
		if _, cast := bs.findChoice(&ballot{Choices: texts(p.choices)}, args); cast && time.Since(ch.RoundEnded) < round.LateAnswer && !c.Actor(ch).Host {
			return sim.Errorf("The last round has just closed, so that did not count as a vote. To open a new ballot on it, add `for=60s`.")
		}
		return bs.open(c, p)
	case args == "":
		// Thirty people asking must not get thirty ballots to keep up to date.
		c.Private = c.Via == chat.Press || len(r.Messages) == deliver.MaxRoundCopies || ch.Room.Mode != record.Open && !c.Actor(ch).Host
		return rounds.Show(c, r)
	case !isOurs:
		return access.StandsStill(r)
	}
	return notAChoice(open, args)
}

func notAChoice(r round.Round[ballot], text string) error {
	reason := sim.Errorf("A question is open, and %s is not one of its answers. Press a button:", sim.Quote(text))
	if r.State.Question == "" {
		reason = sim.Errorf("A ballot is open, and %s is not on it. Type a number from 1 to %d, such as `/eco vote 1`, or press a button:", sim.Quote(text), len(r.State.Choices))
	}
	return reply.Refusal{Reason: reason, Buttons: reply.RoundButtons(r.Round)}
}

// findChoice reads a typed vote: a choice's number, or the choice itself.
func (bs *ballots) findChoice(b *ballot, text string) (int, bool) {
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
	if a, err := bs.parseChoice(text); err == nil {
		text = a.Text
	}
	i := find(text)
	return i, i >= 0
}

func (bs *ballots) accept(a round.Attempt[ballot, vote]) (vote, error) {
	b := a.Round.State
	choice, ok := a.Choice-1, a.Choice <= len(b.Choices)
	if a.Choice == 0 {
		choice, ok = bs.findChoice(b, a.Text)
	}
	if !ok {
		return vote{}, notAChoice(a.Round, a.Text)
	}
	if a.Previous != nil {
		withdraw(b, *a.Previous)
	}
	b.Counts[choice]++
	return vote{choice}, nil
}

func withdraw(b *ballot, v vote) { b.Counts[v.Choice]-- }

func confirm(r round.Receipt[ballot, vote]) chat.Message {
	is := "is"
	if r.Previous != nil && *r.Previous != r.Given {
		is = "is now"
	}
	return chat.Message{Text: fmt.Sprintf("Your vote %s for %s. You may change it until the %s closes, in %s.", is, sim.Quote(r.Round.State.Choices[r.Given.Choice]), r.Round.Kind, r.Left)}
}
