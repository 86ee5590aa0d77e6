package stat

import "math"

// Quadrats estimates a population from its counts in squares that were placed at random,
// in a field that has room for so many of them.
func Quadrats(counts []float64, room float64) Estimate {
	mean, n := Mean(counts), len(counts)
	if n < 2 {
		return Estimate{mean * room, 0, math.Inf(1)}
	}
	margin := Margin(counts)
	if margin == 0 {
		// A few counts can agree by luck, which is no certainty. Things that are scattered
		// at random have a variance equal to their mean, so that stands in.
		margin = student(0.95, n-1) * math.Sqrt(max(mean, 1)/float64(n))
	}
	return Estimate{mean * room, max(mean-margin, 0) * room, (mean + margin) * room}
}

// Lincoln estimates a population of which some are marked, from a catch of at least one and
// the number in it that had marks. With none, the value is as if there had been one.
func Lincoln(marked, caught, recaptured int) Estimate {
	m, c := float64(marked), float64(caught)
	low, high := Wilson(float64(recaptured)/c, c)
	return Estimate{m * c / float64(max(recaptured, 1)), m / high, m / low}
}
