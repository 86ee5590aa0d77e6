package render

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ecobot/render/internal/canvas"
	"ecobot/render/internal/field"
	"ecobot/render/internal/legend"
	"ecobot/render/internal/text"
	"ecobot/sim"
)

// An Animation is a GIF that loops.
type Animation struct {
	Picture
	Note string // says how it loops and which steps were skipped, or is empty
}

// frameField is about how many pixels a frame gives the longer side of its
// cells. Time and bytes both grow with its square.
const frameField = 420

// GIF is [Viewer.GIF] for the whole channel.
func GIF(ctx context.Context, frames []sim.View, maxBytes int64) (Animation, error) {
	return Viewer("").GIF(ctx, frames, maxBytes)
}

// GIF animates frames of one size, as [sim.Shot.Film] gives them. If they would pass
// maxBytes, which may be 0 for no limit, it skips some evenly, and keeps the first and
// the last. Of many species it names those that lead at the end.
func (v Viewer) GIF(ctx context.Context, frames []sim.View, maxBytes int64) (Animation, error) {
	return v.Animate(ctx, frames, sim.Cycle{}, maxBytes)
}

// Animate is [Viewer.GIF] for the frames of a [sim.Shot]. Unless its cycle is zero, the
// animation runs on from the last to the first with no pause.
func (v Viewer) Animate(ctx context.Context, frames []sim.View, cycle sim.Cycle, maxBytes int64) (Animation, error) {
	delays := heldDelays
	if cycle.Period > 0 {
		delays = evenDelays
	}
	if len(frames) == 0 {
		return Animation{}, errors.New("animate: no frames")
	}
	l := v.legend(frames[len(frames)-1].Status)
	for stride := 1; ; {
		shown := every(frames, stride)
		data, err := encodeGIF(ctx, shown, l, delays(len(shown)))
		switch size := int64(len(data)); {
		case err != nil:
			return Animation{}, err
		case maxBytes <= 0 || size <= maxBytes:
			return Animation{newPicture(data, describeRun(shown, l)), strings.TrimSpace(loopNote(cycle) + " " + skipNote(shown, stride > 1))}, nil
		case len(shown) <= 2:
			return Animation{}, sim.Errorf("Even two frames pass the limit of %s bytes on a file here. Try `show`.", sim.Commas(maxBytes))
		default:
			stride = max(stride+1, int(int64(stride)*size/maxBytes))
		}
	}
}

// every returns the first of frames, each stride-th after it, and the last.
func every(frames []sim.View, stride int) []sim.View {
	var kept []sim.View
	for i := 0; i < len(frames)-1; i += stride {
		kept = append(kept, frames[i])
	}
	return append(kept, frames[len(frames)-1])
}

func encodeGIF(ctx context.Context, frames []sim.View, l legend.Legend, delays []int) ([]byte, error) {
	f := field.New(frames, l, frameField)
	var movie canvas.Movie
	for i, v := range frames {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := movie.Add(drawView(f, v), delays[i]); err != nil {
			return nil, err
		}
	}
	return movie.Bytes(), nil
}

// evenDelays times n frames, in hundredths of a second. A few go slowly enough to be followed.
func evenDelays(n int) []int {
	const fastest, slowest, aboutInAll = 10, 50, 800
	return slices.Repeat([]int{min(max(aboutInAll/n, fastest), slowest)}, n)
}

// heldDelays holds the first and last frames, so that the animation is seen to start again.
func heldDelays(n int) []int {
	const held = 100
	times := evenDelays(n)
	times[0], times[n-1] = held, held
	return times
}

func loopNote(c sim.Cycle) string {
	switch {
	case c.Period == 0:
		return ""
	case c.Travels():
		return "The view follows it as it travels, and loops on its period of " + sim.Commas(c.Period) + "."
	case c.Period == 1:
		return "It never changes, so one frame shows it all."
	}
	return "It repeats every " + sim.Count(c.Period, "step") + ", so the animation loops."
}

func skipNote(shown []sim.View, forSize bool) string {
	if len(shown) < 2 || shown[1].Status.Step-shown[0].Status.Step == 1 {
		return ""
	}
	why := ""
	if forSize {
		why = ", to fit the limit on a file's size"
	} else if len(shown) > 100 { // With fewer frames, somebody chose the gap.
		why = ", to keep it short"
	}
	return fmt.Sprintf("It shows one step in %s%s.", sim.Commas(shown[1].Status.Step-shown[0].Status.Step), why)
}

func describeRun(shown []sim.View, l legend.Legend) string {
	first, last := shown[0].Status, shown[len(shown)-1].Status
	return text.Sentences(append([]string{fmt.Sprintf("Animation of %s from step %s to step %s, in %d frames. At the start: %s. At the end: %s.",
		aWorld(first), sim.Commas(first.Step), sim.Commas(last.Step), len(shown), census(first, l), census(last, l))}, genotypeNotes(shown[len(shown)-1])...)...)
}
