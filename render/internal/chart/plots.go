// Package chart chooses what the charts of a world's history and of an experiment's
// result show. Most are graphs; the few that are not, it draws on a figure itself.
package chart

import (
	"slices"

	"ecobot/render/graph"
	"ecobot/render/internal/canvas"
	"ecobot/render/internal/field"
	"ecobot/render/internal/legend"
	"ecobot/render/internal/text"
	"ecobot/sim"
)

// Graphs draws up one plot of a world that stands at step now. The series has at least one step.
func Graphs(p sim.Plot, now int64, l legend.Legend, s *sim.Series) []graph.Graph {
	t := newTimeline(s)
	if len(p.Lines) == 0 {
		return t.populations(l)
	}
	graphs := []graph.Graph{t.measures(p, l)}
	if t.Steps[len(t.Steps)-1] == now {
		graphs = append(histograms(p, l, s), graphs...)
	}
	return graphs
}

// Shows reports whether a plot is about anything that a legend names.
func Shows(p sim.Plot, l legend.Legend) bool {
	return len(p.Lines) == 0 || slices.ContainsFunc(p.Lines, func(line sim.PlotLine) bool {
		_, shown := lineStyle(line, 0, l)
		return shown && line.Role != sim.Reference
	})
}

// A timeline places a series' steps along an axis.
type timeline struct {
	*sim.Series
	origin int64 // the step at 0 on the axis
}

func newTimeline(s *sim.Series) timeline {
	if first, last := s.Steps[0], s.Steps[len(s.Steps)-1]; first >= 100_000 && last-first < first {
		return timeline{s, first} // The steps' own labels would be long and all alike.
	}
	return timeline{Series: s}
}

func (t timeline) x(step int64) float64 { return float64(step - t.origin) }

// graph returns axes over the steps, with a mark for each intervention.
func (t timeline) graph(title string, y graph.Axis) graph.Graph {
	first, last := t.Steps[0], t.Steps[len(t.Steps)-1]
	g := graph.Graph{Title: title, X: graph.Axis{Name: "step", Min: t.x(first), Max: t.x(last)}, Y: y}
	if t.origin > 0 {
		g.X.Name = "steps after step " + sim.Commas(t.origin)
	}
	for _, m := range t.Marks {
		if n := len(g.Marks); n > 0 && g.Marks[n-1].At == t.x(m.Step) {
			g.Marks[n-1].Label += "; " + m.Label
		} else if first <= m.Step && m.Step <= last {
			g.Marks = append(g.Marks, graph.Mark{Label: m.Label, At: t.x(m.Step)})
		}
	}
	if exact := t.Exact(); exact > 0 {
		g.Note = "Before step " + sim.Commas(t.Steps[exact]) + " only some steps are kept."
	}
	return g
}

// populations puts all the animals on one axis, so that it shows which are fewer and whose
// peak comes first. A habitat's plants would flatten them, and have a graph of their own.
func (t timeline) populations(l legend.Legend) []graph.Graph {
	lived := slices.DeleteFunc(slices.Clone(l), func(e legend.Entry) bool { return slices.Max(e.History(t.Series)) == 0 })
	if len(lived) == 0 {
		lived = l
	}
	animals, plants := t.graph("Populations", graph.Axis{Name: "number alive"}), t.graph("Plants", graph.Axis{Name: "cells covered"})
	for _, e := range lived {
		line := t.pieces(graph.Trace{Name: e.Title(), Style: styleOf(e)}, sim.Measure{}, e.History(t.Series), nil)
		if e.Plant && !e.HasHealth() {
			plants.Lines = append(plants.Lines, line...)
		} else {
			animals.Lines = append(animals.Lines, line...)
		}
	}
	if plants.Lines != nil {
		animals.Title = "Animals"
	}
	return slices.DeleteFunc([]graph.Graph{animals, plants}, func(g graph.Graph) bool { return g.Lines == nil })
}

