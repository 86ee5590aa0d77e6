package record

import "ecobot/persist"

// Erase deletes at once all that is stored of the channel. Unlike [Channel.Forget] it
// leaves nothing to tell an old button or a redelivery by, so it is only for a channel
// that the bot has left.
func (c *Channel) Erase() error {
	if err := c.moveRoster(""); err != nil {
		return err
	}
	var b persist.Batch
	b.DeletePrefix("")
	return c.store.Commit(c.key, &b)
}
