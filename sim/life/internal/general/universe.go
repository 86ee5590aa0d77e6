// Package general is the engine that runs any [automaton.Automaton], on any surface.
// A cell takes a byte. The pattern is kept as a quadtree in which equal squares are
// one node. A rule of range 1 on the plane is stepped in that tree, by HashLife. Any
// other is stepped in tiles, of which only the parts near a change are computed.
//
// It imports only sim, automaton and pattern.
package general

import (
	"context"
	"errors"

	"ecobot/sim"
	"ecobot/sim/life/internal/automaton"
	"ecobot/sim/life/internal/pattern"
)

// A Universe is a rule and its cells. Its methods are those of package engine's.
type Universe struct {
	rule   pattern.Rule
	memory int64 // in bytes, for everything
	odd    bool  // the rule alternates, and its next step is an odd one

	store *store
	tree  tree

	// The rest is made when it is first needed.
	stepper automaton.Stepper
	field   *field // the same cells as the tree
	leaps   leaps
}

// The reasons for which work stops, beside the context's own.
var (
	errMemory = errors.New("out of memory")
	errFar    = errors.New("out of coordinates")
)

// New returns the universe of a pattern, whose rule must have an automaton. Memory is in bytes.
func New(ctx context.Context, p *pattern.Pattern, memory int64) (*Universe, error) {
	u := empty(p.Rule, memory)
	u.odd = p.Odd && p.Rule.Automaton.Alternates
	u.store.begin(ctx, min(u.storeLimit(), memory-p.Bytes()))
	if len(p.Nodes) > 0 {
		return u, u.accept(u.store.fromNodes(p.Nodes))
	}
	return u, u.accept(u.store.fromBlocks(p))
}

func empty(rule pattern.Rule, memory int64) *Universe {
	return &Universe{rule: rule, memory: memory, store: newStore(), tree: emptyTree}
}

// usesTiles reports whether the rule is beyond HashLife.
func (u *Universe) usesTiles() bool {
	a := u.rule.Automaton
	return u.rule.Surface != pattern.Plane || a.Range > 1 || a.Triangular
}

// storeLimit returns the bytes that a store may hold. There are two while one is
// being collected, and tiles take as much again.
func (u *Universe) storeLimit() int64 {
	room := u.memory - u.rule.Automaton.Bytes
	if u.usesTiles() {
		return room / 3
	}
	return room / 2
}

// accept makes the result of the store's job the universe's tree, unless the job
// failed or the tree is one that the universe cannot hold.
func (u *Universe) accept(t tree) error {
	if err := u.store.end(); err != nil {
		return u.explain(err)
	}
	if t.level > maxLevel {
		return u.explain(errFar)
	}
	if t.level >= 32 && u.store.summary(t.root).count == pattern.Uncountable {
		return pattern.ErrUncountable
	}
	if u.rule.Surface != pattern.Plane {
		if err := u.rule.CheckFit(u.store.bounds(t)); err != nil {
			return err
		}
	}
	if err := u.rule.CheckState(u.store.highest); err != nil {
		return err
	}
	u.tree = t
	return nil
}

func (u *Universe) explain(err error) error {
	switch {
	case errors.Is(err, errMemory):
		return pattern.OutOfMemory(u.memory)
	case errors.Is(err, errFar):
		return pattern.ErrFar
	}
	return err
}

// Rule returns the rule.
func (u *Universe) Rule() pattern.Rule { return u.rule }

// Memory returns the limit on memory, in bytes.
func (u *Universe) Memory() int64 { return u.memory }

// Clone returns a copy that goes on independently, under the same limit.
func (u *Universe) Clone() *Universe {
	c := empty(u.rule, u.memory)
	c.odd = u.odd
	c.store, c.tree = u.store.copyOf(u.tree)
	return c
}

// Scratch returns a copy with a limit of memory bytes, unless it would need more
// from the start.
func (u *Universe) Scratch(memory int64) (*Universe, bool) {
	c := u.Clone()
	c.memory = memory
	return c, c.store.bytes() <= c.storeLimit()
}

// Compact forgets what HashLife has learnt, and the tiles, to make room for other work.
func (u *Universe) Compact() {
	u.field = nil
	u.store, u.tree = u.store.copyOf(u.tree)
}

// Bytes returns the memory that the universe holds.
func (u *Universe) Bytes() int64 {
	bytes := u.store.bytes() + u.rule.Automaton.Bytes
	if u.field != nil {
		bytes += u.field.bytes
	}
	return bytes
}

// Population counts the cells that are not empty.
func (u *Universe) Population() int64 { return u.store.summary(u.tree.root).count }

// Bounds returns the bounding box, which is zero if there are no cells.
func (u *Universe) Bounds() sim.Rect { return u.store.bounds(u.tree) }

// Counts returns the population of each of a window's squares, row by row.
func (u *Universe) Counts(w sim.Window) []int64 {
	counts, _ := u.States(w)
	return counts
}

// States is like Counts, but also returns the lowest state above 0 in each square.
func (u *Universe) States(w sim.Window) (counts []int64, states []uint8) {
	return u.store.view(u.tree, w)
}

// Cell returns live cell number n, from 0, in an order that depends only on the pattern.
func (u *Universe) Cell(n int64) (sim.Point, error) { return u.store.cell(u.tree, n), nil }

// Pattern lists the cells by row and then column, unless they take more than most blocks.
func (u *Universe) Pattern(ctx context.Context, most int) (*pattern.Pattern, error) {
	const blockBytes = 2*pattern.BlockBytes + int64(len(pattern.States{}))
	switch blocks := u.store.summary(u.tree.root).leaves; {
	case blocks > int64(most):
		return nil, pattern.TooLargeToList(u.Population())
	case blocks*blockBytes > u.memory-u.Bytes():
		if u.Compact(); blocks*blockBytes > u.memory-u.Bytes() {
			return nil, pattern.OutOfMemory(u.memory)
		}
	}
	p, err := u.store.pattern(ctx, u.tree, u.rule.States() > 2)
	p.Rule, p.Odd = u.rule, u.odd
	return p, err
}

// Paint gives the live cells of a pattern's blocks their states or, if erase is set,
// empties them. After an error nothing has changed.
func (u *Universe) Paint(ctx context.Context, p *pattern.Pattern, erase bool) error {
	u.Compact()
	u.store.begin(ctx, u.storeLimit())
	err := u.accept(u.store.paint(u.tree, u.store.fromBlocks(p), erase))
	if err != nil {
		u.Compact() // The store may have taken a state that the rule lacks.
	}
	return err
}

// Clear empties every cell.
func (u *Universe) Clear() { u.store, u.tree, u.field = newStore(), emptyTree, nil }

// Advance takes n steps and returns how many it took, as [sim.World] says.
func (u *Universe) Advance(ctx context.Context, n int64) (int64, error) {
	if n == 0 {
		return 0, nil
	}
	if u.storeLimit() <= 0 {
		return 0, pattern.OutOfMemory(u.memory)
	}
	if u.stepper == nil {
		u.stepper = u.rule.Automaton.NewStepper()
	}
	if u.usesTiles() {
		return u.advanceTiles(ctx, n)
	}
	return u.advanceTree(ctx, n)
}

// pass notes that so many steps have been taken.
func (u *Universe) pass(steps int64) {
	u.odd = u.odd != (u.rule.Automaton.Alternates && steps%2 == 1)
}
