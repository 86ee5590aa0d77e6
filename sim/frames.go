package sim

import (
	"context"
)

const (
	mostFrames = 200 // after the first
	frameCells = 200 // view cells along a frame's side
	cellBytes  = 8   // the size of a Cell

	longestLoop = 1000 // steps, so that the search for a period is short beside the filming
)

// An Animation says what to film of a world.
type Animation struct {
	Steps int64
	// Every is the number of steps between frames, or 0 for the fewest that keep it short.
	Every int64
	// Loop films just one period of a world that repeats within Steps, unless Every is set.
	Loop bool
	// Open says that nobody chose Steps, so that a loop may be longer.
	Open bool
	// Aim chooses the window, given a status whose frame holds the action of the whole
	// run. If it is nil the window is that frame, and follows a world that travels.
	Aim func(Status) Window
	// Genotypes is each frame's [View.Genotypes].
	Genotypes string
}

// A Shot is an [Animation] of a certain world, with its length and window settled.
type Shot struct {
	// Cycle is zero unless the last frame leads back to the first. The window keeps up
	// with any movement.
	Cycle Cycle

	start        World
	steps, every int64
	window       Window
	genotypes    string
}

// Plan settles the shot, for which it runs a copy of any world whose frame can move. If
// that stops short, it returns both the error and a shot of the steps that it took, if any.
func (a Animation) Plan(ctx context.Context, w World) (*Shot, error) {
	s, status := &Shot{start: w, steps: a.Steps, every: a.Every, genotypes: a.Genotypes}, w.Status()
	if a.Every > 0 && (a.Steps-1)/a.Every >= mostFrames {
		return nil, Errorf("An animation has at most %d frames. Ask for at most %s, or for `every %d`.",
			mostFrames, Count(a.Every*mostFrames, "step"), (a.Steps-1)/mostFrames+1)
	}
	if r, ok := w.(Repeater); ok && a.Every == 0 && a.Loop {
		within := min(a.Steps, longestLoop)
		if a.Open {
			within = longestLoop
		}
		if c, ok := r.Repeats(ctx, within); ok && (a.Aim == nil || !c.Travels()) {
			s.Cycle, s.steps = c, c.Period-1
		}
	}
	if s.every == 0 {
		s.every = max(s.steps-1, 0)/mostFrames + 1
	}

	var err error
	if status.Endless {
		planned := s.steps
		if status.Frame, err = s.survey(ctx); s.steps == 0 && planned > 0 {
			return nil, err
		} else if s.steps < planned {
			s.Cycle = Cycle{}
		}
	}
	if s.window = Fit(status.Frame, frameCells, frameCells); a.Aim != nil {
		s.window = a.Aim(status)
	}
	return s, err
}

// survey returns the least rectangle that holds each step's frame, as the moving window
// sees it. It shortens the shot to the steps that could be taken.
func (s *Shot) survey(ctx context.Context) (all Rect, err error) {
	s.steps, err = s.run(ctx, func(w World, drift Point) {
		status := w.Status()
		r := status.Frame
		switch {
		case all.Rows > 0 && status.Bounds.Rows == 0:
			return // an empty plane's frame could be anywhere
		case s.Cycle.Travels(): // A frame moves in jumps, which would leave a ship off centre.
			const margin = 3
			b := status.Bounds
			r = Rect{b.Row - drift.Row - margin, b.Col - drift.Col - margin, b.Rows + 2*margin, b.Cols + 2*margin}
		}
		all = all.union(r)
	})
	return all, err
}

// Film returns the shot's frames. If they stop short it returns both them and the error.
// Memory bounds their bytes, unless it is 0.
func (s *Shot) Film(ctx context.Context, memory int64) ([]View, error) {
	if memory > 0 && ((s.steps+s.every-1)/s.every+1)*int64(s.window.Rows*s.window.Cols)*cellBytes > memory {
		return nil, &UserError{Message: "The animation needs more memory than the limit of " + Commas(memory>>20) + " MiB.", Memory: true}
	}
	var frames []View
	done, err := s.run(ctx, func(w World, drift Point) {
		window := s.window
		window.Row += drift.Row / window.Zoom * window.Zoom
		window.Col += drift.Col / window.Zoom * window.Zoom
		frame := w.View(window)
		frame.Genotypes = s.genotypes
		frames = append(frames, frame)
	})
	if done == 0 && err != nil {
		return nil, err
	}
	return frames, err
}

// run steps a copy of the world, and calls look at each frame's step with how far the
// window has drifted. The error is nil if it took all the steps.
func (s *Shot) run(ctx context.Context, look func(w World, drift Point)) (done int64, err error) {
	w := s.start.Clone()
	look(w, Point{})
	for done < s.steps && err == nil {
		var took int64
		if took, err = w.Advance(ctx, min(s.every, s.steps-done)); took > 0 {
			done += took
			look(w, s.Cycle.drift(done))
		}
		if err == nil && done < s.steps {
			err = ctx.Err()
		}
	}
	return done, err
}

// Travels reports whether the world is somewhere else after its period.
func (c Cycle) Travels() bool { return c.Rows != 0 || c.Cols != 0 }

// drift returns how far the world has moved, on average, after some steps of its period.
func (c Cycle) drift(steps int64) Point {
	if !c.Travels() {
		return Point{}
	}
	return Point{c.Rows * steps / c.Period, c.Cols * steps / c.Period}
}

// Whole returns the frame, widened to hold any ships that have left it.
func (s Status) Whole() Rect { return s.Frame.union(s.Bounds) }

// union returns the least rectangle that holds both, of which one may be zero.
func (r Rect) union(other Rect) Rect {
	if r.Rows == 0 {
		return other
	} else if other.Rows == 0 {
		return r
	}
	top, left := min(r.Row, other.Row), min(r.Col, other.Col)
	return Rect{top, left, max(r.Row+r.Rows, other.Row+other.Rows) - top, max(r.Col+r.Cols, other.Col+other.Cols) - left}
}
