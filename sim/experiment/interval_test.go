package experiment

import (
	"math"
	"testing"
)

func TestMarginFollowsStudentsT(t *testing.T) {
	for n, student := range map[int]float64{2: 12.706, 3: 4.303, 4: 3.182, 6: 2.571, 10: 2.262, 100: 1.984} {
		// One value of n and the rest of 0 have a mean, and a standard error, of 1.
		values := make([]float64, n)
		values[0] = float64(n)
		if e := estimate(values); e.Mean != 1 || math.Abs(e.Margin/student-1) > 0.001 {
			t.Errorf("%d values: mean %v and margin %.3f, want 1 and %.3f", n, e.Mean, e.Margin, student)
		}
	}
}
