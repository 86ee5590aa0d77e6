package channel

import (
	"errors"
	"slices"

	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/sim"
)

// An Effect is what an action can do to members' species, other than by the world's own rules.
type Effect uint8

// The effects.
const (
	LeavesSpecies   Effect = iota
	AltersSpecies          // any what-if can: by culling them, their food or their light
	DiscardsSpecies        // it puts another world in their place
)

// A stake is what a member has in a world.
type stake struct {
	owner, name, design string
	alive               bool
}

func stakes(w sim.World) []stake {
	var all []stake
	for _, s := range w.Status().Species {
		if s.Owner.ID != "" {
			all = append(all, stake{s.Owner.ID, s.Name, s.Design, s.Count > 0})
		}
	}
	return all
}

// applyGuarded applies an action, unless it would let one member spoil another's species
// or favour their own.
func (c *Change) applyGuarded(a Action) error {
	if a.Effect == LeavesSpecies || c.By.Host || c.By.Mandate {
		return a.Apply(c)
	}
	before, err := c.currentStakes()
	if err != nil {
		return err
	}
	own := ownerID(c.Channel.Key().Platform, c.By.ID)
	if slices.ContainsFunc(before, func(s stake) bool { return s.alive && (a.Effect == AltersSpecies || s.owner != own) }) {
		return needsMandate(a)
	}
	if err := a.Apply(c); err != nil {
		return err
	}
	// Those that have died out may not be revived, renamed or changed either.
	if a.Effect == AltersSpecies && !slices.Equal(before, stakes(c.Scene.World)) {
		return needsMandate(a)
	}
	return nil
}

func (c *Change) currentStakes() ([]stake, error) {
	if c.Scene != nil {
		return stakes(c.Scene.World), nil
	}
	w, err := CurrentDesignable(c.Job, c.Channel)
	if errors.Is(err, ErrNoArena) || errors.Is(err, ErrNotDesignable) || errors.Is(err, ErrDamaged) {
		return nil, nil // Anybody may replace a damaged world.
	}
	if err != nil {
		return nil, err
	}
	return stakes(w), nil
}

func needsMandate(a Action) error {
	if a.Unspelled {
		return access.NotForMembers("Members have species of their own in this world, so only a host can load another. Ask one, or load it in a direct message to me.")
	}
	return access.NotForMembers("Members have species of their own in this world, so that takes a host, or a ballot that stays open for %s. Ask the class: %s",
		reply.Span(record.FairNotice), reply.LongQuote("/eco vote "+a.Text))
}
