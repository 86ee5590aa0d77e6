package general

import (
	"context"
	"math/bits"

	"ecobot/sim"
	"ecobot/sim/life/internal/automaton"
)

// This file moves cells between the tree and the field.

// newField returns the universe's cells in tiles.
func (u *Universe) newField(ctx context.Context) (*field, error) {
	f := &field{
		rule: u.rule, grid: u.rule.Grid(), stepper: u.stepper, tiles: map[sim.Point]*tile{}, limit: u.storeLimit(),
		level: bits.TrailingZeros(uint(automaton.TileSide(u.rule.Automaton.Range))),
	}
	s := u.store
	s.begin(ctx, 0)
	s.walk(u.tree, func(sq placed, level int) bool {
		if level == leafLevel && s.err == nil {
			t := f.tile(sq.row, sq.col)
			if !f.allocate(t) {
				s.err = errMemory
				return false
			}
			to, cells := t.sheet(t.cells, sim.Rect{Row: sq.row, Col: sq.col, Rows: leafSide, Cols: leafSide}), s.cells(sq.id)
			for r := range leafSide {
				copy(to.Row(r), cells[r*leafSide:])
			}
		}
		return s.spend(nodeWork / 4)
	})
	var live []sim.Rect
	for _, t := range f.tiles {
		if s.spend(len(t.cells) / 8) {
			live = append(live, t.occupied(t.area))
		}
	}
	for _, r := range live {
		f.wake(r)
	}
	return f, s.end()
}

// tree puts the field's cells in a store.
func (f *field) tree(s *store) tree {
	var build func(t *tile, row, col int64, level int) id
	build = func(t *tile, row, col int64, level int) id {
		if level > leafLevel {
			half := int64(1) << (level - 1)
			return s.join(build(t, row, col, level-1), build(t, row, col+half, level-1), build(t, row+half, col, level-1), build(t, row+half, col+half, level-1))
		}
		var cells leaf
		for r, from := 0, t.cells[row<<f.level+col:]; r < leafSide; r++ {
			*(*[leafSide]uint8)(cells[r*leafSide:]) = [leafSide]uint8(from[r<<f.level:])
		}
		return s.intern(&cells)
	}
	var squares []placed
	for _, t := range f.tiles {
		if t.cells != nil && s.err == nil {
			squares = append(squares, placed{build(t, 0, 0, f.level), t.area.Row, t.area.Col})
		}
	}
	return s.assemble(squares, f.level)
}

// advanceTiles takes n steps in the field, and then makes a new tree of it.
func (u *Universe) advanceTiles(ctx context.Context, n int64) (done int64, err error) {
	if u.field == nil {
		f, err := u.newField(ctx)
		if err != nil {
			return 0, u.explain(err)
		}
		u.field = f
	}
	for work := 0; done < n && err == nil; {
		if len(u.field.due) == 0 { // Nothing will ever change again.
			done = n
		} else if err = u.field.step(ctx, u.odd != (done%2 == 1), &work); err == nil {
			done++
		}
	}
	if done == 0 {
		return 0, u.explain(err)
	}
	// The tree is made even if ctx has ended, or the steps would be lost. The limit on
	// the field keeps that short.
	before := u.store
	u.store = newStore()
	u.store.begin(context.WithoutCancel(ctx), u.storeLimit())
	if err := u.accept(u.field.tree(u.store)); err != nil {
		u.store, u.field = before, nil
		return 0, err
	}
	u.pass(done)
	return done, u.explain(err)
}
