package format

import (
	"fmt"
	"strings"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

// In RLE the states from 1 are the 24 capitals from A, and then the same again after
// each of ten small letters.
const (
	capitals   = 24
	rlePrefix  = 'p'
	prefixSpan = 10
)

// stateLetters spells a state above 0 as RLE does in a rule of more than two.
func stateLetters(state uint8) string {
	letters := string(rune('A' + (state-1)%capitals))
	if state > capitals {
		return string(rune(rlePrefix+(state-1)/capitals-1)) + letters
	}
	return letters
}

// stateLetter decodes one letter of a state, in a run of n cells. A small letter waits
// for its capital, but alone it is a live cell, as collections mark some with x or y.
func (r *runs) stateLetter(c rune, n int64) (handled bool, err error) {
	switch {
	case 'A' <= c && c < 'A'+capitals:
		state := r.pending*capitals + int(c-'A') + 1
		if state >= r.states {
			return true, fmt.Errorf("there is a cell in state %d, but the rule has only states 0 to %d", state, r.states-1)
		}
		r.pending, r.count = 0, 0
		return true, r.put(n, uint8(state))
	case r.pending != 0:
		r.pending, r.count = 0, 0
		if err := r.put(n, 1); err != nil {
			return true, err
		}
		return true, r.one(c)
	case r.prefix <= c && c < r.prefix+prefixSpan:
		r.pending = int(c-r.prefix) + 1
		return true, nil
	}
	return false, nil
}

// runOfState gives n cells a state, from row and col rightwards.
func (c *canvas) runOfState(row, col, n int64, state uint8) error {
	c.brush = state
	return c.run(row, col, n)
}

// blockOfStates paints 8 by 8 cells whose top left may be anywhere.
func (c *canvas) blockOfStates(row, col int64, states *pattern.States) error {
	for i, state := range states {
		if state == 0 {
			continue
		}
		if err := c.runOfState(row+int64(i/8), col+int64(i%8), 1, state); err != nil {
			return err
		}
	}
	return nil
}

// stain gives the cells of one row of block i the state of the brush.
func (c *canvas) stain(i int, row int64, cells uint8) {
	for len(c.stains) <= i {
		c.stains = append(c.stains, pattern.States{})
	}
	for col := range int64(8) {
		if cells>>col&1 == 1 {
			c.stains[i][row&7*8+col] = c.brush
		}
	}
}

// badSymbol is the fault of a character that RLE has no use for.
func (r *runs) badSymbol(c rune) error {
	if r.states > 2 {
		return fmt.Errorf("%s has no meaning in RLE, where `.` is empty, `A` to `%s` are this rule's other states, `$` ends a row and `!` ends the pattern",
			sim.Quote(string(c)), stateLetters(uint8(r.states-1)))
	}
	advice := ""
	if strings.ContainsRune("BCDEFGHIJKLMNOPQRSTUVWX", c) {
		advice = ". If it is a further state, name the rule in the header, as in `x = 3, y = 3, rule = WireWorld`"
	}
	return fmt.Errorf("%s has no meaning in two-state RLE, where `b` is dead, `o` is alive, `$` ends a row and `!` ends the pattern%s", sim.Quote(string(c)), advice)
}
