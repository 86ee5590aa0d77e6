package ecosystem

import (
	"iter"
	"slices"

	"ecobot/sim"
	"ecobot/sim/internal/grid"
)

// A place indexes a [layer]. The difference of two places is a direction.
type place = grid.Place

// An organism is one plant or animal. A plant has no traits, genes, lifespan or rest.
type organism struct {
	energy int32
	traits [traitCount]uint16
	life   uint16 // the steps that it has left before it dies of age
	// lifespan is the life that it began with, or 0 if a stored world did not say.
	lifespan uint16
	illFor   uint16 // the steps that its illness has still to run
	illness  uint8  // 1 plus the index of its disease, or 0 if it is well
	immune   uint8  // a bit for each disease
	resists  uint8  // likewise, for those that its genes keep off
	genome   sim.Genome
	rest     uint8 // the steps that it has still to spend digesting
	flags    flags
}

// flags share a byte, which keeps an organism to 24.
type flags uint8

const (
	waiting flags = 1 << iota // It has yet to take its turn in this step.
	marked                    // by [world.Mark]
)

func (o *organism) shownShade() uint8 { return uint8((o.traits[shade] + hundredths/2) / hundredths) }

// A layer holds at most one organism in each cell. The contents are kept apart
// from the organisms because looking round reads only them.
type layer struct {
	contents  []sim.Content
	organisms []organism // zero where nothing lives
}

func contentOf(species int) sim.Content { return sim.FirstSpecies + sim.Content(species) }
func indexOf(c sim.Content) int         { return int(c - sim.FirstSpecies) }

// A board is a layer of animals above a layer of plants. Walls stand in both, and
// surround the grid as far as anything can see, so no rule looks out for the edge.
type board struct {
	plants, animals layer
	height, width   int
	stride          int // from a cell to the one below it
	walls           int // inside the grid
	// compass has the eight directions clockwise from north.
	compass [8]place
	// sights has every cell in sight, ring by ring. See [ring].
	sights []sighting
}

// A sighting is a cell as seen from another.
type sighting struct {
	offset       place
	down, across int8
}

// ring returns the bounds in [board.sights] of the cells at one distance.
func ring(distance int) (from, to int) {
	return 4 * distance * (distance - 1), 4 * distance * (distance + 1)
}

func newBoard(rows, cols int) board {
	// The margin to the right of one row is also the margin to the left of the next.
	b := board{height: rows, width: cols, stride: cols + maxSight}
	contents := slices.Repeat([]sim.Content{sim.Wall}, (rows+2*maxSight)*b.stride+maxSight)
	for row := range rows {
		clear(contents[b.place(row, 0):b.place(row, cols)])
	}
	b.plants = layer{contents, make([]organism, len(contents))}
	b.animals = b.plants.clone()
	down := place(b.stride)
	b.compass = [8]place{-down, -down + 1, 1, down + 1, down, down - 1, -1, -down - 1}
	for distance := 1; distance <= maxSight; distance++ {
		row, col := -distance, -distance
		for _, way := range [4][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
			for range 2 * distance {
				b.sights = append(b.sights, sighting{place(row*b.stride + col), int8(row), int8(col)})
				row, col = row+way[0], col+way[1]
			}
		}
	}
	return b
}

func (l layer) clone() layer { return layer{slices.Clone(l.contents), slices.Clone(l.organisms)} }

func (b *board) layers() [2]*layer { return [2]*layer{&b.plants, &b.animals} }

func (b *board) layerOf(s *species) *layer {
	if s.level == 0 {
		return &b.plants
	}
	return &b.animals
}

func (b *board) place(row, col int) place { return place((row+maxSight)*b.stride + col + maxSight) }

func (b *board) position(at place) (row, col int) {
	i := int(at) - maxSight
	return i/b.stride - maxSight, i % b.stride
}

func (b *board) isWall(at place) bool { return b.plants.contents[at] == sim.Wall }

// places yields every cell of the grid, row by row.
func (b *board) places() iter.Seq[place] {
	return func(yield func(place) bool) {
		for row := range b.height {
			for at, end := b.place(row, 0), b.place(row, b.width); at < end; at++ {
				if !yield(at) {
					return
				}
			}
		}
	}
}

// find lists, row by row, the cells that pass a test.
func (b *board) find(wanted func(place) bool) []place {
	var found []place
	for at := range b.places() {
		if wanted(at) {
			found = append(found, at)
		}
	}
	return found
}

// holding lists, row by row, the cells of a layer that have that content.
func (b *board) holding(l *layer, c sim.Content) []place {
	return b.find(func(at place) bool { return l.contents[at] == c })
}

// living lists, row by row, where something lives in a layer. It writes over room,
// which must be longer than the list.
func (b *board) living(l *layer, room []place) []place {
	first, n := b.place(0, 0), 0
	for i, c := range l.contents[first:b.place(b.height-1, b.width)] {
		room[n] = first + place(i)
		n += grid.One(c >= sim.FirstSpecies)
	}
	return room[:n]
}
