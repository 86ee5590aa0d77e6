package lab

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/round"
	"ecobot/render/graph"
	"ecobot/sim"
	"ecobot/sim/stat"
)

// settlingSteps are taken before a class estimates, so that no total that it has seen still holds.
const settlingSteps = 50

// estimating is the policy of a lab in which people estimate a population.
var estimating = record.Policy{HidesTotals: true, HidesFuture: true}

// moveOn steps the world out of sight, with a seed that nobody can have tried. It returns the subject's number then.
func (s subject) moveOn(change *channel.Change) (int, error) {
	w, err := hold(change)
	if err == nil {
		err = w.Set([]sim.Setting{{Key: "seed", Value: strconv.FormatUint(10_000+s.Secret%90_000, 10)}})
	}
	if err == nil {
		err = change.Apply(fmt.Sprint("moved the world on by ", settlingSteps, " steps"), channel.Step(settlingSteps))
	}
	if err != nil {
		return 0, err
	}
	if w.Populations()[s.Species] == 0 {
		return 0, sim.Errorf("The %s die out within %d steps, before the class could count them. Choose another species.", s.Name, settlingSteps)
	}
	return int(w.Populations()[s.Species]), nil
}

// reveal sets each person's estimate, and the pooled one, against the truth.
func (s subject) reveal(each []float64, pooled stat.Estimate, truth int, remark string) round.Outcome {
	shows := "That is too little to say how far out the estimate could be."
	if pooled.Low, pooled.High = math.Floor(pooled.Low), math.Ceil(pooled.High); !math.IsInf(pooled.High, 1) {
		verdict := "misses"
		if pooled.Low <= float64(truth) && float64(truth) <= pooled.High {
			verdict = "holds"
		}
		shows = fmt.Sprintf("Its 95%% interval is %s to %s. If 20 classes each took fair samples, about 19 of their intervals would hold the true number. Yours %s it.",
			number(pooled.Low), number(pooled.High), verdict)
	}
	return result(fmt.Sprintf("The class's estimate is %s %s. The true number is %s.", number(pooled.Value), s.Name, number(truth)),
		shows+"\n"+remark, s.chartEstimates(each, pooled, truth))
}

// chartEstimates puts the estimates in rising order, so that none can be traced to a person.
func (s subject) chartEstimates(each []float64, pooled stat.Estimate, truth int) graph.Graph {
	// One wild estimate would squeeze all the others against the axis.
	shown := slices.DeleteFunc(slices.Sorted(slices.Values(each)), func(e float64) bool { return e > 6*max(float64(truth), pooled.Value) })
	var order []float64
	for i := range shown {
		order = append(order, float64(i+1))
	}
	g := graph.Scatter("Estimates of the "+s.Name, "", "in the whole field", order, shown)
	last := float64(len(shown))
	classAt := last + 1 + math.Floor(last/6)
	class := graph.Trace{Name: "The class", Style: graph.Nth(1), X: []float64{classAt}, Y: []float64{math.Round(pooled.Value)}}
	if !math.IsInf(pooled.High, 1) {
		class.Name, class.Low, class.High = "The class, with 95% interval", []float64{pooled.Low}, []float64{pooled.High}
	}
	g.Points = append(g.Points, class)
	g.Points[0].Name = "One person"
	g.X = graph.Axis{Name: "whose estimate", Max: 1.1 * classAt, Ticks: []graph.Tick{{Value: (last + 1) / 2, Label: "people"}, {Value: classAt, Label: "class"}}}
	g.Levels = []graph.Level{{Label: "True number", At: float64(truth)}}
	if wild := len(each) - len(shown); wild > 0 {
		g.Note = "Too high to show: " + sim.Count(wild, "estimate") + "."
	}
	return g
}
