package kernel

import (
	"math/bits"

	"ecobot/sim/life/internal/automaton"
)

// A table runs a two-state rule that depends on where a cell's neighbours are, and
// not only on how many. It looks cells up, where the other kernels add them.
type table struct {
	// pairs gives the next lives of two cells side by side, from the four cells above
	// them (the low bits of the index), level with them, and below.
	pairs [1 << 12]uint8
	// upperRows has a byte for each top and middle row of a block, with a bit for each bottom one.
	upperRows [64]uint8
	// chained has a byte for each middle and bottom row, with a bit for each top one, and
	// then upperRows. In both, each 16 bytes are XORed with the 16 before, so that the
	// AVX2 kernel can find one with four shuffles that are XORed together.
	chained [2][64]uint8
	vector  bool // AVX2
	wide    bool // AVX-512 as well
}

func newTable(rule *automaton.Table) *table {
	t := &table{}
	var single [512]uint8
	var lowerRows [64]uint8
	for i, alive := range rule {
		if !alive {
			continue
		}
		rows := bits.Reverse16(uint16(i)) >> (16 - 9)
		single[rows] = 1
		t.upperRows[rows&63] |= 1 << (rows >> 6)
		lowerRows[rows>>3] |= 1 << (rows & 7)
	}
	for half, plain := range [...][64]uint8{lowerRows, t.upperRows} {
		t.chained[half] = plain
		for i, before := range plain[:48] {
			t.chained[half][16+i] ^= before
		}
	}
	for i := range t.pairs {
		block := func(i int) int { return i&7 | i>>1&(7<<3) | i>>2&(7<<6) }
		t.pairs[i] = single[block(i)] | single[block(i>>1)]<<1
	}
	return t
}

// tableBatch is how many squares a table steps together. The AVX2 kernel fills its
// vectors with the rows of several.
const tableBatch = 16

// step takes 0 to 8 steps in place, in up to [tableBatch] squares.
func (t *table) step(squares []Square, n int) {
	switch {
	case n == 0:
	case t.wide:
		for i := range squares {
			stepTableWide(&t.upperRows, &squares[i], n)
		}
	case t.vector:
		stepTableVector(t, squares, n)
	default:
		for i := range squares {
			t.stepRows(&squares[i], n)
		}
	}
}

// stepRows takes n steps. Looking cells up is slow and most rows are empty or still, so
// each step computes only the rows beside one that changed in the step before.
func (t *table) stepRows(s *Square, n int) {
	var changed uint32
	for r := range 32 {
		changed |= min(*s.Row(r), 1) << r
	}
	// Sound has the rows that are not yet spoilt, and likewise the columns.
	for sound := uint32(0x7ffffffe); n > 0; n, sound = n-1, sound<<1&(sound>>1) {
		before, due := *s, (changed<<1|changed|changed>>1)&sound
		for changed = 0; due != 0; due &= due - 1 {
			r := bits.TrailingZeros32(due)
			flips := (t.nextRow(*before.Row(r - 1), *before.Row(r), *before.Row(r + 1)) ^ *before.Row(r)) & sound
			*s.Row(r) ^= flips
			changed |= min(flips, 1) << r
		}
	}
}

func (t *table) nextRow(above, level, below uint32) (next uint32) {
	for col := 0; col < 30 && (above|level|below)>>col != 0; col += 2 {
		next |= uint32(t.pairs[above>>col&15|level>>col&15<<4|below>>col&15<<8]) << (col + 1)
	}
	return next
}
