package command

import (
	"cmp"
	"errors"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

// Dispatch answers a request, however it came in.
func (core *Core) Dispatch(c *channel.Call) error {
	switch text := syntax.Tidy(c.Text); {
	case c.Via == chat.Press, c.Via == chat.Submit:
		return core.press(c)
	case c.Via == chat.Drop, text == "" && len(c.Files) > 0:
		c.Command = "drop"
		for _, f := range core.features {
			if f.Drop != nil {
				return core.carryOut(c, c.Command, "", true, func() error { return f.Drop(c) })
			}
		}
		return channel.ErrIgnored
	default:
		return core.Run(c, cmp.Or(text, "help"))
	}
}

// Run answers a line, as if the caller had typed it.
func (core *Core) Run(c *channel.Call, line string) error {
	cmd, args, err := core.Find(line)
	if unknown, ok := errors.AsType[*sim.UserError](err); ok {
		return cmp.Or(c.Rate.Admit(), core.withWaysOn(c, unknown))
	}
	c.Command, c.Private = cmd.Name, cmd.Private
	return core.carryOut(c, cmd.Name, args, cmd.Answers, func() error {
		if cmd.Run != nil {
			return cmd.Run(c, args)
		}
		a, err := cmd.Parse(args)
		if err != nil {
			return err
		}
		return c.Act(a)
	})
}

// press answers a button, or a form that has been filled in.
func (core *Core) press(c *channel.Call) error {
	verb, numbers, err := reply.ParseID(c.Button)
	if err != nil {
		return err
	}
	for _, b := range core.buttons {
		handle := b.Press
		if c.Via == chat.Submit {
			handle = b.Submit
		}
		switch {
		case b.Verb != verb:
		case handle != nil:
			c.Command = b.Line
			return core.carryOut(c, b.Line, "", b.Answers, func() error { return handle(c, numbers) })
		case c.Via == chat.Press:
			return core.Run(c, b.Line)
		}
	}
	return reply.ErrUnknownButton
}

// carryOut holds the caller to their rate, and runs a command inside its intercepts. If a
// round's deadline passed before the request came, that round is carried out first.
func (core *Core) carryOut(c *channel.Call, name, args string, anyRate bool, run func() error) error {
	if !anyRate {
		if err := c.Rate.Admit(); err != nil {
			return err
		}
	}
	for _, f := range core.features {
		for _, i := range f.Intercepts {
			if next := run; i.Command == name {
				run = func() error { return i.Run(c, args, next) }
			}
		}
	}
	for private := c.Private; ; c.Private = private {
		err := run()
		due, ok := errors.AsType[channel.RoundDue](err)
		if !ok {
			return err
		}
		c.Job.Release()
		if err := core.Rounds.Close(c.Channel, due.Round); err != nil {
			return err
		}
	}
}

// OfferStray lets each feature claim a file that held no world. It returns the refusal if none does.
func (core *Core) OfferStray(c *channel.Call, data []byte, refusal error) error {
	for _, f := range core.features {
		if f.Stray == nil {
			continue
		}
		if err := f.Stray(c, data, refusal); !errors.Is(err, refusal) {
			return err
		}
	}
	return refusal
}
