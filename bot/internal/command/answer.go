package command

import (
	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/work"
)

// This file has the usual ways to answer a command.

// Looks makes the Run of a command that leaves the world as it is. The look is one attempt of a
// job, which is run again if it needs more time or memory, so it returns its message.
func Looks(lane work.Lane, look func(*channel.Look, string) (chat.Message, error)) func(*channel.Call, string) error {
	return func(call *channel.Call, args string) error {
		c, err := call.Look()
		if err != nil {
			return err
		}
		return c.ReplyWith(lane, func() (chat.Message, error) { return look(c, args) })
	}
}

// Change commits what f does to the channel, and then replies with the message that it made.
func Change(c *channel.Call, f func(*record.Channel, access.Actor) (chat.Message, error)) error {
	var m chat.Message
	err := c.Commit(func(ch *record.Channel) (err error) {
		m, err = f(ch, c.Actor(ch))
		return err
	})
	if err != nil {
		return err
	}
	return c.Reply(m)
}

// RunRoom is [Change] for what only those who run the room may do.
func RunRoom(c *channel.Call, f func(*record.Channel, access.Actor) (chat.Message, error)) error {
	return Change(c, func(ch *record.Channel, who access.Actor) (chat.Message, error) {
		if err := access.Check(ch, who, access.ToRunRoom); err != nil {
			return chat.Message{}, err
		}
		return f(ch, who)
	})
}

// LoadAsHost loads the channel for a host, and gives anybody else the refusal.
func LoadAsHost(c *channel.Call, refusal error) (*record.Channel, error) {
	ch, err := c.Load()
	if err == nil && !c.Actor(ch).Host {
		err = refusal
	}
	return ch, err
}
