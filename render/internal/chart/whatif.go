package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"ecobot/render/internal/canvas"
	"ecobot/render/internal/legend"
	"ecobot/render/internal/plot"
	"ecobot/render/internal/text"
	"ecobot/sim"
	"ecobot/sim/experiment"
)

// A Finding is what a change does to one population or measure.
type Finding struct {
	experiment.Effect
	Name          string
	Without, With experiment.Estimate
	Species       int // its index in the result, or -1 for a measure
	key           canvas.Entry
}

// mostFindings is how many findings a picture has room for.
const mostFindings = 6

// Findings lists a what-if's species and its [Reported] measures. If they are too many
// to chart, the clearest effects come first.
func Findings(all legend.Legend, r *experiment.Result) []Finding {
	var findings []Finding
	control, changed := r.Trials[experiment.Control], r.Trials[experiment.Changed]
	for i, e := range all {
		mean := func(t experiment.Trial) experiment.Estimate {
			return experiment.Estimate{Runs: r.Runs, Mean: t.Species[i].Mean}
		}
		findings = append(findings, Finding{r.WhatIf.Species[i], e.Name, mean(control), mean(changed), i, e.Key()})
	}
	for _, m := range Reported(all, r) {
		findings = append(findings, Finding{r.WhatIf.Measures[m.Index], m.Name, control.Measures[m.Index], changed.Measures[m.Index], -1, m.key})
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
	return findings
}

// Interval writes the difference and its 95% interval: "+4.0 (95% interval -1.5 to +9.5)".
func (f Finding) Interval() string {
	signed := func(n float64) string {
		if n < 0 {
			return text.Mean(n)
		}
		return "+" + text.Mean(n)
	}
	d := f.Difference
	if d.Runs < 2 {
		return signed(d.Mean) + " (one run gives no interval)"
	}
	return fmt.Sprintf("%s (95%% interval %s to %s)", signed(d.Mean), signed(d.Mean-d.Margin), signed(d.Mean+d.Margin))
}

// WhatIf gives each finding a panel, with a band for the runs with the change and
// one for those without.
func WhatIf(f *plot.Figure, findings []Finding, r *experiment.Result) {
	shown, xs := findings[:min(len(findings), mostFindings)], floats(r.WhatIf.Steps)
	for _, finding := range shown {
		f.Key(canvas.KeySize, 1, finding.key)
		if finding.Difference.Runs > 0 {
			f.Line("Difference at the end: "+finding.Interval(), canvas.NoteSize, canvas.Black)
		}
		var top float64
		for _, b := range finding.Bands {
			top = slices.Max(slices.Concat([]float64{top}, b.High, b.Mean))
		}
		p := f.Panel(f.Band(f.Px(62+130/float64(len(shown)))), plot.WholeAxis(0, float64(r.Steps), 6), plot.CountAxis(top, 4))
		pens := [2]plot.Pen{
			experiment.Control: {Color: canvas.Grey, Thickness: 1.4, Dashed: true},
			experiment.Changed: {Color: finding.key.Look[0].Color, Thickness: 1.8},
		}
		for i, b := range finding.Bands {
			p.Band(pens[i].Color, xs[:len(b.Mean)], b.Low, b.High)
			p.Line(pens[i], xs[:len(b.Mean)], b.Mean)
		}
	}
	f.Centre(f.Band(f.Px(canvas.KeySize*1.2)), "steps after the change", canvas.NoteSize+1, canvas.Black)
	f.Line("Solid, in colour: with the change. Dashed, in grey: without it.", canvas.NoteSize, canvas.Black)
	runs := "runs"
	if n := r.WhatIf.BandRuns; n < r.Runs {
		runs = "of the first " + sim.Count(n, "run")
	}
	f.Note("Lines are means. A band holds 8 in 10 " + runs + ".")
	if len(shown) < len(findings) {
		f.Note(fmt.Sprintf("These are the clearest %d of %d effects.", len(shown), len(findings)))
	}
}
