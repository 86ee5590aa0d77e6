// Package predator is the world of Zoomies and the Swoopies that eat them.
// Its rules are in step.go, and in words in docs/predator.md.
//
// It imports only sim, sim/internal and its own internal packages.
package predator

import (
	"context"

	"ecobot/sim"
	"ecobot/sim/internal/grid"
	"ecobot/sim/option"
)

// Kind returns the predator world's kind.
func Kind() *sim.Kind { return kind }

const (
	zoomie = sim.FirstSpecies + iota
	swoopie
)

// The events, as indexes of Grid.Events.
const (
	born = iota
	eaten
	starved
)

type config struct {
	grid.Shape
	zoomies, swoopies         int // at the start
	zoomieBreed, swoopieBreed int
	starve                    int
}

var (
	prey      = grid.Thing{One: "Zoomie", Many: "Zoomies", Aliases: []string{"prey"}, Glyphs: "o", Spacing: 9}
	predators = grid.Thing{One: "Swoopie", Many: "Swoopies", Aliases: []string{"predators"}, Glyphs: "x", Spacing: 180}
)

var kind = newKind()

func newKind() *sim.Kind {
	k := grid.NewKind(rules)
	k.Read = func(_ context.Context, text string, o sim.ReadOptions) (sim.File, error) {
		if err := takeAsOutput(text, o); err != nil {
			return sim.File{}, err
		}
		return sim.File{Kind: k, IsOutput: true}, nil
	}
	return k
}

var rules = grid.Rules[config]{
	Kind: sim.Kind{
		Name:    kindName,
		Title:   "Predator",
		Aliases: []string{"predators", "predator-prey", "predator/prey", "predator-and-prey", "predators-and-prey"},
		Help:    "Swoopies hunt Zoomies, and their numbers rise and fall in turn",
		Screen:  200,

		Examples: []string{
			"new predator starve=4 seed=7", "add swoopies 5", "add walls from 15 0 to 15 29", "remove zoomies 50", "set starve=4",
			"predict 20 swoopies for=90s", "vote step 5 | add swoopies 5 then=20", "experiment starve=2,3,4", "experiment add swoopies 20 steps=100",
		},
		Assignment: assignment,
	},
	Options:  options(longest),
	Species:  []grid.Thing{prey, predators},
	Events:   []string{born: "born", eaten: "eaten", starved: "starved"},
	Shape:    func(c *config) *grid.Shape { return &c.Shape },
	Populate: populate,
	Mapped:   func(g *grid.Grid, c *config) { c.zoomies, c.swoopies = g.Count(zoomie), g.Count(swoopie) },
	Step:     step,
	Possible: possible,
	Version1: grid.Layout{
		Options: []string{"rows", "cols", "zoomies", "swoopies", "zoomie-breed", "swoopie-breed", "starve"},
		Events:  []string{"born", "eaten", "starved"},
		Species: []string{"zoomies", "swoopies"},
	},
}

// options are the world's own, with waits of up to so many steps.
func options(longestWait int64) option.Table[config] {
	return option.Table[config]{
		option.Whole(count("zoomies", "prey", "100", "Zoomies at the start"), func(c *config) *int { return &c.zoomies }),
		option.Whole(count("swoopies", "predators", "5", "Swoopies at the start"), func(c *config) *int { return &c.swoopies }),
		option.Whole(steps("zoomie-breed", "3", "steps between a Zoomie's offspring", longestWait), func(c *config) *int { return &c.zoomieBreed }),
		option.Whole(steps("swoopie-breed", "8", "steps between a Swoopie's offspring", longestWait), func(c *config) *int { return &c.swoopieBreed }),
		option.Whole(steps("starve", "3", "steps without food that kill a Swoopie", longestWait), func(c *config) *int { return &c.starve }),
	}
}

func count(name, alias, value, help string) sim.Option {
	side := int64(sim.CommandLineLimits().Side)
	return sim.Option{Name: name, Aliases: []string{alias}, Help: help, Max: side * side, PerCell: true, Default: value, Fixed: true}
}

func steps(name, value, help string, most int64) sim.Option {
	return sim.Option{Name: name, Help: help, Min: 1, Max: most, Default: value}
}

func populate(g *grid.Grid, c *config) error {
	if area := int64(c.Rows * c.Cols); int64(c.zoomies+c.swoopies) > area {
		zoomies, swoopies := prey.Some(area), predators.Some(area)
		return sim.Errorf("A %d×%d grid has room for %s, not %s Zoomies and Swoopies. Give a larger `size`, or fewer of them, such as `zoomies=%d swoopies=%d`.",
			c.Rows, c.Cols, sim.Commas(area), sim.Commas(int64(c.zoomies+c.swoopies)), zoomies, min(swoopies, area-zoomies))
	}
	g.Scatter(grid.NewCell(swoopie, 0), c.swoopies)
	g.Scatter(grid.NewCell(zoomie, 0), c.zoomies)
	return nil
}
