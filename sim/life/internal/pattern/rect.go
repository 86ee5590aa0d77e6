package pattern

import (
	"fmt"

	"ecobot/sim"
)

// Holds reports whether all of inner is in outer.
func Holds(outer, inner sim.Rect) bool {
	return inner.Rows == 0 || inner.Row >= outer.Row && inner.Row <= outer.Row+outer.Rows-inner.Rows &&
		inner.Col >= outer.Col && inner.Col <= outer.Col+outer.Cols-inner.Cols
}

// Span writes a rectangle for a sentence.
func Span(r sim.Rect) string {
	return fmt.Sprintf("rows %d to %d and columns %d to %d", r.Row, r.Row+r.Rows-1, r.Col, r.Col+r.Cols-1)
}

// Widen adds a margin all round.
func Widen(r sim.Rect, by int64) sim.Rect {
	return sim.Rect{Row: r.Row - by, Col: r.Col - by, Rows: r.Rows + 2*by, Cols: r.Cols + 2*by}
}

// Overlap returns the cells that are in both, or zero if there are none.
func Overlap(a, b sim.Rect) sim.Rect {
	r := sim.Rect{Row: max(a.Row, b.Row), Col: max(a.Col, b.Col)}
	r.Rows, r.Cols = min(a.Row+a.Rows, b.Row+b.Rows)-r.Row, min(a.Col+a.Cols, b.Col+b.Cols)-r.Col
	if r.Rows <= 0 || r.Cols <= 0 {
		return sim.Rect{}
	}
	return r
}

// Union returns the least rectangle that holds both, of which either may be zero.
func Union(a, b sim.Rect) sim.Rect {
	if a.Rows == 0 {
		return b
	} else if b.Rows == 0 {
		return a
	}
	r := sim.Rect{Row: min(a.Row, b.Row), Col: min(a.Col, b.Col)}
	r.Rows, r.Cols = max(a.Row+a.Rows, b.Row+b.Rows)-r.Row, max(a.Col+a.Cols, b.Col+b.Cols)-r.Col
	return r
}

// Moved returns a rectangle that is further down and across.
func Moved(r sim.Rect, rows, cols int64) sim.Rect {
	r.Row, r.Col = r.Row+rows, r.Col+cols
	return r
}

// CellAt returns the rectangle of one cell.
func CellAt(p sim.Point) sim.Rect { return sim.Rect{Row: p.Row, Col: p.Col, Rows: 1, Cols: 1} }
