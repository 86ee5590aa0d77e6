package chart

import (
	"fmt"
	"image"
	"maps"
	"math"
	"slices"

	"ecobot/render/internal/canvas"
	"ecobot/render/internal/legend"
	"ecobot/render/internal/plot"
	"ecobot/sim/experiment"
)

// pair adds a species' name and two areas for panels, with words above and below each.
// The more species there are, the less room each has.
func pair(f *plot.Figure, e legend.Entry, species int, above, below [2]string) (left, right image.Rectangle) {
	halves := func(height float64) [2]image.Rectangle {
		b := f.Band(f.Px(height))
		return [2]image.Rectangle{image.Rect(b.Min.X, b.Min.Y, f.Width()/2, b.Max.Y), image.Rect(f.Width()/2, b.Min.Y, b.Max.X, b.Max.Y)}
	}
	f.Key(canvas.KeySize, 1, e.Key())
	tops, areas, bottoms := halves(canvas.NoteSize*1.3), halves(70+90/float64(species)), halves(canvas.NoteSize*1.2)
	for i := range areas {
		tops[i].Min.X, bottoms[i].Min.X = tops[i].Min.X+f.Px(20), bottoms[i].Min.X+f.Px(20)
		f.Centre(tops[i], above[i], canvas.NoteSize, canvas.Black)
		f.Centre(bottoms[i], below[i], canvas.NoteSize, canvas.Grey)
	}
	return areas[0], areas[1]
}

// Trial charts an experiment with no sweep: each named species' survival step by
// step, and how its runs ended.
func Trial(f *plot.Figure, named legend.Legend, r *experiment.Result) {
	trial := r.Trials[0]
	for _, e := range named {
		i := e.Members[0]
		left, right := pair(f, e, len(named), [2]string{"runs with any alive", "number of runs"}, [2]string{"step", "population at the end"})

		p, s := f.Panel(left, plot.WholeAxis(0, float64(r.Steps), 3), plot.ShareAxis()), trial.Species[i]
		xs, ys := survival(trial.Runs, i, r.Steps)
		p.Area(plot.Pen{Color: e.Ink, Thickness: 1.5}, xs, ys)
		p.Whisker(canvas.Black, float64(r.Steps), s.Share, s.Low, s.High)

		ends := finalCounts(trial, i)
		x := plot.CountAxis(slices.Max(ends), 3)
		xs, ys = histogram(ends, x.High)
		f.Panel(right, x, plot.CountAxis(slices.Max(ys), 4)).Area(plot.Pen{Color: e.Ink, Thickness: 1}, xs, ys)
	}
	f.Note("The bar at the last step is a 95% interval.")
	noteSpecies(f, len(named), len(r.Species))
}

func noteSpecies(f *plot.Figure, shown, all int) {
	if shown < all {
		f.Note(fmt.Sprintf("These are %d of the %d species. The CSV has them all.", shown, all))
	}
}

// survival returns the staircase of the share of runs that still have a species.
func survival(runs []experiment.Run, species int, steps int64) (xs, ys []float64) {
	deaths := map[int64]int{}
	for _, run := range runs {
		if step := run.Extinct[species]; step != experiment.Never {
			deaths[step]++
		}
	}
	xs, ys = []float64{0}, []float64{1}
	alive := len(runs)
	for _, step := range slices.Sorted(maps.Keys(deaths)) {
		alive -= deaths[step]
		xs, ys = append(xs, float64(step), float64(step)), append(ys, ys[len(ys)-1], float64(alive)/float64(len(runs)))
	}
	return append(xs, float64(steps)), append(ys, ys[len(ys)-1])
}

// histogram returns the outline of bars that count values from 0 to high.
func histogram(values []float64, high float64) (xs, ys []float64) {
	step := plot.RoundStep(high / 20)
	bars := make([]float64, int(math.Ceil(high/step)))
	for _, v := range values {
		bars[min(int(v/step), len(bars)-1)]++
	}
	for i, n := range bars {
		from, to := float64(i)*step, min(float64(i+1)*step, high)
		xs, ys = append(xs, from, from, to, to), append(ys, 0, n, n, 0)
	}
	return xs, ys
}

func finalCounts(t experiment.Trial, species int) []float64 {
	counts := make([]float64, len(t.Runs))
	for i, run := range t.Runs {
		counts[i] = float64(run.Populations[species])
	}
	return counts
}
