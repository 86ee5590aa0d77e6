package chart

import (
	"ecobot/render/graph"
	"ecobot/render/internal/canvas"
	"ecobot/render/internal/text"
	"ecobot/sim"
	"ecobot/sim/experiment"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func geneName(m sim.Measure) string {
	first, size := utf8.DecodeRuneInString(m.Of)
	return string(unicode.ToUpper(first)) + m.Of[size:]
}

func allelesOf(t experiment.Trial, measure int) experiment.Alleles {
	return t.Alleles[slices.IndexFunc(t.Alleles, func(a experiment.Alleles) bool { return a.Measure == measure })]
}

// Fates says how often one of a gene's alleles took over, in the runs of a trial.
func Fates(t experiment.Trial, measure int) string {
	a, runs := allelesOf(t, measure), len(t.Runs)
	if a.Mixed == runs {
		return "Both alleles lasted in every run."
	}
	return fmt.Sprintf("Of %s, %d ended with only A, %d with only a, and %d with both.", sim.Count(runs, "run"), a.Fixed, a.Lost, a.Mixed)
}

func pAxis() graph.Axis { return graph.Axis{Name: "p, the share of A", Max: 1} }

// thinLines has a line for p in each run that was followed.
func thinLines(r *experiment.Result, a experiment.Alleles, style graph.Style) (lines []graph.Trace) {
	xs := floats(r.PathSteps)
	for _, path := range a.Paths {
		lines = append(lines, graph.Trace{Style: graph.Style{Color: style.Color, Dark: style.Dark, Thin: true}, X: xs[:len(path)], Y: path})
	}
	return lines
}

// paths graphs a gene's p in every run of a trial, under their mean.
func paths(r *experiment.Result, t experiment.Trial, a experiment.Alleles) graph.Graph {
	title := geneName(r.Measures[a.Measure]) + " p in each run"
	if len(a.Paths) < len(t.Runs) {
		title += fmt.Sprintf(" of the first %d", len(a.Paths))
	}
	mean := graph.Trace{Name: "Mean", Style: graph.Colored(canvas.Black)}
	for i, step := range r.PathSteps {
		sum, n := 0.0, 0.0
		for _, path := range a.Paths {
			if i < len(path) {
				sum, n = sum+path[i], n+1
			}
		}
		if n > 0 {
			mean.X, mean.Y = append(mean.X, float64(step)), append(mean.Y, sum/n)
		}
	}
	return graph.Graph{
		Title: title, X: graph.Axis{Name: "step", Max: float64(r.Steps)}, Y: pAxis(),
		Lines: append(thinLines(r, a, graph.Nth(0)), mean), Note: Fates(t, a.Measure),
	}
}

// sweptPaths graphs the runs of the gene that changed most, for the first setting and the last.
func sweptPaths(outcomes []Outcome, r *experiment.Result) (graphs []graph.Graph) {
	i := slices.IndexFunc(outcomes, Outcome.isOfGene)
	if i < 0 {
		return nil
	}
	for _, t := range []experiment.Trial{r.Trials[0], r.Trials[len(r.Trials)-1]} {
		g := paths(r, t, allelesOf(t, outcomes[i].Measure))
		g.Title += ", with " + strings.Join(text.Assignments(r.Swept, t.Labels), " ")
		graphs = append(graphs, g)
	}
	return graphs
}
