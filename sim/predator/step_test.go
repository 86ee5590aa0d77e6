package predator_test

import (
	"math"
	"testing"

	"ecobot/sim/internal/grid/gridtest"
	"ecobot/sim/predator"
)

type odds = map[string]float64

func TestRules(t *testing.T) {
	for _, test := range []struct {
		rule, options, board string
		steps                int64
		want                 odds
	}{
		{"a Swoopie eats an adjacent Zoomie", "", "xo", 1, odds{".x": 1}},
		{"it chooses among them at random", "", "oxo", 1,
			odds{"x.o": 3. / 8, "xo.": 1. / 8, "o.x": 3. / 8, ".ox": 1. / 8}},
		{"Swoopies take turns at random", "", "xox", 1,
			odds{".xx": 1. / 2, "xx.": 1. / 2}},
		{"a diagonal is not adjacent, and Swoopies move first", "", "x./.o", 1, odds{
			"x./.o": 1. / 4, "xo/..": 1. / 8, "x./o.": 1. / 8,
			".x/.o": 3. / 16, ".x/o.": 1. / 16, "../xo": 3. / 16, ".o/x.": 1. / 16,
		}},
		{"a Swoopie with no prey moves once", "", "..x..", 1, odds{".x...": .25, "..x..": .5, "...x.": .25}},
		{"Swoopies never eat Swoopies", "", "xx/xx", 2, odds{"xx/xx": 1}},
		{"a Zoomie moves once, in any of four directions", "", ".../.o./...", 1,
			odds{".o./.../...": .25, ".../o../...": .25, ".../..o/...": .25, ".../.../.o.": .25}},
		{"a blocked Zoomie does not try again", "", "o../...", 1, odds{"o../...": .5, ".o./...": .25, ".../o..": .25}},
		{"Zoomies take turns at random", "", "oo.", 1, odds{"oo.": 24. / 32, "o.o": 7. / 32, ".oo": 1. / 32}},
		{"a Swoopie lasts two steps unfed", "", "x", 2, odds{"x": 1}},
		{"and is gone after the third", "", "x", 3, odds{".": 1}},
		{"starving comes before breeding", "starve=1 swoopie-breed=1", "x.", 1, odds{"..": 1}},
		{"Swoopies breed before Zoomies", "swoopie-breed=1 zoomie-breed=1", "x.o", 1, odds{"xxo": 13. / 16, "xoo": 3. / 16}},
		{"an offspring goes to a random side", "zoomie-breed=1", ".o.", 1, odds{"oo.": .5, ".oo": .5}},
	} {
		t.Run(test.rule, func(t *testing.T) {
			gridtest.Odds(t, test.want, func(seed int) string {
				w := gridtest.Map(t, predator.Kind(), test.board, "seed=%d %s", seed, test.options)
				return gridtest.Board(gridtest.Step(t, w, test.steps))
			})
		})
	}
}

func TestClocks(t *testing.T) {
	const field = "......./......./......./...o.../......./......./......."
	for _, test := range []struct {
		rule, options, board string
		want                 []string // after each step
	}{
		{"a meal starts the count of hunger again", "", "xo",
			[]string{"swoopies 1, eaten 1", "swoopies 1, eaten 1", "swoopies 1, eaten 1", "eaten 1, starved 1"}},
		{"a Zoomie breeds every third step, and its offspring likewise", "", field,
			[]string{"zoomies 1", "zoomies 1", "zoomies 2, born 1", "zoomies 2, born 1", "zoomies 2, born 1", "zoomies 4, born 3"}},
		{"a newborn does nothing in its first step", "zoomie-breed=1", field, []string{"zoomies 2, born 1"}},
		{"a Swoopie breeds at its eighth step, and its offspring starts fed", "starve=9", "x.", []string{
			"swoopies 1", "swoopies 1", "swoopies 1", "swoopies 1", "swoopies 1", "swoopies 1", "swoopies 1",
			"swoopies 2, born 1", "swoopies 1, born 1, starved 1",
		}},
	} {
		t.Run(test.rule, func(t *testing.T) {
			for seed := range 20 {
				w := gridtest.Map(t, predator.Kind(), test.board, "seed=%d %s", seed, test.options)
				for i, want := range test.want {
					if got := gridtest.Summary(gridtest.Step(t, w, 1)); got != want {
						t.Fatalf("seed %d, step %d: got %q, want %q", seed, i+1, got, want)
					}
				}
			}
		})
	}
}

// The figures are of 2,000 seeds of two other programs that follow the rules.
func TestMeansMatchOtherPrograms(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs thousands of worlds")
	}
	type figure struct{ mean, sd float64 }
	share := func(p float64) figure { return figure{p, math.Sqrt(p * (1 - p))} }
	for _, test := range []struct {
		step int64
		runs float64
		want [3]figure
	}{
		{3, 2000, [3]figure{{191.5, 3.6}, {3.07, 1.06}, share(.01)}},
		{50, 400, [3]figure{{765, 106}, {48, 33}, share(.18)}},
		{500, 60, [3]figure{{548, 229}, {53, 36}, share(.19)}},
	} {
		var sums [3]float64
		for seed := range int(test.runs) {
			p := gridtest.Step(t, gridtest.New(t, predator.Kind(), "seed=%d", seed), test.step).Populations()
			sums[0] += float64(p[0])
			sums[1] += float64(p[1])
			sums[2] += float64(1 - min(p[1], 1))
		}
		for i, name := range []string{"Zoomies", "Swoopies", "runs with no Swoopies"} {
			got, want := sums[i]/test.runs, test.want[i]
			if slack := 3 * want.sd * math.Sqrt(1/test.runs+1./2000); math.Abs(got-want.mean) > slack {
				t.Errorf("step %d: %s average %.3f, want %v ± %.3f", test.step, name, got, want.mean, slack)
			}
		}
	}
}

// Seeds are printed on worksheets. If this fails, mend the code, not the test.
func TestHistoriesNeverChange(t *testing.T) {
	for options, want := range map[string]string{
		"seed=1":  "e3b7864a8188 zoomies 900, born 802, eaten 2, starved 5",
		"seed=42": "3fab53b8d461 zoomies 576, swoopies 45, born 14943, eaten 12954, starved 1473",
		"seed=2":  "f5192a5e4a19 zoomies 569, swoopies 71, born 14183, eaten 12306, starved 1342",
		"seed=18446744073709551615 rows=25 cols=47 swoopies=20 starve=2 swoopie-breed=5": "3d1942fc9d49 zoomies 435, swoopies 120, born 20169, eaten 16844, starved 2890",
	} {
		if got := gridtest.History(t, gridtest.New(t, predator.Kind(), "%s", options), 300); got != want {
			t.Errorf("%s: got %q, want %q", options, got, want)
		}
	}
}
