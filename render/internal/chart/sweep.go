package chart

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"ecobot/render/internal/canvas"
	"ecobot/render/internal/legend"
	"ecobot/render/internal/plot"
	"ecobot/render/internal/text"
	"ecobot/sim"
	"ecobot/sim/experiment"
)

// Sweep gives each named species two panels against the swept option: how often it
// survives, and how many there are at the end. The first few measures have one each.
func Sweep(f *plot.Figure, named legend.Legend, r *experiment.Result) (alt string) {
	along, all := curves(r)
	s := sweepChart{figure: f, along: along, curves: all[:min(len(all), len(curveInks))]}
	s.x = valueAxis(s.curves[0].trials, along)
	option := r.Swept[along]
	for _, e := range named {
		i := e.Members[0]
		left, right := pair(f, e, len(named), [2]string{"runs with any alive", "mean at the end"}, [2]string{option, option})
		s.plot(f.Panel(left, s.x, plot.ShareAxis()), e.Ink, func(t experiment.Trial) (interval, bool) {
			return interval{t.Species[i].Share, t.Species[i].Low, t.Species[i].High}, true
		})
		s.plotMeans(right, e.Ink, func(t experiment.Trial) experiment.Estimate {
			return experiment.Estimate{Runs: r.Runs, Mean: t.Species[i].Mean, Margin: t.Species[i].Margin}
		})
	}
	measures := Reported(named, r)
	for _, m := range measures[:min(len(measures), mostPanels)] {
		f.Key(canvas.KeySize, 1, m.key)
		s.plotMeans(f.Band(f.Px(100)), m.key.Look[0].Color, func(t experiment.Trial) experiment.Estimate { return t.Measures[m.Index] })
		f.Centre(f.Band(f.Px(canvas.NoteSize*1.2)), canvas.Printable(option, canvas.NoteLetters), canvas.NoteSize, canvas.Grey)
	}
	if len(all) > 1 {
		for c, curve := range s.curves {
			f.Key(canvas.NoteSize, 1, canvas.Entry{Look: canvas.Solid(canvas.Circle, curveInks[c]), Text: curve.name})
		}
	}
	f.Note("Bars are 95% intervals.")
	noteRest(f, len(s.curves), len(all), "lines")
	noteSpecies(f, len(named), len(r.Species))
	return describeSweep(r)
}

var curveInks = []color.NRGBA{canvas.Black, canvas.Orange, canvas.Sky, canvas.Purple, canvas.Green, canvas.Blue}

// A sweepChart is what all the panels of a sweep have in common.
type sweepChart struct {
	figure *plot.Figure
	along  int // the swept option that is on the x axis
	x      plot.Axis
	curves []curve
}

type interval struct{ value, low, high float64 }

// plot draws each curve through the trials that have a value. A lone curve has the given ink.
func (s sweepChart) plot(p plot.Panel, ink color.NRGBA, of func(experiment.Trial) (interval, bool)) {
	for c, curve := range s.curves {
		if len(s.curves) > 1 {
			ink = curveInks[c]
		}
		// Curves stand side by side, so that one's intervals do not hide another's.
		aside := (float64(c) - float64(len(s.curves)-1)/2) * (s.x.High - s.x.Low) / 60
		var xs, ys []float64
		for _, t := range curve.trials {
			if y, ok := of(t); ok {
				x := number(t.Values[s.along]) + aside
				p.Whisker(ink, x, y.value, y.low, y.high)
				xs, ys = append(xs, x), append(ys, y.value)
			}
		}
		p.Line(plot.Pen{Color: ink, Thickness: 1.2}, xs, ys)
	}
}

// plotMeans adds a panel of means, on a scale that holds their intervals.
func (s sweepChart) plotMeans(area image.Rectangle, ink color.NRGBA, of func(experiment.Trial) experiment.Estimate) {
	var top float64
	for _, c := range s.curves {
		for _, t := range c.trials {
			top = max(top, of(t).Mean+of(t).Margin)
		}
	}
	s.plot(s.figure.Panel(area, s.x, plot.CountAxis(top, 4)), ink, func(t experiment.Trial) (interval, bool) {
		e := of(t)
		return interval{e.Mean, max(e.Mean-e.Margin, 0), e.Mean + e.Margin}, e.Runs > 0
	})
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
		name := strings.Join(slices.Delete(text.Assignments(r.Swept, t.Values), along, along+1), " ")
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

// valueAxis spans the values of a swept option, and labels those that have room.
func valueAxis(trials []experiment.Trial, along int) plot.Axis {
	const letters = 20 // that fit along a half-width panel
	low, high := number(trials[0].Values[along]), number(trials[len(trials)-1].Values[along])
	pad := cmp.Or((high-low)/10, 1)
	a := plot.Axis{Low: low - pad, High: high + pad}
	letter, free := (a.High-a.Low)/letters, math.Inf(-1)
	for _, t := range trials {
		label := t.Values[along]
		if x, half := number(label), letter*float64(len(label)+1)/2; x-half >= free {
			a.Ticks, free = append(a.Ticks, plot.Tick{Value: x, Label: label}), x+half
		}
	}
	return a
}

func describeSweep(r *experiment.Result) string {
	sentences := []string{fmt.Sprintf("Charts of survival and mean population after %s against %s, with 95%% intervals.",
		sim.Count(r.Steps, "step"), strings.Join(r.Swept, " and "))}
	for i, species := range r.Species {
		byShare := func(a, b experiment.Trial) int { return cmp.Compare(a.Species[i].Share, b.Species[i].Share) }
		at := func(t experiment.Trial) string {
			return text.Percent(t.Species[i].Share) + " with " + strings.Join(text.Assignments(r.Swept, t.Values), " ")
		}
		if worst, best := slices.MinFunc(r.Trials, byShare), slices.MaxFunc(r.Trials, byShare); byShare(worst, best) == 0 {
			sentences = append(sentences, species.Name+": survival is "+text.Percent(best.Species[i].Share)+" throughout.")
		} else {
			sentences = append(sentences, species.Name+": survival goes from "+at(worst)+" to "+at(best)+".")
		}
	}
	return strings.Join(sentences, " ")
}
