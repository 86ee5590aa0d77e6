package round

import (
	"time"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/sim"
)

// maxEmpty is how many rounds in a row may go unanswered before their series ends.
const maxEmpty = 3

// parseRounds reads the option `rounds`. It returns 0 for ever.
func parseRounds(value string) (int, error) {
	if value == "forever" {
		return 0, nil
	}
	n, err := sim.ParseWhole("`rounds`, unless it is `forever`,", value, 1, 1_000_000)
	return int(n), err
}

// nextRound returns the round that follows r in its series, if any.
func (rs *Rounds) nextRound(change *channel.Change, r *record.Round) *record.Round {
	if !r.Repeats() {
		return nil
	}
	series := r.Series()
	if series.Empty++; r.Answered > 0 {
		series.Empty = 0
	}
	series.Number++
	next := &record.Round{Opener: r.Opener, Hosted: r.Hosted, Server: r.Server, Length: r.Length, Deadline: nextDeadline(r)}
	switch {
	case series.Empty == maxEmpty && r.Ballot != nil:
		change.Note("Nobody has voted in three ballots in a row, so the series has ended. A host can start another with `/eco vote rounds=forever`.")
		return nil
	case series.Empty == maxEmpty:
		change.Note("Nobody has guessed in three predictions in a row, so the series has ended. A host can start another with `/eco predict rounds=5`.")
		return nil
	case r.Ballot != nil:
		b := *r.Ballot
		b.Series, b.Counts, next.Ballot = series, make([]int, len(b.Choices)), &b
		if !b.Typed && change.Scene != nil {
			setChoices(&b, rs.usualChoices(change.Scene.World))
		}
	default:
		p := *r.Prediction
		p.Series, p.Now, next.Prediction = series, change.Scene.World.Populations()[p.Species], &p
	}
	return next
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
