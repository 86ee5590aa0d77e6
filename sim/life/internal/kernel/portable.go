package kernel

import "math/bits"

// step works on two rows in each word, sixteen apart. What one of them shifts
// into the other lands in the ring that the step spoils anyway.
func (k *Kernel) step(s *Square, n int) {
	if k.table != nil {
		one := [1]Square{*s}
		k.table.step(one[:], n)
		*s = one[0]
		return
	}
	var rows [17]uint64
	for r := range 16 {
		rows[r] = uint64(*s.Row(r)) | uint64(*s.Row(r + 16))<<32
	}
	for range n {
		up := bits.RotateLeft64(rows[15], 32)
		rows[16] = bits.RotateLeft64(rows[0], 32)
		for r := range 16 {
			cell, down := rows[r], rows[r+1]
			// Add up each column: the pair above and below, then all three.
			pair1, pair2 := up^down, up&down
			column1, column2 := pair1^cell, pair2|pair1&cell
			if k.conway {
				rows[r] = conway(cell, pair1, pair2, column1, column2)
			} else {
				rows[r] = k.anyRule(cell, column1, column2)
			}
			up = cell
		}
	}
	for r := range 16 {
		*s.Row(r), *s.Row(r + 16) = uint32(rows[r]), uint32(rows[r]>>32)
	}
}

// conway keeps the cells whose neighbours add up to exactly one two, with
// either a one or the cell itself.
func conway(cell, pair1, pair2, column1, column2 uint64) uint64 {
	ones, carry := add(column1<<1, column1>>1, pair1)
	left, right := column2<<1, column2>>1
	return (left ^ right ^ carry ^ pair2) & ((left | right) ^ (carry | pair2)) & (ones | cell)
}

// anyRule counts the 3 by 3 block, and evaluates the terms by Horner's rule.
func (k *Kernel) anyRule(cell, column1, column2 uint64) uint64 {
	ones, carry := add(column1<<1, column1>>1, column1)
	twos, fours := add(column2<<1, column2>>1, column2)
	twos, carry = twos^carry, twos&carry
	fours, eights := fours^carry, fours&carry
	var low [5]uint64
	for i := range low {
		term := func(j int) uint64 { return uint64(int32(k.terms[4*i+j][0])) }
		low[i] = term(0) ^ cell&term(1) ^ ones&(term(2)^cell&term(3))
	}
	return low[0] ^ twos&low[1] ^ fours&(low[2]^twos&low[3]) ^ eights&low[4]
}

func add(a, b, c uint64) (sum, carry uint64) { return a ^ b ^ c, a&b | (a^b)&c }
