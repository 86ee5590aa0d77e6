package general

import (
	"bytes"
	"context"
	"slices"

	"ecobot/sim"
	"ecobot/sim/life/internal/automaton"
	"ecobot/sim/life/internal/pattern"
)

// A field holds cells in square tiles. A cell can change only if one within its range
// changed in the step before, so each tile computes only a box round those.
type field struct {
	rule    pattern.Rule
	grid    sim.Rect
	stepper automaton.Stepper
	level   int // a tile has 2^level cells a side
	tiles   map[sim.Point]*tile
	recent  [16]*tile // by the low bits of their places, to save going to the map
	due     []*tile   // those that the next step computes
	spare   []*tile
	source  []uint8 // what a step sees of one tile and its surroundings

	bytes, limit int64
	sweepAt      int // the number of tiles at which empty ones are next dropped
}

type tile struct {
	area        sim.Rect
	cells, next []uint8  // nil until the tile is first written to
	due         sim.Rect // holds the cells that the next step computes
	computed    sim.Rect // holds those that next has
}

// tileHeaderBytes is what a tile costs without its cells.
const tileHeaderBytes = 256

// sheet returns a rectangle of the tile, from its cells or its next ones.
func (t *tile) sheet(cells []uint8, r sim.Rect) automaton.Sheet {
	return automaton.Sheet{
		Cells: cells[(r.Row-t.area.Row)*t.area.Cols+r.Col-t.area.Col:],
		Rows:  int(r.Rows), Cols: int(r.Cols), Stride: int(t.area.Cols), OddCorner: (r.Row+r.Col)&1 == 1,
	}
}

// find returns the tile that holds a cell, or nil.
func (f *field) find(row, col int64) *tile {
	corner := sim.Point{Row: row >> f.level << f.level, Col: col >> f.level << f.level}
	recent := &f.recent[row>>f.level&3<<2|col>>f.level&3]
	if t := *recent; t == nil || t.area.Row != corner.Row || t.area.Col != corner.Col {
		*recent = f.tiles[corner]
	}
	return *recent
}

// tile returns the tile that holds a cell, which it adds if need be.
func (f *field) tile(row, col int64) *tile {
	t := f.find(row, col)
	if t == nil {
		t = &tile{area: sim.Rect{Row: row >> f.level << f.level, Col: col >> f.level << f.level, Rows: 1 << f.level, Cols: 1 << f.level}}
		f.tiles[sim.Point{Row: t.area.Row, Col: t.area.Col}] = t
		f.bytes += tileHeaderBytes
	}
	return t
}

// allocate gives a tile its cells, and reports whether there was memory for them.
func (f *field) allocate(t *tile) bool {
	if size := 1 << (2 * f.level); t.cells == nil && f.bytes+2*int64(size) <= f.limit {
		both := make([]uint8, 2*size)
		t.cells, t.next = both[:size], both[size:]
		f.bytes += int64(len(both))
	}
	return t.cells != nil
}

// wake makes every cell within range of a rectangle due.
func (f *field) wake(r sim.Rect) {
	f.parts(pattern.Widen(r, int64(f.rule.Automaton.Range)), func(_ sim.Point, cells sim.Rect) {
		t := f.tile(cells.Row, cells.Col)
		if t.due.Rows == 0 {
			f.due = append(f.due, t)
		}
		t.due = pattern.Union(t.due, cells)
	})
}

// sheets calls visit with the cells that stand in each part of a rectangle, unless they were never written to.
func (f *field) sheets(r sim.Rect, visit func(at sim.Point, cells automaton.Sheet)) {
	f.parts(r, func(at sim.Point, cells sim.Rect) {
		if from := f.find(cells.Row, cells.Col); from != nil && from.cells != nil {
			visit(at, from.sheet(from.cells, cells))
		}
	})
}

// surroundings returns the cells that a tile's due ones depend on.
func (f *field) surroundings(t *tile) automaton.Sheet {
	r := pattern.Widen(t.due, int64(f.rule.Automaton.Range))
	if pattern.Holds(t.area, r) && pattern.Holds(f.grid, r) {
		return t.sheet(t.cells, r)
	}
	size := int(r.Rows * r.Cols)
	f.source = slices.Grow(f.source[:0], size)[:size]
	clear(f.source)
	f.sheets(r, func(at sim.Point, src automaton.Sheet) {
		to := f.source[(at.Row-r.Row)*r.Cols+at.Col-r.Col:]
		for row := range src.Rows {
			if src.Cols == 1 { // This is much quicker than a call to copy.
				to[row*int(r.Cols)] = src.Cells[row*src.Stride]
			} else {
				copy(to[row*int(r.Cols):], src.Row(row))
			}
		}
	})
	return automaton.Sheet{Cells: f.source, Rows: int(r.Rows), Cols: int(r.Cols), Stride: int(r.Cols)}
}

