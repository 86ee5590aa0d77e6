package lab

import (
	"cmp"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/round"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
	"ecobot/sim/option"
)

// A lab is a kind of round, with the command that opens it.
type lab[S, A any] struct {
	round.Kind[S, A]
	heading
	policy record.Policy // which is made to hold the world still
	// begin returns the first state. It may change the world.
	begin func(*channel.Change, sim.World, plan) (S, error)
	// deal, unless it is nil, shows one person what they have to work on.
	deal func(w sim.Catchable, r round.Round[S], user string) (chat.Message, error)
}

// anyLab is a *[lab], whatever its types.
type anyLab interface {
	round.Plugin
	about() heading
	open(*round.Rounds, *channel.Call, plan) error
	dealTo(*channel.Call, *record.Channel) (chat.Message, error)
}

// A heading says how a lab is typed.
type heading struct {
	word, usage, summary string
	options              syntax.Options[plan]
	rounds               int // how many it always has, or 0 if that is one or an option
}

func (h heading) about() heading { return h }

// A plan is a lab as a host typed it.
type plan struct {
	words         []string
	length        time.Duration
	rounds, quota int
	steps         int64
}

func lengthOption(usual string) option.Row[plan] {
	return syntax.Length(usual, func(p *plan) *time.Duration { return &p.length })
}

func stepsOption(usual, help string) option.Row[plan] {
	return option.Whole(sim.Option{Name: "steps", Help: help, Min: 1, Max: 2000, Default: usual}, func(p *plan) *int64 { return &p.steps })
}

func roundsOption(usual string) option.Row[plan] {
	return option.Whole(sim.Option{Name: "rounds", Help: "how many in a row", Min: 1, Max: 30, Default: usual}, func(p *plan) *int { return &p.rounds })
}

var errHostsOpen = access.NotForMembers("Only a host can open a lab. To take part in one that is open, type `/eco lab mine`.")

func (l *lab[S, A]) open(rounds *round.Rounds, c *channel.Call, p plan) error {
	if _, err := command.LoadAsHost(c, errHostsOpen); err != nil {
		return err
	}
	o := round.Opening[S]{Needs: access.ToPredict, Length: p.length, Rounds: cmp.Or(p.rounds, l.rounds, 1), Policy: l.policy}
	o.Policy.Holds, o.Policy.OneChange = record.Always, true
	o.Prepare = func(ch *record.Channel, who access.Actor, r round.Round[S]) error {
		s, err := channel.CurrentScene(c.Job, ch)
		if err == nil {
			*r.State, err = l.begin(c.NewChange(ch, who), s.World, p)
		}
		return err
	}
	return l.Open(rounds, c, o)
}
