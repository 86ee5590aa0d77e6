package contest

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/card"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/design"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/round"
	"ecobot/bot/internal/syntax"
	"ecobot/bot/internal/work"
	"ecobot/sim"
	"ecobot/sim/catalog"
	"ecobot/sim/option"
)

// A contest is a round in which each answer is the design of a species.
type contest struct {
	Steps int64 `json:"steps"`
	// Arena is the options of the fresh world that it runs in. It is empty for the channel's own.
	Arena   string `json:"arena,omitempty"`
	Changes string `json:"changes,omitempty"` // those of them that its opener typed
	Others  int    `json:"others,omitempty"`  // species of animal that lived in the world when it opened
	Removed int    `json:"removed,omitempty"` // entries that a host has taken out
}

type request struct {
	length time.Duration
	steps  int64
}

var options = syntax.NewOptions(
	syntax.Length("3m", func(r *request) *time.Duration { return &r.length }),
	option.Whole(sim.Option{Name: "steps", Default: "500", Min: 1, Max: 5000, Help: "that the designs then run for"}, func(r *request) *int64 { return &r.steps }),
)

func open(rounds *round.Rounds, c *channel.Call, args string) error {
	asked, rest, err := options.Cut(args)
	if err != nil {
		return err
	}
	words, changes := sim.SplitWords(rest)
	here := slices.Equal(words, []string{"here"})
	switch {
	case len(words) > 0 && !here:
		return sim.Errorf("`species contest` has no %s. It takes `for`, `steps` and the arena's options, as in `/eco species contest for=3m steps=500`. `/eco vote close` ends one early.", sim.Quote(strings.Join(words, " ")))
	case here && len(changes) > 0:
		return sim.Errorf("A contest `here` takes the world as it is. Change that first, with %s.", reply.LongQuote(syntax.Spell("/eco set", changes)))
	}
	state := contest{Steps: asked.steps, Changes: strings.TrimSpace(syntax.Spell("", changes))}
	if !here {
		_, usual := catalog.Arena()
		state.Arena = syntax.Spell(round.FreshSeed().String(), slices.Concat(usual, changes))
	}
	return kind.Open(rounds, c, round.Opening[contest]{
		Needs: access.ToPredict, Length: asked.length, Rounds: 1, Policy: record.Policy{Holds: record.Always, Slow: true},
		Prepare: func(ch *record.Channel, who access.Actor, r round.Round[contest]) error {
			*r.State = state
			if err := checkOpener(c, who, here); err != nil {
				return err
			}
			w, err := state.world(c.Job, ch)
			if err != nil {
				return err
			}
			for _, s := range w.Status().Species {
				if s.Level > 0 && s.Count > 0 {
					r.State.Others++
				}
			}
			return nil
		},
	})
}

// checkOpener lets a member hold a contest only in a fresh arena, and only where they could start one.
func checkOpener(c *channel.Call, who access.Actor, here bool) error {
	switch {
	case who.Host:
		return nil
	case here:
		return access.NotForMembers("Only a host can hold a contest in the world as it is. Leave out `here` for a fresh arena.")
	}
	errAllowed := errors.New("allowed")
	err := c.Rehearse(channel.Action{
		Effect: channel.Replaces, Instead: "only a host can set it aside for a contest.",
		Apply: func(*channel.Change) error { return errAllowed },
	}, who)
	if errors.Is(err, errAllowed) {
		return nil
	}
	return err
}

// world returns a world of the caller's own, such as the contest will start in.
func (c *contest) world(job *work.Job, ch *record.Channel) (w sim.World, err error) {
	if c.Arena == "" {
		if w, err = design.CurrentWorld(job, ch); err != nil {
			return nil, err
		}
		return w.Clone(), nil
	}
	arena, _ := catalog.Arena()
	_, settings := sim.SplitWords(c.Arena)
	err = job.Do(func(context.Context) (err error) {
		w, err = arena.New(settings, job.Limits())
		return err
	})
	return w, err
}

func view(r round.Round[contest]) card.View {
	c := r.State
	v := card.View{
		Title:       "design a species. All are released together, and the top score after " + sim.Count(c.Steps, "step") + " wins.",
		Parts:       []card.Part{{Text: design.Scoring}},
		Answered:    sim.Count(r.Answered-c.Removed, "design") + " in.",
		Instruction: "Press Design, or type " + design.Example + ". Designs are secret until the end, and you may change yours.",
		Invitation:  "Enter a species of your own:",
		Buttons:     []chat.Button{design.Button(r.ID), reply.HostButton("Entries", entriesVerb, r.ID)},
	}
	switch {
	case c.Changes != "":
		v.Title += " The arena is a fresh one, with " + reply.LongQuote(c.Changes) + "."
	case c.Arena == "":
		v.Title += " It runs in this channel's own world."
	}
	if c.Others > 0 {
		v.Title += " Animals already live there, and will compete too."
	}
	return v
}
