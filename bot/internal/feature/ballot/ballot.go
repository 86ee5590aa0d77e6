package ballot

import (
	"cmp"
	"errors"
	"slices"

	"ecobot/bot/internal/card"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/round"
	"ecobot/sim"
)

// A ballot picks a command or, if it has a question, only counts answers.
type ballot struct {
	Question string   `json:"question,omitempty"`
	Choices  []string `json:"choices"`
	Counts   []int    `json:"counts"`
	Typed    bool     `json:"typed,omitempty"` // the choices stay the same when it repeats
	Then     int64    `json:"then,omitempty"`
}

func viewBallot(r round.Round[ballot]) card.View {
	b := r.State
	v := card.View{
		Title: "what happens next?", Counted: true, Answered: sim.Commas(int64(r.Answered)) + " voted.",
		Instruction: "Press a button, or type its number: `/eco vote 1`. You may change your vote.", Invitation: "Cast your vote:",
	}
	if b.Then > 0 {
		v.Title += " A winning what-if is followed by " + sim.Count(b.Then, "step") + "."
	}
	for i, choice := range b.Choices {
		v.Choices = append(v.Choices, card.Choice{Text: choice, Count: b.Counts[i]})
		v.Buttons = append(v.Buttons, round.ChoiceButton(reply.Capitalised(choice), r.Round, i))
	}
	return v
}

// orPropose turns a member's step that must go by ballot into the usual ballot, with that step on it.
func (bs *ballots) orPropose(c *channel.Call, _ string, step func() error) error {
	err := step()
	refused, ok := errors.AsType[channel.RefusedAction](err)
	if !ok || !errors.Is(err, access.ErrByBallot) {
		return err
	}
	p, err := bs.parseProposal("")
	p.also = &refused.Action
	return cmp.Or(err, bs.open(c, p))
}

func (bs *ballots) open(c *channel.Call, p proposal) error {
	o := round.Opening[ballot]{Needs: access.ToPropose, Length: p.length, Rounds: p.rounds}
	if p.question != nil {
		o.Prepare = func(_ *record.Channel, _ access.Actor, r round.Round[ballot]) error {
			*r.State = *p.question
			return nil
		}
		return bs.question.Open(bs.core.Rounds, c, o)
	}
	o.Policy.Holds = record.UnlessPlaying
	o.Prepare = func(ch *record.Channel, who access.Actor, r round.Round[ballot]) error {
		choices := p.choices
		if choices == nil {
			s, err := channel.CurrentScene(c.Job, ch)
			if err != nil {
				return err
			}
			choices = bs.usualChoices(s.World)
		}
		if p.also != nil {
			choices = withChoice(choices, *p.also)
		}
		if i := slices.IndexFunc(choices, channel.Action.Resets); i >= 0 && !who.Host && ch.Room.Mode == record.Vote {
			return access.NotForMembers("In vote mode only a host can offer %s. You can offer `step`, `add`, `remove` and `set`.", sim.Quote(choices[i].Text))
		}
		for _, a := range p.choices {
			err := c.Rehearse(a, who)
			if access.IsForMembersOnly(err) && p.length >= record.FairNotice {
				who.Mandate, r.Policy.NeedsMandate = true, true
				err = c.Rehearse(a, who)
			}
			if err != nil {
				return badChoice(a.Text, err)
			}
		}
		*r.State = ballot{Typed: p.choices != nil, Then: p.then}
		setChoices(r.State, choices)
		return nil
	}
	return bs.ballot.Open(bs.core.Rounds, c, o)
}

// next makes the ballot that follows one, with choices that suit the world if none were typed.
func (bs *ballots) next(change *channel.Change, r round.Round[ballot]) (ballot, bool) {
	b := *r.State
	if b.Counts = make([]int, len(b.Choices)); !b.Typed && change.Scene != nil {
		setChoices(&b, bs.usualChoices(change.Scene.World))
	}
	return b, true
}

// usualChoices are three lengths of step, and what suits the world as it is.
func (bs *ballots) usualChoices(w sim.World) []channel.Action {
	choices := []channel.Action{channel.Step(1), channel.Step(5), channel.Step(50)}
	status := w.Status()
	for _, idea := range status.Kind.Ideas(status) {
		if a, err := bs.parseChoice(idea); err == nil {
			choices = append(choices, a)
		}
	}
	return choices
}

func setChoices(b *ballot, choices []channel.Action) {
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
