package tile

import (
	"math/bits"

	"ecobot/sim"
)

// An index finds the tile at a place. A glider needs a new tile every few rounds, and
// each looks up eight neighbours, so a Go map would take a fifth of a sparse run.
type index struct {
	buckets []uint32 // a power of two of them, each the first tile of a chain, or 0
	next    []uint32 // for each tile, the next in its chain
	tiles   int
}

func (x *index) bucket(p sim.Point) *uint32 {
	high, low := bits.Mul64(uint64(p.Row)^0x9e3779b97f4a7c15, uint64(p.Col)^0xd6e8feb86659fd93)
	return &x.buckets[(high^low)&uint64(len(x.buckets)-1)]
}

// find returns the tile at a place, or 0.
func (x *index) find(places []sim.Point, p sim.Point) uint32 {
	t := *x.bucket(p)
	for t != 0 && places[t] != p {
		t = x.next[t]
	}
	return t
}

// add lists a tile, whose place must have none.
func (x *index) add(places []sim.Point, t uint32) {
	if x.tiles++; 4*x.tiles > len(x.buckets) {
		old := x.buckets
		x.buckets = make([]uint32, 2*len(old))
		for _, chain := range old {
			for chain != 0 {
				moved := chain
				chain = x.next[moved]
				x.link(places[moved], moved)
			}
		}
	}
	x.link(places[t], t)
}

func (x *index) link(p sim.Point, t uint32) {
	first := x.bucket(p)
	x.next[t], *first = *first, t
}

// remove takes a tile off the list, and reports whether it was on it.
func (x *index) remove(places []sim.Point, t uint32) bool {
	for at := x.bucket(places[t]); *at != 0; at = &x.next[*at] {
		if *at == t {
			*at = x.next[t]
			x.tiles--
			return true
		}
	}
	return false
}
