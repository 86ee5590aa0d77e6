package render

import (
	"cmp"
	"slices"

	"ecobot/render/internal/chart"
	"ecobot/render/internal/legend"
	"ecobot/render/internal/text"
	"ecobot/sim"
)

// orPresent returns s, or if it is empty a series of the present step alone.
func orPresent(st sim.Status, s *sim.Series) *sim.Series {
	if s != nil && len(s.Steps) > 0 {
		return s
	}
	s = &sim.Series{Steps: []int64{st.Step}}
	for _, species := range st.Species {
		s.Counts = append(s.Counts, []int64{species.Count})
	}
	return s
}

// Stats sums up each species' history, and says whether there is a cycle. For a world
// with a habitat it adds the flow of energy, and the first few traits and diseases.
func (v Viewer) Stats(st sim.Status, s *sim.Series) string {
	s = orPresent(st, s)
	l := v.legend(st)
	all := func(string) bool { return true }
	return text.Lines(title(st), populationNotes(l, s), geneNotes(sim.GenesOf(st)), cycleNote(st, l, s), energyNote(st), habitatNotes(st, l, s, all))
}

// plotNotes is the part of the summary that one plot is about.
func plotNotes(p sim.Plot, st sim.Status, l legend.Legend, s *sim.Series) string {
	if len(p.Lines) == 0 {
		return populationNotes(l, s)
	}
	plotted := func(key string) bool {
		return slices.ContainsFunc(p.Lines, func(line sim.PlotLine) bool { return cmp.Or(line.Measure.Trait, line.Measure.Of) == key })
	}
	genes := slices.DeleteFunc(slices.Clone(sim.GenesOf(st)), func(g sim.Gene) bool { return !plotted(g.Key) })
	return text.Lines(geneNotes(genes), habitatNotes(st, l, s, plotted))
}

func populationNotes(l legend.Legend, s *sim.Series) string {
	scope := "Populations over " + text.StepRange(s.Steps) + ":"
	if s.Exact() > 0 {
		scope = "Populations over " + text.StepRange(s.Steps) + ", from the " + sim.Commas(int64(len(s.Steps))) + " that are kept:"
	}
	return text.Lines(scope, text.Fence(ranges(l, s)))
}

// ranges tabulates the least, mean and greatest of each population.
func ranges(l legend.Legend, s *sim.Series) []string {
	var rows [][]string
	for _, e := range l {
		counts := e.History(s)
		rows = append(rows, []string{e.Name, text.Digits(slices.Min(counts)), text.Mean(mean(s.Steps, counts)), text.Digits(slices.Max(counts))})
	}
	block, fits := text.Table([]string{"", "min", "mean", "max"}, rows)
	if !fits {
		block = nil
		for _, row := range rows {
			block = append(block, text.Flow(row[0], "min "+row[1], "mean "+row[2], "max "+row[3])...)
		}
	}
	return block
}

// mean weighs each count by the steps that it stands for, so that the thinned
// past counts for as much as it lasted.
func mean(steps, counts []int64) float64 {
	sum := float64(counts[0])
	for i := 1; i < len(steps); i++ {
		sum += float64(counts[i]) * float64(steps[i]-steps[i-1])
	}
	return sum / (float64(steps[len(steps)-1]-steps[0]) + 1)
}

func energyNote(st sim.Status) string {
	if st.Habitat == nil {
		return ""
	} else if tiers := chart.Tiers(st); tiers != nil {
		return chart.DescribeTiers(tiers)
	}
	return ""
}

// habitatNotes sums up the first few traits and diseases that are wanted, by a trait's name or a disease's key.
func habitatNotes(st sim.Status, l legend.Legend, s *sim.Series, wanted func(string) bool) string {
	const most = 2 // of traits and of diseases, so that it all fits one message
	if st.Habitat == nil {
		return ""
	}
	var notes []string
	traits := slices.DeleteFunc(chart.Traits(l, s), func(t chart.Trait) bool { return !wanted(t.Name) })
	outbreaks := chart.Outbreaks(slices.DeleteFunc(slices.Clone(st.Habitat.Diseases), func(d sim.Disease) bool { return !wanted(d.Key) }), s)
	for _, t := range traits[:min(len(traits), most)] {
		notes = append(notes, t.String())
	}
	for _, o := range outbreaks[:min(len(outbreaks), most)] {
		notes = append(notes, o.String())
	}
	return text.Lines(notes...)
}
