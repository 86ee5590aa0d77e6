package canvas

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/vector"
)

// A Shape is a regular polygon or star that about fills a cell.
type Shape struct {
	corners int
	turn    float64 // of the first corner from straight up, in turns
	radius  float64 // in cells
	drop    float64 // of its centre below the cell's
	notch   float64 // the share of the radius that every second corner lacks
}

// The shapes. Only a Square fills its cell to the edge.
var (
	Square   = Shape{corners: 4, turn: 0.125, radius: 0.5 * math.Sqrt2}
	Tile     = Shape{corners: 4, turn: 0.125, radius: 0.64}
	Box      = Shape{corners: 4, turn: 0.125, radius: 0.52}
	Circle   = Shape{corners: 32, radius: 0.42}
	Triangle = Shape{corners: 3, radius: 0.6, drop: 0.13}
	Wedge    = Shape{corners: 3, turn: 0.5, radius: 0.6, drop: -0.13}
	Diamond  = Shape{corners: 4, radius: 0.5}
	Pentagon = Shape{corners: 5, radius: 0.48, drop: 0.04}
	Star     = Shape{corners: 10, radius: 0.54, drop: 0.05, notch: 0.48}
	Cross    = Shape{corners: 8, turn: 0.125, radius: 0.66, notch: 0.58}
)

// A Point is a position in a cell, from 0 to 1 across and down.
type Point struct{ X, Y float64 }

func (s Shape) outline(scale, direction float64) []Point {
	points := make([]Point, s.corners)
	for i := range points {
		radius := s.radius * scale * (1 - s.notch*float64(i%2))
		sin, cos := math.Sincos(2 * math.Pi * (s.turn + direction*float64(i)/float64(s.corners)))
		points[i] = Point{0.5 + radius*sin, 0.5 + s.drop - radius*cos}
	}
	return points
}

// A Layer is a shape in one colour.
type Layer struct {
	Shape Shape
	Color color.NRGBA
	Scale float64 // 1 for the shape's own size
	Hole  float64 // the share of its width that is cut out of the middle
}

// A Look is how one thing is drawn: layers, from the bottom up.
type Look []Layer

// Solid returns the look of a plain shape.
func Solid(s Shape, c color.NRGBA) Look { return Look{{Shape: s, Color: c, Scale: 1}} }

// Outlines returns the layer's polygon and then, running the other way, its hole's.
func (l Layer) Outlines() [][]Point {
	outlines := [][]Point{l.Shape.outline(l.Scale, 1)}
	if l.Hole > 0 {
		outlines = append(outlines, l.Shape.outline(l.Scale*l.Hole, -1))
	}
	return outlines
}

// coverage says how much of each pixel of a square the layer covers, from 0 to 255.
func (l Layer) coverage(side int) []uint8 {
	path := vector.NewRasterizer(side, side)
	for _, outline := range l.Outlines() {
		to := path.MoveTo
		for _, p := range outline {
			to(float32(p.X*float64(side)), float32(p.Y*float64(side)))
			to = path.LineTo
		}
		path.ClosePath()
	}
	mask := image.NewAlpha(path.Bounds())
	path.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask.Pix
}
