package play

import (
	"ecobot/bot/internal/channel"
)

// guard lets members only step a host's playing world, and release species in it. It also
// ends the play when a person sets the world aside, since the next tick would otherwise
// cost them their redo, or their world's first step.
func guard(c *channel.Change, a channel.Action, apply func() error) error {
	ch := c.Channel
	if ch.Play == nil || a.Effect == channel.Continues {
		return apply()
	}
	if ch.Play.Hosted && !c.By.Host {
		if !c.By.Mandate {
			return a.NeedsMandate("A host is playing this world")
		}
		ch.KeepHostLeft()
	}
	if err := apply(); err != nil {
		return err
	}
	if a.Resets() && !c.By.Class {
		ch.EndPlay()
		c.Note("Play is paused. `/eco play` goes on from here.")
	}
	return nil
}
