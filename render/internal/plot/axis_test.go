package plot

import (
	"slices"
	"testing"
)

func TestTicksAreRoundAndDistinct(t *testing.T) {
	for _, c := range []struct {
		axis Axis
		want []string
	}{
		{CountAxis(0, 4), []string{"0", "1"}},
		{CountAxis(135, 4), []string{"0", "50", "100", "150"}},
		{CountAxis(1<<60, 4), []string{"0", "5e17", "1e18", "1.5e18"}},
		{SecondAxis(130, CountAxis(800, 4)), []string{"0", "40", "80", "120", "160"}},
		{SecondAxis(1, CountAxis(135, 4)), []string{"0", "1", "2", "3"}},
		{WholeAxis(0, 100_504, 4), []string{"0", "50k", "100k"}},
		{WholeAxis(50_001, 50_003, 4), []string{"50,001", "50,002", "50,003"}},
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
