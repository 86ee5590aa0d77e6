package channel

import (
	"strings"
	"time"

	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
)

// ApplyTick is [Change.Apply] for one tick of the channel's play. It logs nothing,
// and shares an entry of the timeline with the ticks just before it.
func (c *Change) ApplyTick(step Action) error {
	ch := c.Channel
	if err := step.Apply(c); err != nil {
		return err
	}
	// Once a member has changed a host's playing world, `undo host` must keep
	// returning to the moment before that.
	stillTheHosts := c.By.Host && ch.IsHostLeft(*ch.Current())
	ch.BeginTick()
	if err := c.save(); err != nil {
		return err
	}
	// The board of a playing world is redrawn too soon for a member to read this there.
	if lines := reply.Extinctions(c.Scene); len(lines) > 0 {
		ch.Announce(record.Announcement{Text: strings.Join(lines, "\n"), Near: ch.Play.Board, Due: time.Now()})
	}
	if stillTheHosts {
		ch.MarkHostLeft(false)
	}
	return nil
}

// pauseForReset ends the play when a person who could pause it sets the world aside.
// The next tick would otherwise cost them their redo, or their world's first step.
func (c *Change) pauseForReset() {
	if ch := c.Channel; ch.Play != nil && !c.By.Class && access.Check(ch, c.By, access.ToPause) == nil {
		ch.EndPlay()
		c.Note("Play is paused. `/eco play` goes on from here.")
	}
}