// compute puts in a tile's next cells the due ones that may change, and returns the work done.
func (f *field) compute(ctx context.Context, t *tile, odd bool) (work int) {
	if s, ok := f.stepper.(*automaton.RunStepper); ok {
		seen := pattern.Widen(t.due, int64(f.rule.Automaton.Range))
		s.Begin(t.due)
		f.sheets(seen, s.Add)
		if !s.TooMany() {
			work = int(seen.Rows*seen.Cols) / 16
			box := pattern.Union(s.Births(odd), t.occupied(t.due))
			if t.computed = box; box.Rows == 0 {
				return work
			}
			return work + s.StepRuns(ctx, sim.Point{Row: box.Row, Col: box.Col}, t.sheet(t.next, box), t.sheet(t.cells, box), odd)
		}
	}
	t.computed = t.due
	return f.stepper.Step(ctx, t.sheet(t.next, t.due), f.surroundings(t), odd)
}

// step takes one step, adding to work. After an error the cells are as they were.
func (f *field) step(ctx context.Context, odd bool, work *int) error {
	const tileWork = 200
	for _, t := range f.due {
		if !f.allocate(t) {
			return errMemory
		}
		if !pattern.Holds(inRange, t.due) {
			return errFar
		}
		*work += tileWork + f.compute(ctx, t, odd)
		if *work > automaton.WorkBetweenLooks { // The stepper may have stopped short, too.
			if *work = 0; ctx.Err() != nil {
				return ctx.Err()
			}
		}
	}
	computed := f.due
	f.due, f.spare = f.spare[:0], computed
	for _, t := range computed {
		t.due = sim.Rect{}
	}
	for _, t := range computed {
		if t.computed.Rows == 0 {
			continue
		}
		changed := t.commit()
		if f.rule.Automaton.Alternates { // What stood still under one rule may not under the other.
			changed = t.occupied(t.computed)
		}
		if changed.Rows > 0 {
			f.wake(changed)
		}
	}
	if len(f.tiles) > f.sweepAt {
		f.sweep()
	}
	return nil
}

// inRange holds the cells that tiles may compute.
var inRange = pattern.Widen(pattern.Conway().Grid(), -1)

// commit makes the computed cells the tile's own, and returns a box round those that changed.
func (t *tile) commit() sim.Rect {
	now, next := t.sheet(t.cells, t.computed), t.sheet(t.next, t.computed)
	changed := differences(t.computed, now, next)
	if changed.Rows > 0 {
		now, next = t.sheet(t.cells, changed), t.sheet(t.next, changed)
		for r := range now.Rows {
			copy(now.Row(r), next.Row(r))
		}
	}
	return changed
}

// noCells is a row of an empty tile of any size.
var noCells [512]uint8

// occupied returns a box round the live cells of a part of the tile.
func (t *tile) occupied(r sim.Rect) sim.Rect {
	return differences(r, t.sheet(t.cells, r), automaton.Sheet{Cells: noCells[:], Cols: int(r.Cols)})
}

// differences returns a box round the cells in which two sheets of a rectangle differ.
func differences(r sim.Rect, a, b automaton.Sheet) sim.Rect {
	top, bottom := 0, a.Rows
	for top < bottom && bytes.Equal(a.Row(top), b.Row(top)) {
		top++
	}
	if top == bottom {
		return sim.Rect{}
	}
	for bytes.Equal(a.Row(bottom-1), b.Row(bottom-1)) {
		bottom--
	}
	left, right := a.Cols, 0
	for row := top; row < bottom; row++ {
		x, y := a.Row(row), b.Row(row)
		for left > 0 && !bytes.Equal(x[:left], y[:left]) {
			left--
		}
		for right < len(x) && !bytes.Equal(x[right:], y[right:]) {
			right++
		}
	}
	return sim.Rect{Row: r.Row + int64(top), Col: r.Col + int64(left), Rows: int64(bottom - top), Cols: int64(right - left)}
}

// sweep drops the tiles that are empty and have nothing due.
func (f *field) sweep() {
	for corner, t := range f.tiles {
		if t.due.Rows == 0 && (t.cells == nil || t.occupied(t.area).Rows == 0) {
			delete(f.tiles, corner)
			f.bytes -= tileHeaderBytes + 2*int64(len(t.cells))
		}
	}
	clear(f.recent[:])
	f.sweepAt = len(f.tiles) + len(f.tiles)/2 + 8
}
