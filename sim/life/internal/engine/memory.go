package engine

import (
	"context"

	"ecobot/sim/life/internal/pattern"
	"ecobot/sim/life/internal/quad"
	"ecobot/sim/life/internal/tile"
)

// fieldMemory returns the limit of the field; the store gets whatever the field
// has not taken. A third leaves enough to list the field's blocks and make a tree
// of them, which a scratch copy can do without.
func (u *Universe) fieldMemory() int64 {
	if u.scratch {
		return u.memory / 3 * 2
	}
	return u.memory / 3
}

// Bytes returns the memory that the universe holds.
func (u *Universe) Bytes() int64 { return u.store.Bytes() + u.fieldBytes() }

func (u *Universe) fieldBytes() int64 {
	if u.field == nil {
		return 0
	}
	return u.field.Bytes()
}

// blocksThatFit returns the length of the longest list of blocks that there is
// memory to build. A list that grows is held twice while it is copied.
func (u *Universe) blocksThatFit() int {
	return int(min(max(u.memory-u.Bytes(), 0)/(2*pattern.BlockBytes), 1<<30))
}

// Compact forgets what HashLife has learnt, if that holds much of the memory, to
// make room for other work.
func (u *Universe) Compact() {
	if u.store.Bytes() > u.memory/8 && u.store.Work != u.compactedAt {
		u.collect(0)
		u.store.Shrink()
		u.compactedAt = u.store.Work
	}
}

// Clone returns a copy that goes on independently, under the same limit.
func (u *Universe) Clone() *Universe { return u.clone(u.memory, false) }

// Scratch returns a copy that will never be stored, with a limit of memory bytes,
// unless it would need more from the start.
func (u *Universe) Scratch(memory int64) (*Universe, bool) {
	c := u.clone(memory, true)
	return c, c != nil
}

// clone returns nil for a scratch copy that does not fit.
func (u *Universe) clone(memory int64, scratch bool) *Universe {
	u.Compact()
	c := &Universe{rule: u.rule, kernel: u.kernel, memory: memory, store: quad.NewStore(), tree: quad.Empty(), stale: true, scratch: scratch}
	if u.stale {
		if scratch && u.field.Tiles()*tile.Bytes > memory {
			return nil
		}
		c.field = u.field.Clone(c.fieldMemory())
	} else if c.field = u.sparseField(c.fieldMemory()); c.field == nil {
		if scratch && u.store.Used() > memory {
			return nil
		}
		c.store, c.tree = u.store.Copy(u.tree)
		c.stale = false
	}
	return c
}

// sparseField returns the cells as tiles if they lie so far apart that tiles take
// much less memory than the tree, which has a node for each level above each cell.
func (u *Universe) sparseField(memory int64) *tile.Field {
	if u.store.Used() < memory/4 || u.Population() > u.store.Used()/(2*tile.Bytes) || u.tree.Level == quad.MaxLevel {
		return nil
	}
	blocks, err := u.store.Blocks(context.Background(), u.tree, int(u.Population()))
	if err != nil {
		return nil
	}
	return tile.New(u.kernel, u.rule, blocks, memory)
}

// updateTree makes the tree show the field's cells. If there is no memory for
// that, they stay in the field alone.
func (u *Universe) updateTree() error {
	if !u.stale {
		return nil
	}
	u.tree = quad.Empty()
	u.collectIfDue()
	blocks := u.field.Blocks()
	room := u.memory - u.field.Bytes() - int64(cap(blocks))*pattern.BlockBytes
	tree, err := u.store.FromBlocks(context.Background(), blocks, room)
	if err != nil { // Old squares may have taken the room.
		u.store = quad.NewStore()
		tree, err = u.store.FromBlocks(context.Background(), blocks, room)
	}
	if err != nil {
		u.store = quad.NewStore()
		return err
	}
	u.tree, u.stale = tree, false
	return nil
}

func (u *Universe) collectIfDue() {
	if u.store.Used() > max(u.collectAt, u.memory/3) {
		u.collect(u.memory / 4)
	}
}

// collect frees the squares that the tree does not need. What HashLife knows of
// the others is kept if all that takes at most so many bytes.
func (u *Universe) collect(most int64) {
	if u.stale {
		u.tree = quad.Empty()
	}
	u.tree = u.store.Collect(u.tree, most)
	used := u.store.Used()
	u.collectAt = max((used+u.memory/2)/2, used+used/8)
}
