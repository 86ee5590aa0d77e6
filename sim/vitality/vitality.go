// Package vitality is the world of plants, animals and carnivores that live by
// their health. The species are rows of the table in species.go; the behaviour
// that they share is in step.go, and in words in docs/vitality.md.
//
// It imports only sim and sim/internal.
package vitality

import (
	"ecobot/sim"
	"ecobot/sim/internal/grid"
	"ecobot/sim/option"
)

// Kind returns the vitality world's kind.
func Kind() *sim.Kind { return kind }

// The events, as indexes of Grid.Events.
const (
	born = iota
	sown
	eaten
	withered
)

type config struct {
	grid.Shape
	wallStart option.Chance
	traits    [len(table)]traits
}

var kind = grid.NewKind(rules())

func rules() grid.Rules[config] {
	r := grid.Rules[config]{
		Kind: sim.Kind{
			Name:  "vitality",
			Title: "Vitality",
			Help:  "plants, animals and carnivores live by their health, among walls",

			Examples: []string{"add walls 10 at 15 15", "remove plants 20 at 5 5", "experiment remove carnivores"},
		},
		Options: option.Table[config]{option.Probability(
			sim.Option{Name: "wall-start", Aliases: []string{"walls"}, Help: "chance that a cell starts as a wall", Default: "0.1", Fixed: true},
			func(c *config) *option.Chance { return &c.wallStart },
		)},
		Spellings: map[rune]grid.Cell{'w': grid.Wall, 'z': grid.Empty}, // as the assignment writes them
		Version1:  version1,
		Events:    []string{born: "born", sown: "sown", eaten: "eaten", withered: "withered"},
		Shape:     func(c *config) *grid.Shape { return &c.Shape },
		Populate:  populate,
		Step:      step,
		Possible:  func(c grid.Cell) bool { return 0 < c.State() && c.State() <= fullHealth },
	}
	for i, s := range table {
		r.Species = append(r.Species, s.Thing)
		r.Options = append(r.Options, options(i)...)
	}
	return r
}

// populate draws once for each cell, and gives walls and each species in turn
// their share of the draws.
func populate(g *grid.Grid, c *config) error {
	cells, upTo := []grid.Cell{grid.Wall}, []option.Chance{c.wallStart}
	for i, t := range c.traits {
		cells = append(cells, grid.NewCell(plant+sim.Content(i), t.startHealth))
		upTo = append(upTo, upTo[i]+t.start)
	}
	if sum := upTo[len(table)]; sum > option.Certain {
		return sim.Errorf("`wall-start`, `plant-start`, `animal-start` and `carnivore-start` add up to %s. Lower one, so that they come to 1 or less.", sum)
	}
	for at := range g.Places() {
		draw := g.Dice.Below(int(option.Certain))
		for i, cell := range cells {
			if draw < int(upTo[i]) {
				g.Put(at, cell)
				break
			}
		}
	}
	return nil
}
