package render

import (
	"fmt"
	"math"
	"strings"

	"ecobot/render/internal/canvas"
	"ecobot/render/internal/chart"
	"ecobot/render/internal/legend"
	"ecobot/render/internal/plot"
	"ecobot/render/internal/text"
	"ecobot/sim"
	"ecobot/sim/experiment"
)

func whatIfStart(r *experiment.Result) string {
	return r.Kind.Title + " world at step " + sim.Commas(r.From)
}

func whatIfRuns(r *experiment.Result) string {
	return fmt.Sprintf("%s of %s each way · seed %d", sim.Count(r.Runs, "run"), sim.Count(r.Steps, "step"), r.Seed)
}

// whatIf sums up a what-if in at most limit code points, or in full if that is 0.
func whatIf(r *experiment.Result, limit int) string {
	var commands []string
	for command := range strings.SplitSeq(r.WhatIf.Change, "; ") {
		commands = append(commands, sim.Quote(command))
	}
	head := text.Lines("What if "+text.List(commands, len(commands))+"?", whatIfStart(r)+" · "+whatIfRuns(r), shortfall(r))
	if r.Runs == 0 {
		return head
	}
	return fitLines(text.Lines(head, "The means at the end:"), effects(r), limit)
}

// effects gives each finding a line.
func effects(r *experiment.Result) []string {
	var lines []string
	for _, f := range chart.Findings(legend.All(speciesOf(r.Species)), r) {
		d := f.Difference
		if d.Runs == 0 {
			lines = append(lines, fmt.Sprintf("%s: %s with the change, %s without.", f.Name, meanIfAny(f, f.With), meanIfAny(f, f.Without)))
			continue
		}
		line := fmt.Sprintf("%s: %s with the change, %s without. Difference %s", f.Name, f.Write(f.With.Mean), f.Write(f.Without.Mean), f.Interval())
		if d.Runs < r.Runs {
			line += ", in the " + sim.Count(d.Runs, "pair") + " of runs that both have it"
		}
		if d.Margin > 0 && math.Abs(d.Mean) <= d.Margin {
			line += ", which could be chance"
		}
		lines = append(lines, line+"."+survivalChange(r, f.Species)+f.VarietyChange(r))
	}
	return lines
}

// meanIfAny allows for a trait that does not evolve, or whose bearers are gone.
func meanIfAny(f chart.Finding, e experiment.Estimate) string {
	if e.Runs == 0 {
		return "nothing to measure"
	}
	return f.Write(e.Mean)
}

// survivalChange is a sentence on how often a species lasts, unless it always does.
func survivalChange(r *experiment.Result, species int) string {
	if species < 0 {
		return ""
	}
	with, without := r.Trials[experiment.Changed].Species[species], r.Trials[experiment.Control].Species[species]
	if with.Share == 1 && without.Share == 1 {
		return ""
	}
	return " Alive in " + text.Percent(with.Share) + " of runs with it, " + text.Percent(without.Share) + " without."
}

func whatIfChart(r *experiment.Result) (Picture, error) {
	f := plot.New()
	drawTitle(f.Sheet, "What if "+canvas.Printable(r.WhatIf.Change, 48)+"?", "", whatIfStart(r)+" · "+whatIfRuns(r), nil)
	f.Graphs(chart.WhatIf(chart.Findings(legend.All(speciesOf(r.Species)).Printable(), r), r)...)
	return encodePNG(f.Image(), "Charts of futures with the change and without it. "+strings.Join(effects(r), " "))
}
