package render

import (
	"strings"
	"testing"
	"unicode/utf8"

	"ecobot/sim"
	"ecobot/sim/experiment"
	"ecobot/sim/predator"
	"ecobot/sim/vitality"
)

func runExperiment(t *testing.T, kind *sim.Kind, options string) *experiment.Result {
	t.Helper()
	_, settings := sim.SplitWords("seed=1 " + options)
	plan, err := experiment.NewPlan(kind, settings, sim.ChatLimits())
	if err != nil {
		t.Fatal(err)
	}
	r, err := plan.Run(t.Context(), 1, func(int, int) {})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestExperimentWithoutASweep(t *testing.T) {
	r := runExperiment(t, predator.Kind(), "runs=10 steps=5 zoomies=0")
	wantIn(t, Experiment(r, 2000), "Predator experiment · 10 runs of 5 steps · seed 1\nOptions: `zoomies=0`",
		"Swoopies: survived in 0 of 10 runs, 0% (95% interval 0-28%). Mean at the end 0.0. Median step of extinction 3.")
	r.Planned = 100
	wantIn(t, Experiment(r, 2000), "stopped early, so this is the first 10 of 100 runs")
	r.Runs = 0
	wantIn(t, Experiment(r, 2000), "before a run had finished")
	if _, err := Sweep(r); err == nil {
		t.Error("charted no runs")
	}
}

func TestSweepTable(t *testing.T) {
	text := Experiment(runExperiment(t, predator.Kind(), "runs=10 steps=5 zoomies=0 starve=2,9"), 2000)
	wantIn(t, text, `Swoopies
starve alive    95% mean died
     2    0%   0-28    0    2
     9  100% 72-100    5    -`)
}

func TestALargeSweepFitsAndSaysWhatIsLeftOut(t *testing.T) {
	r := runExperiment(t, vitality.Kind(), "runs=1 steps=1 rows=5,6,7,8,9,10,11,12 cols=5,6,7,8,9,10,11")
	text := Experiment(r, 2000)
	if n := utf8.RuneCountInString(text); n > 2000 || n < 1700 {
		t.Errorf("%d code points:\n%s", n, text)
	}
	wantPhoneWidth(t, fenced(t, text))
	wantIn(t, text, "of the 56 settings; the CSV has them all.")
	if all := Experiment(r, 0); strings.Count(all, "%") < 56*3 || strings.Contains(all, "CSV") {
		t.Errorf("with no limit, got\n%s", all)
	}
	decoded(t)(Sweep(r))
}
