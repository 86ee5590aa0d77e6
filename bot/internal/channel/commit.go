package channel

import (
	"ecobot/bot/chat"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/work"
)

// A RoundDue is the error of a commit that came after a round's deadline, and before the round
// was carried out. Nothing has been stored. The round must be closed, and the request made again.
type RoundDue struct{ Round uint64 }

func (RoundDue) Error() string { return "a round must be carried out first" }

// Commit runs f on the channel as [Channels.Update] does, and stores the request's id with
// what f did. It is refused if the channel's queue is full, and its error may be a [RoundDue].
func (c *Call) Commit(f func(*record.Channel) error) error {
	c.LookUpSender()
	return c.commit(c.Channel, MaxQueue, c.unlessRoundDue(f))
}

// CommitEvenIfBusy is Commit for votes and the like. It joins the queue at once, so
// that it counts if it came in time, and however full the queue is.
func (c *Call) CommitEvenIfBusy(f func(*record.Channel) error) error {
	return c.commit(c.Channel, 0, c.unlessRoundDue(f))
}

// CommitEvenIfRoundDue is CommitEvenIfBusy that goes ahead of a round which has yet to be carried
// out. It can be for another of the platform's channels, such as the class that a direct message is
// about. The caller then answers for the sender's rights, which [Call.Actor] knows only in its own.
func (c *Call) CommitEvenIfRoundDue(id chat.ChannelID, f func(*record.Channel) error) error {
	return c.commit(id, 0, f)
}

func (c *Call) unlessRoundDue(f func(*record.Channel) error) func(*record.Channel) error {
	return func(ch *record.Channel) error {
		if r := ch.Round; r != nil && !r.Policy.Slow && !c.stored && !c.Arrived.Before(r.Closes()) {
			return RoundDue{r.ID}
		}
		return f(ch)
	}
}

func (c *Call) commit(id chat.ChannelID, queueLimit int, f func(*record.Channel) error) error {
	ahead := append(record.RequestNames(string(c.ID)), c.channels.Rules.GuardsRead...)
	return c.channels.updateQueued(c.Job, work.Change, id, queueLimit, ahead, func(ch *record.Channel) error {
		if c.ID != "" && !c.stored {
			if done, err := ch.Done(string(c.ID)); err != nil {
				return err
			} else if done {
				return ErrIgnored
			}
			ch.MarkDone(string(c.ID))
		}
		ch.Requests++
		ch.OnCommit(func() { c.stored = true })
		if err := f(ch); err != nil || c.Alongside == nil || c.stored {
			return err
		}
		return c.Alongside(ch)
	})
}
