package render

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"ecobot/render/graph"
	"ecobot/render/internal/chart"
	"ecobot/render/internal/legend"
	"ecobot/sim"
	"ecobot/sim/ecosystem"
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
	wantIn(t, text, `Swoopies, runs survived
starve  alive     95%  died
     2     0%    0-28     2
     9   100%  72-100     -`, "The same with every setting: Zoomies, runs survived 0%; Zoomies, mean at the end 0.0.")
}

func TestASweepLeadsWithWhatChangedAndKeepsTypedPercentages(t *testing.T) {
	t.Parallel()
	r := runExperiment(t, ecosystem.Kind(), "scenario=outbreak flu-immune=0.1,90% runs=6 steps=40")
	text := Experiment(r, 2000)
	wantIn(t, text, "Deaths from flu: from ", "with `flu-immune=90%`", "```\nDeaths from flu\n", "\n0.1 ", "\n90% ", "Deer and Grass survived every run.")
	graphs := chart.Sweep(chart.Outcomes(legend.All(speciesOf(r.Species)), r), r)
	deaths := r.Trials[0].Measures[slices.IndexFunc(r.Measures, func(m sim.Measure) bool { return m.Type == sim.NumberDead })]
	if g := graphs[0]; g.Title != "Deaths from flu" || g.X.Ticks[1].Label != "90%" || g.Points[0].High[0] != deaths.Mean+deaths.Margin {
		t.Errorf("the first graph is %+v", g)
	}
	if strings.Contains(text, "runs survived") || slices.ContainsFunc(graphs, func(g graph.Graph) bool { return g.Y.Max == 1 }) {
		t.Errorf("survival is shown, though it never changed:\n%s", text)
	}
	wantIn(t, Experiment(runExperiment(t, ecosystem.Kind(), "sun=0%,100% runs=2 steps=5"), 0), "`sun=0%`", "\n100% ")
}

func TestALargeSweepFitsAndSaysWhatIsLeftOut(t *testing.T) {
	r := runExperiment(t, vitality.Kind(), "runs=1 steps=1 rows=5,6,7,8,9,10,11,12 cols=5,6,7,8,9,10,11")
	wantIn(t, Experiment(r, 2000), "These are the clearest 1 of 6 changes; the CSV has them all.")
	text := Experiment(r, 1000)
	if n := utf8.RuneCountInString(text); n > 1000 || n < 900 {
		t.Errorf("%d code points:\n%s", n, text)
	}
	wantPhoneWidth(t, fenced(t, text))
	wantIn(t, text, "of the 56 settings; the CSV has them all.")
	if all := Experiment(r, 0); strings.Count(all, "\n") < 56*3 || strings.Contains(all, "CSV") {
		t.Errorf("with no limit, got\n%s", all)
	}
	decoded(t)(Sweep(r))
}
