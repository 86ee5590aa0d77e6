package life

import (
	"context"
	"slices"

	"ecobot/sim"
	"ecobot/sim/life/internal/engine"
	"ecobot/sim/life/internal/fate"
	"ecobot/sim/life/internal/general"
	"ecobot/sim/life/internal/pattern"
)

// A universe is a rule and its cells, in whichever engine suits the rule. Package
// engine documents the methods that both engines have.
type universe interface {
	fate.Subject[universe]
	Counts(sim.Window) []int64
	// States is like Counts, but also gives each square's state, or nil if there are only two.
	States(sim.Window) ([]int64, []uint8)
	Cell(n int64) (sim.Point, error)
	// Paint gives a pattern's live cells their states or, if erase is set, empties them.
	Paint(ctx context.Context, p *pattern.Pattern, erase bool) error
	Clear()
	Append(data []byte) ([]byte, error)
	Clone() universe
	Fate(context.Context) fate.Result
}

// newUniverse starts a pattern, whose blocks it may reorder.
func newUniverse(ctx context.Context, p *pattern.Pattern, memory int64) (universe, error) {
	if err := p.CheckStates(); err != nil {
		return nil, err
	}
	if p.Rule.Simple() {
		u, err := engine.New(ctx, p, memory)
		return simpleUniverse{u}, err
	}
	u, err := general.New(ctx, p, memory)
	return generalUniverse{u}, err
}

func decodeUniverse(data []byte, rule pattern.Rule, memory int64) (universe, error) {
	if rule.Simple() {
		u, err := engine.Decode(data, rule, memory)
		return simpleUniverse{u}, err
	}
	u, err := general.Decode(data, rule, memory)
	return generalUniverse{u}, err
}

// withRule returns a universe that has the same cells under another rule.
func withRule(u universe, rule pattern.Rule) (universe, error) {
	if simple, ok := u.(simpleUniverse); ok && rule.Simple() {
		changed, err := simple.WithRule(rule)
		return simpleUniverse{changed}, err
	}
	// A change of settings has no deadline, so its work is bounded by its size.
	const mostBlocks = 1 << 18
	p, err := u.Pattern(context.Background(), mostBlocks)
	if err != nil {
		return nil, err
	}
	p.Rule = rule
	return newUniverse(context.Background(), p, u.Memory())
}

// A simpleUniverse keeps a cell in one bit.
type simpleUniverse struct{ *engine.Universe }

func (u simpleUniverse) States(w sim.Window) ([]int64, []uint8) { return u.Counts(w), nil }

func (u simpleUniverse) Pattern(ctx context.Context, most int) (*pattern.Pattern, error) {
	blocks, err := u.Blocks(ctx, most)
	return &pattern.Pattern{Rule: u.Rule(), Blocks: blocks}, err
}

func (u simpleUniverse) Paint(ctx context.Context, p *pattern.Pattern, erase bool) error {
	return u.Universe.Paint(ctx, slices.Collect(pattern.Cells(p.Blocks)), !erase)
}

func (u simpleUniverse) Clone() universe { return simpleUniverse{u.Universe.Clone()} }

func (u simpleUniverse) Scratch(memory int64) (universe, bool) {
	c, ok := u.Universe.Scratch(memory)
	return simpleUniverse{c}, ok
}

func (u simpleUniverse) Fate(ctx context.Context) fate.Result { return fate.Find(ctx, u.Universe) }

// A generalUniverse keeps a cell in a byte, and runs any rule.
type generalUniverse struct{ *general.Universe }

func (u generalUniverse) Clone() universe { return generalUniverse{u.Universe.Clone()} }

func (u generalUniverse) Scratch(memory int64) (universe, bool) {
	c, ok := u.Universe.Scratch(memory)
	return generalUniverse{c}, ok
}

func (u generalUniverse) Fate(ctx context.Context) fate.Result {
	return fate.FindWhole[universe](ctx, u)
}
