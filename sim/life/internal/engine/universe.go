// Package engine holds a Life pattern and steps it with whichever of tiles and
// HashLife is getting further. Both are exact, so the choice shows only in speed.
//
// It imports only sim and its siblings.
package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"ecobot/sim"
	"ecobot/sim/life/internal/kernel"
	"ecobot/sim/life/internal/pattern"
	"ecobot/sim/life/internal/quad"
	"ecobot/sim/life/internal/tile"
)

// A Universe is a rule and its live cells. They are in a tree, in a field of
// tiles, or in both.
type Universe struct {
	rule    pattern.Rule
	kernel  *kernel.Kernel
	memory  int64 // in bytes, for the store, the field and the lists that pass between them
	scratch bool  // it is a working copy, which is never stored

	store       *quad.Store
	tree        quad.Tree
	stale       bool        // the field has moved on from the tree
	field       *tile.Field // or nil
	collectAt   int64       // the bytes in use at which the store is next collected
	compactedAt int64       // the store's Work when it was last compacted

	policy
}

// New returns the universe of a pattern, whose blocks it reorders, and whose rule must
// be [pattern.Rule.Simple]. Memory is in bytes.
func New(ctx context.Context, p *pattern.Pattern, memory int64) (*Universe, error) {
	store, room := quad.NewStore(), memory-p.Bytes()
	var tree quad.Tree
	var err error
	if len(p.Nodes) > 0 {
		tree, err = store.FromNodes(ctx, p.Nodes, room)
	} else {
		tree, err = store.FromBlocks(ctx, p.Blocks, room)
	}
	if err != nil {
		return nil, explain(err, memory)
	}
	return checked(p.Rule, store, tree, memory)
}

// Decode restores the cells that [Universe.Append] wrote.
func Decode(data []byte, rule pattern.Rule, memory int64) (*Universe, error) {
	store, tree, err := quad.Decode(data, memory)
	if err != nil {
		return nil, explain(err, memory)
	}
	return checked(rule, store, tree, memory)
}

func checked(rule pattern.Rule, store *quad.Store, tree quad.Tree, memory int64) (*Universe, error) {
	u := &Universe{rule: rule, kernel: kernel.New(rule), memory: memory, store: store, tree: tree}
	if err := u.check(tree); err != nil {
		return nil, err
	}
	return u, nil
}

// check refuses a tree that cannot be counted exactly, or is off the surface.
func (u *Universe) check(t quad.Tree) error {
	if t.Level > quad.MaxLevel {
		return explain(quad.ErrFar, u.memory)
	}
	if t.Level >= 32 && u.store.Population(t) == quad.Uncountable {
		return pattern.ErrUncountable
	}
	if u.rule.Surface == pattern.Plane {
		return nil
	}
	return u.rule.CheckFit(u.store.Bounds(t))
}

func explain(err error, memory int64) error {
	switch {
	case errors.Is(err, quad.ErrMemory):
		return pattern.OutOfMemory(memory)
	case errors.Is(err, quad.ErrFar):
		return pattern.ErrFar
	}
	return err
}

// Rule returns the rule.
func (u *Universe) Rule() pattern.Rule { return u.rule }

// Memory returns the limit on memory, in bytes.
func (u *Universe) Memory() int64 { return u.memory }

// Blank returns an empty plane with the same rule.
func (u *Universe) Blank(memory int64) *Universe {
	return &Universe{rule: u.rule.OnPlane(), kernel: u.kernel, memory: memory, store: quad.NewStore(), tree: quad.Empty()}
}

// WithRule returns a copy that runs another rule.
func (u *Universe) WithRule(rule pattern.Rule) (*Universe, error) {
	if err := u.updateTree(); err != nil {
		return nil, explain(err, u.memory)
	}
	if u.Compact(); u.Bytes()+u.store.Used() > u.memory {
		return nil, pattern.OutOfMemory(u.memory)
	}
	store, tree := u.store.Copy(u.tree)
	return checked(rule, store, tree, u.memory)
}

// Append writes the cells after data. Equal patterns give equal bytes.
func (u *Universe) Append(data []byte) ([]byte, error) {
	if err := u.updateTree(); err != nil {
		return nil, explain(err, u.memory)
	}
	u.Compact()
	return u.store.Append(data, u.tree), nil
}

// Population counts the live cells.
func (u *Universe) Population() int64 {
	if u.stale {
		return u.field.Population()
	}
	return u.store.Population(u.tree)
}

// Bounds returns the bounding box, which is zero if there are no cells.
func (u *Universe) Bounds() sim.Rect {
	if u.stale {
		return u.field.Bounds()
	}
	return u.store.Bounds(u.tree)
}

// Counts returns the population of each of a window's squares, row by row.
func (u *Universe) Counts(w sim.Window) []int64 {
	if u.stale {
		return u.field.Counts(w)
	}
	return u.store.Counts(u.tree, w)
}

// Cell returns live cell number n, from 0, in an order that depends only on the pattern.
func (u *Universe) Cell(n int64) (sim.Point, error) {
	if err := u.updateTree(); err != nil {
		return sim.Point{}, explain(err, u.memory)
	}
	return u.store.Cell(u.tree, n), nil
}

// Blocks lists the cells by row and then column, unless they take more than
// most blocks.
func (u *Universe) Blocks(ctx context.Context, most int) (blocks []pattern.Block, err error) {
	if u.stale {
		blocks = u.field.Blocks()
	} else {
		u.Compact()
		fit := u.blocksThatFit()
		blocks, err = u.store.Blocks(ctx, u.tree, min(most, fit))
		if errors.Is(err, quad.ErrBudget) && fit < most && u.Population()/64 <= int64(most) {
			return nil, pattern.OutOfMemory(u.memory)
		}
	}
	if len(blocks) > most || errors.Is(err, quad.ErrBudget) {
		return nil, pattern.TooLargeToList(u.Population())
	}
	if err != nil {
		return nil, err
	}
	slices.SortFunc(blocks, func(a, b pattern.Block) int {
		if a.Row != b.Row {
			return cmp.Compare(a.Row, b.Row)
		}
		return cmp.Compare(a.Col, b.Col)
	})
	return blocks, nil
}

// Paint brings cells to life, or kills them. After an error nothing has changed.
func (u *Universe) Paint(ctx context.Context, cells []sim.Point, alive bool) error {
	if err := u.updateTree(); err != nil {
		return explain(err, u.memory)
	}
	u.field = nil
	u.Compact()
	blocks := pattern.BlocksOf(cells)
	room := u.memory - int64(len(blocks))*pattern.BlockBytes
	tree, err := u.store.FromBlocks(ctx, blocks, room)
	if err == nil {
		tree, err = u.store.Paint(ctx, u.tree, tree, alive, room)
	}
	if err != nil {
		return explain(err, u.memory)
	}
	if err := u.check(tree); err != nil {
		return err
	}
	u.replace(tree)
	return nil
}

// Clear kills every cell.
func (u *Universe) Clear() { u.replace(quad.Empty()) }

func (u *Universe) replace(tree quad.Tree) {
	u.tree, u.stale, u.field, u.policy = tree, false, nil, policy{}
}
