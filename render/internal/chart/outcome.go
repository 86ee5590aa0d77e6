package chart

import (
	"cmp"
	"slices"
	"strconv"

	"ecobot/render/graph"
	"ecobot/render/internal/legend"
	"ecobot/render/internal/text"
	"ecobot/sim"
	"ecobot/sim/experiment"
)

// An Outcome is one figure that an experiment gives for each of its settings.
type Outcome struct {
	Name    string
	Species int // its index in the result, or -1 for a measure
	Measure int // its index in the result, if Species is -1
	// Survival is set for the share of runs in which a species lasts, and Variety for that in
	// which a gene keeps both its alleles. Any other outcome is a mean.
	Survival, Variety bool
	IsP               bool // it is a gene's mean p

	Flat  bool // it is the same with every setting
	Clear bool // some two settings have intervals that do not overlap

	style graph.Style
}

// An Interval is a value and its 95% interval, over so many runs.
type Interval struct {
	Value, Low, High float64
	Runs             int
	write            func(float64) string
}

// In returns the outcome of one trial.
func (o Outcome) In(t experiment.Trial) Interval {
	if o.Variety {
		a := allelesOf(t, o.Measure)
		return Interval{float64(a.Mixed) / float64(max(len(t.Runs), 1)), a.Low, a.High, len(t.Runs), text.Percent}
	}
	if o.Species < 0 {
		e := t.Measures[o.Measure]
		return Interval{e.Mean, e.Mean - e.Margin, e.Mean + e.Margin, e.Runs, o.Write}
	}
	s := t.Species[o.Species]
	if o.Survival {
		return Interval{s.Share, s.Low, s.High, len(t.Runs), text.Percent}
	}
	return Interval{s.Mean, s.Mean - s.Margin, s.Mean + s.Margin, len(t.Runs), o.Write}
}

// Write writes a mean of the outcome, or a difference between two.
func (o Outcome) Write(mean float64) string {
	if o.IsP {
		return strconv.FormatFloat(mean, 'f', 3, 64)
	}
	return text.Mean(mean)
}

// IsShareOfRuns reports whether the outcome counts runs, so that its interval may be lopsided.
func (o Outcome) IsShareOfRuns() bool { return o.Survival || o.Variety }

func (o Outcome) isOfGene() bool { return o.IsP || o.Variety }

// Measures returns the measures that sum up how a run went: each gene's p, the mean and spread of
// each named species' traits, and each disease's toll. How many happen to be ill at the end does not.
func Measures(named legend.Legend, r *experiment.Result) (reported []Outcome) {
	for i, m := range r.Measures {
		o := Outcome{Name: m.Of, Species: -1, Measure: i, style: graph.Nth(1)}
		if species := slices.IndexFunc(named, func(e legend.Entry) bool { return e.Species.Key == m.Of }); species >= 0 {
			o.Name, o.style = named[species].Name, styleOf(named[species])
		} else if m.Trait != "" {
			continue
		}
		switch m.Type {
		case sim.AlleleShare:
			o.Name, o.IsP, o.style = geneName(m)+" p", true, graph.Nth(0)
		case sim.TraitMean:
			o.Name += ", mean " + m.Trait
		case sim.TraitSpread:
			o.Name += ", spread of " + m.Trait
		case sim.NumberDead:
			o.Name = "Deaths from " + o.Name
		default:
			continue
		}
		reported = append(reported, o)
	}
	return reported
}

// Outcomes lists what a sweep found of the named species and the [Measures], with what
// changed first. Of the clear changes, a gene comes before another measure or a species' survival, and
// those before a head count, which follows from them; and then the one that is least like chance.
func Outcomes(named legend.Legend, r *experiment.Result) []Outcome {
	all := Measures(named, r)
	for _, o := range all {
		if o.IsP {
			all = append(all, Outcome{Name: geneName(r.Measures[o.Measure]) + ", runs with both alleles", Species: -1, Measure: o.Measure, Variety: true, style: o.style})
		}
	}
	for _, e := range slices.Backward(named) {
		all = append(all,
			Outcome{Name: e.Name + ", runs survived", Species: e.Members[0], Survival: true, style: styleOf(e)},
			Outcome{Name: e.Name + ", mean at the end", Species: e.Members[0], style: styleOf(e)})
	}
	rank := map[string]float64{}
	for i := range all {
		o := &all[i]
		clarity := o.clarity(r.Trials)
		o.Flat, o.Clear = clarity == 0, clarity > 1
		if rank[o.Name] = clarity / (1 + clarity); o.Clear && (o.Survival || o.Species < 0) {
			rank[o.Name]++
		}
		if o.Clear && o.isOfGene() {
			rank[o.Name]++
		}
	}
	slices.SortStableFunc(all, func(a, b Outcome) int { return cmp.Compare(rank[b.Name], rank[a.Name]) })
	return all
}

// clarity compares the gap between the least and the greatest values with their intervals.
// It is 0 only if the trials are all alike.
func (o Outcome) clarity(trials []experiment.Trial) float64 {
	var values []Interval
	for _, t := range trials {
		if v := o.In(t); v.Runs > 0 {
			values = append(values, v)
		}
	}
	if len(values) == 0 {
		return 0
	}
	const slight = 1e-3
	byValue := func(a, b Interval) int { return cmp.Compare(a.Value, b.Value) }
	least, most := slices.MinFunc(values, byValue), slices.MaxFunc(values, byValue)
	if least.Value < most.Value {
		return (most.Value - least.Value) / (least.High - least.Value + most.Value - most.Low + slight*most.Value)
	}
	diesAtAnotherStep := func(t experiment.Trial) bool {
		return t.Species[o.Species].Extinct != trials[0].Species[o.Species].Extinct
	}
	if len(values) < len(trials) || o.Survival && slices.ContainsFunc(trials, diesAtAnotherStep) {
		return slight
	}
	return 0
}
