package render

import (
	"fmt"
	"math"
	"slices"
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
	named := legend.All(speciesOf(r.Species))
	if limit > 0 {
		named = legend.New(speciesOf(r.Species), "").Named()
	}
	if len(named) < len(r.Species) {
		head += fmt.Sprintf("\nThese are %d of the %d species; the CSV has them all.", len(named), len(r.Species))
	}
	const fewMeasures = 2
	measures := chart.Reported(named, r)
	said := text.Lines(head, sweepTables(r, named, measures, r.Trials))
	if limit > 0 && text.Width(said) > limit && len(measures) > fewMeasures {
		head += fmt.Sprintf("\nThese are the first %d of %d figures for traits and diseases.", fewMeasures, len(measures))
		measures = measures[:fewMeasures]
		said = text.Lines(head, sweepTables(r, named, measures, r.Trials))
	}
	const leastRow = 16 // A row is at least this long, which bounds how many can fit.
	for shown := min(len(r.Trials)-1, limit/leastRow/len(named)); limit > 0 && text.Width(said) > limit && shown >= 0; shown-- {
		rest := fmt.Sprintf("There is room for %d of the %d settings; the CSV has them all.", shown, len(r.Trials))
		said = text.Lines(head, sweepTables(r, named, measures, r.Trials[:shown]), rest)
	}
	return said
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

// outcomes says how each species fared in an experiment with no sweep.
func outcomes(r *experiment.Result) []string {
	var out []string
	for i, s := range r.Trials[0].Species {
		said := fmt.Sprintf("%s: survived in %s of %s, %s (95%% interval %s%%). Mean at the end %s.", r.Species[i].Name,
			sim.Commas(int64(s.Survived)), sim.Count(r.Runs, "run"), text.Percent(s.Share), interval(s), text.Mean(s.Mean))
		if s.Extinct != experiment.Never {
			said += " Median step of extinction " + sim.Commas(s.Extinct) + "."
		}
		out = append(out, said)
	}
	for _, m := range chart.Reported(legend.All(speciesOf(r.Species)), r) {
		if e := r.Trials[0].Measures[m.Index]; e.Runs > 0 {
			out = append(out, fmt.Sprintf("%s at the end: %s ± %s (95%% interval, over %s).", m.Name, text.Mean(e.Mean), text.Mean(e.Margin), sim.Count(e.Runs, "run")))
		}
	}
	return out
}

// interval rounds outwards, so that it claims no more than is known.
func interval(s experiment.Summary) string {
	const slack = 1e-9
	return text.Whole(math.Floor(s.Low*100+slack)) + "-" + text.Whole(math.Abs(math.Ceil(s.High*100-slack)))
}

// sweepTables gives each species a table down the last swept option, for each
// setting of the others.
func sweepTables(r *experiment.Result, named legend.Legend, measures []chart.Measure, trials []experiment.Trial) string {
	if len(trials) == 0 {
		return ""
	}
	last := len(r.Swept) - 1
	var block []string
	for len(trials) > 0 {
		n := 1
		for n < len(trials) && slices.Equal(trials[n].Values[:last], trials[0].Values[:last]) {
			n++
		}
		for _, species := range named {
			i := species.Members[0]
			block = append(block, text.Flow(append([]string{species.Name}, text.Assignments(r.Swept[:last], trials[0].Values)...)...)...)
			block = append(append(block, sweepTable(r.Swept[last], trials[:n], i)...), "")
		}
		for _, m := range measures {
			block = append(block, text.Flow(append(strings.Split(m.Name, ", "), text.Assignments(r.Swept[:last], trials[0].Values)...)...)...)
			block = append(append(block, measureTable(r.Swept[last], trials[:n], m.Index)...), "")
		}
		trials = trials[n:]
	}
	return text.Lines("By `"+r.Swept[last]+"`: the share of runs in which a species is alive at the end, its 95% interval, "+
		"the mean population then, and the median step at which it died out.", text.Fence(block[:len(block)-1]))
}

func sweepTable(key string, trials []experiment.Trial, species int) []string {
	var rows [][]string
	for _, t := range trials {
		s, died := t.Species[species], "-"
		if s.Extinct != experiment.Never {
			died = text.Short(float64(s.Extinct))
		}
		rows = append(rows, []string{t.Values[len(t.Values)-1], text.Percent(s.Share), fmt.Sprintf("%6s", interval(s)), text.Short(s.Mean), died})
	}
	block, _ := text.Table([]string{keyHeading(key), "alive", "95%", "mean", "died"}, rows)
	return block
}

func measureTable(key string, trials []experiment.Trial, measure int) []string {
	var rows [][]string
	for _, t := range trials {
		row := []string{t.Values[len(t.Values)-1], "-", "-"}
		if e := t.Measures[measure]; e.Runs > 0 {
			row[1], row[2] = text.Mean(e.Mean), "±"+text.Mean(e.Margin)
		}
		rows = append(rows, row)
	}
	block, _ := text.Table([]string{keyHeading(key), "mean", "95%"}, rows)
	return block
}

// keyHeading leaves out a long key, which the sentence above the tables has in full.
func keyHeading(key string) string {
	if len(key) > len("starve") {
		return ""
	}
	return key
}

// speciesOf returns as much of a status as a legend needs.
func speciesOf(species []sim.Species) sim.Status {
	st := sim.Status{Species: species}
	if species[0].Color.A != 0 { // Only the species of a habitat have colours of their own.
		st.Habitat = new(sim.Habitat)
	}
	return st
}

// Sweep charts an experiment. Each species has two panels: how often it
// survives and how many there are at the end, with 95% intervals, against the
// swept option. With no sweep they show survival step by step, and how the
// runs ended. A what-if has one panel for each, with the two futures as bands.
func Sweep(r *experiment.Result) (Picture, error) {
	if r.Runs == 0 {
		return Picture{}, errNoRuns
	}
	if r.WhatIf != nil {
		return whatIfChart(r)
	}
	f, named := plot.New(), legend.New(speciesOf(r.Species), "").Named()
	drawTitle(f.Sheet, experimentTitle(r), experimentSeed(r), r.Settings)
	if len(r.Swept) > 0 {
		alt := chart.Sweep(f, named, r)
		return encodePNG(f.Image(), alt)
	}
	chart.Trial(f, named, r)
	return encodePNG(f.Image(), "Charts of survival over time and of final populations. "+strings.Join(outcomes(r), " "))
}

var errNoRuns = sim.Errorf("No run finished, so there is nothing to chart. Try fewer `steps`.")
