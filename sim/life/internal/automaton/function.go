package automaton

import (
	"context"

	"ecobot/sim"
)

// A Function is any transition function of range 1.
type Function struct {
	States     int
	Neighbours Neighbourhood      // the only ones that Next may look at
	Next       func(*Block) uint8 // must take an empty block to 0
	Cost       int                // of a call of Next, in about nanoseconds, if that is considerable
}

// Automaton returns the automaton of the function.
func (f Function) Automaton(name string, looks []sim.State) *Automaton {
	a := &Automaton{
		Name: name, States: f.States, Range: 1, Looks: looks, CellByCell: true,
		Next: func(cell func(sim.Point) uint8, p sim.Point, _ bool) uint8 {
			b := blockAt(cell, p)
			return f.Next(&b)
		},
		NewStepper: func() Stepper { return newCache(f) },
	}
	if f.States == 2 {
		a.Looks, a.Table = nil, NewTable(func(b *Block) bool { return f.Next(b) == 1 })
	}
	return a
}

const cacheBits = 14

// A cache steps by a function whose answers it remembers. Of the countless blocks
// that a rule of many states allows, a pattern uses few.
type cache struct {
	Function
	mask uint64 // of the bytes of a ring that are neighbours
	// A zero entry says that an empty block stays empty, which is true.
	entries [1 << cacheBits]cacheEntry
	block   Block
}

type cacheEntry struct {
	ring         uint64
	centre, next uint8
}

// ringOrder lists the places of a block as they lie in the bytes of a ring.
var ringOrder = [8]int{NW, N, NE, SW, S, SE, W, E}

func newCache(f Function) *cache {
	c := &cache{Function: f}
	for i, place := range ringOrder {
		for _, neighbour := range f.Neighbours {
			if neighbour == place {
				c.mask |= 0xff << (8 * i)
			}
		}
	}
	return c
}

func (c *cache) Step(_ context.Context, dst, src Sheet, _ bool) (work int) {
	const missCost = 20
	misses, mask := 0, c.mask
	for r := range dst.Rows {
		out := dst.Row(r)
		above, level, below := src.Row(r), src.Row(r+1), src.Row(r+2)
		// The top and bottom rows of the block slide along together, three bytes each.
		outer := uint64(above[0])<<8 | uint64(above[1])<<16 | uint64(below[0])<<32 | uint64(below[1])<<40
		west, centre := level[0], level[1]
		above, level, below = above[2:][:len(out)], level[2:][:len(out)], below[2:][:len(out)]
		for x := range out {
			east := level[x]
			outer = outer>>8&0x00ffff_00ffff | uint64(above[x])<<16 | uint64(below[x])<<40
			ring := (outer | uint64(west)<<48 | uint64(east)<<56) & mask
			e := &c.entries[(ring^ring>>29+uint64(centre)<<20)*0x9e3779b97f4a7c15>>(64-cacheBits)]
			if e.ring != ring || e.centre != centre {
				c.fill(e, ring, centre)
				misses++
			}
			out[x], west, centre = e.next, centre, east
		}
	}
	return 2*dst.Rows*dst.Cols + misses*(missCost+c.Cost)
}

func (c *cache) fill(e *cacheEntry, ring uint64, centre uint8) {
	c.block[Centre] = centre
	for i, place := range ringOrder {
		c.block[place] = uint8(ring >> (8 * i))
	}
	*e = cacheEntry{ring, centre, c.Next(&c.block)}
}
