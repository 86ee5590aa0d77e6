// Package round runs what a class answers together before a deadline: ballots,
// questions, predictions and contests. A round is opened, takes one answer from each
// person, and at its deadline is carried out in one transaction with its announcement.
package round

import (
	"time"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/deliver"
	"ecobot/bot/internal/reply"
	"ecobot/sim"
)

const defaultLength = time.Minute

// LateAnswer is how long after a round a command that could be an answer to it most likely is.
const LateAnswer = 10 * time.Second

var errClosed = sim.Errorf("That round has closed. Type `/eco show` to see the world, or `/eco vote` for the next ballot.")

// A Parser reads a command that changes the world, for a ballot's choice.
type Parser func(text string) (channel.Action, error)

// Rounds are those of one platform's channels.
type Rounds struct {
	channels *channel.Channels
	courier  *deliver.Courier
	parse    Parser
	closer   closer
}

// New returns a platform's rounds.
func New(channels *channel.Channels, courier *deliver.Courier, parse Parser) *Rounds {
	return &Rounds{channels: channels, courier: courier, parse: parse, closer: newCloser()}
}

// open opens a round once fill has completed it, and shows it. Fill returns those
// of the round's choices that would set the world aside.
func (rs *Rounds) open(c *channel.Call, r *record.Round, needs access.Right, fill func(*record.Channel, access.Actor) (resets []string, err error)) error {
	if c.Reach != nil {
		limit, advice := c.Reach(c.Ctx)
		if limit > 0 && (r.Length > limit || r.Repeats()) {
			return sim.Errorf("I could not announce the result here, so a round can last at most %s and cannot repeat. %s", reply.Span(limit), advice)
		}
	}
	err := c.Commit(func(ch *record.Channel) error {
		who := c.Actor(ch)
		if err := access.Check(ch, who, needs); err != nil {
			return err
		}
		r.Opener, r.Hosted, r.Server = who.Person, who.Host, c.Server
		resets, err := fill(ch, who)
		if err != nil {
			return err
		}
		if err := access.CheckRound(ch.Room.Mode, r, resets); err != nil {
			return err
		}
		r.Deadline = time.Now().Add(r.Length)
		ch.OpenRound(r)
		ch.AddToLog(who.Person, "opened a "+reply.RoundNoun(r)+" for "+reply.Span(r.Length))
		return nil
	})
	if err != nil {
		return err
	}
	return rs.show(c, r)
}

// show posts a round, and remembers where, so that its counts can be kept up to date.
func (rs *Rounds) show(c *channel.Call, r *record.Round) error {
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

// A receipt is what became of an answer.
type receipt struct {
	record.Answer      // the one that stands, which a later one may have overtaken
	changed       bool // it replaced a different one
	left          time.Duration
}

// answer records the vote, guess or design that give makes.
func (rs *Rounds) answer(c *channel.Call, round uint64, give func(*record.Channel) (record.Answer, error)) (got receipt, err error) {
	err = c.CommitUrgent(func(ch *record.Channel) error {
		if ch.Round == nil || ch.Round.ID != round {
			return Closed(ch.Round)
		}
		if contest := ch.Round.Contest; contest != nil && (contest.Running || !c.Arrived.Before(ch.Round.Closes())) {
			return sim.Errorf("The contest has closed, so that design did not count. Its result is on its way.")
		}
		a, err := give(ch)
		if err != nil {
			return err
		}
		a.Sent, got.left = c.Sent, time.Until(ch.Round.Deadline)
		got.Answer, got.changed, err = ch.Answer(a)
		rs.courier.Refresh(c.Channel, ch)
		return err
	})
	return got, err
}

// Closed refuses an answer to a past round, and offers the present one.
func Closed(open *record.Round) error {
	if open == nil {
		return errClosed
	}
	offer := "Vote in the ballot"
	if open.Kind() != record.BallotRound {
		offer = "Answer the " + reply.RoundNoun(open)
	}
	return reply.Refusal{Reason: sim.Errorf("That round has closed, so this did not count. %s that is open now:", offer), Buttons: reply.RoundButtons(open)}
}
