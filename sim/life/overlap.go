package life

import (
	"cmp"
	"context"
	"hash/maphash"
	"slices"

	"ecobot/sim"
	"ecobot/sim/life/internal/check"
	"ecobot/sim/life/internal/format"
	"ecobot/sim/life/internal/pattern"
)

// Overlaps implements [sim.Input]. An empty picture matches nothing.
func (h *Homework) Overlaps(ctx context.Context, f sim.File, generations int) (bool, error) {
	seed, pictures, populations := maphash.MakeSeed(), map[uint64]bool{}, map[int64]bool{}
	hash := func(blocks []pattern.Block) (sum uint64) {
		box := pattern.Bounds(blocks)
		for p := range pattern.Cells(blocks) {
			sum += maphash.Comparable(seed, sim.Point{Row: p.Row - box.Row, Col: p.Col - box.Col})
		}
		return sum
	}
	for k := range h.datasets {
		start, err := h.World(ctx, k+1)
		if err != nil {
			return false, err
		}
		w := start.(*world)
		for left := cmp.Or(generations, check.UsualGenerations); left > 0 && w.cells.Population() > 0; left-- {
			blocks, err := w.blocks(ctx, mostBlocks)
			if err != nil {
				return false, err
			}
			pictures[hash(blocks)], populations[w.cells.Population()] = true, true
			if _, err := w.Advance(ctx, 1); err != nil {
				return false, err
			}
		}
	}
	if other, ok := f.Input.(*Homework); ok {
		return slices.ContainsFunc(other.datasets, func(d format.Dataset) bool { return pictures[hash(d.Blocks)] }), nil
	}
	w, ok := f.World.(*world)
	if !ok || !populations[w.cells.Population()] { // This spares listing the cells of a vast world.
		return false, nil
	}
	blocks, err := w.blocks(ctx, mostBlocks)
	return pictures[hash(blocks)], err
}
