package canvas

import (
	_ "embed"
	"image"
	"image/color"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/image/vector"
)

// A Shape is polygons in the unit square, as SVG path data: "M0,0 1,0 1,1Z". A hole runs
// the other way from its outline and no two cross, so either rule of filling gives the same.
type Shape string

// The plain shapes. Only a Square fills its cell to the edge.
var (
	Square = Shape("M0,0 1,0 1,1 0,1Z")
	Tile   = Shape("M.05,.05 .95,.05 .95,.95 .05,.95Z")
	Circle = shapeOf(circle())
	Dash   = Shape("M0,.4 1,.4 1,.6 0,.6Z")
	Dashes = Shape("M0,.44 .4,.44 .4,.56 0,.56ZM.6,.44 1,.44 1,.56 .6,.56Z")
	// HalfCircle is the right half of a Circle.
	HalfCircle = shapeOf(circle()[:17])
)

func circle() []Point {
	points := make([]Point, 32)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(points)))
		points[i] = Point{0.5 + sin/2, 0.5 - cos/2}
	}
	return points
}

//go:embed silhouettes.svg
var silhouetteSheet string

var silhouettes = sync.OnceValue(func() map[string]Shape {
	shapes := map[string]Shape{}
	for _, m := range regexp.MustCompile(`id="(\w+)".* d="(.*)"`).FindAllStringSubmatch(silhouetteSheet, -1) {
		shapes[m[1]] = Shape(m[2])
	}
	return shapes
})

// Silhouette returns the animal of that name in silhouettes.svg, or else a circle.
func Silhouette(name string) Shape {
	if shape, ok := silhouettes()[name]; ok {
		return shape
	}
	return Circle
}

// A Point is a position in a cell, from 0 to 1 across and down.
type Point struct{ X, Y float64 }

func shapeOf(polygons ...[]Point) Shape {
	var path []byte
	number := func(before byte, n float64) {
		path = strconv.AppendFloat(append(path, before), math.Round(n*1000)/1000, 'f', -1, 64)
	}
	for _, polygon := range polygons {
		before := byte('M')
		for _, p := range polygon {
			number(before, p.X)
			number(',', p.Y)
			before = ' '
		}
		path = append(path, 'Z')
	}
	return Shape(path)
}

// polygons returns the shape's corners, scaled about the middle of the cell.
func (s Shape) polygons(scale float64) (polygons [][]Point) {
	scaled := func(text string) float64 {
		n, _ := strconv.ParseFloat(text, 64) // Every shape comes from this file or its sheet.
		return 0.5 + (n-0.5)*scale
	}
	for polygon := range strings.FieldsFuncSeq(string(s), func(r rune) bool { return r == 'M' || r == 'Z' }) {
		var points []Point
		for pair := range strings.FieldsSeq(polygon) {
			x, y, _ := strings.Cut(pair, ",")
			points = append(points, Point{scaled(x), scaled(y)})
		}
		polygons = append(polygons, points)
	}
	return polygons
}

// A Layer is a shape in one colour.
type Layer struct {
	Shape Shape
	Color color.NRGBA
	Scale float64 // 1 for the shape's own size
	Hole  float64 // the share of its width that is cut out of the middle of a plain shape
}

// A Look is how one thing is drawn: layers, from the bottom up.
type Look []Layer

// Solid returns the look of a plain shape.
func Solid(s Shape, c color.NRGBA) Look { return Look{{Shape: s, Color: c, Scale: 1}} }

// Outlines returns the layer's polygons and then, running the other way, its hole's.
func (l Layer) Outlines() [][]Point {
	outlines := l.Shape.polygons(l.Scale)
	if l.Hole > 0 {
		hole := l.Shape.polygons(l.Scale * l.Hole)[0]
		slices.Reverse(hole)
		outlines = append(outlines, hole)
	}
	return outlines
}

// Path returns the layer's shape at its scale, with its hole.
func (l Layer) Path() Shape {
	if l.Scale == 1 && l.Hole == 0 {
		return l.Shape
	}
	return shapeOf(l.Outlines()...)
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
