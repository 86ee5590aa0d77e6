package sim

import "image/color"

// A Point is a position, row first, from 0.
type Point struct{ Row, Col int64 }

// A Rect is a rectangle of cells, from its top left.
type Rect struct{ Row, Col, Rows, Cols int64 }

// Status is all that can be said of a world without looking at its cells.
type Status struct {
	Kind     *Kind
	Name     string // a pattern's own name, if any; users' text, so see [Quote]
	Title    Title
	Step     int64
	Seed     uint64
	Seeded   bool      // whether Seed means anything
	Edited   bool      // changed by hand, so the seed alone no longer gives it
	Homework bool      // from a homework file, which calls step 0 Generation 1
	Settings []Setting // options that differ from the defaults, but for the seed

	Bounds  Rect // the grid; for Life the live cells' bounding box, zero if none
	Frame   Rect // what a board of the whole world shows; never empty
	Endless bool // a board must say where its corner is
	// Overview is set if the world's outline matters more than its single cells, so
	// that a board should zoom out sooner than be too wide for a phone.
	Overview bool

	Species []Species
	Events  []Event // totals since the world began
	Empty   byte    // the glyph of an empty cell
	Wall    byte    // the glyph of a wall, or 0 if the kind has none

	Plots   []Plot   // nil if only the populations are worth plotting; see [PlotsOf]
	Habitat *Habitat // nil unless users describe the species; see [Designable]
	// States says how to draw each [Cell.State]. It is nil unless cells have more
	// states than empty and alive. The slice is shared, and must not be changed.
	States []State
}

// A State is one state of a cell in a Life rule that has several. State 0 is empty.
type State struct {
	Name  string // "" if it has only its number; users' text, so see [Quote]
	Glyph byte
	// Color is as it should be on the ground, whose colour is state 0's. If that is
	// transparent, any ground will do, and Color is as for white paper.
	Color color.RGBA
}

// A Species is one kind of living thing in a world. A world lists them up the
// food chain.
type Species struct {
	Key   string // as typed, and in CSV and JSON: "zoomies"
	Name  string // as shown: "Zoomies"
	Count int64
	// Glyphs has one character, or three for a species that lives by its
	// health: one each for [Sickly], [Well] and [Vibrant].
	Glyphs string
	Health int // the mean, where there are three glyphs

	// The remaining fields are set only in a world that has a [Habitat]. There
	// Key and Name are users' text, but hold only letters, digits and hyphens.

	ID     int        // stays through renaming and reordering, and is never reused
	Color  color.RGBA // differs from every other species'
	Shape  Shape      // empty for a plant
	Shade  int        // what it was described with, or [Varies]; [MidShade] for a plant
	Owner  Owner      // zero unless it is a member's design
	Since  int64      // the step at which it joined the world
	Design string     // its options as they would be typed: "eats=grass speed=2"
	Level  int        // in the food web: 0 for a plant, 1 for a grazer, and so on
	Eats   SpeciesSet // empty for a plant
	Energy int64      // what its creatures now hold
	Intake int64      // all the energy that it has had from its food or the sun
	Ill    int64
	Score  int64 // as in its [Standing]
}

// A SpeciesSet is a set of indexes of [Status.Species], one bit each.
type SpeciesSet uint64

// Has reports whether the set holds the species with index i.
func (s SpeciesSet) Has(i int) bool { return s>>i&1 == 1 }

const (
	// MidShade is the shade of the ground and of an animal, unless somebody sets it.
	MidShade = 50
	// Varies is the shade of a species in which shade evolves.
	Varies = -1
)

// A Habitat is what surrounds the species of a world that users describe.
type Habitat struct {
	Ground   int // the ground's shade, from 0, white, to 100, black
	Sun      int // the light at this step, as a percentage of the usual
	Diseases []Disease
	Genes    []Gene
	Question string // what a scenario asks of the class at its start, or ""
}

// A Disease is how one disease stands.
type Disease struct {
	Key, Name   string // as for a [Species]
	Infects     SpeciesSet
	Ill, Immune int64 // among the living
	Dead        int64 // all that it has killed
}

// An Event counts one thing that happens in a world, such as "born".
type Event struct {
	Name  string
	Count int64
}

// A Window is Rows by Cols view cells, each of which stands for a square of
// Zoom cells a side. Zoom is a power of two, and Row and Col, the world's cell
// at the top left, are multiples of it, so that a quadtree can answer without
// being expanded.
type Window struct {
	Row, Col   int64
	Rows, Cols int
	Zoom       int64
}

// Fit returns the least zoomed window of at most rows by cols view cells that
// holds all of r. Both rows and cols must be at least 2.
func Fit(r Rect, rows, cols int) Window {
	for shift := 0; ; shift++ {
		top, left := r.Row>>shift, r.Col>>shift
		high := (r.Row+max(r.Rows, 1)-1)>>shift - top + 1
		wide := (r.Col+max(r.Cols, 1)-1)>>shift - left + 1
		if high <= int64(rows) && wide <= int64(cols) {
			return Window{top << shift, left << shift, int(high), int(wide), 1 << shift}
		}
	}
}

// A View is what drawing gets to see of a world.
type View struct {
	Status Status
	Window Window
	Cells  []Cell // row by row
	// Genotypes is for the caller to set, to the key of a gene. That gene's animals are
	// then drawn as their genotypes.
	Genotypes string
}

// A Cell is one square of a [View]. Zoomed out, it shows the species that is
// commonest in the square for its numbers in the world, so that a few
// predators stay visible among many prey. Anything ill in the square comes before that.
type Cell struct {
	Content  Content
	Vitality Vitality
	Density  uint8 // the share of the square that is taken, 1 to 255 unless it is empty
	State    uint8 // an index of [Status.States], if there are any; zoomed out, the lowest above 0

	// The remaining fields describe an animal in a world that has a [Habitat].

	Under  Content // the plant that it stands on, or [Nothing]
	Shade  uint8   // on the scale of [Habitat.Ground]
	Genome Genome  // see [Gene.In]
	Ill    bool
	Immune bool // to at least one disease
}

// Content is what a cell holds: [Nothing], a [Wall], or [FirstSpecies] plus an
// index of [Status.Species].
type Content uint8

// The contents of a cell.
const (
	Nothing Content = iota
	Wall
	FirstSpecies
)

// Vitality is a band of health. It indexes [Species.Glyphs], and is 0 for a
// species that has only one.
type Vitality uint8

// The bands of health.
const (
	Sickly Vitality = iota
	Well
	Vibrant
)
