package format

import (
	"math"
	"unicode"
	"unicode/utf8"

	"ecobot/sim/life/internal/pattern"
)

// runs decodes the body of an RLE file, a piece at a time.
type runs struct {
	canvas
	left     int64 // the column at which a row starts
	row, col int64
	count    uint64 // the digits read so far, which may go on in the next piece
	ended    bool   // by "!"

	// These are for a rule of more than two states.
	states  int
	prefix  rune // the first of the small letters that may come before a state's capital
	pending int  // which of them has just been read, from 1, or 0
}

// useStates prepares for cells of so many states. No cell may have been read.
func (r *runs) useStates(states int) {
	if r.states, r.prefix, r.brush = states, rlePrefix, 0; states > 2 {
		r.brush = 1
	}
}

// A symbol says what a byte of the body does, in a form that needs no branch.
// In a soup no predictor can guess whether a digit comes next.
type symbol struct {
	digit uint64 // its value; notPlain if it is neither a digit nor a cell
	cell  uint64 // all ones for a cell
	alive uint64 // all ones for a live one
}

const notPlain = 1 << 8

var symbols = func() (s [256]symbol) {
	for c := range s {
		s[c].digit = notPlain
	}
	for d := range uint64(10) {
		s['0'+d].digit = d
	}
	s['b'], s['o'] = symbol{cell: math.MaxUint64}, symbol{cell: math.MaxUint64, alive: math.MaxUint64}
	s['.'], s['A'], s['x'], s['y'] = s['b'], s['o'], s['o'], s['o']
	return s
}()

// read decodes text up to its end or a "!".
func (r *runs) read(text string) error {
	if r.states > 2 {
		for _, c := range text {
			if err := r.one(c); err != nil || r.ended {
				return err
			}
		}
		return nil
	}
	for text != "" && !r.ended {
		cells, width, count, used := gather(text, r.count)
		if err := r.word(r.row, r.col, cells); err != nil {
			return err
		}
		r.col, r.count = r.col+int64(width), count
		if used == 0 {
			var c rune
			c, used = utf8.DecodeRuneInString(text)
			if err := r.one(c); err != nil {
				return err
			}
		}
		text = text[used:]
	}
	return nil
}

// gather is the fast path of [runs.one]: it takes as many short runs from text
// as fit in one word of cells, and leaves the count that follows them.
func gather(text string, count uint64) (cells, width, next uint64, used int) {
	const most = 56
	bit := uint64(1) // of the next cell
	for ; used < len(text); used++ {
		s := symbols[text[used]]
		if width+count+s.digit >= most {
			break
		}
		n := (count + (count-1)>>63) & s.cell // no count means 1
		end := bit << (n & 63)
		cells |= (end - bit) & s.alive
		bit, width, count = end, width+n, (count*10+s.digit)&^s.cell
	}
	return cells, width, count, used
}

// one decodes one character.
func (r *runs) one(c rune) error {
	n := int64(max(r.count, 1))
	if r.states > 2 {
		if handled, err := r.stateLetter(c, n); handled {
			return err
		}
	}
	switch {
	case '0' <= c && c <= '9':
		if r.count = r.count*10 + uint64(c-'0'); r.count > pattern.MaxCoord {
			return errTooFar
		}
		return nil
	case unicode.IsSpace(c):
		return nil
	case c == 'o' || c == 'A' || c == 'x' || c == 'y': // Collections mark some live cells with x or y.
		if err := r.put(n, min(r.brush, 1)); err != nil {
			return err
		}
	case c == 'b' || c == '.':
		r.col += n
	case c == '$':
		r.row, r.col = r.row+n, r.left
	case c == '!':
		r.ended = true
	default:
		return r.badSymbol(c)
	}
	r.count = 0
	if max(r.row, r.col) > pattern.MaxCoord {
		return errTooFar
	}
	return nil
}

// put paints the next n cells with a brush.
func (r *runs) put(n int64, brush uint8) error {
	r.col += n
	return r.runOfState(r.row, r.col-n, n, brush)
}
