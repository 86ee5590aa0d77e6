package kernel

import "ecobot/sim/life/internal/automaton"

// A table runs a two-state rule that depends on where a cell's neighbours are, and
// not only on how many. It looks cells up, where the other kernels add them.
type table struct {
	// pairs gives the next lives of two cells side by side, from the four cells above
	// them (the low bits of the index), level with them, and below.
	pairs [1 << 12]uint8
	// columns has a byte for each left and middle column of a block, with a bit for
	// each right one. Each 16 bytes are XORed with the 16 before, so that the vector
	// kernel can find one with four shuffles that are XORed together.
	columns [64]uint8
	// upperRows has a byte for each top and middle row of a block, with a bit for each bottom one.
	upperRows [64]uint8
	vector    bool // AVX2
	wide      bool // AVX-512 as well
}

func newTable(rule *automaton.Table) *table {
	t := &table{}
	var single [512]uint8
	for i, alive := range rule {
		if !alive {
			continue
		}
		var rows, columns int
		for place := range 9 {
			cell := i >> (8 - place) & 1
			rows |= cell << place
			columns |= cell << (8 - (place%3*3 + place/3))
		}
		single[rows] = 1
		t.upperRows[rows&63] |= 1 << (rows >> 6)
		t.columns[columns>>3] |= 1 << (columns & 7)
	}
	for i := len(t.columns) - 1; i >= 16; i-- {
		t.columns[i] ^= t.columns[i-16]
	}
	for i := range t.pairs {
		block := func(i int) int { return i&7 | i>>1&(7<<3) | i>>2&(7<<6) }
		t.pairs[i] = single[block(i)] | single[block(i>>1)]<<1
	}
	return t
}

// step takes n steps in place, and leaves out the rows that are spoilt.
func (t *table) step(s *Square, n int) {
	if t.wide && n > 0 {
		stepTableWide(&t.upperRows, s, n)
		return
	}
	var rows [32]uint32
	for r := range rows {
		rows[r] = *s.Row(r)
	}
	for first := 1; first <= n; first++ {
		if part := rows[first-1 : len(rows)-first+1]; t.vector {
			stepTableVector(&t.columns, part)
		} else {
			t.stepRows(part)
		}
	}
	for r := range rows {
		*s.Row(r) = rows[r]
	}
}

// stepRows takes one step in all the rows but the first and the last.
func (t *table) stepRows(rows []uint32) {
	above := rows[0]
	for r := 1; r < len(rows)-1; r++ {
		level, below := rows[r], rows[r+1]
		var next uint32
		for col := 0; col < 30 && (above|level|below)>>col != 0; col += 2 {
			next |= uint32(t.pairs[above>>col&15|level>>col&15<<4|below>>col&15<<8]) << (col + 1)
		}
		above, rows[r] = level, next
	}
}
