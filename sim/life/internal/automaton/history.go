package automaton

import "math/bits"

// This file has the families that add states to a two-state rule, to mark cells and
// show where a pattern has been. The states have Golly's numbers. In none of them
// may the table flash.

// A stateSet has bit n set if it holds state n.
type stateSet uint32

func setOf(states ...uint8) (set stateSet) {
	for _, state := range states {
		set |= 1 << state
	}
	return set
}

func (s stateSet) has(state uint8) bool { return s>>state&1 == 1 }

// single returns the state of a set that has exactly one.
func (s stateSet) single() (uint8, bool) {
	return uint8(bits.TrailingZeros32(uint32(s))), bits.OnesCount32(uint32(s)) == 1
}

func (n Neighbourhood) states(b *Block) (set stateSet) {
	for _, place := range n {
		set |= 1 << b[place]
	}
	return set
}

// The states of History and Super that the rules single out. Odd states are alive.
const (
	plainOn     = 1
	markedOn    = 3
	markedOff   = 4
	startOn     = 5
	boundary    = 6
	gateOn      = 7 // a pattern that crosses a gate leaves no trail beyond it
	gateOff     = 8
	firstClean  = 13 // from here on, live states leave no trail
	vanishing   = 14
	removable   = 16
	firstLabel  = 18
	secondLabel = 20
	thirdLabel  = 22
	hiddenLabel = 24
)

var (
	liveStates  = stateSet(0x2aaaaaa)
	cleanStates = liveStates >> firstClean << firstClean
	tintedTrail = setOf(9, 11)
)

// History returns the rule of seven states in which a cell remembers having lived.
// They are the first seven of [Super].
func History(name string, t *Table, n Neighbourhood) *Automaton {
	return super(t, n, boundary+1).Automaton(name, superLooks()[:boundary+1])
}

// Super returns the rule of 26 states that has trails in three colours, live cells
// that leave none, and labels.
func Super(name string, t *Table, n Neighbourhood) *Automaton {
	return super(t, n, 26).Automaton(name, superLooks())
}

func super(t *Table, n Neighbourhood, states int) Function {
	t, _ = t.onEmptyBackground()
	return Function{States: states, Neighbours: n, Next: func(b *Block) uint8 {
		state, around := b[Centre], n.states(b)
		lives := t.alive(b, liveStates.has)
		switch {
		case state == boundary:
			return state
		case around.has(boundary) && (state == gateOn || state == gateOff || state >= firstClean):
			return 0
		case liveStates.has(state) && lives && !around.has(boundary):
			return state
		case liveStates.has(state):
			return remains(state)
		case lives:
			return newborn(state, around&liveStates)
		}
		return relabelled(state, around)
	}}
}

// remains returns what a live cell leaves when it dies.
func remains(state uint8) uint8 {
	switch {
	case state == startOn:
		return markedOff
	case state >= firstClean:
		return 0
	}
	return state + 1
}

// newborn returns the state in which a cell is born. It takes after its parents if
// they agree, marks and gates aside.
func newborn(state uint8, parents stateSet) uint8 {
	if state == markedOff || state == gateOff {
		return state - 1
	}
	if only, ok := (parents &^ setOf(markedOn)).single(); ok && cleanStates.has(only) {
		return only
	}
	if only, ok := (parents &^ setOf(gateOn)).single(); ok && tintedTrail.has(only) {
		return only
	}
	if parents != 0 && parents&^cleanStates&^setOf(gateOn) == 0 {
		return firstClean
	}
	return plainOn
}

// relabelled returns the next state of a cell that stays dead.
func relabelled(state uint8, around stateSet) uint8 {
	touched := around&liveStates != 0 || around.has(vanishing)
	switch {
	case state == vanishing:
		return 0
	case state == removable && touched:
		return vanishing
	case state == firstLabel && around.has(thirdLabel):
		return thirdLabel
	case state == thirdLabel && around.has(secondLabel):
		return secondLabel
	case state == secondLabel && around.has(firstLabel), state == hiddenLabel && (touched || around.has(firstLabel)):
		return firstLabel
	}
	return state
}

// Investigator returns the rule of 21 states in which those from 2 up are fixtures:
// they never die, and kill, feed or merely crowd the ordinary cells beside them.
func Investigator(name string, t *Table, n Neighbourhood) *Automaton {
	t, _ = t.onEmptyBackground()
	killers, eggs, catalysts := setOf(2, 3, 6, 7, 14, 16), setOf(8, 9, 12, 13, 14), setOf(15, 16)
	on := setOf(1, 2, 4, 6, 8, 10, 12, 15, 16)
	onForBirth, onForSurvival := on|setOf(17, 19), on|setOf(18, 20)
	blinkers := setOf(6, 10, 12, 19) // each takes turns with the state after it
	return Function{States: 21, Neighbours: n, Next: func(b *Block) uint8 {
		state, around := b[Centre], n.states(b)
		var lives bool
		switch {
		case state == 0:
			needsParent := around&catalysts != 0 && !around.has(1)
			lives = around&eggs != 0 || !needsParent && t.alive(b, onForBirth.has)
		case state == 1:
			lives = around&killers == 0 && t.alive(b, onForSurvival.has)
		case blinkers.has(state):
			return state + 1
		case blinkers.has(state - 1):
			return state - 1
		default:
			return state
		}
		return aged(state, lives, 2)
	}}.Automaton(name, NumberedLooks(21))
}
