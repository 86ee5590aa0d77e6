package access

import (
	"errors"
	"time"

	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/sim"
)

// A memberError is a refusal that a host would not have got.
type memberError struct{ error }

func (e memberError) Unwrap() error { return e.error }

// NotForMembers returns a user's error that a host would not have got.
func NotForMembers(format string, args ...any) error { return memberError{sim.Errorf(format, args...)} }

// IsForMembersOnly says whether a host would have been spared a refusal.
func IsForMembersOnly(refusal error) bool {
	_, ok := errors.AsType[memberError](refusal)
	return ok
}

// NotDuring refuses something while a round is open, and offers the round instead.
func NotDuring(r *record.Round, why string) error {
	left := reply.Span(time.Until(r.Closes()))
	offer := "Cast your vote:"
	switch r.Kind() {
	case record.PredictionRound:
		offer = "Answer it with `/eco guess N`. A host can end it with `/eco vote close`."
	case record.QuestionRound:
		offer = "Answer it:"
	case record.ContestRound:
		if !time.Now().Before(r.Closes()) {
			return sim.Errorf("%s while the contest runs. Its result is on its way, so try again after that.", why)
		}
		offer = "Enter a species of your own:"
	case record.BallotRound:
	}
	return reply.Refusal{Reason: sim.Errorf("%s while a %s is open, for %s more. %s", why, r.Kind(), left, offer), Buttons: reply.RoundButtons(r)}
}

// StandsStill refuses a change while a round is open.
func StandsStill(r *record.Round) error { return NotDuring(r, "The world stands still") }
