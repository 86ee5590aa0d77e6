package stat

import (
	"math"
	"math/rand/v2"
	"testing"
)

func isNear(got, want Estimate) bool {
	near := func(a, b float64) bool { return a == b || math.Abs(a-b) < 0.01 }
	return near(got.Value, want.Value) && near(got.Low, want.Low) && near(got.High, want.High)
}

// The values are those of gonum 0.18's distuv.StudentsT.
func TestStudentsT(t *testing.T) {
	for freedom, want := range map[int][2]float64{
		1: {12.706205, 63.656741}, 2: {4.302653, 9.924843}, 3: {3.182446, 5.840909}, 4: {2.776445, 4.604095}, 9: {2.262157, 3.249836},
		10: {2.228139, 3.169273}, 29: {2.045230, 2.756386}, 99: {1.984217, 2.626405}, 1000: {1.962339, 2.580755},
	} {
		for i, share := range []float64{0.95, 0.99} {
			if got := student(share, freedom); math.Abs(got-want[i]) > 1e-6 {
				t.Errorf("%g at %d degrees of freedom: got %f, want %f", share, freedom, got, want[i])
			}
		}
	}
}

func TestEstimates(t *testing.T) {
	for name, c := range map[string]struct{ got, want Estimate }{
		"quadrats, as gonum has them": {Quadrats([]float64{3, 0, 5, 2, 7, 1, 4, 2}, 100), Estimate{300, 110.408, 489.592}},
		"counts that agree":           {Quadrats([]float64{0, 0, 0}, 100), Estimate{0, 0, 430.2653 / math.Sqrt(3)}},
		"one count":                   {Quadrats([]float64{4}, 100), Estimate{400, 0, math.Inf(1)}},
		"no recaptures":               {Lincoln(10, 20, 0), Estimate{200, 10 * (20 + 3.84146) / 3.84146, math.Inf(1)}},
	} {
		if !isNear(c.got, c.want) {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
	// Newcombe (Statistics in Medicine, 1998) gives Wilson's interval for 81 of 263 as 0.2553 to 0.3662.
	if e := Lincoln(100, 263, 81); math.Abs(e.Value-324.69) > 0.01 || math.Abs(100/e.Low-0.3662) > 1e-4 || math.Abs(100/e.High-0.2553) > 1e-4 {
		t.Errorf("100 marked, and 81 of 263 caught again: got %v", e)
	}
}

func TestChanceAloneSeldomShowsATrend(t *testing.T) {
	const plays = 2000
	dice := rand.New(rand.NewPCG(1, 1))
	draw := func(n int, mean func(i int) float64) (values []float64) {
		for i := range n {
			values = append(values, mean(i)+dice.NormFloat64())
		}
		return values
	}
	flat := func(int) float64 { return 0 }
	for _, n := range []int{3, 30} {
		xs := draw(n, func(i int) float64 { return 100 * float64(i) })
		var found [Uneven + 1]int
		for range plays {
			found[FindTrend(xs, draw(n, flat), draw(10, flat))]++
		}
		if slopes := found[Rises] + found[Falls]; slopes < plays/200 || slopes > plays/60 || found[Uneven] > plays/100 {
			t.Errorf("%d results of chance alone gave %v, where 1 in 100 should have a slope", n, found)
		}
		for want, mean := range map[Trend]func(int) float64{
			Rises:  func(i int) float64 { return 10 * float64(i) },
			Falls:  func(i int) float64 { return -10 * float64(i) },
			Uneven: func(i int) float64 { return 20 * float64(i*(n-1-i)) },
		} {
			if got := FindTrend(xs, draw(n, mean), draw(10, flat)); got != want {
				t.Errorf("%d results: got trend %d, want %d", n, got, want)
			}
		}
	}
}
