package plot

import (
	"math"
	"slices"

	"ecobot/render/graph"
	"ecobot/render/internal/text"
)

// An Axis is a range of values, some of which are labelled.
type Axis struct {
	Low, High float64
	Ticks     []graph.Tick
}

// Share returns how far along the axis a value lies, from 0 to 1.
func (a Axis) Share(value float64) float64 { return (value - a.Low) / (a.High - a.Low) }

// roundAxis runs from low to high, with up to most intervals between round numbers that
// are at least finest apart.
func roundAxis(low, high float64, most int, finest float64) Axis {
	a := Axis{Low: low, High: high}
	step := max(text.RoundStep((high-low)/float64(most)), finest)
	const slack = 1e-9
	for i := range most + 1 {
		if value := (math.Ceil(low/step-slack) + float64(i)) * step; value <= high+step*slack {
			a.Ticks = append(a.Ticks, graph.Tick{Value: value, Label: text.Number(value)})
		}
	}
	return a
}

// CountAxis runs from 0 to the first round whole number that holds high.
func CountAxis(high float64, most int) Axis {
	return upright(graph.Axis{}, []float64{math.Ceil(high)}, most)
}

// along returns the axis that holds some values and what a graph asks for.
func along(asked graph.Axis, values []float64, most int) Axis {
	low, high := extent(asked, values)
	if asked.Ticks != nil {
		return Axis{low, high, asked.Ticks}
	}
	return roundAxis(low, high, most, finestStep(values))
}

// upright is like [along], but has a zero, and ends on round numbers unless the graph gives its ends.
func upright(asked graph.Axis, values []float64, most int) Axis {
	asked.Min = min(asked.Min, 0)
	low, high := extent(asked, values)
	step := max(text.RoundStep((high-low)/float64(most)), finestStep(values))
	if asked.Ticks == nil && high != asked.Max {
		asked.Max = math.Ceil(high/step) * step
	}
	if asked.Ticks == nil && low != asked.Min {
		asked.Min, most = math.Floor(low/step)*step, most+1
	}
	return along(asked, values, most)
}

func extent(asked graph.Axis, values []float64) (low, high float64) {
	low, high = asked.Min, asked.Max
	for _, v := range values {
		low, high = min(low, v), max(high, v)
	}
	if high <= low {
		high = low + max(1, math.Abs(low)/1e6)
	}
	return low, high
}

// finestStep keeps an axis of whole things from labelling halves.
func finestStep(values []float64) float64 {
	if slices.ContainsFunc(values, func(v float64) bool { return v != math.Trunc(v) }) {
		return 0
	}
	return 1
}