func (t timeline) measures(p sim.Plot, l legend.Legend) graph.Graph {
	g := t.graph(p.Title, graph.Axis{Name: p.Unit, Max: p.Max})
	if p.Histograms != nil {
		g.Title += " over time"
	}
	hasBand := false
	for i, line := range p.Lines {
		if style, shown := lineStyle(line, i, l); shown {
			if line.Role == sim.OfSpecies {
				line.Name = l[l.Indexes()[line.Species]].Title()
			}
			spreads := t.ReadingsFor(line.Spread)
			g.Lines = append(g.Lines, t.pieces(graph.Trace{Name: line.Name, Style: style}, line.Measure, t.ReadingsFor(line.Measure), spreads)...)
			hasBand = hasBand || spreads != nil
		}
	}
	for _, line := range g.Lines {
		for i := range line.High {
			if line.Low[i] = max(line.Low[i], 0); p.Max > 0 {
				line.High[i] = min(line.High[i], p.Max)
			}
		}
	}
	if hasBand {
		g.Note = text.Sentences("A band is one standard deviation either side of the mean.", g.Note)
	}
	return g
}

// pieces returns a line through some readings, broken wherever there is none. Spreads may be nil.
func (t timeline) pieces(blank graph.Trace, m sim.Measure, readings, spreads []int64) (pieces []graph.Trace) {
	for i, reading := range readings {
		if reading == sim.NoReading {
			continue
		}
		if i == 0 || readings[i-1] == sim.NoReading {
			pieces = append(pieces, blank)
		}
		piece, y := &pieces[len(pieces)-1], m.Value(reading)
		piece.X, piece.Y = append(piece.X, t.x(t.Steps[i])), append(piece.Y, y)
		if spreads != nil {
			spread := m.Value(max(spreads[i], 0))
			piece.Low, piece.High = append(piece.Low, y-spread), append(piece.High, y+spread)
		}
	}
	return pieces
}

func styleOf(e legend.Entry) graph.Style {
	style := graph.Colored(e.Hue)
	style.Icon, style.Highlight = string(e.Shape), e.Mine
	return style
}

// lineStyle makes a line look like what it stands for on the field.
func lineStyle(line sim.PlotLine, n int, l legend.Legend) (style graph.Style, shown bool) {
	ill, immune := l.DiseaseHues()
	switch line.Role {
	case sim.OfSpecies:
		e := l[l.Indexes()[line.Species]]
		return styleOf(e), !e.Group
	case sim.Healthy:
		return graph.Colored(canvas.Grey), true
	case sim.Ill:
		style = graph.Colored(ill)
		style.Icon = string(canvas.Tile)
	case sim.Immune:
		style = graph.Colored(immune)
		style.Icon = string(canvas.Circle)
	case sim.OfGenotype:
		style = graph.Colored(legend.GenotypeHue(line.Measure.Genotype))
		style.Dashed = line.Measure.Type == sim.ExpectedShare
	case sim.Dead, sim.Reference:
		style = graph.Colored(canvas.Black)
		style.Dashed = line.Role == sim.Dead
	default:
		style = graph.Nth(n)
	}
	return style, true
}

// histograms draws the first few of a plot's histograms, the viewer's first, each with
// its mean and the plot's references marked.
func histograms(p sim.Plot, l legend.Legend, s *sim.Series) (graphs []graph.Graph) {
	const most = 2
	for _, h := range p.Histograms {
		e := l[l.Indexes()[h.Species]]
		if e.Group || e.Count == 0 {
			continue
		}
		bars := graph.Trace{Name: e.Title(), Style: styleOf(e)}
		for i, n := range h.Counts {
			bars.X, bars.Y = append(bars.X, h.First+float64(i)*h.Width), append(bars.Y, float64(n))
			if h.Shades {
				bars.Fills = append(bars.Fills, canvas.Hex(field.Grey(int(bars.X[i]))))
			}
		}
		g := graph.Graph{
			Title: p.Title + " now", Bars: []graph.Trace{bars}, BarWidth: h.Width,
			X: graph.Axis{Name: p.Unit, Min: h.First - h.Width/2, Max: p.Max}, Y: graph.Axis{Name: "number alive"},
		}
		for _, line := range p.Lines {
			readings, name := s.ReadingsFor(line.Measure), line.Name
			if line.Role == sim.OfSpecies && line.Species == h.Species {
				name = "Mean"
			} else if line.Role != sim.Reference {
				continue
			}
			if last := len(readings) - 1; last >= 0 && readings[last] != sim.NoReading {
				at := line.Measure.Value(readings[last])
				g.Marks = append(g.Marks, graph.Mark{Label: name + " " + text.Short(at), At: at})
			}
		}
		if e.Mine {
			graphs = slices.Insert(graphs, 0, g)
		} else {
			graphs = append(graphs, g)
		}
	}
	return graphs[:min(len(graphs), most)]
}
