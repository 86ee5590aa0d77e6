package species

import (
	"errors"
	"slices"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/design"
	"ecobot/sim"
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

// guard refuses an action that would let one member spoil another's species, or favour their own.
func guard(c *channel.Change, a channel.Action, apply func() error) error {
	const reason = "Members have species of their own in this world"
	if a.Effect != channel.Alters && a.Effect != channel.Replaces || c.By.Host || c.By.Mandate {
		return apply()
	}
	before, err := currentStakes(c)
	if err != nil {
		return err
	}
	own := channel.Owner(c.Channel, c.By.Person).ID
	if slices.ContainsFunc(before, func(s stake) bool { return s.alive && (a.Effect == channel.Alters || s.owner != own) }) {
		return a.NeedsMandate(reason)
	}
	if err := apply(); err != nil {
		return err
	}
	// Those that have died out may not be revived, renamed or changed either.
	if a.Effect == channel.Alters && !slices.Equal(before, stakes(c.Scene.World)) {
		return a.NeedsMandate(reason)
	}
	return nil
}

func currentStakes(c *channel.Change) ([]stake, error) {
	if c.Scene != nil {
		return stakes(c.Scene.World), nil
	}
	w, err := design.CurrentWorld(c.Job, c.Channel)
	if errors.Is(err, design.ErrNoArena) || errors.Is(err, design.ErrNotDesignable) || errors.Is(err, channel.ErrDamaged) {
		return nil, nil // Anybody may replace a damaged world.
	}
	if err != nil {
		return nil, err
	}
	return stakes(w), nil
}
