package round

import (
	"context"
	"strings"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

const (
	contestLength   = 3 * time.Minute
	contestSteps    = 500
	maxContestSteps = 5000
)

// OpenContest opens a round in which everybody designs a species in secret.
func (rs *Rounds) OpenContest(c *channel.Call, args string) (err error) {
	r := &record.Round{Length: contestLength, Contest: &record.Contest{Steps: contestSteps}}
	words, settings := sim.SplitWords(syntax.JoinUnit(args))
	if len(words) > 0 {
		return sim.Errorf("`species contest` has no %s. It takes `for` and `steps`, as in `/eco species contest for=3m steps=500`. `/eco vote close` ends one early.", sim.Quote(words[0]))
	}
	for _, s := range settings {
		switch s.Key {
		case "for":
			r.Length, err = syntax.ParseLength(strings.ToLower(s.Value))
		case "steps":
			r.Contest.Steps, err = sim.ParseWhole("`steps`", s.Value, 1, maxContestSteps)
		default:
			err = sim.Errorf("`species contest` has no option %s. Try `/eco species contest for=3m steps=500`.", sim.Quote(s.Key))
		}
		if err != nil {
			return err
		}
	}
	return rs.open(c, r, access.ToPredict, func(ch *record.Channel, _ access.Actor) ([]string, error) {
		w, err := channel.CurrentDesignable(c.Job, ch)
		if err != nil {
			return nil, err
		}
		r.Contest.Others = 0
		for _, s := range w.Status().Species {
			if s.Level > 0 && s.Count > 0 {
				r.Contest.Others++
			}
		}
		return nil, nil
	})
}

// Enter records a person's design for a contest, in place of any that they entered before.
func (rs *Rounds) Enter(c *channel.Call, round uint64, d sim.Design) error {
	c.Private = true
	if c.PublicOnly {
		return reply.Refusal{
			Reason:  sim.Errorf("Everybody can see a mention, so that design did not count. Press Design, which is private."),
			Buttons: []chat.Button{reply.DesignButton(round)},
		}
	}
	c.LookUpNameAhead()
	got, err := rs.answer(c, round, func(ch *record.Channel) (record.Answer, error) {
		entry := record.Answer{Person: c.Person(), Design: syntax.Spell(d.Name, d.Settings)}
		if ch.Round.Contest == nil {
			return entry, reply.ErrUnknownButton
		}
		return entry, checkEntry(c, ch, entry)
	})
	if err != nil {
		return err
	}
	return c.Reply(chat.Message{
		Text:    "Your design is in: " + reply.LongQuote(got.Design) + ". Nobody else sees it, and you may change it, until the contest closes in " + reply.Span(got.left) + ".",
		Buttons: []chat.Button{reply.DesignButton(round)},
	})
}

// checkEntry tries a design out on copies of the world, which stands still until the
// deadline, so that nobody can enter one that would void the contest. It is tried alone
// first, so that it cannot depend on another's, nor learn of one by a refusal.
func checkEntry(c *channel.Call, ch *record.Channel, entry record.Answer) error {
	w, err := channel.CurrentDesignable(c.Job, ch)
	if err != nil {
		return err
	}
	others, err := ch.Answers()
	if err != nil {
		return err
	}
	all := []record.Answer{entry}
	for _, other := range others {
		if other.ID != entry.ID {
			all = append(all, other)
		}
	}
	return c.Job.Do(func(context.Context) error {
		if err := releaseAll(ch, w.Clone(), all[:1]); err != nil {
			return err
		}
		if releaseAll(ch, w.Clone(), all) != nil {
			return sim.Errorf("This contest is full: its world has no room for another design like that beside the %d that are in. Join somebody else's, or wait for the next.", len(all)-1)
		}
		return nil
	})
}

func releaseAll(ch *record.Channel, w sim.World, entries []record.Answer) error {
	world, err := channel.Designable(w)
	if err != nil {
		return err
	}
	designs := make([]sim.Design, len(entries))
	for i, entry := range entries {
		if designs[i], err = sim.ParseDesign(entry.Design); err != nil {
			return err
		}
		designs[i].Owner = channel.Owner(ch, entry.Person)
	}
	_, err = world.Release(designs...)
	return err
}
