package chart

import (
	"cmp"
	"fmt"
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
// survives, and how many there are at the end.
func Sweep(f *plot.Figure, named legend.Legend, r *experiment.Result) (alt string) {
	inks := []color.NRGBA{canvas.Black, canvas.Orange, canvas.Sky, canvas.Purple, canvas.Green, canvas.Blue}
	along, all := curves(r)
	shown := all[:min(len(all), len(inks))]
	x := valueAxis(shown[0].trials, along)
	for _, e := range named {
		i := e.Members[0]
		if len(all) == 1 {
			inks[0] = e.Ink
		}
		var highest float64
		for _, c := range shown {
			for _, t := range c.trials {
				highest = max(highest, t.Species[i].Mean+t.Species[i].Margin)
			}
		}
		left, right := pair(f, e, len(named), [2]string{"runs with any alive", "mean at the end"}, [2]string{r.Swept[along], r.Swept[along]})
		shares, means := f.Panel(left, x, plot.ShareAxis()), f.Panel(right, x, plot.CountAxis(highest, 4))
		for c, curve := range shown {
			// Curves stand side by side, so that one's intervals do not hide another's.
			aside := (float64(c) - float64(len(shown)-1)/2) * (x.High - x.Low) / 60
			var xs, shareLine, meanLine []float64
			for _, t := range curve.trials {
				s, at := t.Species[i], number(t.Values[along])+aside
				shares.Whisker(inks[c], at, s.Share, s.Low, s.High)
				means.Whisker(inks[c], at, s.Mean, max(s.Mean-s.Margin, 0), s.Mean+s.Margin)
				xs, shareLine, meanLine = append(xs, at), append(shareLine, s.Share), append(meanLine, s.Mean)
			}
			shares.Line(plot.Pen{Color: inks[c], Thickness: 1.2}, xs, shareLine)
			means.Line(plot.Pen{Color: inks[c], Thickness: 1.2}, xs, meanLine)
		}
	}
	if len(all) > 1 {
		for c, curve := range shown {
			f.Key(canvas.NoteSize, 1, canvas.Entry{Look: canvas.Solid(canvas.Circle, inks[c]), Text: curve.name})
		}
	}
	f.Note("Bars are 95% intervals.")
	noteRest(f, len(shown), len(all), "lines")
	noteSpecies(f, len(named), len(r.Species))
	return describeSweep(r)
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
