package round

import (
	"fmt"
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
	err := c.CommitUrgent(func(ch *record.Channel) error {
		who := c.Actor(ch)
		if err := checkEnd(ch, who, round); err != nil {
			return err
		}
		if ch.Round.Contest != nil && ch.Round.Contest.Running {
			return sim.Errorf("The contest has closed already, and is running. Its result is on its way.")
		}
		r := ch.Round
		r.ClosedAt, r.HostClosed = time.Now(), who.Host
		if r.Ballot != nil && r.Ballot.NeedsMandate && !r.HasMandate() {
			return access.NotForMembers("This ballot could change members' species, so everybody must have time to vote. You can close it in %s.", reply.Span(record.FairNotice-r.OpenFor()))
		}
		ch.AddToLog(who.Person, "closed the "+reply.RoundNoun(ch.Round))
		return nil
	})
	return rs.ended(c, err, "Closed. The result is on its way.")
}

// Cancel drops a round, and its series. A host may do so even while it is being
// carried out, since that can be slow.
func (rs *Rounds) Cancel(c *channel.Call, round uint64) error {
	c.LookUpSender()
	ch, err := c.Load()
	if err != nil {
		return err
	}
	commit := c.CommitUrgent
	if c.Actor(ch).Host {
		commit = c.CommitBeforeDeadline
		rs.closer.interrupt(c.Channel, round)
	}
	err = commit(func(ch *record.Channel) error {
		who := c.Actor(ch)
		if err := checkEnd(ch, who, round); err != nil {
			return err
		}
		if who.Host {
			ch.PausedUntil = time.Now().Add(record.CancelPause)
		}
		noun := reply.RoundNoun(ch.Round)
		ch.AddToLog(who.Person, "cancelled the "+noun)
		conclude(ch, record.Announcement{Text: fmt.Sprintf("%s cancelled the %s. The world has not changed.", reply.NameOf(who.Person), noun)})
		return nil
	})
	return rs.ended(c, err, "Cancelled.")
}

func checkEnd(ch *record.Channel, who access.Actor, round uint64) error {
	if ch.Round == nil || ch.Round.ID != round {
		return Closed(ch.Round)
	}
	if !who.Host && ch.Round.Contest != nil && !time.Now().Before(ch.Round.Closes()) {
		return access.NotForMembers("The contest has closed, and only a host can stop it now. Its result is on its way.")
	}
	return access.Check(ch, who, access.ToEndRound)
}

// ended confirms the end of a round to whoever ended it, and then announces it.
func (rs *Rounds) ended(c *channel.Call, err error, text string) error {
	if err != nil {
		return err
	}
	defer rs.courier.Wake(c.Channel)
	return c.Reply(chat.Message{Text: text, Private: true})
}
