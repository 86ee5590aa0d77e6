// Package naive is Life as its rules read, one cell at a time. Tests hold every
// engine and kernel to it. It imports only sim and pattern.
package naive

import (
	"math/rand/v2"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

// Cells is a set of live cells.
type Cells map[sim.Point]bool

// Step returns the next generation.
func (c Cells) Step(rule pattern.Rule) Cells {
	if rule.Automaton != nil {
		states := States{}
		for p := range c {
			states[p] = 1
		}
		return Of(states.Step(rule, false).Pattern(rule).Blocks)
	}
	neighbours := make(map[sim.Point]int, 4*len(c))
	for p := range c {
		neighbours[p] += 0 // a lone cell may survive
		for i := range int64(9) {
			beside := sim.Point{Row: p.Row + i/3 - 1, Col: p.Col + i%3 - 1}
			wrapped := beside
			if rule.Surface != pattern.Plane {
				wrapped = sim.Point{Row: wrap(beside.Row, rule.Height), Col: wrap(beside.Col, rule.Width)}
			}
			if beside != p && (wrapped == beside || rule.Surface == pattern.Torus) {
				neighbours[wrapped]++
			}
		}
	}
	next := Cells{}
	for p, n := range neighbours {
		if c[p] && rule.Survive>>n&1 == 1 || !c[p] && rule.Birth>>n&1 == 1 {
			next[p] = true
		}
	}
	return next
}

func wrap(n, length int64) int64 { return (n+length/2+length)%length - length/2 }

// After returns the cells n steps on.
func (c Cells) After(rule pattern.Rule, n int64) Cells {
	for range n {
		c = c.Step(rule)
	}
	return c
}

// Blocks returns a block for each cell.
func (c Cells) Blocks() []pattern.Block {
	var blocks []pattern.Block
	for p := range c {
		blocks = append(blocks, pattern.Block{Row: p.Row &^ 7, Col: p.Col &^ 7, Bits: 1 << (p.Row&7*8 + p.Col&7)})
	}
	return blocks
}

// Of returns the cells of blocks.
func Of(blocks []pattern.Block) Cells {
	c := Cells{}
	for _, b := range blocks {
		for i := range int64(64) {
			if b.Bits>>i&1 == 1 {
				c[sim.Point{Row: b.Row + i/8, Col: b.Col + i%8}] = true
			}
		}
	}
	return c
}

// Soup fills a rectangle, to a density that it also draws.
func Soup(random *rand.Rand, r sim.Rect) Cells {
	c, density := Cells{}, 0.1+0.8*random.Float64()
	for i := range r.Rows * r.Cols {
		if random.Float64() < density {
			c[sim.Point{Row: r.Row + i/r.Cols, Col: r.Col + i%r.Cols}] = true
		}
	}
	return c
}

// Rule draws a rule on the plane: Conway's a third of the time, and one that
// spreads no faster than his another third.
func Rule(random *rand.Rand) pattern.Rule {
	rule := pattern.Rule{Birth: uint16(random.IntN(512)) &^ 1, Survive: uint16(random.IntN(512))}
	switch random.IntN(3) {
	case 0:
		return pattern.Conway()
	case 1:
		rule.Birth &^= 0b111
	}
	return rule
}
