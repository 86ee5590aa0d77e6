package automaton

import (
	"context"
	"encoding/binary"

	"ecobot/sim"
)

// A Table is a two-state rule of range 1: whether a cell is alive next, for each of
// the 512 blocks. An index is a block read as a binary number, from NW down to SE.
type Table [512]bool

// NewTable tabulates a function of blocks whose cells are 0 or 1.
func NewTable(alive func(*Block) bool) *Table {
	var t Table
	var b Block
	for i := range t {
		for place := range b {
			b[place] = uint8(i >> (SE - place) & 1)
		}
		t[i] = alive(&b)
	}
	return &t
}

// alive looks up a block, in which the cells of some states count as alive.
func (t *Table) alive(b *Block, counts func(state uint8) bool) bool {
	index := 0
	for _, state := range b {
		if index *= 2; counts(state) {
			index++
		}
	}
	return t[index]
}

// Isotropic reports whether the rule is the same in a mirror, and after a quarter turn.
func (t *Table) Isotropic() bool {
	isOne := func(state uint8) bool { return state == 1 }
	mirrored := NewTable(func(b *Block) bool {
		return t.alive(&Block{b[NE], b[N], b[NW], b[E], b[Centre], b[W], b[SE], b[S], b[SW]}, isOne)
	})
	turned := NewTable(func(b *Block) bool {
		return t.alive(&Block{b[SW], b[W], b[NW], b[S], b[Centre], b[N], b[SE], b[E], b[NE]}, isOne)
	})
	return *mirrored == *t && *turned == *t
}

// Flashes reports whether empty space comes alive, and then dies again.
func (t *Table) Flashes() bool { return t[0] && !t[len(t)-1] }

// onEmptyBackground returns the rules for even and odd steps that show which cells
// differ from the background. Both are t itself unless empty space comes alive.
func (t *Table) onEmptyBackground() (even, odd *Table) {
	if !t[0] {
		return t, t
	}
	even, odd = new(Table), new(Table)
	for i := range t {
		inverse := t[len(t)-1-i]
		if even[i], odd[i] = !t[i], inverse; !t.Flashes() {
			even[i], odd[i] = !inverse, !inverse
		}
	}
	return even, odd
}

// Generations returns the rule in which only state 1 is alive, and a cell that does
// not survive goes through every higher state before it is empty again. With two
// states that is the table itself, and only then may empty space come alive.
func Generations(name string, t *Table, states int) *Automaton {
	even, odd := t.onEmptyBackground()
	a := &Automaton{
		Name: name, States: states, Range: 1, Alternates: t.Flashes(), Looks: fadingLooks(states),
		Next: func(cell func(sim.Point) uint8, p sim.Point, isOdd bool) uint8 {
			b, table := blockAt(cell, p), even
			if isOdd {
				table = odd
			}
			return aged(b[Centre], table.alive(&b, func(state uint8) bool { return state == 1 }), states)
		},
		NewStepper: func() Stepper { return newTableStepper(even, odd, states) },
	}
	if states == 2 && !a.Alternates {
		a.Table = even
	}
	return a
}

// aged returns the next state of a cell in a rule whose dying cells linger.
func aged(state uint8, lives bool, states int) uint8 {
	switch {
	case state <= 1 && lives:
		return 1
	case state == 0:
		return 0
	}
	return uint8((int(state) + 1) % states)
}

// A tableStepper does eight cells at a time, a byte each in a word, and looks them up in pairs.
type tableStepper struct {
	// pairs gives the lives of two cells side by side, in the low bits of two bytes,
	// from four columns of three rows. It has one table for even steps and one for odd.
	pairs [2][1 << 12]uint16
	last  uint64 // the highest state, in every byte
	src   Sheet  // a copy, with room for a word after each row
}

const eachByte = 0x0101010101010101

func newTableStepper(even, odd *Table, states int) *tableStepper {
	s := &tableStepper{last: uint64(states-1) * eachByte}
	for phase, t := range [2]*Table{even, odd} {
		var byColumn [512]uint16
		for i := range byColumn {
			index := 0
			for bit := range 9 {
				index |= i >> bit & 1 << (SE - (bit%3*3 + bit/3))
			}
			if t[index] {
				byColumn[i] = 1
			}
		}
		for i := range s.pairs[phase] {
			s.pairs[phase][i] = byColumn[i&511] | byColumn[i>>3]<<8
		}
	}
	return s
}

// zeroBytes returns a word that has 1 in each byte in which w has 0.
func zeroBytes(w uint64) uint64 {
	const low = 0x7f * eachByte
	return ^(w&low + low | w) >> 7 & eachByte
}

func (s *tableStepper) Step(_ context.Context, dst, src Sheet, odd bool) (work int) {
	pairs := &s.pairs[0]
	if odd {
		pairs = &s.pairs[1]
	}
	if dst.Cols >= 8 {
		s.step(pairs, dst, src)
		return dst.Rows * dst.Cols
	}
	// A narrow sheet is widened to one word, so that the loop needs no remainder.
	const stride = 8 + 2 + 8
	if len(s.src.Cells) < src.Rows*stride {
		s.src.Cells = make([]uint8, src.Rows*stride)
	}
	wide := Sheet{Cells: s.src.Cells, Rows: src.Rows, Cols: 8 + 2, Stride: stride}
	out := Sheet{Cells: s.src.Cells[8+2:], Rows: dst.Rows, Cols: 8, Stride: stride}
	for r := range src.Rows {
		copy(wide.Row(r), src.Row(r))
	}
	s.step(pairs, out, wide)
	for r := range dst.Rows {
		copy(dst.Row(r), out.Row(r))
	}
	return dst.Rows * 16
}

// step goes down strips of eight columns, the last of which may overlap the one before.
func (s *tableStepper) step(pairs *[1 << 12]uint16, dst, src Sheet) {
	word := binary.LittleEndian.Uint64
	for strip := 0; strip < dst.Cols; strip += 8 {
		from := min(strip, dst.Cols-8)
		to := from
		// Each byte holds a column of three cells, for the columns that start one to
		// the left of the strip and one to the right.
		var left, right, states uint64
		for r := range src.Rows {
			row := src.Cells[from : from+10 : from+10]
			from += src.Stride
			left = left>>1&(3*eachByte) | zeroBytes(word(row)^eachByte)<<2
			right = right>>1&(3*eachByte) | zeroBytes(word(row[2:])^eachByte)<<2
			if r >= 2 {
				var next uint64
				if left|right|states != 0 {
					const lanes = 0x003f003f003f003f
					i := (left|left>>5)&lanes | (right|right>>5)&lanes<<6
					lives := uint64(pairs[i&0xfff]) | uint64(pairs[i>>16&0xfff])<<16 | uint64(pairs[i>>32&0xfff])<<32 | uint64(pairs[i>>48&0xfff])<<48
					lives &= zeroBytes(states &^ eachByte)
					lingers := (lives | zeroBytes(states) | zeroBytes(states^s.last)) ^ eachByte
					next = lives | (states&(lingers*0xff) + lingers)
				}
				binary.LittleEndian.PutUint64(dst.Cells[to:], next)
				to += dst.Stride
			}
			states = word(row[1:])
		}
	}
}
