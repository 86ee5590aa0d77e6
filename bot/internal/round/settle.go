package round

import (
	"time"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
)

// maxEmpty is how many rounds in a row may go unanswered before they stop repeating.
const maxEmpty = 3

// settle makes all the changes that closing a round calls for.
func (k *Kind[S, A]) settle(change *channel.Change) (outcome Outcome, err error) {
	ch, r := change.Channel, change.Channel.Round
	answers, err := Answers[A](ch)
	if err != nil {
		return outcome, err
	}
	err = k.editState(r, func(r Round[S]) (err error) {
		if outcome, err = k.Settle(change, r, answers); err != nil {
			return err
		}
		return k.completeRows(ch, r, answers)
	})
	switch {
	case err != nil:
		return outcome, err
	case outcome.Unfinished:
		r.Settling, r.Tries = true, 1 // It has made headway, so earlier tries did not end because of it.
		return outcome, nil
	}
	if err := k.credit(ch, answers, outcome.Points); err != nil {
		return outcome, err
	}
	if outcome.Notes = append(outcome.Notes, change.Notes...); r.Repeats() && isDeserted(r) {
		outcome.Notes = append(outcome.Notes, k.Deserted)
	}
	news := []record.Announcement{{Result: &outcome.Result}}
	if change.Scene != nil && !outcome.NoBoard {
		board := record.Announcement{World: ch.Current().World, Revision: ch.Revision}
		// The next Step rewrites a board, so it carries no result that the class may want to discuss.
		if outcome.Lead == "" && outcome.Parts == nil && outcome.Buttons == nil {
			news, board.Text = nil, reply.ResultText(outcome.Result)
		}
		news = append(news, board)
	}
	if outcome.Film != nil {
		news = append(news, record.Announcement{Film: outcome.Film})
	}
	channel.Conclude(ch, outcome.Result, news...)
	return outcome, k.repeat(change, r)
}

// IsLast says whether no round will follow one that is being settled, whatever its kind's Next says.
func IsLast(r *record.Round) bool { return !r.Repeats() || isDeserted(r) }

func isDeserted(r *record.Round) bool { return r.Answered == 0 && r.Repeat.Empty+1 >= maxEmpty }

// repeat opens the round that follows one which has ended, if any does.
func (k *Kind[S, A]) repeat(change *channel.Change, ended *record.Round) error {
	r, ok := k.Read(ended)
	if ok = ok && !IsLast(ended); ok && k.Next != nil {
		*r.State, ok = k.Next(change, r)
	}
	if !ok {
		return nil
	}
	place := ended.Repeat
	if place.Number, place.Empty = place.Number+1, place.Empty+1; ended.Answered > 0 {
		place.Empty = 0
	}
	next := &record.Round{
		Opener: r.Opener, Hosted: r.Hosted, Server: r.Server,
		Policy: r.Policy, Length: r.Length, Deadline: nextDeadline(ended), Repeat: place, Changed: r.Changed,
	}
	err := k.begin(change.Channel, next, r.State)
	channel.AnnounceBeside(change.Channel, ended, record.Announcement{Round: next.ID})
	return err
}

// nextDeadline stays on the first one's grid, so that a daily vote never drifts. After
// an early close or an outage, it is the first that leaves time to answer.
func nextDeadline(r *record.Round) time.Time {
	soonest := time.Now().Add(r.Length / 2)
	deadline := r.Deadline.Add(soonest.Sub(r.Deadline) / r.Length * r.Length)
	if deadline.Before(soonest) {
		deadline = deadline.Add(r.Length)
	}
	return deadline
}
