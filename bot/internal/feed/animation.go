package feed

import (
	"context"
	"time"

	"ecobot/bot/internal/channel/record"
	"ecobot/bot/screen"
	"ecobot/sim"
)

const (
	stepLength       = 100 * time.Millisecond
	longestAnimation = 4 * time.Second
	longestRace      = 15 * time.Second
	// frameWork is how long the steps between two frames may take. A world that needs
	// longer falls behind, and jumps to its last step when the time is up.
	frameWork = 10 * time.Millisecond
)

// An animation takes steps that are already stored again, on a copy of the world
// that they started from. Worlds are deterministic, so it shows what really happened.
type animation struct {
	world    sim.World
	end      *screen.World // that it leads to
	from, to int64
	at       int64 // the step that the copy has reached
	began    time.Time
	length   time.Duration
	reveals  time.Time // when the round ended whose result it leads to, or zero
}

// animationLength says how long a run should take to show. In a play, each tick's
// steps are spread over the time until the next.
func animationLength(ch *record.Channel, run *sim.Run, isRace bool) time.Duration {
	longest := longestAnimation
	if p := ch.Play; p != nil && p.StretchTo == ch.Revision {
		return min(p.Every, time.Minute)
	} else if isRace {
		longest = longestRace
	}
	return time.Duration(min(run.To-run.From, int64(longest/stepLength))) * stepLength
}

// animate starts an animation of a marshalled world. It returns nil if too many are
// running, or if the world is past the limits.
func (f *Feed) animate(end *screen.World, start []byte, limits sim.Limits, length time.Duration) *animation {
	select {
	case f.animations <- struct{}{}:
	default:
		return nil
	}
	w, err := end.Status().Kind.Decode(start, limits)
	if err != nil {
		<-f.animations
		return nil
	}
	from := w.Status().Step
	return &animation{world: w, end: end, from: from, to: end.Status().Step, at: from, began: time.Now(), length: length}
}

// advance steps the copy as far as the clock calls for. It returns false once the
// stored world should be shown instead.
func (a *animation) advance(ctx context.Context) bool {
	share := float64(time.Since(a.began)) / float64(a.length)
	if share >= 1 {
		return false
	}
	// The first step is shown at once, so that the screen answers the command.
	goal := a.from + int64(share*float64(a.to-a.from)) + 1
	if goal >= a.to || goal <= a.at {
		return goal < a.to
	}
	ctx, cancel := context.WithTimeout(ctx, frameWork)
	defer cancel()
	done, err := a.world.Advance(ctx, goal-a.at)
	a.at += done
	return err == nil || ctx.Err() != nil
}

// nextStepDue is a moment late, so that rounding cannot make it too early for the step.
func (a *animation) nextStepDue() time.Time {
	return a.began.Add(time.Millisecond + time.Duration(float64(a.length)*float64(a.at-a.from)/float64(a.to-a.from)))
}
