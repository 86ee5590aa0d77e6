package stat

import "math"

// A Trend is what some results do as a setting goes up.
type Trend uint8

// The trends.
const (
	Flat   Trend = iota // they differ no more than chance would make them
	Rises               // on the whole
	Falls               // likewise
	Uneven              // they differ by more than chance, but in no one direction
)

// FindTrend compares the results ys, at settings xs that are not all the same, with at least two
// controls, which differ only by chance. It is Student's test of the least-squares slope, at 1%.
// The controls add to what is known of chance, which is why a few results are enough.
func FindTrend(xs, ys, controls []float64) Trend {
	var products float64
	meanX, meanY := Mean(xs), Mean(ys)
	for i := range xs {
		products += (xs[i] - meanX) * (ys[i] - meanY)
	}
	explained := products * products / squares(xs)
	freedom := len(xs) - 2 + len(controls) - 1
	chance := max(squares(ys)-explained+squares(controls), 0) / float64(freedom)
	switch t := student(0.99, freedom); {
	case explained > t*t*chance && products > 0:
		return Rises
	case explained > t*t*chance:
		return Falls
	case deviation(ys) > 3*deviation(controls):
		return Uneven
	}
	return Flat
}

func deviation(values []float64) float64 { return math.Sqrt(squares(values) / float64(len(values)-1)) }
