package chart

import (
	"fmt"
	"image/color"
	"slices"

	"ecobot/render/internal/canvas"
	"ecobot/render/internal/legend"
	"ecobot/render/internal/plot"
	"ecobot/render/internal/text"
	"ecobot/sim"
)

// mostPanels is how many traits or diseases one picture has room for.
const mostPanels = 4

// A Trait is the history of one evolving trait of one species.
type Trait struct {
	Species legend.Entry
	Name    string
	// Steps are those at which the species was alive. Mean and Spread are parallel to them.
	Steps        []int64
	Mean, Spread []float64
}

// Traits returns the traits of a legend's named species that a series has readings of,
// the viewer's first.
func Traits(l legend.Legend, s *sim.Series) []Trait {
	var traits []Trait
	for i, m := range s.Measures {
		species := slices.IndexFunc(l, func(e legend.Entry) bool { return !e.Group && e.ID == m.ID })
		if m.Type != sim.TraitMean || species < 0 {
			continue
		}
		t, spreads := Trait{Species: l[species], Name: m.Trait}, readings(s, sim.Measure{Type: sim.TraitSpread, Of: m.Of, Trait: m.Trait})
		for at, reading := range s.Readings[i] {
			if reading != sim.NoReading {
				t.Steps, t.Mean, t.Spread = append(t.Steps, s.Steps[at]), append(t.Mean, m.Value(reading)), append(t.Spread, m.Value(spreads[at]))
			}
		}
		if len(t.Steps) > 0 && t.Species.Mine {
			traits = slices.Insert(traits, 0, t)
		} else if len(t.Steps) > 0 {
			traits = append(traits, t)
		}
	}
	return traits
}

// readings returns a measure's readings, with 0 where there is none.
func readings(s *sim.Series, of sim.Measure) []int64 {
	values := make([]int64, len(s.Steps))
	for i, m := range s.Measures {
		if m.Type == of.Type && m.Of == of.Of && m.Trait == of.Trait {
			for at, reading := range s.Readings[i] {
				values[at] = max(reading, 0)
			}
		}
	}
	return values
}

// String says how the trait has changed.
func (t Trait) String() string {
	last := len(t.Mean) - 1
	return fmt.Sprintf("%s, %s: the mean went from %.1f to %.1f, and the spread from %.1f to %.1f.",
		t.Species.Name, t.Name, t.Mean[0], t.Mean[last], t.Spread[0], t.Spread[last])
}

// DrawTraits gives each trait a panel, with its mean as a line and its spread as a band.
func DrawTraits(f *plot.Figure, traits []Trait, s *sim.Series, ground int) (alt string) {
	t, shown := newTimeline(f, s), traits[:min(len(traits), mostPanels)]
	hasGround := false
	for _, trait := range shown {
		var xs, lows, highs []float64
		for i, mean := range trait.Mean {
			xs, lows, highs = append(xs, t.x(trait.Steps[i])), append(lows, max(mean-trait.Spread[i], 0)), append(highs, mean+trait.Spread[i])
		}
		key, y := trait.Species.Key(), plot.CountAxis(slices.Max(highs), 4)
		key.Text += ": " + trait.Name
		isShade := trait.Name == "shade"
		if isShade {
			key.Text, y = key.Text+", from 0, white, to 100, black", plot.WholeAxis(0, max(slices.Max(highs), 100), 6)
		}
		f.Key(canvas.KeySize-1, 1, key)
		p := f.Panel(t.area(70+130/float64(len(shown))), t.axis, y)
		t.drawMarks(p)
		if isShade {
			p.Line(plot.Pen{Color: canvas.Black, Thickness: 1}, []float64{t.xs[0], t.xs[len(t.xs)-1]}, []float64{float64(ground), float64(ground)})
			hasGround = true
		}
		p.Band(trait.Species.Ink, xs, lows, highs)
		p.Line(plot.Pen{Color: trait.Species.Ink, Thickness: 1.7}, xs, trait.Mean)
		p.Symbol(key.Look, 8, xs[len(xs)-1], trait.Mean[len(xs)-1])
		alt += " " + trait.String()
	}
	alt += t.finish()
	f.Note("The line is the mean. The band is one standard deviation each way.")
	if hasGround {
		f.Note("The level black line is the ground's shade now.")
	}
	noteRest(f, len(shown), len(traits), "traits")
	return alt
}

