package render

import (
	"fmt"
	"math"
	"strings"

	"ecobot/render/internal/chart"
	"ecobot/render/internal/legend"
	"ecobot/render/internal/plot"
	"ecobot/render/internal/text"
	"ecobot/sim"
	"ecobot/sim/experiment"
)

// Experiment sums up a result in at most limit code points, or in full if that
// is 0. If it must leave out the later settings of a sweep, it says so.
func Experiment(r *experiment.Result, limit int) string {
	if r.WhatIf != nil {
		return whatIf(r, limit)
	}
	head := text.Lines(experimentTitle(r)+experimentSeed(r), options(r.Settings), shortfall(r))
	switch {
	case r.Runs == 0:
		return head
	case len(r.Swept) == 0:
		return fitLines(head, outcomes(r), limit)
	}
	return sweep(r, head, limit)
}

func experimentTitle(r *experiment.Result) string {
	return r.Kind.Title + " experiment · " + sim.Count(r.Runs, "run") + " of " + sim.Count(r.Steps, "step")
}

func experimentSeed(r *experiment.Result) string {
	said := ""
	if len(r.Swept) > 0 {
		said = " · each of " + sim.Count(len(r.Trials), "setting")
	}
	if r.FromBoard {
		said += " · from the board at step " + sim.Commas(r.From)
	}
	return said + origin(sim.Status{Seed: r.Seed, Seeded: r.Seeded})
}

func shortfall(r *experiment.Result) string {
	switch r.Runs {
	case r.Planned:
		return ""
	case 0:
		return "It was stopped before a run had finished. Try fewer `steps`, or fewer settings."
	default:
		return fmt.Sprintf("It was stopped early, so this is the first %s of %s.", sim.Commas(int64(r.Runs)), sim.Count(r.Planned, "run"))
	}
}

// fitLines puts as many lines under a head as a limit has room for, and says if it
// left any out. A limit of 0 has room for all.
func fitLines(head string, lines []string, limit int) string {
	said := text.Lines(head, text.Lines(lines...))
	for shown := len(lines) - 1; limit > 0 && text.Width(said) > limit && shown >= 0; shown-- {
		said = text.Lines(head, text.Lines(lines[:shown]...), fmt.Sprintf("There is room for %d of %d; the CSV has them all.", shown, len(lines)))
	}
	return said
}

// outcomes says how each gene and each species fared in an experiment with no sweep.
func outcomes(r *experiment.Result) []string {
	var out []string
	for i, s := range r.Trials[0].Species {
		said := fmt.Sprintf("%s: survived in %s of %s, %s (95%% interval %s%%). Mean at the end %s.", r.Species[i].Name,
			sim.Commas(int64(s.Survived)), sim.Count(r.Runs, "run"), text.Percent(s.Share), interval(s.Low, s.High), chart.Outcome{Species: i}.In(r.Trials[0]))
		if s.Extinct != experiment.Never {
			said += " Median step of extinction " + sim.Commas(s.Extinct) + "."
		}
		out = append(out, said)
	}
	var genes []string
	for _, m := range chart.Measures(legend.All(speciesOf(r.Species)), r) {
		e := r.Trials[0].Measures[m.Measure]
		said := fmt.Sprintf("%s at the end: %s ± %s (95%% interval, over %s).", m.Name, m.Write(e.Mean), m.Write(e.Margin), sim.Count(e.Runs, "run"))
		if e.Runs > 0 && m.IsP {
			genes = append(genes, said+" "+chart.Fates(r.Trials[0], m.Measure))
		} else if e.Runs > 0 {
			out = append(out, said)
		}
	}
	return append(genes, out...)
}

// interval rounds outwards, so that it claims no more than is known.
func interval(low, high float64) string {
	const slack = 1e-9
	return text.Whole(math.Floor(low*100+slack)) + "-" + text.Whole(math.Abs(math.Ceil(high*100-slack)))
}

// speciesOf returns as much of a status as a legend needs.
func speciesOf(species []sim.Species) sim.Status {
	st := sim.Status{Species: species}
	if species[0].Color.A != 0 { // Only the species of a habitat have colours of their own.
		st.Habitat = new(sim.Habitat)
	}
	return st
}

// Sweep charts an experiment. A sweep has a graph of each outcome that changed, with 95%
// intervals. With no sweep it shows survival step by step, and how the runs ended. A what-if
// has a graph for each species, with the two futures as bands.
func Sweep(r *experiment.Result) (Picture, error) {
	if r.Runs == 0 {
		return Picture{}, errNoRuns
	}
	if r.WhatIf != nil {
		return whatIfChart(r)
	}
	f, all := plot.New(), legend.All(speciesOf(r.Species))
	drawTitle(f.Sheet, experimentTitle(r), "", experimentSeed(r), r.Settings)
	if len(r.Swept) > 0 {
		f.Graphs(chart.Sweep(chart.Outcomes(all.Printable(), r), r)...)
		return encodePNG(f.Image(), "Charts of what changed with "+strings.Join(r.Swept, " and ")+", with 95% intervals. "+
			strings.ReplaceAll(chart.Lead(chart.Outcomes(all, r), r), "`", ""))
	}
	f.Graphs(chart.Trial(legend.New(speciesOf(r.Species), "").Named().Printable(), r)...)
	return encodePNG(f.Image(), "Charts of how the runs ended. "+strings.Join(outcomes(r), " "))
}

var errNoRuns = sim.Errorf("No run finished, so there is nothing to chart. Try fewer `steps`.")
