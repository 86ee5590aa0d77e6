package graph

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"ecobot/render/internal/text"
)

// Histogram counts values in bins of a round width. The marks are such as the right answer,
// and an interval round it. A value that is far from the rest and from the marks would squeeze
// all the others into one bar, so it is left to the note.
func Histogram(title, xName, yName string, values []float64, marks ...Mark) Graph {
	g := Graph{Title: title, X: Axis{Name: xName}, Y: Axis{Name: yName}, Marks: marks}
	values = slices.Sorted(slices.Values(slices.DeleteFunc(slices.Clone(values), isNotFinite)))
	if len(values) == 0 {
		return g
	}
	shown := withoutWild(values, marks)
	if n := len(values) - len(shown); n > 0 {
		g.Note = fmt.Sprintf("%d of the %d are too far out to show. All lie from %s to %s.", n, len(values), text.Number(values[0]), text.Number(values[len(values)-1]))
	}
	low, high := span(shown[0], shown[len(shown)-1], marks)
	const bins = 20
	g.BarWidth = text.RoundStep(cmp.Or(high-low, math.Abs(high), 1) / bins)
	offset := 0.5
	if g.BarWidth <= 1 && !slices.ContainsFunc(shown, func(v float64) bool { return v != math.Trunc(v) }) {
		g.BarWidth, offset = 1, 0 // Each whole number has a bar that stands on it.
	}
	bars := Trace{Style: Nth(0)}
	for _, v := range shown {
		const slack = 1e-9 // so that 0.3 is in the bin that starts there
		x := (math.Floor(v/g.BarWidth+slack) + offset) * g.BarWidth
		if n := len(bars.X); n == 0 || bars.X[n-1] != x {
			bars.X, bars.Y = append(bars.X, x), append(bars.Y, 0)
		}
		bars.Y[len(bars.Y)-1]++
	}
	g.Bars, g.X.Min, g.X.Max = []Trace{bars}, low-2*g.BarWidth, high+2*g.BarWidth
	if low >= 0 {
		g.X.Min = max(g.X.Min, 0)
	}
	return g
}

// withoutWild returns the part of some sorted values that is near their middle half or the marks.
func withoutWild(values []float64, marks []Mark) []float64 {
	quarter := len(values) / 4
	low, high := span(values[quarter], values[len(values)-1-quarter], marks)
	reach := max(3*(high-low), math.Abs(high), 10)
	return slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return v < low-reach || v > high+reach })
}

// span widens a range to hold some marks.
func span(low, high float64, marks []Mark) (float64, float64) {
	for _, m := range marks {
		if low, high = min(low, m.At), max(high, m.At); m.IsBand() {
			high = max(high, m.To)
		}
	}
	return low, high
}

func isNotFinite(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) }

// Scatter has a point for each pair of values. The two slices are parallel.
func Scatter(title, xName, yName string, xs, ys []float64) Graph {
	points := Trace{Style: Nth(0)}
	for i, x := range xs {
		points.add(x, ys[i])
	}
	return Graph{Title: title, X: Axis{Name: xName}, Y: Axis{Name: yName}, Points: []Trace{points}}
}

func (s *Trace) add(x, y float64) {
	if !isNotFinite(x) && !isNotFinite(y) {
		s.X, s.Y = append(s.X, x), append(s.Y, y)
	}
}

// A Row is something that has a value in each round, from the first. It is NaN where there is none.
type Row struct {
	Name   string
	Values []float64
}

// LinesByRound has a line for each row.
func LinesByRound(title, yName string, rows ...Row) Graph {
	var lines []Trace
	rounds := 1
	for i, row := range rows {
		s := Trace{Name: row.Name, Style: Nth(i)}
		for round, v := range row.Values {
			s.add(float64(round+1), v)
		}
		lines, rounds = append(lines, s), max(rounds, len(row.Values))
	}
	g := Graph{Title: title, Lines: lines, X: Axis{Name: "round", Min: 0.5, Max: float64(rounds) + 0.5}, Y: Axis{Name: yName}}
	const mostTicks = 12
	stride := int(max(text.RoundStep(float64(rounds)/mostTicks), 1))
	for round := stride; round <= rounds; round += stride {
		g.X.Ticks = append(g.X.Ticks, Tick{float64(round), strconv.Itoa(round)})
	}
	return g
}
