package plot

import (
	"cmp"
	"image"
	"image/color"
	"slices"

	"ecobot/render/internal/canvas"
)

// A Panel is a pair of axes on a figure.
type Panel struct {
	Box  image.Rectangle // inside the axes
	X, Y Axis

	figure *Figure
}

// labelWidth is the room beside a panel for the labels of an upright axis.
const labelWidth = 30

// Panel draws axes in an area, with their labels inside it.
func (f *Figure) Panel(area image.Rectangle, x, y Axis) Panel {
	p := Panel{X: x, Y: y, figure: f, Box: image.Rect(
		area.Min.X+f.Px(labelWidth), area.Min.Y+f.Px(7), area.Max.X-f.Px(10), area.Max.Y-f.Px(17))}
	thick, height := f.Px(0.7), f.Px(canvas.NoteSize*1.4)
	faint, firm := canvas.Fade(canvas.Grey, 1), canvas.Fade(canvas.Grey, 6)
	for _, t := range x.Ticks {
		at := p.At(t.Value, y.Low)
		f.Fill(image.Rect(at.X, p.Box.Min.Y, at.X+thick, at.Y), faint)
		f.Fill(image.Rect(at.X, at.Y, at.X+thick, at.Y+f.Px(3)), firm)
		half := f.Measure(t.Label, canvas.NoteSize)/2 + 1
		f.Centre(image.Rect(at.X-half, at.Y, at.X+half, at.Y+height).Add(image.Pt(0, f.Px(2))), t.Label, canvas.NoteSize, canvas.Grey)
	}
	for _, t := range y.Ticks {
		at := p.At(x.Low, t.Value)
		f.Fill(image.Rect(at.X, at.Y, p.Box.Max.X, at.Y+thick), faint)
		right := at.X - f.Px(4)
		left := max(right-f.Measure(t.Label, canvas.NoteSize), area.Min.X-f.Px(canvas.Margin/2))
		p.label(left, right, at.Y, t.Label)
	}
	f.Fill(image.Rect(p.Box.Min.X, p.Box.Min.Y, p.Box.Min.X+thick, p.Box.Max.Y), firm)
	f.Fill(image.Rect(p.Box.Min.X, p.Box.Max.Y, p.Box.Max.X, p.Box.Max.Y+thick), firm)
	return p
}

// Panels draws two panels in one place, which share an x axis. The second has its
// y axis on the right.
func (f *Figure) Panels(area image.Rectangle, x, leftY, rightY Axis) (left, right Panel) {
	area.Max.X -= f.Px(labelWidth - 14)
	left = f.Panel(area, x, leftY)
	right = left
	right.Y = rightY
	edge := right.Box.Max.X
	f.Fill(image.Rect(edge, right.Box.Min.Y, edge+f.Px(0.7), right.Box.Max.Y), canvas.Fade(canvas.Grey, 6))
	for _, t := range rightY.Ticks {
		right.label(edge+f.Px(5), f.Width()-f.Px(2), right.At(x.High, t.Value).Y, t.Label)
	}
	return left, right
}

func (p Panel) label(left, right, y int, text string) {
	half := p.figure.Px(canvas.NoteSize * 0.7)
	p.figure.Write(image.Rect(left, y-half, right, y+half), text, canvas.NoteSize, cmp.Or(p.Y.Color, canvas.Grey))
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

// Band fills the area between two lines with a wash of colour.
func (p Panel) Band(c color.NRGBA, xs, lows, highs []float64) {
	back := p.points(xs, lows)
	slices.Reverse(back)
	p.figure.Polygon(canvas.Fade(c, 2), append(p.points(xs, highs), back...)...)
}

// Area plots a line with a wash of its colour beneath it.
func (p Panel) Area(pen Pen, xs, ys []float64) {
	floor := []image.Point{p.At(xs[len(xs)-1], p.Y.Low), p.At(xs[0], p.Y.Low)}
	p.figure.Polygon(canvas.Fade(pen.Color, 1), append(p.points(xs, ys), floor...)...)
	p.Line(pen, xs, ys)
}

// Symbol plots a look at a pair of values.
func (p Panel) Symbol(look canvas.Look, size, x, y float64) { p.figure.Symbol(p.At(x, y), look, size) }

// Whisker plots a value with its interval.
func (p Panel) Whisker(c color.NRGBA, x, y, low, high float64) {
	serif, pen := (p.X.High-p.X.Low)/70, Pen{Color: c, Thickness: 1}
	p.Line(pen, []float64{x, x}, []float64{low, high})
	p.Line(pen, []float64{x - serif, x + serif}, []float64{low, low})
	p.Line(pen, []float64{x - serif, x + serif}, []float64{high, high})
	p.Symbol(canvas.Solid(canvas.Circle, c), 5.5, x, y)
}
