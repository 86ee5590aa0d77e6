// Package access decides who may do what in a channel, by its mode, its open round
// and their role, and words the refusals.
package access

import (
	"time"

	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
)

// An Actor is whoever is behind a command: a person, or the class by its vote.
type Actor struct {
	record.Person
	Host  bool
	Class bool
	// Mandate is set for a ballot that may overrule the owners of species, as a host may.
	Mandate bool
}

// A Right is something that not everybody may always do.
type Right uint8

// The rights.
const (
	ToChange  Right = iota
	ToRelease       // to put a species of one's own into the world
	ToPropose       // to open a round in which the class decides
	ToPredict       // to open a round that moves the world without a vote
	ToPlay          // to make the world step by itself
	ToPause
	ToEndRound
	ToRunRoom
)

// Check is the one check of what somebody may do in a channel as it now stands.
// Commands, buttons, uploads and a ballot's choices all pass through it.
func Check(ch *record.Channel, who Actor, r Right) error {
	if !who.Host {
		if err := checkMember(ch, who, r); err != nil {
			return err
		}
	}
	switch {
	case !waitsForRound(ch, who, r):
		return nil
	case ch.Playing(), ch.Round.Policy.Holds == record.Never:
		return NotDuring(ch.Round, "Another round must wait")
	}
	return StandsStill(ch.Round)
}

// waitsForRound says whether an open round is in the way. Where it holds a world still
// only until that plays, only a host may set it playing.
func waitsForRound(ch *record.Channel, who Actor, r Right) bool {
	switch {
	case ch.Round == nil:
		return false
	case r == ToPlay && who.Host:
		return ch.Round.Policy.Holds == record.Always
	case r == ToPlay, r == ToChange, r == ToRelease:
		return !ch.Playing() && ch.Round.Policy.Holds != record.Never
	}
	return r == ToPropose || r == ToPredict
}

func checkMember(ch *record.Channel, who Actor, r Right) error {
	mode, round := ch.Room.Mode, ch.Round
	if (r == ToPlay || r == ToPause) && ch.Play != nil && ch.Play.Hosted {
		return NotForMembers("Only a host can pause or change a host's play. `/eco show` gives you a board that stays still.")
	}
	if r == ToPredict && round == nil && ch.Play != nil && ch.Play.Hosted {
		return NotForMembers("A host is playing this world, and that round would hold it still. Ask a host to open it, or open a ballot with `/eco vote`.")
	}
	switch r {
	case ToEndRound:
		if mode != record.Open || round != nil && round.Opener.ID != who.ID {
			return NotForMembers("Only a host can end this round early. You can still answer it, and it closes by itself.")
		}
	case ToRunRoom:
		return NotForMembers("Only a host can do that. Ask one, such as whoever manages this channel. You can see `/eco room log` and `/eco room scores`.")
	case ToChange, ToRelease, ToPlay, ToPropose, ToPredict:
		switch wait := time.Until(ch.PausedUntil); {
		case waitsForRound(ch, who, r): // its buttons are the better answer
		case mode != record.Open && r == ToRelease:
			return NotForMembers("This channel is in %s mode, so members release species only in a contest. A host can open one with `/eco species contest`, or allow it at any time with `/eco room mode open`.", mode)
		case mode == record.Host:
			return NotForMembers("This channel is in host mode, so only a host can do that. You can look with `/eco show` or `/eco stats`, and answer when a host opens a round. A host can change this with `/eco room mode open`.")
		case time.Now().Before(ch.TaughtUntil):
			return NotForMembers("A lesson is under way, so only a host can do that. You can look with `/eco show` or `/eco stats`, and answer when a round opens. A host can let you in until the next step with `/eco room mode open`.")
		case mode == record.Vote && r != ToPropose:
			return ErrByBallot
		case (r == ToPropose || r == ToPredict) && wait > 0:
			return NotForMembers("A host has just cancelled a round. You can open another in %s.", reply.Span(wait))
		}
	}
	return nil
}

// ErrByBallot refuses a member's change in vote mode.
var ErrByBallot = NotForMembers("This channel is in vote mode, so its world changes only by ballot. Open one with `/eco vote`, or with your own idea, such as `/eco vote step 20`. Only a host can start, load or undo a world, or open a prediction or a contest.")

// CheckUndo lets a member take back, or put back, only changes of their own.
func CheckUndo(who Actor, entries []record.Entry) error {
	for _, e := range entries {
		if !who.Host && !who.Class && e.By != who.ID {
			return NotForMembers("You can undo and redo only your own latest changes, and that would take in somebody else's. Ask a host, or go on from here with `/eco step`.")
		}
	}
	return nil
}

// CheckRound holds a member's round to limits that keep the channel usable.
func CheckRound(mode record.Mode, r *record.Round) error {
	const longest = 5 * time.Minute
	switch {
	case r.Hosted:
		return nil
	case r.Length > longest:
		return NotForMembers("A member's round lasts at most %s. Use `for=5m` or less, or ask a host.", reply.Span(longest))
	case r.Repeats():
		return NotForMembers("Only a host can repeat a %s. Leave out `rounds=`, or ask a host.", r.Kind)
	case mode == record.Vote && r.Length < record.FairNotice:
		return NotForMembers("In vote mode a member's ballot lasts at least %s, so that everybody can vote. Use `for=30s` or more.", reply.Span(record.FairNotice))
	}
	return nil
}
