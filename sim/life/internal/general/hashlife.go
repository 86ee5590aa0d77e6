package general

import (
	"context"
	"errors"
	"math/bits"

	"ecobot/sim"
	"ecobot/sim/life/internal/automaton"
)

// leaps is how far HashLife tries to go at once. Only a finished leap counts, so they
// start short, and grow while that pays.
type leaps struct {
	power int   // a leap is 2 to this power
	work  int64 // of the last one
}

const (
	// cheapLeap is the most work that a leap should lose by being cut short.
	cheapLeap = 1 << 26
	mostPower = 59
)

// advanceTree takes n steps by HashLife.
func (u *Universe) advanceTree(ctx context.Context, n int64) (done int64, err error) {
	h := &hashLife{stepper: u.stepper, cache: u.cache}
	compacted := false
	for look := u.store.work + automaton.WorkBetweenLooks; done < n; {
		power, before := min(u.leaps.power, bits.Len64(uint64(n-done))-1), u.store.work
		if u.odd { // What HashLife remembers of longer leaps starts on an even step.
			power = 0
		}
		h.store, h.odd = u.store, u.odd
		h.begin(ctx, u.storeLimit())
		// A cell's effect travels one cell a step, and the result is the middle half.
		level := max(u.tree.level, power+1) + 2
		err := u.accept(h.trimmed(h.future(h.rootAt(u.tree, level), level, power), level-1))
		if refusal, ok := errors.AsType[*sim.UserError](err); ok {
			if power == 0 && (compacted || !refusal.Memory) {
				return done, err
			}
			if compacted || !refusal.Memory || u.store.work-before > 2*u.leaps.work {
				u.leaps.power = max(power-1, 0)
			}
			if compacted = refusal.Memory; compacted {
				u.Compact()
			}
			if err := ctx.Err(); err != nil {
				return done, err
			}
			continue
		} else if err != nil {
			return done, err
		}
		u.pass(1 << power)
		u.store.work += nodeWork
		if work := u.store.work - before; power == u.leaps.power {
			if !compacted && (work < cheapLeap || work < u.leaps.work*3/2) {
				u.leaps.power = min(power+1, mostPower)
			}
			u.leaps.work = work
		}
		if done, compacted = done+1<<power, false; done < n && u.store.work > look {
			if look = u.store.work + automaton.WorkBetweenLooks; ctx.Err() != nil {
				return done, ctx.Err()
			}
		}
	}
	return done, nil
}

// hashLife is Gosper's algorithm, which package quad explains. This one takes leaps
// that are powers of two, and does its smallest squares with a stepper.
type hashLife struct {
	*store
	stepper automaton.Stepper
	cache   *leafCache // or nil
	odd     bool
	sheets  [2][4 * len(leaf{})]uint8
}

// name tells apart the leaps that a node may remember as its nearer future.
func (h *hashLife) name(power int) uint8 {
	if h.odd {
		return 0xff
	}
	return uint8(power)
}

// future returns the centre of a node after 2^power steps, which is at most as many
// as the node can tell: a quarter of its side.
func (h *hashLife) future(i id, level, power int) id {
	if power >= level-2 {
		return h.furthest(i, level)
	}
	if known := &h.nodes.entries[i].value; i == 0 {
		return 0
	} else if known.nearer != 0 && known.leap == h.name(power) {
		return known.nearer - 1
	}
	var result id
	if level == leafLevel+1 {
		result = h.stepLeaves(i, 1<<power)
	} else if h.spend(nodeWork) {
		nine := h.nine(i)
		for j, square := range &nine {
			if level-1 == leafLevel+1 {
				nine[j] = h.stepLeaves(square, 0)
			} else {
				nine[j] = h.centre(square)
			}
		}
		var four quarters
		for q, j := range [...]int{0, 1, 3, 4} {
			four[q] = h.future(h.join(nine[j], nine[j+1], nine[j+3], nine[j+4]), level-1, power)
		}
		result = h.joinAll(four)
	}
	if h.err != nil {
		return 0
	}
	known := &h.nodes.entries[i].value
	known.nearer, known.leap = result+1, h.name(power)
	return result
}

// furthest returns the centre of a node after 2^(level-2) steps.
func (h *hashLife) furthest(i id, level int) id {
	if known := h.nodes.entries[i].value.furthest; known != 0 {
		return known - 1
	}
	return h.computeFurthest(i, level)
}

func (h *hashLife) computeFurthest(i id, level int) (result id) {
	switch {
	case i == 0:
	case level == leafLevel+1:
		result = h.leapLeaves(i)
	case h.spend(nodeWork):
		nine := h.nine(i)
		for j, square := range &nine {
			nine[j] = h.furthest(square, level-1)
		}
		var four quarters
		for q, j := range [...]int{0, 1, 3, 4} {
			four[q] = h.join(nine[j], nine[j+1], nine[j+3], nine[j+4])
		}
		for q, square := range &four {
			four[q] = h.furthest(square, level-1)
		}
		result = h.joinAll(four)
	}
	if h.err != nil {
		return 0
	}
	h.nodes.entries[i].value.furthest = result + 1
	return result
}

// nine returns the overlapping squares of half a node's side, row by row.
func (s *store) nine(i id) (nine [9]id) {
	q := *s.children(i)
	a, b, c, d := *s.children(q[0]), *s.children(q[1]), *s.children(q[2]), *s.children(q[3])
	nine[0], nine[2], nine[6], nine[8] = q[0], q[1], q[2], q[3]
	nine[1], nine[7] = s.join(a[1], b[0], a[3], b[2]), s.join(c[1], d[0], c[3], d[2])
	nine[3], nine[5] = s.join(a[2], a[3], c[0], c[1]), s.join(b[2], b[3], d[0], d[1])
	nine[4] = s.join(a[3], b[2], c[1], d[0])
	return nine
}
