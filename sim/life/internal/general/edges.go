package general

import (
	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

// parts calls visit for each part of a rectangle that lies in one tile, with the
// cells of the grid that stand there. Those are the same cells unless the part is
// past an edge. What is past a wall is left out.
func (f *field) parts(r sim.Rect, visit func(at sim.Point, cells sim.Rect)) {
	inside := pattern.Holds(f.grid, r)
	if !inside && f.rule.Surface != pattern.Torus {
		f.partsPastEdges(r, visit)
		r, inside = pattern.Overlap(r, f.grid), true
	}
	mask := int64(1)<<f.level - 1
	for row := r.Row; row < r.Row+r.Rows; {
		rows := r.Row + r.Rows - row
		// A shift moves the rows that are past a side, so their parts may end sooner.
		for col := r.Col; col < r.Col+r.Cols; {
			at := sim.Point{Row: row, Col: col}
			from, ok := at, true
			if !inside {
				from, ok = f.rule.Locate(at)
			}
			part := sim.Rect{Row: from.Row, Col: from.Col, Rows: 1, Cols: 1}
			if ok {
				part.Rows = min(rows, mask+1-from.Row&mask, f.grid.Row+f.grid.Rows-from.Row)
				part.Cols = min(r.Col+r.Cols-col, mask+1-from.Col&mask, f.grid.Col+f.grid.Cols-from.Col)
				if !inside {
					part.Rows, part.Cols = min(part.Rows, toEdge(row, f.grid.Row, f.grid.Rows)), min(part.Cols, toEdge(col, f.grid.Col, f.grid.Cols))
				}
				visit(at, part)
			}
			rows, col = part.Rows, col+part.Cols
		}
		row += rows
	}
}

// toEdge returns how many cells lie from a row or column up to the next edge of the grid.
func toEdge(at, first, length int64) int64 {
	switch {
	case at < first:
		return first - at
	case at < first+length:
		return first + length - at
	}
	return length
}

// partsPastEdges visits, one cell at a time, the parts of a rectangle that are past a
// twisted edge. Such a surface takes only rules of range 1.
func (f *field) partsPastEdges(r sim.Rect, visit func(at sim.Point, cells sim.Rect)) {
	if f.rule.Surface == pattern.Plane || f.rule.Surface == pattern.Walled {
		return
	}
	for row := r.Row; row < r.Row+r.Rows; row++ {
		for col := r.Col; col < r.Col+r.Cols; col++ {
			at := sim.Point{Row: row, Col: col}
			if from, _ := f.rule.Locate(at); pattern.Holds(f.grid, pattern.CellAt(at)) {
				col = f.grid.Col + f.grid.Cols - 1
			} else {
				visit(at, pattern.CellAt(from))
			}
		}
	}
}
