package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"ecobot/render/graph"
	"ecobot/render/internal/canvas"
	"ecobot/render/internal/legend"
	"ecobot/render/internal/text"
	"ecobot/sim"
	"ecobot/sim/experiment"
)

// A Finding is what a change does to one population or measure.
type Finding struct {
	experiment.Effect
	Outcome
	Without, With experiment.Estimate
}

// mostFindings is how many findings a picture has room for.
const mostFindings = 6

// Findings lists a what-if's genes, its species and its other [Measures]. If they are too many
// to chart, the clearest effects come first, after the genes.
func Findings(all legend.Legend, r *experiment.Result) []Finding {
	var findings []Finding
	control, changed := r.Trials[experiment.Control], r.Trials[experiment.Changed]
	for i, e := range all {
		mean := func(t experiment.Trial) experiment.Estimate {
			return experiment.Estimate{Runs: r.Runs, Mean: t.Species[i].Mean}
		}
		findings = append(findings, Finding{r.WhatIf.Species[i], Outcome{Name: e.Name, Species: i, style: styleOf(e)}, mean(control), mean(changed)})
	}
	for _, m := range Measures(all, r) {
		findings = append(findings, Finding{r.WhatIf.Measures[m.Measure], m, control.Measures[m.Measure], changed.Measures[m.Measure]})
	}
	if len(findings) > mostFindings {
		clarity := func(f Finding) float64 {
			if f.Difference.Runs < 2 { // Its margin is 0 only because it has none.
				return 0
			}
			return math.Abs(f.Difference.Mean) / (f.Difference.Margin + 0.01)
		}
		slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(clarity(b), clarity(a)) })
	}
	genes := slices.DeleteFunc(slices.Clone(findings), func(f Finding) bool { return !f.IsP })
	return append(genes, slices.DeleteFunc(findings, func(f Finding) bool { return f.IsP })...)
}

// Interval writes the difference and its 95% interval: "+4.0 (95% interval -1.5 to +9.5)".
func (f Finding) Interval() string {
	signed := func(n float64) string {
		if n < 0 {
			return f.Write(n)
		}
		return "+" + f.Write(n)
	}
	d := f.Difference
	if d.Runs < 2 {
		return signed(d.Mean) + " (one run gives no interval)"
	}
	return fmt.Sprintf("%s (95%% interval %s to %s)", signed(d.Mean), signed(d.Mean-d.Margin), signed(d.Mean+d.Margin))
}

// VarietyChange is a sentence on how often a gene keeps both its alleles, unless it always does.
func (f Finding) VarietyChange(r *experiment.Result) string {
	if !f.IsP {
		return ""
	}
	f.Variety = true
	with, without := f.In(r.Trials[experiment.Changed]).Value, f.In(r.Trials[experiment.Control]).Value
	if with == 1 && without == 1 {
		return ""
	}
	return " Both alleles last in " + text.Percent(with) + " of runs with it, " + text.Percent(without) + " without."
}

// WhatIf gives each finding a graph, with a band for the runs with the change and one for
// those without.
func WhatIf(findings []Finding, r *experiment.Result) (graphs []graph.Graph) {
	xs := floats(r.WhatIf.Steps)
	for _, f := range findings[:min(len(findings), mostFindings)] {
		g := graph.Graph{Title: f.Name, X: graph.Axis{Name: "steps after the change", Max: float64(r.Steps)}, Y: graph.Axis{Name: "number alive"}}
		if f.Species < 0 {
			g.Y.Name = "mean of the runs"
		}
		if f.Difference.Runs > 0 {
			g.Note = "Difference at the end: " + f.Interval() + "." + f.VarietyChange(r)
		}
		for _, trial := range []int{experiment.Changed, experiment.Control} {
			b := f.Bands[trial]
			line := graph.Trace{Name: "With the change", Style: f.style, X: xs[:len(b.Mean)], Y: b.Mean, Low: b.Low, High: b.High}
			if trial == experiment.Control {
				line.Name, line.Style = "Without", graph.Colored(canvas.Grey)
				line.Dashed = true
			}
			if f.IsP {
				g.Y, line.Low, line.High = pAxis(), nil, nil
				g.Lines = append(thinLines(r, allelesOf(r.Trials[trial], f.Measure), line.Style), g.Lines...)
			}
			g.Lines = append(g.Lines, line)
		}
		graphs = append(graphs, g)
	}
	runs := "runs"
	if n := r.WhatIf.BandRuns; n < r.Runs {
		runs = "of the first " + sim.Count(n, "run")
	}
	note := &graphs[len(graphs)-1].Note
	*note = text.Sentences(*note, "Lines are means. A band holds 8 in 10 "+runs+".")
	if findings[0].IsP {
		*note += " A thin line is one run."
	}
	if len(graphs) < len(findings) {
		*note += fmt.Sprintf(" These are the clearest %d of %d effects.", len(graphs), len(findings))
	}
	return graphs
}
