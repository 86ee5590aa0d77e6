package record

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ecobot/persist"
)

// Forget removes every record but the ids of requests, whichever table it is in. The
// counters stay, so that no old button ever matches again, and so does the mode.
func (c *Channel) Forget() {
	const last = "~" // Tables' names and numbers sort before it.
	c.batch.DeleteRange("", requests.name)
	c.batch.DeleteRange(requests.name+last, last)
	// The roster lies outside the commit. It goes first, since people get back on it by themselves.
	c.err = errors.Join(c.err, c.moveRoster(""))
	play := c.Play
	c.Head = Head{Revision: c.Revision + 1, LastRound: c.LastRound, Requests: c.Requests}
	if play != nil {
		c.RetireBoard(play.Board)
	}
	clear(c.unknown)
	c.EditRoom(func(r *Room) { *r = Room{Mode: r.Mode} })
}

// ErrUnknownRecord means that a channel has a record which belongs to no table of this release.
var ErrUnknownRecord = errors.New("a record is in no known table")

// CheckTables fails if the channel has a record that is in none of the features' tables,
// nor in the core's. Nothing would say how to erase a person from it.
func (c *Channel) CheckTables(features []Schema) error {
	names, err := c.store.Names(c.key, "")
	tables := slices.Concat(ownTables(), features)
	for _, name := range names {
		if !slices.ContainsFunc(tables, func(t Schema) bool { return t.Holds(name) }) {
			table, _, _ := strings.Cut(name, "/")
			return fmt.Errorf("%w: %q", ErrUnknownRecord, table)
		}
	}
	return err
}

// ownTables are the core's. The head, the room and the worlds need more care than a table
// can take, so [Channel.ForgetPerson] and its caller see to them.
func ownTables() []Schema {
	return []Schema{heads, rooms, worlds, requests, logLines, Answers, Scores, replays, Results, KeptAnswers, Lessons, Sayings,
		Guests, guestNames, Invitations, Posts, PostFiles}
}

// ForgetPerson erases one person from the channel's records, but for the worlds.
func (c *Channel) ForgetPerson(user string, features []Schema) error {
	if err := c.CheckTables(features); err != nil {
		return err
	}
	for _, table := range slices.Concat(ownTables(), features) {
		if err := table.forgetPerson(c, user); err != nil {
			return err
		}
	}
	c.EditRoom(func(r *Room) { r.Hosts = slices.DeleteFunc(r.Hosts, func(p Person) bool { return p.ID == user }) })
	c.forgetInHead(user)
	return c.leaveRoster(user)
}

func (h *Head) forgetInHead(user string) {
	for _, entries := range [][]Entry{h.Timeline, h.HostLeftBefore} {
		for i := range entries {
			entries[i].forget(user)
		}
	}
	if h.HostLeft != nil {
		h.HostLeft.forget(user)
	}
	if h.Round != nil {
		h.Round.Opener.Forget(user)
	}
	if h.Play != nil {
		h.Play.By.Forget(user)
	}
}

func (e *Entry) forget(user string) {
	if e.By == user {
		e.By = ""
	}
}

// Forget makes a person nobody, if they are that user.
func (p *Person) Forget(user string) Fate {
	if p.ID != user {
		return Kept
	}
	*p = Person{}
	return Rewritten
}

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
