// Package tile runs Life on tiles of 24 by 24 cells, and spends nothing on the
// tiles in which nothing new is happening. It suits chaos, in which HashLife
// finds little to remember, and it alone runs bounded surfaces.
//
// A round takes the field 1 to 4 steps on. Each tile has two copies, and a round
// reads one and overwrites the other, which is then two rounds old. If that
// changes nothing that a tile can see, its next result is also the one that it
// already has, and it sleeps. So still lifes and blinkers cost nothing.
//
// It imports only sim, pattern and kernel.
package tile

import (
	"slices"

	"ecobot/sim"
	"ecobot/sim/life/internal/kernel"
	"ecobot/sim/life/internal/pattern"
)

const (
	side = kernel.Side
	halo = kernel.Halo

	// Bytes is what a tile costs, with its share of the index and the queues.
	Bytes = 384
)

// A Field is a pattern in tiles. Tile 0 stands for all that are missing, and
// is always empty.
type Field struct {
	kernel  *kernel.Kernel
	surface surface

	now, before []kernel.Square
	links       []kernel.Links
	linked      []uint8     // bit d is set if link d is not 0
	places      []sim.Point // in tiles
	queued      []uint8     // 1 if in queue
	index       index
	free        []uint32
	sweepAt     int
	most        int  // tiles that fit in the memory limit
	full        bool // a tile that the next round needs did not fit

	queue, spare []uint32
	changes      []kernel.Reach
	stride       int // the steps in a round
	unsure       int // rounds until both copies come from rounds of that stride

	// Work counts the tiles that have been computed.
	Work int64
}

// New returns a field of blocks, which must lie on the rule's surface, or nil if
// it would take more than memory bytes. It never grows past that either.
func New(k *kernel.Kernel, rule pattern.Rule, blocks []pattern.Block, memory int64) *Field {
	f := &Field{kernel: k, surface: newSurface(rule), index: index{buckets: make([]uint32, 16)}, most: int(max(memory/Bytes, 1))}
	f.grow(len(blocks)/6 + 16)
	f.push()
	for _, b := range blocks {
		place := sim.Point{Row: tileOf(b.Row), Col: tileOf(b.Col)}
		t := f.tile(place)
		if f.full {
			return nil
		}
		square, top, left := &f.now[t], halo+int(b.Row-place.Row*side), (halo+b.Col-place.Col*side)&31
		for r := range 8 {
			*square.Row(top + r) |= uint32(uint8(b.Bits>>(8*r))) << left
		}
	}
	f.sweepAt = min(2*f.index.tiles+64, (f.index.tiles+f.most)/2)
	return f
}

// tileOf returns the row or column of tiles that holds a row or column of cells.
func tileOf(n int64) int64 {
	if n < 0 {
		n -= side - 1
	}
	return n / side
}

// Tiles counts the tiles, in use or free.
func (f *Field) Tiles() int64 { return int64(len(f.now)) }

// Bytes returns the memory that the field takes, spare capacity included.
func (f *Field) Bytes() int64 { return int64(cap(f.now)) * Bytes }

// Full reports whether the field has met its memory limit. Its cells are still
// right, but it takes no more steps.
func (f *Field) Full() bool { return f.full }

// Clone returns a copy that may grow to memory bytes.
func (f *Field) Clone(memory int64) *Field {
	c := *f
	c.now, c.before = slices.Clone(f.now), slices.Clone(f.before)
	c.links, c.linked, c.places = slices.Clone(f.links), slices.Clone(f.linked), slices.Clone(f.places)
	c.index.buckets, c.index.next = slices.Clone(f.index.buckets), slices.Clone(f.index.next)
	c.queued, c.queue, c.free = slices.Clone(f.queued), slices.Clone(f.queue), slices.Clone(f.free)
	c.spare, c.changes, c.most = nil, nil, int(memory/Bytes)
	return &c
}

func (f *Field) grow(n int) {
	n = min(n, f.most-len(f.now))
	// One table at a time, so that only one old table is alive beside the new ones.
	f.now = widened(f.now, n)
	f.before = widened(f.before, n)
	f.links = widened(f.links, n)
	f.places = widened(f.places, n)
}

// widened is [slices.Grow] without any rounding up.
func widened[T any](s []T, n int) []T { return append(make([]T, 0, len(s)+n), s...) }

// push adds an unused tile.
func (f *Field) push() uint32 {
	if len(f.now) == cap(f.now) {
		f.grow(len(f.now))
	}
	f.now, f.before = append(f.now, kernel.Square{}), append(f.before, kernel.Square{})
	f.links, f.places = append(f.links, kernel.Links{}), append(f.places, sim.Point{})
	f.queued, f.linked, f.index.next = append(f.queued, 0), append(f.linked, 0), append(f.index.next, 0)
	return uint32(len(f.now) - 1)
}

// tile returns the tile at a place, which it makes if need be. If there is no
// memory for that, it returns 0 and the field is full.
func (f *Field) tile(place sim.Point) uint32 {
	t := f.index.find(f.places, place)
	if t != 0 {
		return t
	}
	if last := len(f.free) - 1; last >= 0 {
		t, f.free = f.free[last], f.free[:last]
	} else if len(f.now) < f.most {
		t = f.push()
	} else {
		f.full = true
		return 0
	}
	f.places[t] = place
	f.index.add(f.places, t)
	for d := range kernel.Directions {
		if beside, ok := f.surface.beside(place, d); ok {
			if n := f.index.find(f.places, beside); n != 0 {
				f.linked[t] |= 1 << d
				f.linked[n] |= 0x80 >> d
				f.links[t][d], f.links[n][7-d] = n, t
			}
		}
	}
	return t
}

// sweep frees the tiles that are empty and asleep, such as a glider's wake.
func (f *Field) sweep() {
	for i := range f.places {
		t := uint32(i)
		if t == 0 || f.queued[t] != 0 || !empty(&f.now[t]) || !empty(&f.before[t]) || !f.index.remove(f.places, t) {
			continue
		}
		for d, n := range f.links[t] {
			f.links[n][7-d] = 0
			f.linked[n] &^= 0x80 >> d
		}
		f.links[t], f.linked[t] = kernel.Links{}, 0
		f.free = append(f.free, t)
	}
	f.sweepAt = min(max(len(f.now), f.index.tiles*3/2+64), (f.index.tiles+f.most)/2)
}

func empty(s *kernel.Square) bool { return *s == kernel.Square{} }
