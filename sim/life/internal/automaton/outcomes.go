package automaton

import "slices"

// outcomeTables say what becomes of a cell under a [Larger] rule, given its count.
type outcomeTables struct {
	// outcomes says for even and odd steps, by count from 0, whether an empty cell
	// comes alive (bit 0) and whether a live one stays so (bit 1). Its last entry is
	// for every other count.
	outcomes [2][]uint8
	next     [256][4]uint8 // by state and outcome
}

func (l *Larger) outcomeTables() (t outcomeTables) {
	for state := range l.States {
		for outcome := range t.next[state] {
			t.next[state][outcome] = aged(uint8(state), outcome>>state&1 == 1, l.States)
		}
	}
	t.outcomes[0] = l.outcomes(false)
	if t.outcomes[1] = t.outcomes[0]; l.Birth.Has(0) {
		t.outcomes[1] = l.outcomes(true)
	}
	return t
}

// outcomes tabulates [Larger.lives] for the field of that name in [outcomeTables].
func (l *Larger) outcomes(odd bool) []uint8 {
	table := make([]uint8, l.mostCount()+2)
	for bit, counts := range [2]Counts{l.Birth, l.Survive} {
		for _, span := range counts {
			for n := span.Least; n <= span.Most; n++ {
				table[n] |= 1 << bit
			}
		}
	}
	fullBefore, fullAfter := l.backgrounds(odd)
	if fullBefore {
		slices.Reverse(table[:l.Full+1])
	}
	for n, outcome := range table {
		if fullBefore {
			outcome = outcome>>1 | outcome&1<<1
		}
		if fullAfter {
			outcome ^= 3
		}
		table[n] = outcome
	}
	return table
}

// mostCount returns a count above which cells all fare alike.
func (l *Larger) mostCount() int {
	most := 0
	for _, s := range slices.Concat(l.Birth, l.Survive) {
		most = max(most, s.Most)
	}
	if l.Birth.Has(0) {
		most = max(most, l.Full)
	}
	return most
}
