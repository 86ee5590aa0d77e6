package screen

import (
	"math"
	"slices"

	"ecobot/render"
	"ecobot/render/graph"
	"ecobot/sim"
)

const (
	mostGraphs = 8
	// lineSpans is about how many spans a long line is cut into, each of which keeps
	// its lowest point and its highest.
	lineSpans = 160
)

// graphs draws up a world's plots from its first step to the one that is shown, so that
// they grow with an animation and do not give away its end.
func graphs(st sim.Status, series *sim.Series) []graph.Graph {
	past, all := series.Between(0, st.Step), []graph.Graph{}
	for _, p := range sim.PlotsOf(st) {
		for _, g := range render.Viewer("").Graphs(p, st, past) {
			if len(all) == mostGraphs {
				return all
			}
			for i := range g.Lines {
				g.Lines[i] = thin(g.Lines[i], g.X.Max-g.X.Min)
			}
			if g.Lines != nil || g.Bars != nil {
				all = append(all, g)
			}
		}
	}
	return all
}

// thin drops the points of a line that a screen could not show, but none of its peaks. The
// spans only ever double, or the line would shimmer as it grows.
func thin(line graph.Trace, length float64) graph.Trace {
	width := math.Exp2(math.Round(math.Log2(max(length/lineSpans, 1))))
	kept := []int{0, len(line.X) - 1}
	for start, end := 0, 0; start < len(line.X); start = end {
		for end < len(line.X) && math.Floor(line.X[end]/width) == math.Floor(line.X[start]/width) {
			end++
		}
		span := line.Y[start:end]
		kept = append(kept, start+slices.Index(span, slices.Min(span)), start+slices.Index(span, slices.Max(span)))
	}
	slices.Sort(kept)
	kept = slices.Compact(kept)
	pick := func(values []float64) (picked []float64) {
		if values == nil {
			return nil
		}
		for _, i := range kept {
			picked = append(picked, values[i])
		}
		return picked
	}
	line.X, line.Y, line.Low, line.High = pick(line.X), pick(line.Y), pick(line.Low), pick(line.High)
	line.Icon = "" // The standings show it, and it is a kilobyte in every frame.
	return line
}
