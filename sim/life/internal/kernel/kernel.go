// Package kernel steps a square of 32 by 32 cells, all of them at once. It is
// the inner loop of both engines: the tiles ask for the middle 24 by 24 after
// up to 4 steps, and HashLife for the middle 16 by 16 after up to 8. What lies
// beyond the square is unknown, so each step spoils one more ring of cells.
//
// It imports only pattern and automaton.
package kernel

import (
	"slices"

	"ecobot/sim/life/internal/pattern"
)

// A Square is 32 rows, with column c in bit c. The rows are dealt out like
// cards into four vectors of eight, so that the row above or below is nearly
// always in the same lane of another vector.
type Square [32]uint32

// Row returns row r.
func (s *Square) Row(r int) *uint32 { return &s[(r&3<<3|r>>2)&31] }

// A Leaf is 16 by 16 cells, its rows dealt out like those of a [Square].
type Leaf [4]uint64

// Row returns row r.
func (l *Leaf) Row(r int) uint16 { return uint16(l[r&3] >> (r >> 2 * 16)) }

// Add brings cells of row r to life.
func (l *Leaf) Add(r int, cells uint16) { l[r&3] |= uint64(cells) << (r >> 2 * 16) }

// A tile is the middle of a [Square], and is stored with its halo empty.
const (
	Halo = 4
	Side = 32 - 2*Halo

	inside   = (1<<Side - 1) << Halo // a tile's columns
	westward = (1<<Halo - 1) << Halo // those that the tile to the west can see
	eastward = (1<<Halo - 1) << Side
)

// Links are the indexes of a tile's neighbours, in the order of [Directions].
type Links [8]uint32

// Directions are the row and column of each neighbour. The opposite of d is 7-d.
var Directions = [8][2]int64{{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}}

// Reach says which tiles can see some cells of a tile: bit d for the neighbour
// in direction d, and [Self].
type Reach uint16

// Self is in the reach of any cell.
const Self Reach = 1 << 8

// A Kernel runs one rule.
type Kernel struct {
	// terms is the rule as a polynomial over GF(2), in the cell (bit 0 of the
	// index) and the bits of the count of its 3 by 3 block. Each coefficient
	// fills a vector.
	terms  [20][8]uint32
	conway bool   // which has a circuit of its own, half the size
	vector bool   // AVX2 or NEON
	wide   bool   // AVX-512 as well
	table  *table // nil unless the rule is more than a count of neighbours
}

// New returns the fastest kernel that this CPU has for a rule.
func New(rule pattern.Rule) *Kernel {
	k := Portable(rule)
	if k.table != nil {
		k.table.vector, k.table.wide = hasTableVector, hasTableVector && hasTableWide
	} else {
		k.vector, k.wide = hasVector, hasVector && hasWide
	}
	return k
}

// Portable returns the kernel that is written in Go.
func Portable(rule pattern.Rule) *Kernel {
	if rule.Automaton != nil {
		return &Kernel{table: newTable(rule.Automaton.Table)}
	}
	conway := pattern.Conway()
	k := &Kernel{conway: rule.Birth == conway.Birth && rule.Survive == conway.Survive}
	next := [2]uint16{rule.Birth, rule.Survive << 1}
	for term := range k.terms {
		var sum uint32
		for i := range term + 1 {
			if i&term == i {
				sum ^= uint32(next[i&1]>>(i>>1)) & 1
			}
		}
		for lane := range k.terms[term] {
			k.terms[term][lane] = -sum
		}
	}
	return k
}

// Cost returns about how many times as long as Conway's rule the kernel's takes on a typical tile.
func (k *Kernel) Cost() int64 {
	switch {
	case k.table == nil:
		return 1
	case k.table.wide:
		return 2
	case k.table.vector:
		return 4
	}
	return 8
}

// Step takes 0 to 8 steps in place.
func (k *Kernel) Step(s *Square, n int) {
	if k.vector {
		stepVector(k, s, n)
		return
	}
	k.step(s, n)
}

// Quarters are the leaves that make a [Square]: NW, NE, SW and SE.
type Quarters [4]*Leaf

