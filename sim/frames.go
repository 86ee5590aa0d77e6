package sim

import "context"

const (
	mostFrames = 200 // after the first
	frameCells = 200 // view cells along a frame's side
	cellBytes  = 3   // the size of a Cell
)

// Frames returns views of the next steps of a copy of w, for an animation: the
// world as it stands, then evenly spaced steps and the last, all through one
// window that holds the whole run. If ctx ends or the world meets a limit, they
// stop at the step that was reached, which is an error only if that is the first.
func Frames(ctx context.Context, w World, steps int64) ([]View, error) {
	frames, err := Animation{Steps: steps}.Frames(ctx, w)
	if len(frames) > 0 {
		return frames, nil
	}
	return nil, err
}

// An Animation says what to film of a world.
type Animation struct {
	Steps  int64
	Memory int64 // in bytes, for the frames; 0 for no limit
}

// Frames is like the function [Frames], but also says why the frames stop short:
// it may return both frames and an error.
func (a Animation) Frames(ctx context.Context, w World) ([]View, error) {
	w = w.Clone()
	steps, bytes := a.Steps, int64(0)
	look := func() View { return w.View(Fit(whole(w.Status()), frameCells, frameCells)) }
	frames := []View{look()}
	stride := (steps-1)/mostFrames + 1
	var err error
	for steps > 0 && err == nil {
		var done int64
		if done, err = w.Advance(ctx, min(stride, steps)); done > 0 {
			frames = append(frames, look())
			bytes += int64(len(frames[len(frames)-1].Cells)) * cellBytes
		}
		if err == nil && a.Memory > 0 && bytes > a.Memory {
			err = a.tooLarge()
		}
		if steps -= done; err == nil {
			err = ctx.Err()
		}
	}
	if len(frames) < 2 && err != nil {
		return nil, err
	}
	// Only now is the window known. Moving the views into it saves a second run.
	window := Fit(reach(frames), frameCells, frameCells)
	if a.Memory > 0 && int64(len(frames)*window.Rows*window.Cols)*cellBytes > a.Memory {
		return nil, a.tooLarge()
	}
	for i, v := range frames {
		frames[i] = v.through(window)
	}
	if steps == 0 {
		return frames, nil
	}
	return frames, err
}

func (a Animation) tooLarge() error {
	return &UserError{Message: "The animation needs more memory than the limit of " + Commas(a.Memory>>20) + " MiB.", Memory: true}
}

// reach returns the least rectangle that holds every frame's world.
func reach(frames []View) Rect {
	all := whole(frames[0].Status)
	for _, v := range frames[1:] {
		if v.Status.Bounds.Rows == 0 {
			continue // an empty plane's frame could be anywhere
		}
		all = all.union(whole(v.Status))
	}
	return all
}

// whole returns a world's frame, widened to hold any ships that have left it.
func whole(s Status) Rect {
	if s.Bounds.Rows == 0 {
		return s.Frame
	}
	return s.Frame.union(s.Bounds)
}

func (r Rect) union(other Rect) Rect {
	top, left := min(r.Row, other.Row), min(r.Col, other.Col)
	return Rect{top, left, max(r.Row+r.Rows, other.Row+other.Rows) - top, max(r.Col+r.Cols, other.Col+other.Cols) - left}
}

// through returns v as seen through a window that holds all that is in it and
// is no less zoomed. Where cells merge, the highest up the food chain is shown.
func (v View) through(w Window) View {
	if v.Window == w {
		return v
	}
	out := View{v.Status, w, make([]Cell, w.Rows*w.Cols)}
	sums := make([]int32, len(out.Cells))
	for i, c := range v.Cells {
		if c.Content == Nothing {
			continue
		}
		row := (v.Window.Row - w.Row + int64(i/v.Window.Cols)*v.Window.Zoom) / w.Zoom
		col := (v.Window.Col - w.Col + int64(i%v.Window.Cols)*v.Window.Zoom) / w.Zoom
		at := int(row)*w.Cols + int(col)
		if c.Content > out.Cells[at].Content {
			out.Cells[at] = c
		}
		sums[at] += int32(c.Density)
		merged := w.Zoom / v.Window.Zoom
		out.Cells[at].Density = uint8(max(int64(sums[at])/merged/merged, 1))
	}
	return out
}
