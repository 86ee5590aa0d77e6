package experiment

import "ecobot/sim/stat"

// An Estimate is the mean of something over the runs that have a value for it.
type Estimate struct {
	Runs   int
	Mean   float64
	Margin float64 // half the width of the mean's 95% interval; 0 with fewer than two runs
}

func estimate(values []float64) Estimate {
	e := Estimate{Runs: len(values), Mean: stat.Mean(values)}
	if e.Runs >= 2 {
		e.Margin = stat.Margin(values)
	}
	return e
}
