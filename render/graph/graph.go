// Package graph describes charts as plain data, which render draws as a picture and a
// page can be sent as JSON. It knows nothing of worlds.
package graph

import (
	"image/color"

	"ecobot/render/internal/canvas"
)

// A Graph is one pair of axes and what is drawn on them. Its upright axis always has a
// zero. Every string in it may be users' text, and every number is finite.
type Graph struct {
	Title string `json:"title"`
	X     Axis   `json:"x"`
	Y     Axis   `json:"y"`

	Lines  []Trace `json:"lines,omitempty"` // those with one name are pieces of one line
	Points []Trace `json:"points,omitempty"`
	Bars   []Trace `json:"bars,omitempty"`
	// BarWidth is the room along X at each place, which the traces of bars share side by side.
	BarWidth float64 `json:"barWidth,omitempty"`

	Marks  []Mark  `json:"marks,omitempty"`
	Levels []Level `json:"levels,omitempty"`
	Note   string  `json:"note,omitempty"` // a sentence to go under it
}

// An Axis names what is measured along it. It is drawn from Min to Max, or further if the
// values need it.
type Axis struct {
	Name string  `json:"name"`
	Min  float64 `json:"min"`
	Max  float64 `json:"max"`
	// Ticks are the values to label, or nil for round numbers.
	Ticks []Tick `json:"ticks,omitempty"`
}

// A Tick is a labelled value.
type Tick struct {
	Value float64 `json:"value"`
	Label string  `json:"label"`
}

// A Trace is some values that look alike. Its slices are parallel.
type Trace struct {
	Name string `json:"name"` // for the key, which leaves out a trace with none
	Style
	X []float64 `json:"x"`
	Y []float64 `json:"y"`
	// Low and High, if there are any, are a band round a line or whiskers on points.
	Low  []float64 `json:"low,omitempty"`
	High []float64 `json:"high,omitempty"`
	// Fills, if there are any, has a colour for each bar, which is then outlined in the style's.
	Fills []string `json:"fills,omitempty"`
}

// A Style is how a trace looks.
type Style struct {
	Color  string `json:"color"`          // "#0072b2", on a light page
	Dark   string `json:"dark"`           // the same on a dark one
	Icon   string `json:"icon,omitempty"` // SVG path data in the unit square, for the key
	Dashed bool   `json:"dashed,omitempty"`
	// Highlight is set for the one trace that the reader is looking for, such as their own.
	Highlight bool `json:"highlight,omitempty"`
	Thin      bool `json:"thin,omitempty"` // one of many lines, such as an experiment's runs
}

// A Mark is a labelled place on the X axis, drawn as an upright line: an intervention, a
// mean, the right answer. If To is greater than At, it is a band from one to the other.
type Mark struct {
	Label string  `json:"label"`
	At    float64 `json:"at"`
	To    float64 `json:"to,omitempty"`
}

// A Level is a value on the Y axis to compare the rest with, such as the truth or a quota.
// It is drawn as a dashed line across the graph, and named in the key.
type Level struct {
	Label string  `json:"label"`
	At    float64 `json:"at"`
}

// IsBand reports whether the mark covers a range.
func (m Mark) IsBand() bool { return m.To != 0 && m.To > m.At }

// Colored returns the style of a hue, made plain to see on a light page and on a dark one.
func Colored(hue color.NRGBA) Style {
	return Style{Color: canvas.Hex(canvas.ForLight(hue)), Dark: canvas.Hex(canvas.ForDark(hue))}
}

// Nth returns a style for the nth of some traces that have no look of their own. The
// colours come round again, dashed, after six.
func Nth(n int) Style {
	hues := []color.NRGBA{canvas.Blue, canvas.Vermilion, canvas.Green, canvas.Purple, canvas.Black, canvas.Orange}
	style := Colored(hues[n%len(hues)])
	style.Dashed = n/len(hues)%2 == 1
	return style
}
