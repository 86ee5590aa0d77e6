package chart

import (
	"fmt"
	"image"
	"maps"
	"slices"

	"ecobot/render/internal/canvas"
	"ecobot/render/internal/legend"
	"ecobot/render/internal/plot"
	"ecobot/sim"
)

// A line is the history of one entry of a legend.
type line struct {
	legend.Entry
	counts []int64
	peak   float64
}

// present returns the lines of the species that are alive at some step of a series.
// If none is, it returns them all, so that there is something to draw.
func present(l legend.Legend, s *sim.Series) []line {
	var lines []line
	for _, e := range l {
		counts := e.History(s)
		lines = append(lines, line{e, counts, float64(slices.Max(counts))})
	}
	if alive := slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return l.peak == 0 }); len(alive) > 0 {
		return alive
	}
	return lines
}

// Populations draws every population in one panel, so that it can be seen which peak
// comes first. In a crowded web the plants have a panel of their own, so that both of
// the other panel's scales can go to the animals.
func Populations(f *plot.Figure, l legend.Legend, s *sim.Series) (alt string) {
	const crowded = 6
	t, lines := newTimeline(f, s), present(l, s)
	plants := slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return !l.Plant })
	if len(lines) >= crowded && len(plants) > 0 && len(plants) < len(lines) {
		drawLines(t, slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return l.Plant }), 220)
		drawLines(t, plants, 90)
	} else {
		drawLines(t, lines, 220)
	}
	for _, line := range lines {
		alt += fmt.Sprintf(" %s: from %s to %s, lowest %s, highest %s.", line.Name, sim.Commas(line.counts[0]),
			sim.Commas(line.counts[len(line.counts)-1]), sim.Commas(slices.Min(line.counts)), sim.Commas(slices.Max(line.counts)))
	}
	return alt + t.finish()
}

// drawLines draws one panel and its key. The few have a scale of their own on the right,
// so that five predators read as well as five hundred prey.
func drawLines(t *timeline, lines []line, height float64) {
	f := t.figure
	many, few := splitScales(lines)
	drawScaleKeys(f, many, few)
	y := plot.CountAxis(highest(many), 5)
	var left, right plot.Panel
	if len(few) == 0 {
		left = f.Panel(t.area(height), t.axis, y)
	} else {
		left, right = f.Panels(t.area(height), t.axis, colored(y, many), colored(plot.SecondAxis(highest(few), y), few))
	}
	t.drawMarks(left)
	for i, line := range slices.Concat(many, few) {
		p, key := left, line.Key()
		if i >= len(many) {
			p = right
		}
		if line.Mine {
			p.Line(plot.Pen{Color: canvas.Yellow, Thickness: 6}, t.xs, floats(line.counts))
		}
		t.drawLine(p, key, floats(line.counts), i, len(lines))
	}
}

// splitScales divides lines between two scales, so that the line that fills the least
// of its scale fills as much as it can. If one scale will do, few is empty. Species of
// one level are rivals, and share a scale so that they can be compared.
func splitScales(lines []line) (many, few []line) {
	const oneScale = 2.5 // the greatest ratio of peaks that does not need two
	levels := map[int]float64{}
	for _, l := range lines {
		levels[l.Level] = max(levels[l.Level], l.peak, 1)
	}
	peaks := slices.Sorted(maps.Values(levels))
	top := peaks[len(peaks)-1]
	if top <= oneScale*peaks[0] {
		return lines, nil
	}
	worst := func(i int) float64 { return max(peaks[i]/peaks[0], top/peaks[i+1]) }
	best := 0
	for i := range len(peaks) - 1 {
		if peaks[i] < top && worst(i) < worst(best) {
			best = i
		}
	}
	for _, l := range lines {
		if levels[l.Level] > peaks[best] {
			many = append(many, l)
		} else {
			few = append(few, l)
		}
	}
	return many, few
}

func highest(lines []line) (peak float64) {
	for _, l := range lines {
		peak = max(peak, l.peak)
	}
	return peak
}

// colored gives an axis the colour of its line, if it has only one.
func colored(a plot.Axis, lines []line) plot.Axis {
	if len(lines) == 1 {
		a.Color = lines[0].Ink
	}
	return a
}

// drawScaleKeys lists each line on the side that its scale is on.
func drawScaleKeys(f *plot.Figure, left, right []line) {
	if len(right) == 0 {
		var key []canvas.Entry
		for _, l := range left {
			key = append(key, l.Key())
		}
		f.Key(canvas.KeySize, 3, key...)
		return
	}
	const size = canvas.KeySize - 1
	flushRight := func(box image.Rectangle, width int) image.Rectangle {
		box.Min.X = max(box.Max.X-width, f.Width()/2)
		return box
	}
	for i := range max(len(left), len(right)) {
		box := f.Band(f.Px(size * 1.4))
		if i < len(left) {
			f.Label(image.Rect(box.Min.X, box.Min.Y, f.Width()/2, box.Max.Y), left[i].Key(), size, canvas.Black)
		}
		if i < len(right) {
			f.Label(flushRight(box, f.Px(size*1.3)+f.Measure(right[i].Label(), size)), right[i].Key(), size, canvas.Black)
		}
	}
	box := f.Band(f.Px(canvas.NoteSize * 1.3))
	f.Write(box, "left scale", canvas.NoteSize, canvas.Grey)
	f.Write(flushRight(box, f.Measure("right scale", canvas.NoteSize)), "right scale", canvas.NoteSize, canvas.Grey)
}
