package automaton

import (
	"slices"

	"ecobot/sim"
)

// A Span is the counts from Least to Most.
type Span struct{ Least, Most int }

// Counts are the numbers of neighbours at which something happens.
type Counts []Span

// Has reports whether n is one of the counts.
func (c Counts) Has(n int) bool {
	return slices.ContainsFunc(c, func(s Span) bool { return s.Least <= n && n <= s.Most })
}

// Larger is a rule of the family Larger than Life, in which a cell goes by a weighted
// count of the cells in a wide neighbourhood. Dying cells linger as in [Generations].
type Larger struct {
	Range, States int
	// Weight returns what the cell so far down and across counts for. That may be
	// the cell itself.
	Weight func(rows, cols int) int
	// StateWeights, unless it is nil, multiplies the weight of a cell of each state.
	// Otherwise only state 1 counts.
	StateWeights []uint8
	// Triangular turns the neighbourhood upside down for cells whose row and column
	// add up to an odd number.
	Triangular     bool
	Birth, Survive Counts
	// Full is the count when every cell is alive.
	Full int
}

// Automaton returns the automaton of the rule. If empty space comes alive there must
// be two states, with no weights of their own.
func (l Larger) Automaton(name string) *Automaton {
	a := &Automaton{
		Name: name, States: l.States, Range: l.Range, Triangular: l.Triangular, Looks: fadingLooks(l.States),
		Alternates: l.StateWeights == nil && l.Birth.Has(0) && !l.Survive.Has(l.Full),
		NewStepper: l.newStepper,
		Bytes:      l.stepperBytes(),
	}
	a.Next = func(cell func(sim.Point) uint8, p sim.Point, odd bool) uint8 {
		count, down := 0, int64(1)
		if l.Triangular && (p.Row+p.Col)&1 == 1 {
			down = -1
		}
		for rows := -l.Range; rows <= l.Range; rows++ {
			for cols := -l.Range; cols <= l.Range; cols++ {
				count += l.Weight(rows, cols) * l.stateWeight(cell(sim.Point{Row: p.Row + down*int64(rows), Col: p.Col + int64(cols)}))
			}
		}
		state := cell(p)
		return aged(state, l.lives(state == 1, count, odd), l.States)
	}
	return a
}

func (l *Larger) newStepper() Stepper {
	tables, weights := l.outcomeTables(), l.weightSquare()
	var dense denseStepper
	if l.isSquare() {
		dense = &squareStepper{outcomeTables: tables, self: 1 - l.Weight(0, 0)}
	} else {
		dense = newSumStepper(l, tables, weights)
	}
	if l.Range < leastRunRange || l.Triangular || l.StateWeights != nil {
		return dense
	}
	heaviest := int(slices.Max(weights.cells))
	if weights.difference(east, south) > 16*weights.side { // A checkerboard has a tap for every cell.
		return dense
	}
	return &RunStepper{denseStepper: dense, tables: tables, reach: l.Range, taps: weights.taps(), heaviest: heaviest}
}

func (l *Larger) stateWeight(state uint8) int {
	switch {
	case l.StateWeights != nil:
		return int(l.StateWeights[state])
	case state == 1:
		return 1
	}
	return 0
}

// lives applies the counts. Where empty space comes alive, a cell is taken to be
// alive if it differs from the background, as in [Table.onEmptyBackground].
func (l *Larger) lives(alive bool, count int, odd bool) bool {
	fullBefore, fullAfter := l.backgrounds(odd)
	if fullBefore {
		alive, count = !alive, l.Full-count
	}
	if alive {
		return l.Survive.Has(count) != fullAfter
	}
	return l.Birth.Has(count) != fullAfter
}

// backgrounds reports whether all of empty space is alive before a step, and after it.
func (l *Larger) backgrounds(odd bool) (before, after bool) {
	switch {
	case l.StateWeights != nil || !l.Birth.Has(0):
		return false, false
	case l.Survive.Has(l.Full):
		return true, true
	}
	return odd, !odd
}