func noteRest(f *plot.Figure, shown, all int, things string) {
	if shown < all {
		f.Note(fmt.Sprintf("These are the first %d of %d %s.", shown, all, things))
	}
}

// An Outbreak is the history of one disease. Its slices are parallel to the series' steps.
type Outbreak struct {
	Name              string
	Ill, Immune, Dead []int64
	peakStep          int64
}

// Outbreaks returns the history of each of a world's diseases.
func Outbreaks(diseases []sim.Disease, s *sim.Series) []Outbreak {
	var all []Outbreak
	for _, d := range diseases {
		of := func(t sim.MeasureType) []int64 { return readings(s, sim.Measure{Type: t, Of: d.Key}) }
		o := Outbreak{Name: d.Name, Ill: of(sim.NumberIll), Immune: of(sim.NumberImmune), Dead: of(sim.NumberDead)}
		o.peakStep = s.Steps[slices.Index(o.Ill, slices.Max(o.Ill))]
		all = append(all, o)
	}
	return all
}

// String says how the disease stands at the series' end, and when it was at its height.
func (o Outbreak) String() string {
	last := len(o.Ill) - 1
	said := fmt.Sprintf("%s: %s ill, %s immune and %s dead.", o.Name, sim.Commas(o.Ill[last]), sim.Commas(o.Immune[last]), sim.Commas(o.Dead[last]))
	if peak := slices.Max(o.Ill); peak > o.Ill[last] {
		said += fmt.Sprintf(" It peaked at %s ill, at step %s.", sim.Commas(peak), sim.Commas(o.peakStep))
	}
	return said
}

// DrawOutbreaks gives each disease a panel with the ill, the immune and the dead.
func DrawOutbreaks(f *plot.Figure, outbreaks []Outbreak, s *sim.Series) (alt string) {
	entry := func(shape canvas.Shape, c color.NRGBA, text string) canvas.Entry {
		return canvas.Entry{Look: canvas.Solid(shape, c), Text: text}
	}
	key := []canvas.Entry{entry(canvas.Tile, canvas.Vermilion, "ill"), entry(canvas.Circle, canvas.Blue, "immune"), entry(canvas.Circle, canvas.Black, "dead so far")}
	t, shown := newTimeline(f, s), outbreaks[:min(len(outbreaks), mostPanels)]
	f.Key(canvas.KeySize, len(key), key...)
	for _, o := range shown {
		f.Line(canvas.Printable(o.Name, 30), canvas.KeySize, canvas.Black)
		area, living := t.area(70+130/float64(len(shown))), float64(max(slices.Max(o.Ill), slices.Max(o.Immune)))
		var left, right plot.Panel
		// The dead only ever add up, and in time would flatten the other lines.
		if dead := float64(slices.Max(o.Dead)); dead > 2*living {
			y := plot.CountAxis(living, 4)
			left, right = f.Panels(area, t.axis, y, plot.SecondAxis(dead, y))
			f.Note("The dead are on the right scale.")
		} else {
			left = f.Panel(area, t.axis, plot.CountAxis(max(living, dead), 4))
			right = left
		}
		t.drawMarks(left)
		t.drawLine(right, key[2], floats(o.Dead), 2, len(key))
		t.drawLine(left, key[1], floats(o.Immune), 1, len(key))
		t.drawLine(left, key[0], floats(o.Ill), 0, len(key))
		alt += " " + o.String()
	}
	alt += t.finish()
	noteRest(f, len(shown), len(outbreaks), "diseases")
	return "Chart of the ill, the immune and the dead over " + text.StepRange(s.Steps) + "." + alt
}
