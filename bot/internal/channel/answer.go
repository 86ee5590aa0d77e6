package channel

import (
	"errors"
	"fmt"
	"log/slog"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/work"
	"ecobot/persist"
	"ecobot/sim"
)

// Reply sends a message. It first gives up the job's slot, so whatever the job made
// must have been turned into messages by now.
func (c *Call) Reply(m chat.Message) error {
	_, err := c.ReplyRef(m)
	return err
}

// ReplyRef is Reply for a message that the bot will come back to.
func (c *Call) ReplyRef(m chat.Message) (chat.MessageRef, error) {
	m.Private, m.Stored = m.Private || c.Private, c.stored
	m = reply.Fit(m, c.Limits)
	defer c.Job.Send(reply.FileBytes(m))()
	return c.Responder.Reply(c.Ctx, m)
}

// Say replies with a text.
func (c *Call) Say(format string, args ...any) error {
	return c.Reply(chat.Message{Text: fmt.Sprintf(format, args...)})
}

// ReplyWith replies with what compose makes, as one attempt of the call's job.
func (c *Call) ReplyWith(lane work.Lane, compose func() (chat.Message, error)) error {
	var m chat.Message
	err := c.Job.Run(lane, func() (err error) {
		m, err = compose()
		return err
	})
	if err != nil {
		return err
	}
	return c.Reply(m)
}

// OpenForm answers a press with a form or, where none opens, privately says what to type instead.
func (c *Call) OpenForm(f chat.Form, instead string) error {
	if opener, ok := c.Responder.(chat.FormOpener); ok {
		err := opener.OpenForm(c.Ctx, f)
		if err == nil {
			return nil
		}
		if !errors.Is(err, errors.ErrUnsupported) {
			c.Log().Warn("could not open a form", "error", err)
			instead = "The form did not open, so press again. Or: " + instead
		}
	}
	return c.Reply(chat.Message{Text: instead, Private: true})
}

// Draw is [Channels.Draw].
func (c *Call) Draw(b reply.Board) chat.Message { return c.channels.Draw(b) }

// Log returns a logger that names the request.
func (c *Call) Log() *slog.Logger {
	return c.channels.Log.With("channel", c.Channel, "command", c.Command)
}

// Finish ends a call, and tells the user of its error, if it has one. It returns ""
// for a request that was ignored.
func (c *Call) Finish(err error) chat.Outcome {
	c.Job.Release()
	switch {
	case err == nil:
		return chat.OK
	case errors.Is(err, ErrIgnored):
		return ""
	}
	return c.Explain(err)
}

// Explain tells the user of an error privately: in its own words if it is theirs,
// and otherwise whether their change was saved.
func (c *Call) Explain(err error) chat.Outcome {
	m, outcome := chat.Message{Private: true}, chat.Refused
	if theirs, ok := errors.AsType[*sim.UserError](err); ok {
		refusal, _ := errors.AsType[reply.Refusal](err)
		m.Text, m.Buttons = theirs.Message, refusal.Buttons
		if access.IsForMembersOnly(err) && !c.knowsRole() {
			m.Text += "\nI could not check just now whether you are a host. If you are, wait a few seconds and type the command."
		}
	} else {
		c.Log().Error("command failed", "error", err)
		m.Text, outcome = "Something went wrong on our side, and nothing was changed. Try again in a moment.", chat.Failed
		switch {
		case c.stored:
			m.Text = "That is saved, but something went wrong in showing it. Type `/eco show` to see the world, or `/eco vote` to see an open round."
		case errors.Is(err, persist.ErrUncertain):
			m.Text = "eco lost its database while saving that, so it may or may not have happened. In a moment, type `/eco show` to see the world, or `/eco vote` to see an open round."
		case errors.Is(err, persist.ErrUnavailable):
			m.Text = "eco cannot reach its database just now, so nothing was changed. Try again in a minute."
		}
	}
	if err := work.Recover(func() error { return c.Reply(m) }); err != nil {
		c.Log().Warn("could not answer", "error", err)
	}
	return outcome
}

func (c *Call) knowsRole() bool {
	_, err := c.isPlatformHost()
	return err == nil
}
