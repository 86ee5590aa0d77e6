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

	// compacted is set while a leap of 2^trying steps has the store to itself. It outlasts
	// an interruption, or a leap that is too long would be tried for ever.
	compacted bool
	trying    int
}

const (
	// cheapLeap is the most work that a leap should lose by being cut short.
	cheapLeap = 1 << 26
	mostPower = 59
)

// advanceTree takes n steps by HashLife.
func (u *Universe) advanceTree(ctx context.Context, n int64) (done int64, err error) {
	h := &hashLife{stepper: u.stepper, usesPatches: u.rule.Automaton.CellByCell}
	for look := u.store.work + automaton.WorkBetweenLooks; done < n; {
		power, before := min(u.leaps.power, bits.Len64(uint64(n-done))-1), u.store.work
		if u.odd { // What HashLife remembers of longer leaps starts on an even step.
			power = 0
		}
		if power != u.leaps.trying {
			u.leaps.trying, u.leaps.compacted = power, false
		}
		h.store, h.odd = u.store, u.odd
		h.begin(ctx, u.storeLimit())
		// A cell's effect travels one cell a step, and the result is the middle half.
		level := max(u.tree.level, power+1) + 2
		err := u.accept(h.trimmed(h.future(h.rootAt(u.tree, level), level, power), level-1))
		if refusal, ok := errors.AsType[*sim.UserError](err); ok {
			tooLong := u.leaps.compacted || !refusal.Memory
			if tooLong && power == 0 {
				return done, err
			}
			if tooLong || u.store.work-before > 2*u.leaps.work {
				u.leaps.power = max(power-1, 0)
			}
			if u.leaps.compacted = refusal.Memory; refusal.Memory {
				u.Compact()
				u.leaps.trying = min(power, u.leaps.power)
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
			if !u.leaps.compacted && (work < cheapLeap || work < u.leaps.work*3/2) {
				u.leaps.power = min(power+1, mostPower)
			}
			u.leaps.work = work
		}
		if done, u.leaps.compacted = done+1<<power, false; done < n && u.store.work > look {
			if look = u.store.work + automaton.WorkBetweenLooks; ctx.Err() != nil {
				return done, ctx.Err()
			}
		}
	}
	return done, nil
}
