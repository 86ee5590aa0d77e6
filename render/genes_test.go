package render

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"ecobot/render/graph"
	"ecobot/render/internal/chart"
	"ecobot/render/internal/legend"
	"ecobot/render/internal/text"
	"ecobot/sim"
	"ecobot/sim/ecosystem"
)

// flock returns a world with so many moths of each genotype.
func flock(t *testing.T, pool sim.GenePool) *lesson {
	t.Helper()
	l := described(t, "ecosystem size=12 seed=1", "species grass eats=sun", "species moths eats=grass start=0", "gene colour in=moths")
	for genotype, n := range pool {
		if n == 0 {
			continue
		}
		if _, err := l.Edit(t.Context(), sim.Edit{What: "moths " + sim.Genotype(genotype).String(), Count: n}); err != nil {
			t.Fatal(err)
		}
	}
	return record(l.World)
}

func TestABoardGivesP(t *testing.T) {
	l := flock(t, sim.GenePool{10, 20, 30})
	wantIn(t, l.text(l.board()), "Colour p = 0.33 (AA 10, Aa 20, aa 30)")
}

func TestARareAlleleIsNotShownAsLost(t *testing.T) {
	for share, want := range map[float64]string{0: "0", 0.0004: "0.0004", 0.004: "0.004", 0.01: "0.01", 0.5: "0.50", 0.996: "0.996", 1: "1"} {
		if got := text.Share(share); got != want {
			t.Errorf("%v is written %s", share, got)
		}
	}
}

func TestStatsTestHardyWeinbergsLaw(t *testing.T) {
	for pool, wants := range map[sim.GenePool][]string{
		{30, 20, 50}: {"p = 0.40", "seen    30    20    50", "expected  16.0  48.0  36.0", "χ² = 34.03, over 3.84", "too few Aa"},
		{10, 80, 10}: {"χ² = 36.00", "too many Aa"},
		{27, 46, 27}: {"χ² = 0.64, within 3.84"},
		{2, 0, 98}:   {"the test needs 5 or more"},
		{0, 0, 9}:    {"A is lost"},
		{9, 0, 0}:    {"a is lost"},
	} {
		l := flock(t, pool)
		said := Viewer("").Stats(l.Status(), l.series)
		wantIn(t, said, wants...)
		wantPhoneWidth(t, fenced(t, said))
	}
	if l := flock(t, sim.GenePool{}); strings.Contains(Viewer("").Stats(l.Status(), l.series)+l.text(l.board()), "p =") {
		t.Error("a gene that nothing has is given a p")
	}
}

func TestManyGenesFitOneMessage(t *testing.T) {
	lines := []string{"ecosystem seed=1", "species grass eats=sun"}
	for i := range 16 {
		if i%2 == 0 {
			lines = append(lines, fmt.Sprintf("species long-named-animal-%02d eats=grass start=50 evolves=size", i/2),
				fmt.Sprintf("disease long-named-ailment-%d infects=animals", i/2))
		}
		lines = append(lines, fmt.Sprintf("gene long-named-a-gene-%02d in=long-named-animal-%02d survive=50%%/1/50%%", i, i/2))
	}
	l := described(t, lines...).step(t, 30)
	said := Viewer("").Stats(l.Status(), l.series)
	if wantIn(t, said, "For another gene"); utf8.RuneCountInString(said) > 1850 {
		t.Errorf("%d characters:\n%s", utf8.RuneCountInString(said), said)
	}
	wantIn(t, l.text(l.board()), "more genes")
}

func TestCSVHasPAndTheGenotypes(t *testing.T) {
	l := flock(t, sim.GenePool{10, 20, 30})
	var out strings.Builder
	if err := CSV(&out, l.Status(), l.series); err != nil {
		t.Fatal(err)
	}
	wantIn(t, out.String(), "step,grass,moths,colour_p,colour_AA,colour_Aa,colour_aa", "0,72,60,0.3333,10,20,30",
		"colour_AA_share,colour_Aa_share,colour_aa_share,colour_AA_expected,colour_Aa_expected,colour_aa_expected\n", "0.1667,0.3333,0.5000,0.1111,0.4444,0.4444\n")
}

func TestGenotypesArePlottedAgainstTheirExpectedShares(t *testing.T) {
	l := flock(t, sim.GenePool{30, 20, 50})
	got := map[string]float64{}
	for _, plot := range l.Status().Plots[:2] {
		for _, line := range Viewer("").Graphs(plot, l.Status(), l.series)[0].Lines {
			got[line.Name] = line.Y[0]
		}
	}
	for name, want := range map[string]float64{"Colour": 0.4, "AA": 0.3, "Aa": 0.2, "aa": 0.5, "p²": 0.16, "2pq": 0.48, "q²": 0.36} {
		if math.Abs(got[name]-want) > 1e-9 {
			t.Errorf("%s is at %v, want %v", name, got[name], want)
		}
	}
}

func TestGenotypesAreDrawnOnlyWhenAskedFor(t *testing.T) {
	l := flock(t, sim.GenePool{10, 20, 30})
	view := l.View(sim.Window{Rows: 12, Cols: 12, Zoom: 1})
	// sizes counts the moths of each look that the smallest cells have.
	sizes := func() []int {
		sketch, counts := NewSketch(view), map[Shape]int{}
		for i, c := range view.Cells {
			if c.Content == sim.FirstSpecies+1 {
				counts[sketch.Dots[sketch.Cells[i]]]++
			}
		}
		return slices.Sorted(maps.Values(counts))
	}
	plain := sizes()
	view.Genotypes = "colour"
	if asked := sizes(); !slices.Equal(plain, []int{60}) || !slices.Equal(asked, []int{10, 20, 30}) {
		t.Errorf("the moths look alike in groups of %v, and when asked %v", plain, asked)
	}
}

func TestAnExperimentLeadsWithItsGeneAndDrawsEveryRun(t *testing.T) {
	const small = "scenario=hardy-weinberg size=6 beetles-start=10 runs=12 steps=50 "
	r := runExperiment(t, ecosystem.Kind(), small+"colour-start=100%")
	wantIn(t, Experiment(r, 2000), "Colour p at the end: 1.000 ± 0.000 (95% interval, over 12 runs). Of 12 runs, 12 ended with only A, 0 with only a, and 0 with both.\nGrass")
	lines := chart.Trial(legend.All(speciesOf(r.Species)), r)[0].Lines
	if thick := slices.DeleteFunc(slices.Clone(lines), func(s graph.Trace) bool { return s.Thin }); len(lines) != 13 || len(thick) != 1 {
		t.Errorf("12 runs and their mean are %d lines, of which %d are thick", len(lines), len(thick))
	}
	swept := runExperiment(t, ecosystem.Kind(), small+"colour-start=0,100%")
	wantIn(t, Experiment(swept, 2000), "Colour p: from 0.000 with `colour-start=0` to 1.000 with `colour-start=100%`.", "Colour, runs with both alleles 0%")
	decoded(t)(Sweep(swept))
}

func TestAKeyToGenotypesLeavesOutShades(t *testing.T) {
	view := begin(t, ecosystem.Kind(), "scenario=peppered size=12").View(sim.Window{Rows: 12, Cols: 12, Zoom: 1})
	view.Genotypes = "colour"
	var names []string
	for _, mark := range NewSketch(view).Marks {
		names = append(names, mark.Name)
	}
	if !slices.Equal(names, []string{"AA", "Aa", "aa"}) {
		t.Errorf("the key has %q", names)
	}
}
