package species

import (
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/design"
	"ecobot/bot/internal/reply"
)

// openForm answers a Design button with the form, filled in with the person's last design.
func openForm(c *channel.Call, _ reply.Numbers) error {
	ch, err := c.Load()
	if err != nil {
		return err
	}
	// A form must open at once, so the platform is asked about hosts only if that matters.
	if err := access.Check(ch, access.Actor{}, access.ToRelease); err != nil && !c.Actor(ch).Host {
		return err
	}
	last, err := design.Releases.Get(ch, string(c.User.ID))
	if err != nil {
		return err
	}
	return c.OpenForm(design.Form(0, last.Design), "Type your design, as in "+design.Example+".")
}

func submit(c *channel.Call, _ reply.Numbers) error {
	return design.Submit(c, 0, func(line string) error { return release(c, line) })
}
