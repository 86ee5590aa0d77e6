package naive

import (
	"math/rand/v2"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

// States gives the state of each cell that is not empty, in any rule.
type States map[sim.Point]uint8

// Step returns the next generation under a rule that has an automaton, by its definition.
func (s States) Step(rule pattern.Rule, odd bool) States {
	a := rule.Automaton
	cell := func(p sim.Point) uint8 {
		if p, ok := rule.Locate(p); ok {
			return s[p]
		}
		return 0
	}
	var box sim.Rect
	for p := range s {
		box = pattern.Union(box, pattern.CellAt(p))
	}
	area := rule.Grid()
	near := pattern.Widen(box, int64(a.Range))
	if rule.Height == 0 {
		area.Row, area.Rows = near.Row, near.Rows
	}
	if rule.Width == 0 {
		area.Col, area.Cols = near.Col, near.Cols
	}
	next := States{}
	for i := range area.Rows * area.Cols {
		p := sim.Point{Row: area.Row + i/area.Cols, Col: area.Col + i%area.Cols}
		if state := a.Next(cell, p, odd); state != 0 {
			next[p] = state
		}
	}
	return next
}

// Pattern returns the cells as a pattern in a rule.
func (s States) Pattern(rule pattern.Rule) *pattern.Pattern {
	var cells []pattern.Cell
	for p, state := range s {
		cells = append(cells, pattern.Cell{Point: p, State: state})
	}
	p := pattern.Of(cells)
	p.Rule = rule
	return p
}

// StatesOf returns the cells of a pattern.
func StatesOf(p *pattern.Pattern) States {
	s := States{}
	for c := range p.Cells() {
		s[c.Point] = c.State
	}
	return s
}

// SoupOfStates is a [Soup] in which half of the cells have state 1, and the rest any.
func SoupOfStates(random *rand.Rand, r sim.Rect, states int) States {
	s, alive := States{}, Soup(random, r)
	for i := range r.Rows * r.Cols {
		if p := (sim.Point{Row: r.Row + i/r.Cols, Col: r.Col + i%r.Cols}); alive[p] {
			s[p] = uint8(1 + random.IntN(2)*random.IntN(states-1))
		}
	}
	return s
}
