package grid

import (
	"slices"

	"ecobot/sim"
	"ecobot/sim/option"
)

// Rules are what one kind of world adds to a grid. C is its configuration.
type Rules[C comparable] struct {
	// Kind has the names, help and screening. [NewKind] fills in the rest.
	Kind sim.Kind
	// Options are the kind's own, apart from size and seed. A world that was
	// stored before an option existed opens with that option's default.
	Options option.Table[C]
	// Species go up the food chain; the first is [sim.FirstSpecies].
	Species []Thing
	Events  []string
	// Spellings are what a map may use beside the glyphs that a board shows.
	Spellings map[rune]Cell
	// Version1 names the values of a world stored in version 1, which had no
	// names of its own. A kind that is newer than that version leaves it empty.
	Version1 Layout

	// Shape returns the part of a configuration that every kind has.
	Shape func(*C) *Shape
	// Populate fills the empty grid of a new world.
	Populate func(*Grid, *C) error
	// Mapped, if there is one, makes a configuration agree with a typed map.
	Mapped func(*Grid, *C)
	// Step takes one step.
	Step func(*Grid, *C)
	// Possible reports whether a living cell could be found between two steps.
	Possible func(Cell) bool
}

// A Shape is the part of a configuration that every kind has.
type Shape struct {
	Rows, Cols int
	Seed       uint64
}

// A Thing is a species, or walls.
type Thing struct {
	One, Many string   // as shown in a sentence: "Zoomie", "Zoomies"
	Aliases   []string // other names for many
	// Glyphs has one character, or three for a species whose state is its
	// health: see [sim.Species].
	Glyphs string
	// Spacing is how many cells there are to each in a release worth suggesting.
	Spacing int64
}

const (
	emptyGlyph = '.'
	wallGlyph  = '#'
)

var walls = Thing{One: "wall", Many: "walls", Glyphs: string(wallGlyph)}

// bandHealth is the health at which a map's glyph loads, by [sim.Vitality].
var bandHealth = [...]int{sim.Sickly: 15, sim.Well: 50, sim.Vibrant: 90}

func band(health int) sim.Vitality {
	switch {
	case health > 75:
		return sim.Vibrant
	case health < 25:
		return sim.Sickly
	default:
		return sim.Well
	}
}

func (t Thing) hasHealth() bool { return len(t.Glyphs) > 1 }

// cell returns what one of the thing's glyphs stands for.
func (t Thing) cell(content sim.Content, glyph int) Cell {
	if t.hasHealth() {
		return NewCell(content, bandHealth[glyph])
	}
	return NewCell(content, 0)
}

// things yields all that a cell may hold, with its content.
func (r *Rules[C]) things(yield func(sim.Content, Thing) bool) {
	for i, species := range r.Species {
		if !yield(sim.FirstSpecies+sim.Content(i), species) {
			return
		}
	}
	yield(sim.Wall, walls)
}

// NewKind returns the kind of world that follows the rules.
func NewKind[C comparable](r Rules[C]) *sim.Kind {
	rows := func(c *C) *int { return &r.Shape(c).Rows }
	cols := func(c *C) *int { return &r.Shape(c).Cols }
	side := func(name, help string, aliases ...string) sim.Option {
		return sim.Option{Name: name, Aliases: aliases, Help: help, Type: sim.Side, Min: 1, Default: "30", Fixed: true}
	}
	r.Options = slices.Concat(option.Table[C]{
		option.Whole(side("size", "rows and columns at once"), rows, cols),
		option.Whole(side("rows", "the grid's height", "height"), rows),
		option.Whole(side("cols", "the grid's width", "columns", "width"), cols),
		option.Seed(func(c *C) *uint64 { return &r.Shape(c).Seed }),
	}, r.Options)

	kind := &r.Kind
	kind.Options = r.Options.Options()
	for _, thing := range r.things {
		kind.Things = append(kind.Things, thing.key())
	}
	kind.Random = true
	kind.New, kind.Decode, kind.FromMap, kind.Ideas = r.start, r.decode, r.fromMap, r.ideas
	return kind
}

// Some returns how many of a species are worth releasing on that many cells.
func (t Thing) Some(area int64) int64 { return (area + t.Spacing - 1) / t.Spacing }
