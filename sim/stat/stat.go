// Package stat has the statistics of school biology: means with their intervals, mark and
// recapture, and whether results show a trend. It imports nothing else of this module.
package stat

import "math"

// An Estimate is a best value and its 95% interval. High is infinite if the data set no limit.
type Estimate struct{ Value, Low, High float64 }

// Mean returns that of some values, or 0 of none.
func Mean(values []float64) (mean float64) {
	for _, v := range values {
		mean += v
	}
	return mean / float64(max(len(values), 1))
}

// squares sums the squared distances of values from their mean.
func squares(values []float64) (sum float64) {
	mean := Mean(values)
	for _, v := range values {
		sum += (v - mean) * (v - mean)
	}
	return sum
}

// Margin returns half the width of the 95% interval for the mean of at least two values.
func Margin(values []float64) float64 {
	n := len(values)
	return student(0.95, n-1) * math.Sqrt(squares(values)/float64(n-1)/float64(n))
}

// student returns the t within which, either side of 0, lies a share of Student's distribution.
func student(share float64, freedom int) float64 {
	low, high := 0.0, math.Pi/2
	for range 50 {
		if angle := (low + high) / 2; studentShare(angle, freedom) < share {
			low = angle
		} else {
			high = angle
		}
	}
	return math.Sqrt(float64(freedom)) * math.Tan(low)
}

// studentShare is the inverse of student, where t is the root of the degrees of freedom times the
// tangent of the angle. For whole degrees it is a finite series (Abramowitz and Stegun, 26.7.3).
func studentShare(angle float64, freedom int) float64 {
	sin, cos := math.Sincos(angle)
	sum, term := 0.0, math.Pow(cos, float64(freedom%2))
	for power := freedom % 2; power <= freedom-2; power += 2 {
		sum += term
		term *= cos * cos * float64(power+1) / float64(power+2)
	}
	if freedom%2 == 0 {
		return sin * sum
	}
	return 2 / math.Pi * (angle + sin*sum)
}

// Wilson returns the 95% interval of a share of n. Unlike the textbook one it
// stays honest at 0% and 100%, where many experiments end up.
func Wilson(share, n float64) (low, high float64) {
	const z = 1.959964
	centre := share + z*z/(2*n)
	spread := z * math.Sqrt(share*(1-share)/n+z*z/(4*n*n))
	scale := 1 + z*z/n
	// Rounding must not push an end past the share, nor out of 0 to 1.
	return min(max((centre-spread)/scale, 0), share), max(min((centre+spread)/scale, 1), share)
}
