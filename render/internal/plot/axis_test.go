package plot

import (
	"slices"
	"testing"

	"ecobot/render/graph"
)

func TestTicksAreRoundAndDistinct(t *testing.T) {
	for _, c := range []struct {
		axis Axis
		want []string
	}{
		{CountAxis(0, 4), []string{"0", "1"}},
		{CountAxis(135, 4), []string{"0", "50", "100", "150"}},
		{CountAxis(1<<60, 4), []string{"0", "5e17", "1e18", "1.5e18"}},
		{upright(graph.Axis{Max: 1}, []float64{0.3}, 5), []string{"0", "0.2", "0.4", "0.6", "0.8", "1"}},
		{upright(graph.Axis{}, []float64{-3, 12}, 5), []string{"-5", "0", "5", "10", "15"}},
		{upright(graph.Axis{Min: 90}, []float64{95, 100}, 2), []string{"0", "50", "100"}},
		{along(graph.Axis{}, []float64{100_504}, 4), []string{"0", "50k", "100k"}},
		{along(graph.Axis{Min: 50_001}, []float64{50_003}, 4), []string{"50,001", "50,002", "50,003"}},
	} {
		var got []string
		for _, tick := range c.axis.Ticks {
			got = append(got, tick.Label)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
