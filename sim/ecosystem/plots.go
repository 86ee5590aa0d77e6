package ecosystem

import (
	"slices"

	"ecobot/sim"
)

// plots puts first what a lesson in this world is likely to be about: its genes, its diseases, and
// then its evolving traits. A trait that only members' designs evolve is their own affair,
// so it comes after the populations.
func (w *world) plots() []sim.Plot {
	var last []sim.Plot
	first := w.genePlots()
	for i := range w.diseases {
		first = append(first, w.diseasePlot(&w.diseases[i]))
	}
	named := len(first)
	for t := range traitCount {
		switch plot := w.traitPlot(t); {
		case plot.Lines == nil:
		case slices.ContainsFunc(plot.Histograms, func(h sim.Histogram) bool { return w.species[h.Species].owner == sim.Owner{} }):
			first = append(first, plot)
		default:
			last = append(last, plot)
		}
	}
	plots := slices.Concat(first, []sim.Plot{sim.PopulationsPlot()}, last)
	// A gene or a disease may have any name, but none has an underscore.
	for i := named - 1; i >= 0; i-- {
		if slices.IndexFunc(plots, func(p sim.Plot) bool { return p.Key == plots[i].Key }) < i ||
			slices.ContainsFunc(plots[named:], func(p sim.Plot) bool { return p.Key == plots[i].Key }) {
			plots[i].Key += "_over_time"
		}
	}
	return plots
}

func (w *world) diseasePlot(x *disease) sim.Plot {
	line := func(name string, t sim.MeasureType, role sim.Role) sim.PlotLine {
		return sim.PlotLine{Name: name, Measure: x.measure(t), Role: role}
	}
	plot := sim.Plot{Key: x.key, Title: x.title(), Unit: "hosts", Lines: []sim.PlotLine{
		line("Healthy", sim.NumberHealthy, sim.Healthy), line("Ill", sim.NumberIll, sim.Ill),
		line("Immune", sim.NumberImmune, sim.Immune), line("Dead so far", sim.NumberDead, sim.Dead),
	}}
	if hosts := slices.Collect(members(x.hosts)); len(hosts) == 1 {
		plot.Unit = w.species[hosts[0]].name
	}
	return plot
}

// traitPlot follows a trait in every species that evolves it. It has no lines if none does.
func (w *world) traitPlot(t trait) sim.Plot {
	about := traitTable[t]
	plot := sim.Plot{Key: about.name, Title: identity{name: about.name}.title(), Unit: about.name, Max: float64(about.most)}
	for i := range w.species {
		if s := &w.species[i]; s.evolving(t) {
			plot.Lines = append(plot.Lines, sim.PlotLine{
				Name: s.title(), Measure: s.measure(sim.TraitMean, t), Spread: s.measure(sim.TraitSpread, t), Role: sim.OfSpecies, Species: i,
			})
		}
	}
	if plot.Lines == nil {
		return plot
	}
	plot.Histograms = w.histograms(t)
	if t == shade {
		plot.Unit = "shade: 0 is white, 100 black"
		// The ground matters only to what is hunted.
		if slices.ContainsFunc(plot.Lines, func(l sim.PlotLine) bool { return w.isHunted(l.Species) }) {
			plot.Lines = append(plot.Lines, sim.PlotLine{Name: "Ground", Measure: groundMeasure, Role: sim.Reference})
		}
	}
	return plot
}

func (d *description) isHunted(prey int) bool {
	for i := range d.species {
		if d.species[i].foods.Has(prey) {
			return true
		}
	}
	return false
}

// histograms counts the animals of each species that evolves a trait by their values of it.
func (w *world) histograms(t trait) []sim.Histogram {
	const bins = 20
	least, most := t.bounds()
	width := float64(most-least) / bins / hundredths
	var all []sim.Histogram
	var counts [maxSpecies][]int64
	for i := range w.species {
		if w.species[i].evolving(t) {
			counts[i] = make([]int64, bins)
			all = append(all, sim.Histogram{Species: i, First: float64(least)/hundredths + width/2, Width: width, Counts: counts[i], Shades: t == shade})
		}
	}
	for _, at := range w.living(&w.animals, w.scratch) {
		if c := counts[indexOf(w.animals.contents[at])]; c != nil {
			c[min((int(w.animals.organisms[at].traits[t])-least)*bins/(most-least), bins-1)]++
		}
	}
	return all
}
