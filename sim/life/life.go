// Package life is Conway's Game of Life and the other rules that Golly runs, on a
// plane with no edge or a bounded grid, together with the homework that is set on it.
//
// It imports only sim, sim/internal and its own internal packages.
package life

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"ecobot/sim"
	"ecobot/sim/life/internal/format"
	"ecobot/sim/life/internal/pattern"
	"ecobot/sim/life/internal/rule"
	"ecobot/sim/option"
)

// Kind returns the kind of world, the same pointer every time.
func Kind() *sim.Kind { return &kind }

var kind sim.Kind

// The kind makes worlds that name their kind, so it cannot be its own initialiser.
func init() {
	kind = sim.Kind{
		Name:    "life",
		Title:   "Life",
		Aliases: []string{"gol", "game-of-life", "conway", "conway-life", "conways-life", "conway's-life", "conway’s-life"},
		Help:    "Conway's Game of Life, on a plane with no edge",
		Options: options.Options(),
		Things:  append([]string{"cell"}, format.Names()...),
		Leaps:   true,
		New:     start,
		Decode:  decode,
		Ideas:   ideas,

		Read:       readHook,
		Exports:    exports,
		Identify:   identifyHook,
		Assignment: assignment,
	}
}

type config struct {
	pattern string // "" for a soup
	size    int
	density option.Chance
	seed    uint64
	rule    pattern.Rule
}

var options = option.Table[config]{
	{
		Option: sim.Option{Name: "pattern", Type: sim.Word, Choices: format.Names(), Fixed: true, Help: "a classic or an apgcode, in place of a soup"},
		Get:    func(c *config) string { return c.pattern },
		Set: func(c *config, value string, _ sim.Limits) error {
			c.pattern = strings.ToLower(value)
			_, err := format.Named(value)
			return err
		},
	},
	option.Whole(sim.Option{Name: "size", Type: sim.Side, Min: 1, Default: "30", Fixed: true, Help: "the side of the soup"},
		func(c *config) *int { return &c.size }),
	option.Probability(sim.Option{Name: "density", Default: "0.35", Fixed: true, Help: "the share of the soup that is alive"},
		func(c *config) *option.Chance { return &c.density }),
	{
		Option: sim.Option{
			Name: "rule", Type: sim.Word, Default: "B3/S23", Help: "a name or B3/S23; add :T30,30 for a torus or :P30,30 for walls",
			Choices:     append([]string{"B3/S23", "B36/S23", "B3/S23:T30,30", "B3/S23:P30,30"}, rule.Names()...),
			MoreChoices: func(l sim.Limits) []string { return rule.Library{Folder: l.Rules}.FolderNames() },
		},
		Get: func(c *config) string { return c.rule.String() },
		Set: func(c *config, value string, l sim.Limits) (err error) {
			c.rule, err = rule.LibraryOf(c.rule, l).Parse(value)
			return err
		},
	},
	option.Seed(func(c *config) *uint64 { return &c.seed }),
}

func start(settings []sim.Setting, l sim.Limits) (sim.World, error) {
	c, err := options.New(settings, l)
	if err != nil {
		return nil, err
	}
	given := func(keys ...string) bool {
		return slices.ContainsFunc(settings, func(s sim.Setting) bool { return slices.Contains(keys, s.Key) })
	}
	if !given("pattern", "size", "density") {
		c.pattern = format.Starter(c.rule)
	}
	var p *pattern.Pattern
	switch {
	case c.pattern == "":
		p = &pattern.Pattern{Blocks: soup(c)}
	case given("size", "density"):
		return nil, sim.Errorf("`size` and `density` are for a soup, so leave them out beside `pattern`. For a grid with edges, add `rule=B3/S23:P30,30`.")
	default:
		named, err := format.Named(c.pattern)
		if err != nil {
			return nil, err
		}
		if !given("rule") {
			c.rule = named.Rule
		}
		c.seed = 0 // so that the same command gives the same world
		b := pattern.Bounds(named.Blocks)
		p = pattern.Of(pattern.Placed(slices.Collect(named.Cells()), cornerFor(c.rule, b.Rows, b.Cols)))
	}
	p.Rule = c.rule
	w, err := newWorld(context.Background(), p, origin{name: c.pattern}, l)
	if err != nil {
		return nil, err
	}
	w.config, w.seeded = c, c.pattern == ""
	return w, nil
}

// cornerFor says where a new pattern goes: at 0, 0 on the plane, and in the
// middle of a bounded surface.
func cornerFor(rule pattern.Rule, rows, cols int64) sim.Point {
	if rule.Surface == pattern.Plane {
		return sim.Point{}
	}
	return sim.Point{Row: -(rows / 2), Col: -(cols / 2)}
}

// soup draws a square of cells, row by row, or as much of it as the surface holds.
func soup(c config) []pattern.Block {
	surface := c.rule.Grid()
	rows, cols := min(int64(c.size), surface.Rows), min(int64(c.size), surface.Cols)
	corner := cornerFor(c.rule, rows, cols)
	random := rand.NewPCG(c.seed, 0)
	var blocks []pattern.Block
	across := int((corner.Col+cols-1)>>3 - corner.Col>>3 + 1)
	for row := corner.Row; row < corner.Row+rows; row++ {
		for i := 0; i < across && (row == corner.Row || row&7 == 0); i++ {
			blocks = append(blocks, pattern.Block{Row: row &^ 7, Col: corner.Col&^7 + 8*int64(i)})
		}
		band := blocks[len(blocks)-across:]
		for col := corner.Col; col < corner.Col+cols; col++ {
			if random.Uint64()%uint64(option.Certain) < uint64(c.density) {
				band[col>>3-corner.Col>>3].Bits |= 1 << (row&7<<3 | col&7)
			}
		}
	}
	return slices.DeleteFunc(blocks, func(b pattern.Block) bool { return b.Bits == 0 })
}

func ideas(s sim.Status) []string {
	alive, add := s.Species[0].Count, "add glider"
	if !s.Homework && min(s.Frame.Rows, s.Frame.Cols) < 3 { // a sliver of a surface
		add = "add cell"
	} else if alive == 0 {
		return []string{"add r-pentomino", add}
	}
	if alive == 0 {
		return []string{add}
	}
	return []string{add, fmt.Sprint("remove cells ", min(alive/10+1, 100))}
}