// MaxCentres is the most squares that [Kernel.Centres] takes.
const MaxCentres = 9

// Centres sets centres to the middle of each square after 0 to 8 steps.
func (k *Kernel) Centres(centres []Leaf, squares []Quarters, n int) {
	switch {
	case k.vector:
		for i, q := range squares {
			centreVector(k, &centres[i], q[0], q[1], q[2], q[3], n)
		}
	case k.table != nil && k.table.vector:
		var joined [MaxCentres]Square
		for i, q := range squares {
			joinVector(&joined[i], q[0], q[1], q[2], q[3])
		}
		k.table.step(joined[:len(squares)], n)
		for i := range squares {
			middleVector(&centres[i], &joined[i])
		}
	default:
		for i, q := range squares {
			centres[i] = k.centre(q[0], q[1], q[2], q[3], n)
		}
	}
}

func (k *Kernel) centre(nw, ne, sw, se *Leaf, n int) (centre Leaf) {
	var s Square
	for r := range 16 {
		*s.Row(r) = uint32(nw.Row(r)) | uint32(ne.Row(r))<<16
		*s.Row(r + 16) = uint32(sw.Row(r)) | uint32(se.Row(r))<<16
	}
	k.step(&s, n)
	for r := range 16 {
		centre.Add(r, uint16(*s.Row(r + 8)>>8))
	}
	return centre
}

// Update takes each queued tile of src 1 to [Halo] steps on, and puts it in
// dst. It sets changes, in parallel with queue, to the reach of the cells in
// which dst changed. Every index must be in range, and queued only once: the
// assembly does not check.
func (k *Kernel) Update(dst, src []Square, links []Links, queue []uint32, changes []Reach, n int) {
	if even := len(queue) &^ 1; k.wide && even > 0 {
		updateWide(k, &dst[0], &src[0], &links[0], queue[:even], &changes[0], n)
		queue, changes = queue[even:], changes[even:]
	}
	if k.vector && len(queue) > 0 {
		updateVector(k, &dst[0], &src[0], &links[0], queue, &changes[0], n)
		return
	}
	if k.table != nil && k.table.vector {
		var squares [tableBatch]Square
		for batch := range slices.Chunk(queue, tableBatch) {
			for i, t := range batch {
				gatherVector(&squares[i], &src[0], t, &links[t])
			}
			k.table.step(squares[:len(batch)], n)
			for i, t := range batch {
				changes[i] = storeVector(&dst[t], &squares[i])
			}
			changes = changes[len(batch):]
		}
		return
	}
	for i, t := range queue {
		s := gather(src, t, &links[t])
		k.step(&s, n)
		for j := range s {
			s[j] &= inside
		}
		for j := 0; j < len(s); j += 8 {
			s[j], s[j+7] = 0, 0
		}
		changes[i] = Differ(&s, &dst[t])
		dst[t] = s
	}
}

// gather returns a tile with its halo filled in. In each vector, lane 0 is the
// halo above, 1 and 6 are the tile's own borders, and 7 is the halo below.
func gather(src []Square, t uint32, l *Links) (s Square) {
	row := func(west, middle, east uint32, i int) uint32 {
		return src[west][i]>>Side | src[middle][i] | src[east][i]<<Side
	}
	for i := range s {
		switch i & 7 {
		case 0:
			s[i] = row(l[0], l[1], l[2], i+6)
		case 7:
			s[i] = row(l[5], l[6], l[7], i-6)
		default:
			s[i] = row(l[3], t, l[4], i)
		}
	}
	return s
}

// Differ returns the reach of the cells in which two tiles differ.
func Differ(a, b *Square) (reach Reach) {
	var lanes [8]uint32
	var all uint32
	for i := range a {
		lanes[i&7] |= a[i] ^ b[i]
		all |= a[i] ^ b[i]
	}
	top, bottom := lanes[1], lanes[6]
	for d, cells := range [...]uint32{top & westward, top, top & eastward, all & westward, all & eastward, bottom & westward, bottom, bottom & eastward, all} {
		if cells != 0 {
			reach |= 1 << d
		}
	}
	return reach
}
