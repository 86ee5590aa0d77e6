package round

import (
	"context"
	"errors"
	"strings"
	"time"

	"ecobot/bot/internal/access"
	"ecobot/bot/internal/chat"
	"ecobot/bot/internal/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/session"
	"ecobot/bot/internal/work"
	"ecobot/persist"
	"ecobot/sim"
)

// maxTries is how many processes may die in carrying a round out before it is given up.
const maxTries = 2

// Close carries out a round whose time is up, unless that has been done. The change,
// the end of the round and the announcement are one transaction, so the winner is
// applied exactly once.
func (rs *Rounds) Close(id chat.ChannelID, round uint64) error {
	running := rs.channels.Tasks.Context()
	ctx, end := rs.closer.begin(running, id, round)
	defer end()

	// With this lock, a try that is found unfinished is one whose process has stopped,
	// and never a peer's that is still at work.
	_, unlock, err := rs.channels.Store.Lock(ctx, "round "+rs.channels.Key(id).String())
	switch {
	case err == nil:
		defer unlock()
	case running.Err() != nil:
		return work.ErrStopping
	case ctx.Err() != nil: // A host is cancelling it.
		return nil
	default:
		return err
	}
	r, err := rs.countTry(id, round)
	if err != nil || r == nil {
		return err
	}
	result, failure, err := rs.carryOut(ctx, id, r)
	switch theirs, ok := errors.AsType[*sim.UserError](failure); {
	case failure == nil:
		return err
	case errors.Is(failure, work.ErrStopping) && running.Err() == nil: // a host is cancelling it
		return nil
	case errors.Is(failure, work.ErrStopping):
		return errors.Join(failure, rs.channels.Update(id, whileOpen(round, forgiveTry)))
	case ok:
		return rs.channels.Update(id, whileOpen(round, abandon(result+" "+theirs.Message)))
	default:
		rs.channels.Log.Error("a round's winner failed", "channel", id, "error", failure)
		return rs.channels.Update(id, whileOpen(round, abandon("Something went wrong on our side. Type `/eco vote` to try again.")))
	}
}

// whileOpen makes a transaction that does nothing once a round is over.
func whileOpen(round uint64, f func(*record.Channel) error) func(*record.Channel) error {
	return func(ch *record.Channel) error {
		if ch.Round == nil || ch.Round.ID != round {
			return session.ErrUnchanged
		}
		return f(ch)
	}
}

// countTry records that this process is about to carry a round out, and returns the
// round, or nil if it is over.
func (rs *Rounds) countTry(id chat.ChannelID, round uint64) (open *record.Round, err error) {
	err = rs.channels.Update(id, whileOpen(round, func(ch *record.Channel) error {
		switch r := ch.Round; {
		case r.TriedBy == rs.closer.process:
			open = r
			return session.ErrUnchanged
		case r.Tries >= maxTries:
			return abandon("eco stopped twice while carrying it out. Open it again; if that fails too, tell whoever runs eco.")(ch)
		default:
			r.Tries, r.TriedBy = r.Tries+1, rs.closer.process
			ch.OnCommit(func() { open = r })
			return nil
		}
	}))
	return open, err
}

// forgiveTry takes back a try that ended only because the bot was told to stop.
func forgiveTry(ch *record.Channel) error {
	ch.Round.Tries, ch.Round.TriedBy = ch.Round.Tries-1, 0
	return nil
}

// carryOut settles a round within the budget. A failure is the round's own, and ends
// it; even then the result may say what won. An error is the store's, and may pass.
func (rs *Rounds) carryOut(ctx context.Context, id chat.ChannelID, r *record.Round) (result string, failure, err error) {
	var owner chat.UserID
	if !r.Hosted {
		// A member's rounds count as one more person, or one in each of many
		// channels would fill the slots.
		owner = chat.UserID("rounds of " + r.Opener.ID)
	}
	job := rs.channels.NewJob(ctx, r.Server, owner, r.Closes())
	defer job.Release()
	err = rs.channels.UpdateWith(job, work.Deadline, id, whileOpen(r.ID, func(ch *record.Channel) error {
		answers, err := ch.Answers()
		if err != nil {
			return err
		}
		// What a host's round does counts as the host's, for `undo host`.
		change := &session.Change{Channel: ch, By: access.Actor{Host: r.Hosted, Class: true}, Job: job}
		failure = work.Recover(func() (err error) {
			result, err = rs.settle(change, answers)
			return err
		})
		return failure
	}))
	if errors.Is(err, persist.ErrUnavailable) {
		return result, nil, err
	}
	if _, refused := errors.AsType[*sim.UserError](err); refused || failure != nil && errors.Is(err, failure) {
		return result, err, nil
	}
	return result, nil, err
}

// settle makes all the changes that closing a round calls for.
func (rs *Rounds) settle(change *session.Change, answers []record.Answer) (result string, err error) {
	ch, r := change.Channel, change.Channel.Round
	var points []int
	if r.Ballot != nil {
		result, err = rs.settleBallot(change, r.Ballot, answers)
	} else {
		result, points, err = settlePrediction(change, r, answers)
	}
	if err == nil {
		err = credit(ch, answers, points)
	}
	if err != nil {
		return result, err
	}
	var next *record.Round
	if r.Ballot != nil {
		next = rs.nextBallot(change, r)
	}
	news := []record.Announcement{{Text: strings.Join(append([]string{result}, change.Notes...), "\n")}}
	if r.Prediction != nil {
		// The class will want to discuss the guesses, and the next Step rewrites a board.
		news = append(news, record.Announcement{})
	}
	if change.Scene != nil {
		news[len(news)-1].World, news[len(news)-1].Revision = ch.Current().World, ch.Revision
	}
	if next != nil {
		news = append(news, record.Announcement{Round: ch.LastRound + 1})
	}
	conclude(ch, news...)
	if next != nil {
		ch.OpenRound(next)
	}
	return result, nil
}

// conclude ends the open round, with what there is to say beside its message.
func conclude(ch *record.Channel, news ...record.Announcement) {
	r := ch.Round
	news[0].Closing, news[0].Closed = r.Messages, reply.EndedText(r)
	for _, a := range news {
		if a.Due = time.Now(); len(r.Messages) > 0 {
			a.Near = r.Messages[0]
		}
		ch.Announce(a)
	}
	ch.SetResult(news[0].Text)
	ch.EndRound()
}

// abandon makes the transaction that cancels a round which could not be carried out.
func abandon(why string) func(*record.Channel) error {
	return func(ch *record.Channel) error {
		noun := reply.RoundNoun(ch.Round)
		ch.AddToLog(record.Person{}, "had a "+noun+" that could not be carried out")
		if b := ch.Round.Ballot; b != nil && b.Number != b.Of {
			noun = "series of ballots"
		}
		conclude(ch, record.Announcement{Text: "The " + noun + " is cancelled, and the world has not changed. " + strings.TrimSpace(why)})
		return nil
	}
}
