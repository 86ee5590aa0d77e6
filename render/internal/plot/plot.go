// Package plot draws axes, lines, bands and arrows on a sheet. It knows nothing of worlds.
package plot

import (
	"image"
	"image/color"
	"math"

	"github.com/go-analyze/charts/chartdraw/drawing"

	"ecobot/render/internal/canvas"
)

const figureWidth = 3 * canvas.PhoneWidth

// A Figure is a sheet with lines over it. The sheet has the words. The chart library
// draws the lines last, since it needs to know the sheet's final size.
type Figure struct {
	*canvas.Sheet
	paths []path
}

// A path is a line or, if its pen has no thickness, a filled polygon.
type path struct {
	points []image.Point
	pen    Pen
}

// A Pen draws lines.
type Pen struct {
	Color     color.NRGBA
	Thickness float64 // in a phone's pixels
	Dashed    bool
}

// New returns an empty figure.
func New() *Figure { return &Figure{Sheet: canvas.NewSheet(figureWidth)} }

// Stroke draws a line through points of the image.
func (f *Figure) Stroke(pen Pen, points ...image.Point) {
	if len(points) > 1 {
		f.paths = append(f.paths, path{points, pen})
	}
}

// Polygon fills the area within points of the image.
func (f *Figure) Polygon(c color.NRGBA, points ...image.Point) { f.Stroke(Pen{Color: c}, points...) }

// Symbol draws a look over any earlier lines, centred on a point of the image.
func (f *Figure) Symbol(centre image.Point, look canvas.Look, size float64) {
	side := float64(f.Px(size))
	for _, layer := range look {
		var points []image.Point
		for _, p := range layer.Outlines()[0] {
			points = append(points, centre.Add(round((p.X-0.5)*side, (p.Y-0.5)*side)))
		}
		f.Polygon(layer.Color, points...)
	}
}

// Arrowhead draws the head of an arrow that comes from one point and has its tip at another.
func (f *Figure) Arrowhead(from, tip image.Point, c color.NRGBA, size float64) {
	angle, length := math.Atan2(float64(from.Y-tip.Y), float64(from.X-tip.X)), float64(f.Px(size))
	corner := func(turn, length float64) image.Point {
		sin, cos := math.Sincos(angle + turn)
		return tip.Add(round(length*cos, length*sin))
	}
	f.Polygon(c, tip, corner(0.45, length), corner(0, length*0.6), corner(-0.45, length))
}

func round(x, y float64) image.Point { return image.Pt(int(math.Round(x)), int(math.Round(y))) }

// Image finishes the figure.
func (f *Figure) Image() image.Image {
	page := f.RGBA()
	gc := drawing.NewRasterGraphicContext(page)
	for _, p := range f.paths {
		to := gc.MoveTo
		for _, at := range p.points {
			to(float64(at.X), float64(at.Y))
			to = gc.LineTo
		}
		if p.pen.Thickness == 0 {
			gc.Close()
			gc.SetFillColor(p.pen.Color)
			gc.Fill()
			continue
		}
		var dashes []float64
		if p.pen.Dashed {
			dashes = []float64{float64(f.Px(3)), float64(f.Px(2))}
		}
		gc.SetStrokeColor(p.pen.Color)
		gc.SetLineWidth(p.pen.Thickness * figureWidth / canvas.PhoneWidth)
		gc.SetLineDash(dashes, 0)
		gc.Stroke()
	}
	return page
}
