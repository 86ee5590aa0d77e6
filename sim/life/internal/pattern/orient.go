package pattern

import "ecobot/sim"

// Turned returns cells after a quarter turn clockwise, with their top left at 0, 0.
func Turned(cells []Cell) []Cell {
	return mapped(cells, func(p sim.Point) sim.Point { return sim.Point{Row: p.Col, Col: -p.Row} })
}

// Flipped returns cells with left and right swapped, and their top left at 0, 0.
func Flipped(cells []Cell) []Cell {
	return mapped(cells, func(p sim.Point) sim.Point { return sim.Point{Row: p.Row, Col: -p.Col} })
}

// Cornered returns cells with their top left at 0, 0.
func Cornered(cells []Cell) []Cell { return mapped(cells, func(p sim.Point) sim.Point { return p }) }

func mapped(cells []Cell, to func(sim.Point) sim.Point) []Cell {
	out := make([]Cell, len(cells))
	for i, c := range cells {
		out[i] = Cell{to(c.Point), c.State}
	}
	box := Box(out)
	return Placed(out, sim.Point{Row: -box.Row, Col: -box.Col})
}

// Placed returns a copy of cells, moved down and across.
func Placed(cells []Cell, by sim.Point) []Cell {
	out := make([]Cell, len(cells))
	for i, c := range cells {
		out[i] = Cell{sim.Point{Row: c.Row + by.Row, Col: c.Col + by.Col}, c.State}
	}
	return out
}

// Box returns the bounding box of cells, which is zero if there are none.
func Box(cells []Cell) (box sim.Rect) {
	for _, c := range cells {
		box = Union(box, CellAt(c.Point))
	}
	return box
}
