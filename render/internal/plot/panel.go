package plot

import (
	"image"
	"image/color"
	"math"
	"slices"

	"ecobot/render/internal/canvas"
)

// A Panel is a pair of axes on a figure.
type Panel struct {
	Box  image.Rectangle // inside the axes
	X, Y Axis

	figure *Figure
}

// Every panel has the same room at its sides, so that those of one figure line up. The
// left has the upright axis's labels, and the right the icons at the ends of lines.
const leftRoom, rightRoom = 28, 14

// Panel draws axes in an area, with their labels inside it.
func (f *Figure) Panel(area image.Rectangle, x, y Axis) Panel {
	p := Panel{X: x, Y: y, figure: f, Box: image.Rect(
		area.Min.X+f.Px(leftRoom), area.Min.Y+f.Px(7), area.Max.X-f.Px(rightRoom), area.Max.Y-f.Px(17))}
	thick, half := f.Px(0.7), f.Px(canvas.NoteSize*0.7)
	faint, firm := canvas.Fade(canvas.Grey, 1), canvas.Fade(canvas.Grey, 6)
	free := 0
	for _, t := range x.Ticks {
		at, label := p.At(t.Value, y.Low), canvas.Printable(t.Label, 24)
		f.Fill(image.Rect(at.X, at.Y, at.X+thick, at.Y+f.Px(3)), firm)
		width := f.Measure(label, canvas.NoteSize)
		if left := min(at.X-width/2, f.Width()-width-f.Px(2)); left >= free {
			f.Write(image.Rect(left, at.Y, left+width, at.Y+2*half).Add(image.Pt(0, f.Px(2))), label, canvas.NoteSize, canvas.Grey)
			free = left + width + f.Px(4)
		}
	}
	for _, t := range y.Ticks {
		at := p.At(x.Low, t.Value)
		f.Fill(image.Rect(at.X, at.Y, p.Box.Max.X, at.Y+thick), faint)
		right := at.X - f.Px(4)
		left := max(right-f.Measure(t.Label, canvas.NoteSize), f.Px(2))
		f.Write(image.Rect(left, at.Y-half, right, at.Y+half), t.Label, canvas.NoteSize, canvas.Grey)
	}
	zero := p.At(x.Low, 0).Y
	f.Fill(image.Rect(p.Box.Min.X, zero, p.Box.Max.X, zero+thick), firm)
	return p
}

// At returns the point of the image at which a pair of values lies.
func (p Panel) At(x, y float64) image.Point {
	return image.Pt(p.Box.Min.X, p.Box.Max.Y).Add(round(p.X.Share(x)*float64(p.Box.Dx()), -p.Y.Share(y)*float64(p.Box.Dy())))
}

func (p Panel) points(xs, ys []float64) []image.Point {
	points := make([]image.Point, len(xs))
	for i := range xs {
		points[i] = p.At(xs[i], ys[i])
	}
	return slices.Compact(points)
}

// Line plots a line.
func (p Panel) Line(pen Pen, xs, ys []float64) { p.figure.Stroke(pen, p.points(xs, ys)...) }

// Symbol plots a look at a pair of values.
func (p Panel) Symbol(look canvas.Look, size, x, y float64) { p.figure.Symbol(p.At(x, y), look, size) }

// band fills the area between two lines with a wash of colour.
func (p Panel) band(c color.NRGBA, xs, lows, highs []float64) {
	back := p.points(xs, lows)
	slices.Reverse(back)
	c.A = 0x2C
	p.figure.Polygon(c, append(p.points(xs, highs), back...)...)
}

// bar returns the corners of a bar from zero, with a hair's gap from its neighbours.
func (p Panel) bar(from, to, y float64) []image.Point {
	if y == 0 {
		return nil
	}
	foot, top := p.At(from, 0), p.At(to, y)
	if foot.Y == top.Y {
		top.Y -= int(math.Copysign(2, y))
	}
	gap := min(p.figure.Px(0.5), (top.X-foot.X)/4)
	foot.X, top.X = foot.X+gap, top.X-gap
	return []image.Point{foot, {foot.X, top.Y}, top, {top.X, foot.Y}}
}

// whisker plots an interval.
func (p Panel) whisker(c color.NRGBA, x, low, high float64) {
	pen, serif := Pen{Color: c, Thickness: 1}, image.Pt(p.figure.Px(3), 0)
	foot, top := p.At(x, low), p.At(x, high)
	p.figure.Stroke(pen, foot, top)
	p.figure.Stroke(pen, foot.Sub(serif), foot.Add(serif))
	p.figure.Stroke(pen, top.Sub(serif), top.Add(serif))
}
