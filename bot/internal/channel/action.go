package channel

import (
	"context"
	"errors"
	"fmt"
	"math"

	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/work"
	"ecobot/sim"
)

// An Action is a command that changes the world, parsed and ready to apply. Typed
// commands, buttons, uploads and winning votes all become one.
type Action struct {
	Text   string // as it would best be typed
	Steps  int64  // if it is a step
	Effect Effect
	// Instead, if no ballot could carry the action, says what a member who may not take it can do.
	Instead string
	Apply   func(*Change) error
}

// An Effect is what an action does to the world, beside what the world's own rules do.
type Effect uint8

// The effects.
const (
	Continues Effect = iota // as a step does
	Alters                  // by hand, which could starve or favour anything in it
	Replaces
	Rewinds // or winds it forward again
)

// Resets says whether the action sets the world aside.
func (a Action) Resets() bool { return a.Effect == Replaces || a.Effect == Rewinds }

// NeedsMandate refuses the action to a member, for a reason such as "A host is playing this world".
func (a Action) NeedsMandate(reason string) error {
	if a.Instead != "" {
		return access.NotForMembers("%s, so %s", reason, a.Instead)
	}
	return access.NotForMembers("%s, so that takes a host, or a ballot that stays open for %s. Ask the class: %s",
		reason, reply.Span(record.FairNotice), reply.LongQuote("/eco vote "+a.Text))
}

// A RefusedAction is the error of an action that its caller had no right to. It might yet go by ballot.
type RefusedAction struct {
	Action Action
	Reason error
}

func (r RefusedAction) Error() string { return r.Reason.Error() }
func (r RefusedAction) Unwrap() error { return r.Reason }

// longLeap is the number of steps past which a world that leaps gains by more memory.
const longLeap = 1000

// Step returns the action of taking n steps.
func Step(n int64) Action {
	return Action{Text: fmt.Sprint("step ", n), Steps: n, Apply: func(change *Change) error {
		s, err := change.Edit()
		if err != nil {
			return err
		}
		s.Run = sim.NewRun(s.World)
		if n > math.MaxInt64-s.Run.From {
			return sim.Errorf("A world cannot go past step %s. Ask for fewer steps.", sim.Commas(math.MaxInt64))
		}
		if n > 1 && change.Channel.IsWatched() {
			if change.Replay, err = s.World.MarshalBinary(); err != nil {
				return err
			}
		}
		if n > longLeap && s.World.Status().Kind.Leaps {
			change.Job.PreferLarge()
		}
		// Only a limit met in the stepping itself keeps the steps taken so far.
		var limit error
		err = change.Job.Do(func(ctx context.Context) error {
			limit = s.Series.Advance(ctx, s.World, s.Run, s.Run.From+n)
			return limit
		})
		done := s.Run.To - s.Run.From
		howFar := fmt.Sprintf("Stopped after %s of %s steps", sim.Commas(done), sim.Commas(n))
		switch _, named := errors.AsType[*sim.UserError](limit); {
		case err == nil || done == 0 || change.Job.Err() != nil:
			return err
		case errors.Is(err, work.ErrTimeLimit):
			change.Note("%s, at the work limit of %s. Step again to go on.", howFar, reply.Span(change.Job.TimeLimit()))
		case named:
			change.Note("%s. %s", howFar, limit)
		default:
			return err
		}
		return nil
	}}
}

// WhatIf makes an action of a change by hand, which charts will mark.
func WhatIf(text string, do func(context.Context, sim.World) (string, error)) Action {
	return Action{Text: text, Effect: Alters, Apply: func(change *Change) error {
		s, err := change.Edit()
		if err != nil {
			return err
		}
		var did string
		err = change.Job.Do(func(ctx context.Context) (err error) {
			did, err = do(ctx, s.World)
			return err
		})
		if err != nil {
			return err
		}
		change.Note("%s", did)
		s.Series.Record(s.World)
		s.Series.Mark(reply.Clip(text, 40))
		return nil
	}}
}
