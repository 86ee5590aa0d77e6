package round

import (
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/sim"
)

// End closes a round early, so that its answers are counted now.
func (rs *Rounds) End(c *channel.Call, round uint64) error {
	c.LookUpSender()
	err := c.CommitEvenIfBusy(func(ch *record.Channel) error {
		who := c.Actor(ch)
		if err := checkEnd(ch, who, round); err != nil {
			return err
		}
		r := ch.Round
		if r.Settling {
			return sim.Errorf("The %s has closed already, and is running. Its result is on its way.", r.Kind)
		}
		r.ClosedAt, r.HostClosed = time.Now(), who.Host
		if r.Policy.NeedsMandate && !r.HasMandate() {
			return access.NotForMembers("This %s could change what others have made, so everybody must have time to answer. You can close it in %s.", r.Kind, reply.Span(record.FairNotice-r.OpenFor()))
		}
		ch.AddToLog(who.Person, "closed the "+string(r.Kind))
		return nil
	})
	return ended(c, err, "Closed. The result is on its way.")
}

// Cancel drops a round, and those that were to follow it. A host may do so even while it is being
// carried out, since that can be slow.
func (rs *Rounds) Cancel(c *channel.Call, round uint64) error {
	c.LookUpSender()
	ch, err := c.Load()
	if err != nil {
		return err
	}
	commit := c.CommitEvenIfBusy
	if c.Actor(ch).Host {
		commit = func(f func(*record.Channel) error) error { return c.CommitEvenIfRoundDue(c.Channel, f) }
		rs.closer.interrupt(c.Channel, round)
	}
	err = commit(func(ch *record.Channel) error {
		who := c.Actor(ch)
		if err := checkEnd(ch, who, round); err != nil {
			return err
		}
		channel.CancelRound(ch, who, "")
		return nil
	})
	return ended(c, err, "Cancelled.")
}

func checkEnd(ch *record.Channel, who access.Actor, round uint64) error {
	if ch.Round == nil || ch.Round.ID != round {
		return Closed(ch.Round)
	}
	if !who.Host && ch.Round.Policy.Slow && ch.Round.IsDue() {
		return access.NotForMembers("The %s has closed, and only a host can stop it now. Its result is on its way.", ch.Round.Kind)
	}
	return access.Check(ch, who, access.ToEndRound)
}

// ended confirms the end of a round to whoever ended it.
func ended(c *channel.Call, err error, text string) error {
	if err != nil {
		return err
	}
	c.HasNews = true
	return c.Reply(chat.Message{Text: text, Private: true})
}
