package chart

import (
	"fmt"
	"image"
	"math"
	"slices"

	"ecobot/render/internal/canvas"
	"ecobot/render/internal/legend"
	"ecobot/render/internal/plot"
	"ecobot/render/internal/text"
	"ecobot/sim"
)

// PhaseSteps returns the index from which a phase plot shows a series: the latest
// steps, with none missing.
func PhaseSteps(s *sim.Series) (from int) {
	const latest = 300
	return max(s.Exact(), len(s.Steps)-1-latest)
}

// Phase plots hunters against their prey. A cycle shows as a loop, and arrows say
// which way it turns.
func Phase(f *plot.Figure, prey, hunters legend.Entry, s *sim.Series) (alt string) {
	const shades = 6
	from := PhaseSteps(s)
	xs, ys := floats(prey.History(s)[from:]), floats(hunters.History(s)[from:])
	last := len(xs) - 1

	f.Gap(4)
	f.Line("Phase plot", canvas.KeySize+1, canvas.Black)
	f.Flow(canvas.KeySize-1, hunters.Key())
	p := f.Panel(f.Band(f.Px(250)), plot.CountAxis(slices.Max(xs), 6), plot.CountAxis(slices.Max(ys), 6))
	for i := range shades {
		start, end := last*i/shades, last*(i+1)/shades+1
		p.Line(plot.Pen{Color: canvas.Fade(canvas.Grey, canvas.Opaque-shades+i+1), Thickness: 0.8 + 0.12*float64(i)}, xs[start:end], ys[start:end])
	}
	drawArrows(f, p, xs, ys)
	first, final := canvas.Solid(canvas.Circle, canvas.Purple), canvas.Solid(canvas.Tile, canvas.Black)
	p.Symbol(first, 9, xs[0], ys[0])
	p.Symbol(final, 7, xs[last], ys[last])

	name := f.Band(f.Px(canvas.KeySize * 1.4))
	name.Min.X = (f.Width() - f.Measure(prey.Label(), canvas.KeySize)) / 2
	f.Label(name, prey.Key(), canvas.KeySize-1, canvas.Black)
	f.Flow(canvas.NoteSize, canvas.Entry{Look: first, Text: "from step " + sim.Commas(s.Steps[from])},
		canvas.Entry{Look: final, Text: "to step " + sim.Commas(s.Steps[from+last])})
	return fmt.Sprintf("Phase plot of %s (%s to %s) against %s (%s to %s) over %s, with arrows in the direction of time. It ends at %s %s and %s %s.",
		hunters.Name, text.Whole(slices.Min(ys)), text.Whole(slices.Max(ys)), prey.Name, text.Whole(slices.Min(xs)), text.Whole(slices.Max(xs)),
		text.StepRange(s.Steps[from:]), text.Whole(ys[last]), hunters.Name, text.Whole(xs[last]), prey.Name)
}

// drawArrows puts arrowheads along a path, latest first, wherever there is room. Each
// points along several steps, since a single step is mostly chance, and only where
// the path runs fairly straight.
func drawArrows(f *plot.Figure, p plot.Panel, xs, ys []float64) {
	const size, reach, apart, straight = 10, 16, 34, 0.85
	distance := func(a, b image.Point) float64 { return math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)) }
	at := func(i int) image.Point { return p.At(xs[i], ys[i]) }
	var tips []image.Point
	for i := len(xs) - 1; i > 0; i-- {
		back, travelled := i, 0.0
		for ; back > 0 && distance(at(back), at(i)) < float64(f.Px(reach)); back-- {
			travelled += distance(at(back-1), at(back))
		}
		tip, direct := at(i), distance(at(back), at(i))
		if back == i-1 { // One long step has its arrow in the middle, clear of the symbols at the ends.
			tip = tip.Add(at(back)).Div(2)
		}
		crowds := func(other image.Point) bool { return distance(other, tip) < float64(f.Px(apart)) }
		hidden := distance(tip, at(len(xs)-1)) < float64(f.Px(size))
		if direct >= float64(f.Px(reach)) && direct >= straight*travelled && !hidden && !slices.ContainsFunc(tips, crowds) {
			tips = append(tips, tip)
			f.Arrowhead(at(back), tip, canvas.Black, size)
		}
	}
}

func floats(counts []int64) []float64 {
	out := make([]float64, len(counts))
	for i, n := range counts {
		out[i] = float64(n)
	}
	return out
}
