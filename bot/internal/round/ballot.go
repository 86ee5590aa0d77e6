package round

import (
	"slices"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/feature/world"
	"ecobot/sim"
)

// ProposeStep opens the usual ballot with one more step on it, for a member whose
// step must go by ballot.
func (rs *Rounds) ProposeStep(c *channel.Call, step channel.Action) error {
	return rs.openBallot(c, proposal{length: defaultLength, rounds: 1, also: &step})
}

func (rs *Rounds) openBallot(c *channel.Call, p proposal) error {
	if p.question != nil {
		return rs.openQuestion(c, p)
	}
	b := &record.Ballot{Typed: len(p.choices) > 0, Then: p.then, Series: record.Series{Number: 1, Of: p.rounds}}
	return rs.open(c, &record.Round{Length: p.length, Ballot: b}, access.ToPropose, func(ch *record.Channel, who access.Actor) ([]string, error) {
		choices := p.choices
		if !b.Typed {
			s, err := channel.CurrentScene(c.Job, ch)
			if err != nil {
				return nil, err
			}
			choices = rs.usualChoices(s.World)
		}
		if p.also != nil {
			choices = withChoice(choices, *p.also)
		}
		for _, a := range p.choices {
			err := rehearse(c, a, who)
			if access.IsForMembersOnly(err) && p.length >= record.FairNotice {
				who.Mandate, b.NeedsMandate = true, true
				err = rehearse(c, a, who)
			}
			if err != nil {
				return nil, badChoice(a.Text, err)
			}
		}
		setChoices(b, choices)
		return texts(slices.DeleteFunc(slices.Clone(choices), func(a channel.Action) bool { return !a.Resets })), nil
	})
}

// rehearse finds out whether a choice would work, on a copy of the channel that
// is never committed. The world stands still until the ballot closes. It runs as
// the opener, so that a ballot is no way to undo what they could not.
func rehearse(c *channel.Call, a channel.Action, opener access.Actor) error {
	ch, err := c.Load()
	if err != nil {
		return err
	}
	change := &channel.Change{Channel: ch, By: opener, Job: c.Job}
	if a.Steps > 0 {
		_, err := change.Edit()
		return err
	}
	return change.Apply(a.Text, a)
}

// usualChoices are three lengths of step, and what suits the world as it is.
func (rs *Rounds) usualChoices(w sim.World) []channel.Action {
	choices := []channel.Action{world.Step(1), world.Step(5), world.Step(50)}
	status := w.Status()
	for _, idea := range status.Kind.Ideas(status) {
		if a, err := rs.parseChoice(idea); err == nil {
			choices = append(choices, a)
		}
	}
	return choices
}

func setChoices(b *record.Ballot, choices []channel.Action) {
	b.Choices = append(texts(choices), waitChoice)
	b.Counts = make([]int, len(b.Choices))
}

func texts(actions []channel.Action) []string {
	var all []string
	for _, a := range actions {
		all = append(all, a.Text)
	}
	return all
}
