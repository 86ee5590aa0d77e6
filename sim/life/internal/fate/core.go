package fate

import (
	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

// ShipPeriod is the period of the ships that [Core] can see. It is that of the glider
// and the three common spaceships, which are nearly all that ever escape by chance.
const ShipPeriod = 4

// Core returns a box round all of a pattern but the ships that are leaving it, or zero
// if it is nothing but ships. Later is the pattern after [ShipPeriod] steps.
//
// It is a quick guess for choosing what to draw, and proves nothing: a block is taken
// to be part of a ship if it and the cells round it have simply moved.
func Core(now, later []pattern.Block) (core sim.Rect) {
	before, after := area{}, area{}
	before.add(now)
	after.add(later)
	type ship struct {
		box     sim.Rect
		heading sim.Point
	}
	var ships []ship
	for _, b := range now {
		box := pattern.Bounds([]pattern.Block{b})
		if core.Rows > 0 && pattern.Holds(core, box) {
			continue
		}
		if heading := travel(before.around(b), after.around(b)); heading != (sim.Point{}) {
			ships = append(ships, ship{box, heading})
		} else {
			core = pattern.Union(core, box)
		}
	}
	all := core
	for _, s := range ships {
		past := func(heading, at, first, length int64) bool {
			return heading > 0 && at >= first+length || heading < 0 && at < first
		}
		if core.Rows > 0 && !past(s.heading.Row, s.box.Row, core.Row, core.Rows) && !past(s.heading.Col, s.box.Col, core.Col, core.Cols) {
			all = pattern.Union(all, s.box)
		}
	}
	return all
}

// surroundings are the rows of 3 by 3 blocks, with column c in bit c.
type surroundings [24]uint32

func (a area) around(b pattern.Block) (s surroundings) {
	for i := range int64(9) {
		cells := a[sim.Point{Row: b.Row + 8*(i/3-1), Col: b.Col + 8*(i%3-1)}]
		for r := range int64(8) {
			s[8*(i/3)+r] |= uint32(uint8(cells>>(8*r))) << (8 * (i % 3))
		}
	}
	return s
}

// travel returns how far the middle block and a margin of two cells have moved,
// straight or diagonally, or zero if they have done anything else.
func travel(before, after surroundings) sim.Point {
	const first, side = 8 - 2, 8 + 2*2
	for distance := range ShipPeriod + 1 {
		for direction := range 9 {
			down, across, r := distance*(direction/3-1), distance*(direction%3-1), first
			for r < first+side && (before[r]>>first^after[r+down]>>(first+across))&(1<<side-1) == 0 {
				r++
			}
			if r == first+side {
				return sim.Point{Row: int64(down), Col: int64(across)}
			}
		}
	}
	return sim.Point{}
}
