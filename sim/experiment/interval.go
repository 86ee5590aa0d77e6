package experiment

import "math"

// wilson returns the 95% interval of a share of n. Unlike the textbook one it
// stays honest at 0% and 100%, where many experiments end up.
func wilson(share, n float64) (low, high float64) {
	const z = 1.959964
	centre := share + z*z/(2*n)
	spread := z * math.Sqrt(share*(1-share)/n+z*z/(4*n*n))
	scale := 1 + z*z/n
	// Rounding must not push an end past the share, nor out of 0 to 1.
	return min(max((centre-spread)/scale, 0), share), max(min((centre+spread)/scale, 1), share)
}

// An Estimate is the mean of something over the runs that have a value for it.
type Estimate struct {
	Runs   int
	Mean   float64
	Margin float64 // half the width of the mean's 95% interval; 0 with fewer than two runs
}

func estimate(values []float64) Estimate {
	e, n := Estimate{Runs: len(values)}, float64(len(values))
	for _, v := range values {
		e.Mean += v
	}
	e.Mean /= max(n, 1)
	if n < 2 {
		return e
	}
	var squares float64
	for _, v := range values {
		squares += (v - e.Mean) * (v - e.Mean)
	}
	// This is Student's t to within 3% from four values up. Few values need more than 1.96.
	student := 1.96 + 2.4/(n-1) + 4/((n-1)*(n-1))
	if n < 4 {
		student = []float64{12.71, 4.30}[len(values)-2]
	}
	e.Margin = student * math.Sqrt(squares/(n-1)/n)
	return e
}
