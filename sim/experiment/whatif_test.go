package experiment_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/ecosystem"
	"ecobot/sim/experiment"
	"ecobot/sim/life"
	"ecobot/sim/predator"
	"ecobot/sim/vitality"
)

// board returns a small world that has taken some steps.
func board(t *testing.T, kind *sim.Kind) sim.World {
	t.Helper()
	w, err := kind.New(settings("size=16 seed=3"), sim.ChatLimits())
	if err == nil {
		_, err = w.Advance(t.Context(), 7)
	}
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func planFor(t *testing.T, w sim.World, line string) (*experiment.Plan, error) {
	r, err := experiment.ParseRequest(line)
	if err != nil {
		return nil, err
	}
	return r.PlanWorld(t.Context(), w, sim.ChatLimits())
}

func runOn(t *testing.T, w sim.World, line string, workers int) *experiment.Result {
	t.Helper()
	p, err := planFor(t, w, line)
	if err != nil {
		t.Fatal(err)
	}
	r, err := p.Run(t.Context(), workers, nil)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// future is the naive model of one run: reseed a copy, make any edit, and step.
func future(t *testing.T, of sim.World, seed uint64, e *sim.Edit, steps int64) []int64 {
	t.Helper()
	w := of.Clone()
	err := w.Set(settings(fmt.Sprint("seed=", seed)))
	if err == nil && e != nil {
		_, err = w.Edit(t.Context(), *e)
	}
	if err == nil {
		_, err = w.Advance(t.Context(), steps)
	}
	if err != nil {
		t.Fatal(err)
	}
	return w.Populations()
}

func TestAWhatIfAgreesWithPlayingEachFutureByHand(t *testing.T) {
	const runs, steps, tOfNine = 10, 12, 2.262
	for kind, e := range map[*sim.Kind]sim.Edit{
		predator.Kind():  {What: "swoopies", Count: 9},
		vitality.Kind():  {Remove: true, What: "carnivores"},
		ecosystem.Kind(): {What: "walls", At: &sim.Point{Row: 8}, To: &sim.Point{Row: 8, Col: 15}},
	} {
		w := board(t, kind)
		before, _ := w.MarshalBinary()
		r := runOn(t, w, fmt.Sprintf("runs=%d %s steps=%d seed=1", runs, e, steps), 2)
		for species, effect := range r.WhatIf.Species {
			var differences, ends []float64
			for _, run := range r.Trials[experiment.Control].Runs {
				with, without := future(t, w, run.Seed, &e, steps)[species], future(t, w, run.Seed, nil, steps)[species]
				differences, ends = append(differences, float64(with-without)), append(ends, float64(without))
			}
			var mean, squares float64
			for _, d := range differences {
				mean += d / runs
			}
			for _, d := range differences {
				squares += (d - mean) * (d - mean)
			}
			margin := tOfNine * math.Sqrt(squares/(runs-1)/runs)
			if d := effect.Difference; d.Runs != runs || math.Abs(d.Mean-mean) > 1e-9 || math.Abs(d.Margin-margin) > margin/100 {
				t.Errorf("%s, species %d: got %+v, want %.2f ± %.2f", kind.Name, species, d, mean, margin)
			}
			slices.Sort(ends)
			if b := effect.Bands[experiment.Control]; b.Low[0] != float64(w.Populations()[species]) || b.High[0] != b.Low[0] || b.Low[steps] != ends[1] || b.High[steps] != ends[runs-2] {
				t.Errorf("%s, species %d: the band is %+v, of runs that end at %v", kind.Name, species, b, ends)
			}
		}
		if after, _ := w.MarshalBinary(); !bytes.Equal(before, after) {
			t.Errorf("%s: the experiment changed its world", kind.Name)
		}
	}
}

func TestAChangeThatChangesNothingMakesNoDifference(t *testing.T) {
	r := runOn(t, board(t, predator.Kind()), "set starve=3 runs=5 steps=20", 1)
	for _, e := range r.WhatIf.Species {
		if e.Difference.Mean != 0 || e.Difference.Margin != 0 || !reflect.DeepEqual(e.Bands[experiment.Control], e.Bands[experiment.Changed]) {
			t.Errorf("got %+v", e)
		}
	}
}

func TestAWhatIfMayAddASpeciesAndADisease(t *testing.T) {
	w, line := board(t, ecosystem.Kind()), "species voles eats=grass evolves=shade; species pox infects=voles lasts=50 runs=2 steps=3 seed=1"
	table := rows(t, runOn(t, w, line, 1))
	if !reflect.DeepEqual(table, rows(t, runOn(t, w, line, 4))) {
		t.Error("the number of workers changes the result")
	}
	cell := func(row int, column string) string { return table[row][slices.Index(table[0], column)] }
	const control, changed = 1, 3
	for column, without := range map[string]string{"changed": "0", "voles": "0", "voles_shade": "", "pox": "0"} {
		if cell(control, column) != without || cell(changed, column) == without {
			t.Errorf("%s is %q without the change and %q with it", column, cell(control, column), cell(changed, column))
		}
	}
	if cell(control, "foxes") == "0" {
		t.Errorf("the new species has taken the foxes' column: %v", table)
	}
}

func TestRunsStartFromTheBoardOrTheDescription(t *testing.T) {
	w := board(t, ecosystem.Kind())
	if _, err := w.Edit(t.Context(), sim.Edit{Remove: true, What: "foxes"}); err != nil {
		t.Fatal(err)
	}
	for line, alive := range map[string]float64{"runs=3 steps=1": 1, "board runs=3 steps=1": 0} {
		if got := runOn(t, w, line, 1).Trials[0].Species[2].Share; got != alive {
			t.Errorf("%s: foxes are alive in %v of the runs", line, got)
		}
	}
}

func TestRefusedWhatIfs(t *testing.T) {
	w := board(t, predator.Kind())
	for line, want := range map[string]string{
		"remove":                            "Say what to remove",
		"remove dragons":                    "`dragons`",
		"add swoopies; step 5":              "but not `step`",
		"add swoopies starve=2":             "`; set`",
		"starve=2 add swoopies":             "cannot come before the change",
		"set starve":                        "key=value",
		"set size=9":                        "`new`",
		"species owls eats=zoomies":         "are fixed",
		"add swoopies runs=0":               "`runs`",
		strings.Repeat("add swoopies;", 11): "at most 10",
	} {
		_, err := planFor(t, w, line)
		if fault, ok := errors.AsType[*sim.UserError](err); !ok || !strings.Contains(fault.Message, want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
	if _, err := planFor(t, board(t, life.Kind()), "add glider"); err == nil || !strings.Contains(err.Error(), "no chance") {
		t.Errorf("in Life: %v", err)
	}
}
