package channel

import (
	"ecobot/bot/chat"
	"ecobot/bot/internal/channel/record"
)

// LoadOther is [Call.Load] for any of the platform's channels.
func (c *Call) LoadOther(id chat.ChannelID) (*record.Channel, error) { return c.channels.Load(id) }

// CommitOther is [Call.CommitBeforeDeadline] for any of the platform's channels, such
// as the class that a direct message is about. The caller answers for the sender's
// right to change it, since [Call.Actor] knows their role only in the call's own.
func (c *Call) CommitOther(id chat.ChannelID, f func(*record.Channel) error) error {
	there := *c
	there.Channel = id
	err := there.CommitBeforeDeadline(f)
	c.stored = there.stored
	return err
}
