package screen

import (
	"fmt"
	"slices"

	"ecobot/bot/internal/card"
	"ecobot/render/graph"
	"ecobot/sim"
)

// forPage returns the stage with only the parts that the page draws.
func (s Stage) forPage() Stage {
	f := s
	if s.Round != nil {
		f.Round = new(*s.Round)
		f.Round.Parts = forPage(s.Round.Parts)
	}
	if s.Result != nil {
		f.Result = new(*s.Result)
		f.Result.Parts = slices.DeleteFunc(forPage(s.Result.Parts), s.Round.hasGraphOf)
	}
	return f
}

// hasGraphOf reports whether a round, which may be nil, carries on the graph that is a part of the result before it.
func (r *Round) hasGraphOf(p card.Part) bool {
	return r != nil && p.Graph != nil && slices.ContainsFunc(r.Parts, func(own card.Part) bool { return own.Graph != nil && own.Graph.Title == p.Graph.Title })
}

// forPage turns each spread into a graph, which the page draws like any other.
func forPage(parts []card.Part) (drawn []card.Part) {
	for _, p := range parts {
		if s := p.Spread; s != nil {
			p = card.Part{Graph: new(histogram(s))}
		}
		drawn = append(drawn, p)
	}
	return drawn
}

func histogram(s *card.Spread) graph.Graph {
	unit, truth := 1.0, sim.Commas(s.Truth)
	if s.Hundredths {
		unit, truth = 100, fmt.Sprintf("%.2f", float64(s.Truth)/100)
	}
	values := make([]float64, len(s.Values))
	for i, v := range s.Values {
		values[i] = float64(v) / unit
	}
	return graph.Histogram("", "guess", "people", values, graph.Mark{Label: "Answer " + truth, At: float64(s.Truth) / unit})
}
