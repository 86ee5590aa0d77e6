package world

import (
	"context"
	"errors"
	"fmt"
	"math"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/bot/internal/work"
	"ecobot/sim"
)

// longLeap is the number of steps past which a world that leaps gains by more memory.
const longLeap = 1000

// ParseStep reads `step [N]`.
func ParseStep(args string) (channel.Action, error) {
	n, err := syntax.ParseCount(args, "step", 1)
	return Step(n), err
}

// Step returns the action of taking n steps.
func Step(n int64) channel.Action {
	return channel.Action{Text: fmt.Sprint("step ", n), Steps: n, Apply: func(change *channel.Change) error {
		s, err := change.Edit()
		if err != nil {
			return err
		}
		s.Run = sim.NewRun(s.World)
		if n > math.MaxInt64-s.Run.From {
			return sim.Errorf("A world cannot go past step %s. Ask for fewer steps.", sim.Commas(math.MaxInt64))
		}
		if n > 1 && change.Channel.Screen.Secret != "" {
			if change.Replay, err = s.World.MarshalBinary(); err != nil {
				return err
			}
		}
		if s.World.Status().Kind.Leaps && n > longLeap {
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
