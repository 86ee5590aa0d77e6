package render

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/predator"
)

func TestStatsOfASurvivingWorld(t *testing.T) {
	l := begin(t, predator.Kind(), "seed=3").step(t, 500)
	text := Viewer("").Stats(l.Status(), l.series)
	wantPhoneWidth(t, fenced(t, text))
	wantIn(t, text, "Populations over steps 0 to 500:", "The cycle's period is about ", "the Swoopies lag the Zoomies by about ")
}

func TestStatsReportsNoCycleWhereThereIsNone(t *testing.T) {
	st := begin(t, predator.Kind(), "seed=1").Status()
	random := rand.New(rand.NewPCG(1, 2))
	noise := func() (counts []int64) {
		for range 500 {
			counts = append(counts, 50+random.Int64N(50))
		}
		return counts
	}
	flat := slices.Repeat([]int64{7}, 500)
	wantIn(t, Viewer("").Stats(st, nil), "over step 0:", "too early to tell")
	wantIn(t, Viewer("").Stats(st, seriesOf([]int64{10, 20, 60}, []int64{5, 4, 4})), " 10  30.0   60\n", "  4   4.3    5\n", "too early to tell")
	wantIn(t, Viewer("").Stats(st, seriesOf(flat, flat)), "no cycle to report: steps 0 to 499")
	wantIn(t, Viewer("").Stats(st, seriesOf(noise(), noise())), "no cycle to report: steps 0 to 499")
	st.Species[1].Count = 0
	wantIn(t, Viewer("").Stats(st, seriesOf([]int64{9, 9, 9}, []int64{1, 0, 0})), "no cycle to report. The Swoopies died out at step 1. Try `")
}

func TestThinnedSeries(t *testing.T) {
	st := plane{step: 1002, count: 1 << 60}.status()
	s := &sim.Series{Steps: []int64{0, 500, 1000, 1001, 1002}, Counts: [][]int64{{10, 10, 10, 1013, 10}}}
	wantIn(t, Viewer("").Stats(st, s), "from the 5 that are kept", "10  11.0  1013", "`identify`")
	wantIn(t, Coverage(s), "all of steps 1,000 to 1,002, and 2 of the 1,000 steps before, going back to step 0.")
	var out strings.Builder
	if err := CSV(&out, st, s); err != nil || out.String() != "step,alive\n0,10\n500,10\n1000,10\n1001,1013\n1002,10\n" {
		t.Errorf("CSV %q, error %v", out.String(), err)
	}
	huge := Viewer("").Stats(st, nil)
	wantPhoneWidth(t, fenced(t, huge))
	wantIn(t, huge, "max 1152921504606846976")
}
