package round

import (
	"slices"

	"ecobot/bot/internal/access"
	"ecobot/bot/internal/action"
	"ecobot/bot/internal/record"
	"ecobot/bot/internal/session"
	"ecobot/sim"
)

// ProposeStep opens the usual ballot with one more step on it, for a member whose
// step must go by ballot.
func (rs *Rounds) ProposeStep(c *session.Call, step session.Action) error {
	return rs.openBallot(c, proposal{length: defaultLength, rounds: 1, also: &step})
}

func (rs *Rounds) openBallot(c *session.Call, p proposal) error {
	if p.question != nil {
		return rs.openQuestion(c, p)
	}
	b := &record.Ballot{Typed: len(p.choices) > 0, Then: p.then, Series: record.Series{Number: 1, Of: p.rounds}}
	return rs.open(c, &record.Round{Length: p.length, Ballot: b}, access.ToPropose, func(ch *record.Channel, who access.Actor) ([]string, error) {
		choices := p.choices
		if !b.Typed {
			s, err := session.CurrentScene(c.Job, ch)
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
		return texts(slices.DeleteFunc(slices.Clone(choices), func(a session.Action) bool { return !a.Resets })), nil
	})
}

// rehearse finds out whether a choice would work, on a copy of the channel that
// is never committed. The world stands still until the ballot closes. It runs as
// the opener, so that a ballot is no way to undo what they could not.
func rehearse(c *session.Call, a session.Action, opener access.Actor) error {
	ch, err := c.Load()
	if err != nil {
		return err
	}
	change := &session.Change{Channel: ch, By: opener, Job: c.Job}
	if a.Steps > 0 {
		_, err := change.Edit()
		return err
	}
	return change.Apply(a.Text, a)
}

// usualChoices are three lengths of step, and what suits the world as it is.
func (rs *Rounds) usualChoices(w sim.World) []session.Action {
	choices := []session.Action{action.Step(1), action.Step(5), action.Step(50)}
	status := w.Status()
	for _, idea := range status.Kind.Ideas(status) {
		if a, err := rs.parseChoice(idea); err == nil {
			choices = append(choices, a)
		}
	}
	return choices
}

func setChoices(b *record.Ballot, choices []session.Action) {
	b.Choices = append(texts(choices), waitChoice)
	b.Counts = make([]int, len(b.Choices))
}

func texts(actions []session.Action) []string {
	var all []string
	for _, a := range actions {
		all = append(all, a.Text)
	}
	return all
}
