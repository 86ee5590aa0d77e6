package record

import (
	"net/url"
	"strings"

	"ecobot/persist"
)

// A direct message names no channel, so each platform has a roster of who takes part
// in which channel's homework. It is stored as if it were a channel of another
// platform, and holds every pair twice, to be found from either end:
//
//	user/USER/CHANNEL
//	channel/CHANNEL/USER
func (c *Channel) roster() persist.Channel {
	return persist.Channel{Platform: c.key.Platform + " roster", ID: "homework"}
}

func byUser(user string) string       { return "user/" + url.PathEscape(user) + "/" }
func byChannel(channel string) string { return "channel/" + url.PathEscape(channel) + "/" }

// Enrol puts a person on the channel's roster, at once and apart from any commit.
func (c *Channel) Enrol(user string) error {
	if there, err := c.store.Get(c.roster(), byUser(user)+c.key.ID); err == nil && there != nil {
		return nil
	}
	var b persist.Batch
	enrol(&b, user, c.key.ID)
	return c.store.Commit(c.roster(), &b)
}

func enrol(b *persist.Batch, user, channel string) {
	b.Put(byUser(user)+channel, []byte{1})
	b.Put(byChannel(channel)+user, []byte{1})
}

func (c *Channel) leaveRoster(user string) error {
	var b persist.Batch
	b.Delete(byUser(user) + c.key.ID)
	b.Delete(byChannel(c.key.ID) + user)
	return c.store.Commit(c.roster(), &b)
}

// ClassesOf lists the ids of the platform's channels that have a person on their roster.
func (c *Channel) ClassesOf(user string) ([]string, error) { return c.listRoster(byUser(user)) }

func (c *Channel) listRoster(prefix string) ([]string, error) {
	names, err := c.store.Names(c.roster(), prefix)
	for i, name := range names {
		names[i] = strings.TrimPrefix(name, prefix)
	}
	return names, err
}

// moveRoster gives the channel's roster to another channel, or erases it if to is "".
func (c *Channel) moveRoster(to string) error {
	users, err := c.listRoster(byChannel(c.key.ID))
	if len(users) == 0 {
		return err
	}
	var b persist.Batch
	b.DeletePrefix(byChannel(c.key.ID))
	for _, user := range users {
		if b.Delete(byUser(user) + c.key.ID); to != "" {
			enrol(&b, user, to)
		}
	}
	return c.store.Commit(c.roster(), &b)
}
