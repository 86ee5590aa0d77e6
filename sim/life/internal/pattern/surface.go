package pattern

import "ecobot/sim"

// Grid returns the cells that the rule lets live.
func (r Rule) Grid() sim.Rect {
	if r.Height == 0 {
		r.Height = 2 * MaxCoord
	}
	if r.Width == 0 {
		r.Width = 2 * MaxCoord
	}
	return sim.Rect{Row: -(r.Height / 2), Col: -(r.Width / 2), Rows: r.Height, Cols: r.Width}
}

// Locate returns the cell of the grid that stands at p, which may be past an edge, or
// reports that none does. Only on a plain torus may p be more than one cell past it.
func (r Rule) Locate(p sim.Point) (sim.Point, bool) {
	grid := r.Grid()
	row, col := p.Row-grid.Row, p.Col-grid.Col
	// How many times p is past the bottom edge, and the right one.
	down, across := floorDiv(row, grid.Rows), floorDiv(col, grid.Cols)
	switch {
	case down == 0 && across == 0:
		return p, true
	case r.Surface == Plane || r.Surface == Walled || down != 0 && r.Height == 0 || across != 0 && r.Width == 0:
		return p, false
	case (r.Surface == Sphere || r.Surface == CrossSurface) && down != 0 && across != 0:
		row, col = row-down, col-across // A corner cell is its own neighbour.
	case r.Surface == Sphere:
		row, col = col-across, row-down
	default:
		switch {
		case down != 0 && (r.Surface == KleinBottle || r.Surface == CrossSurface):
			col = -1 - col - r.Shift.Col
		case across != 0 && (r.Surface == SidewaysKlein || r.Surface == CrossSurface):
			row = -1 - row - r.Shift.Row
		default:
			row, col = row+across*r.Shift.Row, col+down*r.Shift.Col
		}
		row, col = row-floorDiv(row, grid.Rows)*grid.Rows, col-floorDiv(col, grid.Cols)*grid.Cols
	}
	return sim.Point{Row: grid.Row + row, Col: grid.Col + col}, true
}

func floorDiv(a, b int64) int64 {
	switch {
	case a < 0:
		return (a+1)/b - 1
	case a < b:
		return 0
	}
	return a / b
}
