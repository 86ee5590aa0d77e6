package chart

import (
	"maps"
	"slices"

	"ecobot/render/graph"
	"ecobot/render/internal/legend"
	"ecobot/sim"
	"ecobot/sim/experiment"
)

// Trial graphs an experiment with no sweep: each gene's p in every run, how the named species survived step by step,
// if any ever died out, and how the runs ended.
func Trial(named legend.Legend, r *experiment.Result) []graph.Graph {
	trial := r.Trials[0]
	var graphs []graph.Graph
	for _, a := range trial.Alleles[:min(len(trial.Alleles), mostGraphs)] {
		graphs = append(graphs, paths(r, trial, a))
	}
	lasting := graph.Graph{Title: "Survival", X: graph.Axis{Name: "step", Max: float64(r.Steps)}, Y: shareAxis()}
	outcomes := Measures(named, r)
	for _, e := range slices.Backward(named) {
		i := e.Members[0]
		outcomes = append(outcomes, Outcome{Name: e.Name + " at the end", Species: i, style: styleOf(e)})
		if s := trial.Species[i]; s.Share < 1 {
			line := graph.Trace{Name: e.Name, Style: styleOf(e)}
			line.X, line.Y = survival(trial.Runs, i, r.Steps)
			lasting.Lines = append(lasting.Lines, line)
			lasting.Points = append(lasting.Points, graph.Trace{
				Style: line.Style, X: []float64{float64(r.Steps)}, Y: []float64{s.Share}, Low: []float64{s.Low}, High: []float64{s.High},
			})
		}
	}
	if lasting.Lines != nil && len(graphs) < mostGraphs {
		lasting.Note = "The bar at the last step is a 95% interval."
		graphs = append(graphs, lasting)
	}
	for _, o := range outcomes {
		if len(graphs) < mostGraphs && o.In(trial).Runs > 0 && !o.IsP {
			graphs = append(graphs, o.histogram(r))
		}
	}
	return graphs
}

func shareAxis() graph.Axis {
	return graph.Axis{Name: "runs with any alive", Max: 1, Ticks: []graph.Tick{{Label: "0%"}, {Value: 0.5, Label: "50%"}, {Value: 1, Label: "100%"}}}
}

// histogram shows how the runs of an experiment with no sweep ended.
func (o Outcome) histogram(r *experiment.Result) graph.Graph {
	var values []float64
	for _, run := range r.Trials[0].Runs {
		if o.Species >= 0 {
			values = append(values, float64(run.Populations[o.Species]))
		} else if reading := run.Readings[o.Measure]; reading != sim.NoReading {
			values = append(values, r.Measures[o.Measure].Value(reading))
		}
	}
	mean := o.In(r.Trials[0])
	mark := graph.Mark{Label: "Mean " + mean.String(), At: mean.Value}
	if mean.Low < mean.High {
		mark.Label, mark.At, mark.To = mark.Label+" (95% interval)", max(mean.Low, 0), mean.High
	}
	name := "number alive"
	if o.Species < 0 {
		name = "at the end"
	}
	g := graph.Histogram(o.Name, name, "runs", values, mark)
	g.Bars[0].Style = o.style
	return g
}

// String writes a mean with its margin: "12.5 ± 1.2". One run has none, nor have runs that all agree.
func (v Interval) String() string {
	if v.Runs < 2 || v.High == v.Value {
		return v.write(v.Value)
	}
	return v.write(v.Value) + " ± " + v.write(v.High-v.Value)
}

// survival returns the staircase of the share of runs that still have a species.
func survival(runs []experiment.Run, species int, steps int64) (xs, ys []float64) {
	deaths := map[int64]int{}
	for _, run := range runs {
		if step := run.Extinct[species]; step != experiment.Never {
			deaths[step]++
		}
	}
	xs, ys = []float64{0}, []float64{1}
	alive := len(runs)
	for _, step := range slices.Sorted(maps.Keys(deaths)) {
		alive -= deaths[step]
		xs, ys = append(xs, float64(step), float64(step)), append(ys, ys[len(ys)-1], float64(alive)/float64(len(runs)))
	}
	return append(xs, float64(steps)), append(ys, ys[len(ys)-1])
}
