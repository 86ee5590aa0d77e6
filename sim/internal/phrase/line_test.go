package phrase

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ecobot/sim"
)

func TestLinesAreStraightAndHaveNoGaps(t *testing.T) {
	point := rapid.Custom(func(t *rapid.T) sim.Point {
		return sim.Point{Row: rapid.Int64Range(0, 40).Draw(t, "row"), Col: rapid.Int64Range(0, 40).Draw(t, "column")}
	})
	rapid.Check(t, func(t *rapid.T) {
		from, to := point.Draw(t, "from"), point.Draw(t, "to")
		line := slices.Collect(Line(from, to))
		if !slices.Contains(line, from) || !slices.Contains(line, to) || !slices.Equal(line, slices.Collect(Line(to, from))) {
			t.Fatalf("got %v", line)
		}
		rows, cols := float64(to.Row-from.Row), float64(to.Col-from.Col)
		for i, p := range line[1:] {
			if down, across := p.Row-line[i].Row, p.Col-line[i].Col; down*down+across*across != 1 {
				t.Fatalf("a gap before %v in %v", p, line)
			}
			if off := math.Abs(float64(p.Row-from.Row)*cols-float64(p.Col-from.Col)*rows) / math.Hypot(rows, cols); off > 0.71 {
				t.Fatalf("%v is %.2f cells off the line", p, off)
			}
		}
	})
}
