package work

import (
	"context"
	"errors"

	"ecobot/sim"
)

// A Film is the frames of an animation.
type Film struct {
	Frames   []sim.View
	Cycle    sim.Cycle // zero unless the frames loop
	CutShort bool      // a limit stopped it, but its frames are still worth showing
}

// Film films a copy of a world, and leaves a part of the work limit for drawing.
func (j *Job) Film(a sim.Animation, w sim.World) (Film, error) {
	var f Film
	var shot *sim.Shot
	abandoned := func(err error) bool { return j.Err() != nil || errors.Is(err, ErrStopping) }
	planErr := j.DoSlowFor(25, func(ctx context.Context) (err error) {
		shot, err = a.Plan(ctx, w)
		return err
	})
	if shot == nil || abandoned(planErr) {
		return Film{}, planErr
	}
	err := j.DoSlowFor(45, func(ctx context.Context) (err error) {
		f.Frames, err = shot.Film(ctx, j.Limits().Memory/2)
		return err
	})
	if len(f.Frames) == 0 || abandoned(err) {
		return Film{}, err
	}
	if f.CutShort = planErr != nil || err != nil; !f.CutShort {
		f.Cycle = shot.Cycle
	}
	return f, nil
}
