package chart

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ecobot/render/graph"
	"ecobot/render/internal/text"
	"ecobot/sim/experiment"
)

const (
	mostGraphs = 4 // in one picture
	mostCurves = 6 // in one graph
)

// Sweep graphs the outcomes that clearly changed against the swept option. If none did,
// it graphs the one that came nearest. Under them are a gene's runs, if there is one.
func Sweep(outcomes []Outcome, r *experiment.Result) (graphs []graph.Graph) {
	along, all := curves(r)
	shown := all[:min(len(all), mostCurves)]
	x := valueAxis(shown[0].trials, along)
	x.Name = r.Swept[along]
	left, runs := 0, sweptPaths(outcomes, r)
	for i, o := range outcomes {
		if i == 0 || o.Clear && len(graphs)+len(runs) < mostGraphs {
			graphs = append(graphs, o.against(x, along, shown))
		} else if o.Clear {
			left++
		}
	}
	note := "Bars are 95% intervals."
	switch {
	case r.Runs < 2 && r.Seeded || !outcomes[0].Clear:
		note += " " + Lead(outcomes, r)
	case left > 0:
		note += fmt.Sprintf(" These are the clearest %d of %d changes.", len(graphs), len(graphs)+left)
	case len(graphs) < len(outcomes):
		note += " Nothing else clearly changed."
	}
	if len(shown) < len(all) {
		note += fmt.Sprintf(" These are the first %d of %d lines.", len(shown), len(all))
	}
	graphs[len(graphs)-1].Note = note
	return append(graphs, runs...)
}

// against has a line for each curve, through the trials that have a value.
func (o Outcome) against(x graph.Axis, along int, curves []curve) graph.Graph {
	g := graph.Graph{Title: o.Name, X: x, Y: graph.Axis{Name: "mean of the runs"}}
	switch {
	case o.Survival:
		g.Y = shareAxis()
	case o.Variety:
		g.Y = shareAxis()
		g.Y.Name = "runs with both at the end"
	case o.IsP:
		g.Y.Max = 1
	}
	for n, c := range curves {
		points := graph.Trace{Style: o.style}
		if len(curves) > 1 {
			points.Style = graph.Nth(n)
		}
		// Curves stand side by side, so that one's intervals do not hide another's.
		aside := (float64(n) - float64(len(curves)-1)/2) * (x.Max - x.Min) / 60
		for _, t := range c.trials {
			if y := o.In(t); y.Runs > 0 {
				points.X, points.Y = append(points.X, number(t.Values[along])+aside), append(points.Y, y.Value)
				points.Low, points.High = append(points.Low, max(y.Low, 0)), append(points.High, y.High)
			}
		}
		g.Points = append(g.Points, points)
		g.Lines = append(g.Lines, graph.Trace{Name: c.name, Style: points.Style, X: points.X, Y: points.Y})
	}
	return g
}

// number reads a swept value, which is always a plain number.
func number(value string) float64 {
	n, _ := strconv.ParseFloat(value, 64)
	return n
}

// A curve is the trials that differ only in the option along the x axis.
type curve struct {
	name   string
	trials []experiment.Trial // in rising order of that option
}

// curves picks the swept option with the most values for the x axis, and sorts
// the trials into a curve for each setting of the others.
func curves(r *experiment.Result) (along int, all []curve) {
	most := 0
	for i := range r.Swept {
		values := map[string]bool{}
		for _, t := range r.Trials {
			values[t.Values[i]] = true
		}
		if len(values) > most {
			along, most = i, len(values)
		}
	}
	for _, t := range r.Trials {
		name := strings.Join(slices.Delete(text.Assignments(r.Swept, t.Labels), along, along+1), " ")
		i := slices.IndexFunc(all, func(c curve) bool { return c.name == name })
		if i < 0 {
			i, all = len(all), append(all, curve{name: name})
		}
		all[i].trials = append(all[i].trials, t)
	}
	for _, c := range all {
		slices.SortFunc(c.trials, func(a, b experiment.Trial) int {
			return cmp.Compare(number(a.Values[along]), number(b.Values[along]))
		})
	}
	return along, all
}

// valueAxis spans the values of a swept option, and labels them as they were typed.
func valueAxis(trials []experiment.Trial, along int) graph.Axis {
	low, high := number(trials[0].Values[along]), number(trials[len(trials)-1].Values[along])
	pad := cmp.Or((high-low)/10, 1)
	a := graph.Axis{Min: low - pad, Max: high + pad}
	for _, t := range trials {
		a.Ticks = append(a.Ticks, graph.Tick{Value: number(t.Values[along]), Label: t.Labels[along]})
	}
	return a
}

// Lead says in a sentence how the first of a sweep's outcomes changed, if it clearly did.
func Lead(outcomes []Outcome, r *experiment.Result) string {
	o := outcomes[0]
	if r.Runs < 2 && r.Seeded {
		return "One run of each setting cannot tell a change from chance."
	} else if !o.Clear {
		return "Nothing changed by more than chance could explain."
	}
	trials := slices.DeleteFunc(slices.Clone(r.Trials), func(t experiment.Trial) bool { return o.In(t).Runs == 0 })
	byValue := func(a, b experiment.Trial) int { return cmp.Compare(o.In(a).Value, o.In(b).Value) }
	at := func(t experiment.Trial) string {
		value := o.In(t).String()
		if o.IsShareOfRuns() {
			value = text.Percent(o.In(t).Value)
		}
		return value + " with `" + strings.Join(text.Assignments(r.Swept, t.Labels), " ") + "`"
	}
	from, to := slices.MinFunc(trials, byValue), slices.MaxFunc(trials, byValue)
	if slices.CompareFunc(from.Values, to.Values, func(a, b string) int { return cmp.Compare(number(a), number(b)) }) > 0 {
		from, to = to, from
	}
	return o.Name + ": from " + at(from) + " to " + at(to) + "."
}
