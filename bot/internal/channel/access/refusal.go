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
	if r.IsDue() {
		return sim.Errorf("%s while the %s runs. Its result is on its way, so try again after that.", why, r.Kind)
	}
	return reply.Refusal{
		Reason:  sim.Errorf("%s while a %s is open, for %s more. %s", why, r.Kind, reply.Span(time.Until(r.Closes())), r.View.Invitation),
		Buttons: reply.RoundButtons(r),
	}
}

// StandsStill refuses a change while a round is open.
func StandsStill(r *record.Round) error { return NotDuring(r, "The world stands still") }
