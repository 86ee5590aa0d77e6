// Package round runs the life of any round: it is opened, takes one answer from each
// person, and at its deadline is carried out in one transaction with its announcement.
// What it asks and what comes of it belong to its [Kind], which a feature supplies.
package round

import (
	"fmt"
	"slices"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/deliver"
	"ecobot/bot/internal/reply"
	"ecobot/sim"
)

// LateAnswer is how long after a round a command that could be an answer to it most likely is.
const LateAnswer = 10 * time.Second

// errUnknownKind is for a round that a later release opened. One of its processes can carry it on.
var errUnknownKind = sim.Errorf("This round needs a later version of eco, which may be starting just now. Try again in a moment. A host can end it with `/eco vote cancel`.")

// Rounds are those of one platform's channels.
type Rounds struct {
	Kinds []Plugin // They must not change once a request has come.

	channels *channel.Channels
	courier  *deliver.Courier
	closer   closer
}

// New returns a platform's rounds, which the courier closes as they fall due.
func New(channels *channel.Channels, courier *deliver.Courier) *Rounds {
	rs := &Rounds{channels: channels, courier: courier, closer: newCloser()}
	courier.Duties = append(courier.Duties, deliver.Duty{
		What: "close a round",
		Due:  func(ch *record.Channel) bool { return ch.Round != nil && ch.Round.IsDue() },
		Do:   func(id chat.ChannelID, ch *record.Channel) error { return rs.Close(id, ch.Round.ID) },
	})
	return rs
}

func (rs *Rounds) kindOf(r *record.Round) (Plugin, error) {
	if i := slices.IndexFunc(rs.Kinds, func(k Plugin) bool { return k.name() == r.Kind }); i >= 0 {
		return rs.Kinds[i], nil
	}
	return nil, errUnknownKind
}

// An Opening is a round that somebody has asked for.
type Opening[S any] struct {
	Needs  access.Right
	Length time.Duration
	Rounds int // how many in a row, or 0 for ever
	Policy record.Policy
	// Prepare fills in the state, and may add to the policy, once the opener's right has been checked.
	Prepare func(ch *record.Channel, opener access.Actor, r Round[S]) error
}

// Open opens a round, and shows it.
func (k *Kind[S, A]) Open(rs *Rounds, c *channel.Call, o Opening[S]) error {
	if c.Reach != nil {
		if limit, advice := c.Reach(c.Ctx); limit > 0 && (o.Length > limit || o.Rounds != 1) {
			return sim.Errorf("I could not announce the result here, so a round can last at most %s and cannot repeat. %s", reply.Span(limit), advice)
		}
	}
	var r *record.Round
	err := c.Commit(func(ch *record.Channel) error {
		who, err := c.Claim(ch, o.Needs)
		if err != nil {
			return err
		}
		r = &record.Round{
			Opener: who.Person, Hosted: who.Host, Server: c.Server,
			Kind: k.Name, Policy: o.Policy, Length: o.Length, Repeat: record.Repeat{Number: 1, Of: o.Rounds},
		}
		if err := access.CheckRound(ch.Room.Mode, r); err != nil {
			return err
		}
		if k.keeps(r) && ch.KeptBytes > record.RoomyKeptBytes {
			return errNearlyFull
		}
		state, revision := new(S), ch.Revision
		if err := o.Prepare(ch, who, Round[S]{r, state}); err != nil {
			return err
		}
		r.Changed = r.Policy.OneChange && ch.Revision != revision
		r.Deadline, ch.Revealing = time.Now().Add(r.Length), ch.Revealing && !who.Host
		ch.AddToLog(who.Person, fmt.Sprintf("opened a %s for %s", k.Name, reply.Span(r.Length)))
		return k.begin(ch, r, state)
	})
	if err != nil {
		return err
	}
	return rs.Show(c, r)
}

// Show posts a round, and remembers where, so that its counts can be kept up to date.
func (rs *Rounds) Show(c *channel.Call, r *record.Round) error {
	m := reply.RoundMessage(r)
	m.Tracked = !c.Private
	ref, err := c.ReplyRef(m)
	if err != nil || !m.Tracked {
		return err
	}
	return rs.channels.Update(c.Channel, func(ch *record.Channel) error {
		rs.courier.Track(c.Channel, ch, r, ref)
		return nil
	})
}
