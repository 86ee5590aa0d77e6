package rulefile

import (
	"math/bits"

	"ecobot/sim/life/internal/automaton"
)

// A matcher finds the first transition that fits a block, trying 64 at a time.
type matcher struct {
	places []int // in a block, of each input
	states int
	words  int
	// accepts has a row of words for each input and state, in which bit i is set if
	// transition i takes that state there.
	accepts []uint64
	results []uint8
}

// mostTransitions bounds a table, so that its matcher takes at most 8 MiB.
func (t *table) mostTransitions() int {
	const mostBits = 8 * 8 << 20
	return min(1<<18, mostBits/((len(t.neighbours)+1)*t.states))
}

// transitionCost returns the bytes that a transition takes in a growing list, and in a matcher.
func (t *table) transitionCost() int64 { return int64(96 + (len(t.neighbours)+1)*t.states/8) }

func (t *table) matcher() *matcher {
	m := &matcher{places: append([]int{automaton.Centre}, t.neighbours...), states: t.states, words: (len(t.transitions) + 63) / 64}
	m.accepts, m.results = make([]uint64, len(m.places)*m.states*m.words), make([]uint8, len(t.transitions))
	for i, tr := range t.transitions {
		m.results[i] = tr.next
	}
	for input := range m.places {
		for word := range m.words {
			// Transitions side by side mostly come from one line, and so share their sets.
			group := t.transitions[64*word : min(64*word+64, len(t.transitions))]
			for left := uint64(1)<<len(group) - 1; left != 0; {
				var same uint64
				set := group[bits.TrailingZeros64(left)].inputs[input]
				for i := range group {
					if group[i].inputs[input] == set {
						same |= 1 << i
					}
				}
				m.accept(input, t.sets[set], word, same)
				left &^= same
			}
		}
	}
	return m
}

// accept notes that some transitions of one word take a set of states as an input.
func (m *matcher) accept(input int, set stateSet, word int, transitions uint64) {
	for high, states := range set {
		for ; states != 0; states &= states - 1 {
			m.row(input, uint8(64*high+bits.TrailingZeros64(states)))[word] |= transitions
		}
	}
}

func (m *matcher) row(input int, state uint8) []uint64 {
	return m.accepts[(input*m.states+int(state))*m.words:][:m.words]
}

func (m *matcher) bytes() int64 { return int64(8*len(m.accepts) + len(m.results)) }

// next returns the next state of a block's centre, which stays if nothing fits.
func (m *matcher) next(b *automaton.Block) uint8 {
	var rows [len(b)][]uint64
	for input, place := range m.places {
		rows[input] = m.row(input, b[place])
	}
	for word, fits := range rows[0] {
		for input := 1; fits != 0 && input < len(m.places); input++ {
			fits &= rows[input][word]
		}
		if fits != 0 {
			return m.results[64*word+bits.TrailingZeros64(fits)]
		}
	}
	return b[automaton.Centre]
}
