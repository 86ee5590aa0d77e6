// Package chart draws a world's history and an experiment's result on a figure.
// Each function adds one chart, and returns it in words for whoever cannot see it.
package chart

import (
	"fmt"
	"image"
	"slices"

	"ecobot/render/internal/canvas"
	"ecobot/render/internal/plot"
	"ecobot/sim"
)

// listedMarks is how many of the latest interventions a chart letters and names.
const listedMarks = 6

// A timeline places a series' steps on an axis, in proportion however they were thinned.
type timeline struct {
	figure *plot.Figure
	series *sim.Series
	axis   plot.Axis
	origin int64 // the step at 0 on the axis
	xs     []float64
	marks  []sim.Mark // one for each step that has any
}

func newTimeline(f *plot.Figure, s *sim.Series) *timeline {
	t := &timeline{figure: f, series: s}
	first, last := s.Steps[0], s.Steps[len(s.Steps)-1]
	if first >= 100_000 && last-first < first { // The labels would be long and all alike.
		t.origin = first
	}
	for _, step := range s.Steps {
		t.xs = append(t.xs, t.x(step))
	}
	t.axis = plot.WholeAxis(t.x(first), t.x(last), 6)
	for _, m := range s.Marks {
		if n := len(t.marks); n > 0 && t.marks[n-1].Step == m.Step {
			t.marks[n-1].Label += "; " + m.Label
		} else if first <= m.Step && m.Step <= last {
			t.marks = append(t.marks, m)
		}
	}
	return t
}

func (t *timeline) x(step int64) float64 { return float64(step - t.origin) }

func (t *timeline) listed() []sim.Mark { return t.marks[max(len(t.marks)-listedMarks, 0):] }

// area adds room for a panel, and above it for the letters of the marks.
func (t *timeline) area(height float64) image.Rectangle {
	if len(t.marks) > 0 {
		t.figure.Gap(canvas.NoteSize * 0.7)
	}
	return t.figure.Band(t.figure.Px(height))
}

// drawMarks rules a dashed line at each intervention. It letters the latest, each as
// near its line as the next allows.
func (t *timeline) drawMarks(p plot.Panel) {
	for _, m := range t.marks {
		pen := plot.Pen{Color: canvas.Fade(canvas.Black, 6), Thickness: 0.8, Dashed: true}
		p.Line(pen, []float64{t.x(m.Step), t.x(m.Step)}, []float64{p.Y.Low, p.Y.High})
	}
	f := t.figure
	side, right := f.Px(canvas.NoteSize), f.Width()
	for i, m := range slices.Backward(t.listed()) {
		right = max(min(p.At(t.x(m.Step), 0).X+side/2, right), p.Box.Min.X+i*side+side*3/4)
		f.Centre(image.Rect(right-side, p.Box.Min.Y-side*5/4, right, p.Box.Min.Y), string(rune('A'+i)), canvas.NoteSize, canvas.Black)
		right -= side
	}
}

// drawLine plots a value for each step, more finely where steps are missing. Symbols
// along the line tell it from others without colour, and each of n lines has its own
// turn to place them, so that they do not hide each other.
func (t *timeline) drawLine(p plot.Panel, key canvas.Entry, ys []float64, turn, n int) {
	const fewPoints, manyPoints, symbols = 30, 400, 5
	pen, exact := plot.Pen{Color: key.Look[0].Color, Thickness: 1.7}, t.series.Exact()
	if len(ys) > manyPoints || n > 4 {
		pen.Thickness = 1.1
	}
	p.Line(plot.Pen{Color: pen.Color, Thickness: 0.6}, t.xs[:exact+1], ys[:exact+1])
	p.Line(pen, t.xs[exact:], ys[exact:])
	if len(ys) <= fewPoints {
		for i, y := range ys {
			p.Symbol(key.Look, 6, t.xs[i], y)
		}
		return
	}
	for k := 0; k < symbols && n > 1; k++ {
		share := (float64(k) + (float64(turn)+0.5)/float64(n)) / symbols
		i, _ := slices.BinarySearch(t.xs, t.xs[0]+share*(t.xs[len(ys)-1]-t.xs[0]))
		p.Symbol(slices.Concat(canvas.Look{{Shape: key.Look[0].Shape, Color: canvas.White, Scale: 1.35}}, key.Look), 8, t.xs[i], ys[i])
	}
}

// finish names the axis and the marks, and returns a sentence about the marks, if any.
func (t *timeline) finish() string {
	f, name := t.figure, "step"
	if t.origin > 0 {
		name = "steps after step " + sim.Commas(t.origin)
	}
	f.Centre(f.Band(f.Px(canvas.KeySize*1.2)), name, canvas.NoteSize+1, canvas.Black)
	for i, m := range t.listed() {
		f.Line(fmt.Sprintf("%c: %s, at step %s", 'A'+i, canvas.Printable(m.Label, 44), sim.Commas(m.Step)), canvas.NoteSize, canvas.Black)
	}
	if exact := t.series.Exact(); exact > 0 {
		f.Note("Before step " + sim.Commas(t.series.Steps[exact]) + " only some steps are kept.")
	}
	if len(t.marks) == 0 {
		return ""
	}
	return " Dashed lines mark " + sim.Count(len(t.marks), "intervention") + ", the last at step " + sim.Commas(t.marks[len(t.marks)-1].Step) + "."
}

func floats(counts []int64) []float64 {
	out := make([]float64, len(counts))
	for i, n := range counts {
		out[i] = float64(n)
	}
	return out
}
