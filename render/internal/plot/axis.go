package plot

import (
	"image/color"
	"math"
	"strconv"

	"ecobot/render/internal/text"
	"ecobot/sim"
)

// An Axis is a range of values, some of which are labelled.
type Axis struct {
	Low, High float64
	Ticks     []Tick
	Color     color.NRGBA // of the labels; grey if it is zero
}

// A Tick is a labelled value.
type Tick struct {
	Value float64
	Label string
}

// Share returns how far along the axis a value lies, from 0 to 1.
func (a Axis) Share(value float64) float64 { return (value - a.Low) / (a.High - a.Low) }

// WholeAxis runs from low to high, with up to most intervals between round whole numbers.
func WholeAxis(low, high float64, most int) Axis {
	a := Axis{Low: low, High: max(high, low+1)}
	step := RoundStep((a.High - a.Low) / float64(most))
	for n := math.Ceil(low / step); n*step <= a.High; n++ {
		a.Ticks = append(a.Ticks, Tick{n * step, tickLabel(n * step)})
	}
	return a
}

// CountAxis runs from 0 to the first round number that holds high.
func CountAxis(high float64, most int) Axis {
	step := RoundStep(high / float64(most))
	return WholeAxis(0, math.Ceil(high/step)*step, most)
}

// SecondAxis holds high in as many intervals as another count axis has, so that the
// two share their grid lines.
func SecondAxis(high float64, first Axis) Axis {
	intervals := len(first.Ticks) - 1
	power := math.Pow(10, math.Floor(math.Log10(max(high/float64(intervals), 1))))
	step := max(math.Ceil(high/float64(intervals)/power), 1) * power
	a := Axis{High: step * float64(intervals)}
	for i := range intervals + 1 {
		a.Ticks = append(a.Ticks, Tick{float64(i) * step, tickLabel(float64(i) * step)})
	}
	return a
}

// ShareAxis runs from 0% to 100%.
func ShareAxis() Axis { return Axis{High: 1, Ticks: []Tick{{0, "0%"}, {0.5, "50%"}, {1, "100%"}}} }

// RoundStep returns the least of 1, 2, 5, 10, 20… that is at least n.
func RoundStep(n float64) float64 {
	for power := 1.0; ; power *= 10 {
		for _, digit := range []float64{1, 2, 5} {
			if digit*power >= n {
				return digit * power
			}
		}
	}
}

// tickLabel writes a round number briefly, and any other in full.
func tickLabel(n float64) string {
	if rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'g', 3, 64), 64); math.Abs(rounded-n) <= n*1e-12 {
		return text.Short(n)
	}
	return sim.Commas(int64(n))
}
