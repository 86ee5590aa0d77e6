package automaton

import (
	"math"
	"slices"
)

// outcomeTables say what becomes of a cell under a [Larger] rule, given its count.
type outcomeTables struct {
	even, odd outcomes
	next      [256][4]uint8 // by state and outcome
}

// outcomes are those of even steps, or of odd ones.
type outcomes struct {
	// byCount says whether an empty cell comes alive (bit 0) and whether a live one
	// stays so (bit 1). Its last entry is for every other count.
	byCount    []uint8
	leastBirth int // no cell is born at a lower count
}

func (t *outcomeTables) at(odd bool) *outcomes {
	if odd {
		return &t.odd
	}
	return &t.even
}

func (l *Larger) outcomeTables() *outcomeTables {
	t := &outcomeTables{even: l.outcomes(false)}
	if t.odd = t.even; l.Birth.Has(0) {
		t.odd = l.outcomes(true)
	}
	for state := range l.States {
		for outcome := range t.next[state] {
			t.next[state][outcome] = aged(uint8(state), outcome>>state&1 == 1, l.States)
		}
	}
	return t
}

// outcomes tabulates [Larger.lives].
func (l *Larger) outcomes(odd bool) outcomes {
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
	leastBirth := slices.IndexFunc(table, func(outcome uint8) bool { return outcome&1 == 1 })
	if leastBirth < 0 {
		leastBirth = math.MaxInt
	}
	return outcomes{table, leastBirth}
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
