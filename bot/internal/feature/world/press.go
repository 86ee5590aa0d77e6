package world

import (
	"errors"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/recent"
	"ecobot/bot/internal/reply"
	"ecobot/sim"
)

const rememberedBoards = 10_000

var errStale = sim.Errorf("Somebody else got there first, so your press changed nothing. The board is now up to date: press again to go on from there.")

// boards remembers the messages whose Step buttons were pressed lately.
type boards struct {
	posted *recent.Map[boardKey, postedBoard]
}

type boardKey struct {
	channel chat.ChannelID
	message chat.MessageID
}

// newBoards returns the boards of one platform.
func newBoards() *boards { return &boards{recent.New[boardKey, postedBoard](rememberedBoards)} }

// pressStep takes a step if the world is still as the pressed board shows it, but for
// any play, so that thirty presses at once make one step.
func (bs *boards) pressStep(c *channel.Call, revision uint64, step channel.Action) error {
	posted, _ := bs.posted.Get(boardKey{c.Channel, c.Message})
	var b reply.Board
	err := c.Commit(func(ch *record.Channel) (err error) {
		posted.release(b.Revision) // of an attempt that came to nothing
		b = reply.Board{}
		if _, err := c.Claim(ch, access.ToChange); err != nil {
			return channel.RefusedAction{Action: step, Reason: err}
		}
		if ch.UnchangedSince(revision) {
			b, err = c.Apply(ch, step)
			posted.claim(b.Revision) // in the turn, so that the presses behind it know
			return err
		}
		if posted.claim(ch.Revision) {
			b.Revision, b.Playing = ch.Revision, ch.Play != nil
			if b.Scene, err = channel.CurrentScene(c.Job, ch); err != nil {
				return err
			}
		}
		return errStale
	})
	if err != nil && !errors.Is(err, errStale) {
		posted.release(b.Revision)
		return err
	}
	if b.Scene == nil {
		return err
	}
	revision, m := b.Revision, c.Draw(b)
	c.Job.Release()
	switch sent, failed := posted.update(revision, func() error { return c.Responder.Update(c.Ctx, m) }); {
	case failed != nil:
		// The message may be gone. A new one is the next best thing.
		c.Log().Warn("could not update a board", "error", failed)
		m.Private = err != nil
		return c.Reply(m)
	case !sent && err == nil:
		// A press with no answer looks as if it failed, and would be made again.
		return c.Reply(chat.Message{Text: "Your step was made. The world has moved on since, and the board shows it as it is now.", Private: true})
	}
	return err
}
