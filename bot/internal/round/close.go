package round

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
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
	outcome, failure, err := rs.carryOut(ctx, id, r, r.Closes())
	for outcome.Unfinished && failure == nil && err == nil {
		outcome, failure, err = rs.carryOut(ctx, id, r, time.Now())
	}
	switch theirs, ok := errors.AsType[*sim.UserError](failure); {
	case failure == nil:
		return err
	case errors.Is(failure, work.ErrStopping) && running.Err() == nil: // a host is cancelling it
		return nil
	case errors.Is(failure, work.ErrStopping):
		return errors.Join(failure, rs.channels.Update(id, whileOpen(round, forgiveTry)))
	case ok:
		return rs.channels.Update(id, whileOpen(round, rs.abandon(outcome.Title+" "+theirs.Message)))
	default:
		rs.channels.Log.Error("a round's winner failed", "channel", id, "error", failure)
		return rs.channels.Update(id, whileOpen(round, rs.abandon("Something went wrong on our side.")))
	}
}

// whileOpen makes a transaction that does nothing once a round is over.
func whileOpen(round uint64, f func(*record.Channel) error) func(*record.Channel) error {
	return func(ch *record.Channel) error {
		if ch.Round == nil || ch.Round.ID != round {
			return channel.ErrUnchanged
		}
		return f(ch)
	}
}

// countTry records that this process is about to carry a round out, and returns the
// round, or nil if it is over.
func (rs *Rounds) countTry(id chat.ChannelID, round uint64) (open *record.Round, err error) {
	err = rs.channels.Update(id, whileOpen(round, func(ch *record.Channel) error {
		r := ch.Round
		switch _, err := rs.kindOf(r); {
		case err != nil:
			return err
		case r.TriedBy == rs.closer.process:
			open = r
			return channel.ErrUnchanged
		case r.Tries >= maxTries:
			return rs.abandon("eco stopped twice while carrying it out. Open it again; if that fails too, tell whoever runs eco.")(ch)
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
func (rs *Rounds) carryOut(ctx context.Context, id chat.ChannelID, r *record.Round, asked time.Time) (result Outcome, failure, err error) {
	var owner chat.UserID
	if !r.Hosted {
		// A member's rounds count as one more person, or one in each of many
		// channels would fill the slots.
		owner = chat.UserID("rounds of " + r.Opener.ID)
	}
	job := rs.channels.NewJob(ctx, r.Server, owner, asked)
	defer job.Release()
	err = rs.channels.UpdateWith(job, work.Deadline, id, whileOpen(r.ID, func(ch *record.Channel) error {
		kind, err := rs.kindOf(r)
		if err != nil {
			return err
		}
		// What a host's round does counts as the host's, for `undo host`.
		change := rs.channels.NewChange(ch, access.Actor{Host: r.Hosted, Class: true, Mandate: r.HasMandate()}, job)
		failure = work.Recover(func() (err error) {
			result, err = kind.settle(change)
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

// abandon makes the transaction that cancels a round which could not be carried out. A repeating
// ballot goes on, since the class may well choose otherwise in the next.
func (rs *Rounds) abandon(why string) func(*record.Channel) error {
	return func(ch *record.Channel) error {
		r := ch.Round
		kind, err := rs.kindOf(r)
		if err != nil {
			return err
		}
		ch.AddToLog(record.Person{}, fmt.Sprintf("had a %s that could not be carried out", r.Kind))
		channel.DropRound(ch, fmt.Sprintf("The %s is cancelled, and %s %s", r.Kind, channel.WhatStays(r), strings.TrimSpace(why)))
		if r.Policy.Holds == record.Always { // The next would take the same steps, and fail as this did.
			return nil
		}
		return kind.repeat(rs.channels.NewChange(ch, access.Actor{Class: true}, nil), r)
	}
}
