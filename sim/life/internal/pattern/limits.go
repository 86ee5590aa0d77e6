package pattern

import (
	"math"
	"slices"

	"ecobot/sim"
)

// BlockBytes and nodeBytes are the sizes in memory of a [Block] and a [Node].
const BlockBytes, nodeBytes = 24, 32

// Bytes returns the memory that the pattern's lists take.
func (p *Pattern) Bytes() int64 {
	return int64(cap(p.Blocks))*BlockBytes + int64(cap(p.Nodes))*nodeBytes + int64(cap(p.States)*len(States{}))
}

// OutOfMemory returns the error for work that does not fit in a limit of so many bytes.
func OutOfMemory(limit int64) error {
	return &sim.UserError{Message: "The pattern needs more memory than the limit of " + sim.Commas(limit>>20) + " MiB.", Memory: true}
}

// Uncountable is the population of a pattern that has so many cells, or more.
const Uncountable = math.MaxInt64

// The errors for a pattern that no engine can hold.
var (
	ErrUncountable = sim.Errorf("That would be over %s live cells, which is the most that I can count.", sim.Commas(Uncountable-1))
	ErrFar         = sim.Errorf("That would put a cell past row or column ±%s, which is the limit.", sim.Commas(MaxCoord))
)

// TooLargeToList returns the error for a pattern that has more blocks than were asked for.
func TooLargeToList(population int64) error {
	return sim.Errorf("This pattern of %s cells is too large to list cell by cell. `export world` can still save it.", sim.Commas(population))
}

// CheckFit refuses cells whose bounding box is not all on the rule's grid.
func (r Rule) CheckFit(box sim.Rect) error {
	if grid := r.Grid(); !Holds(grid, box) {
		return sim.Errorf("The cells, in %s, do not fit on the grid of %s, which has %s. Use a larger grid.", Span(box), sim.Quote("rule "+r.String()), Span(grid))
	}
	return nil
}

// CheckState refuses a state that the rule lacks.
func (r Rule) CheckState(state uint8) error {
	if int(state) >= r.States() {
		return sim.Errorf("There are cells in state %d, but %s has only states 0 to %d.", state, sim.Quote("rule "+r.String()), r.States()-1)
	}
	return nil
}

// CheckStates refuses a pattern whose blocks have a state that its rule lacks.
func (p *Pattern) CheckStates() error {
	var highest uint8
	for i := range p.States {
		highest = max(highest, slices.Max(p.States[i][:]))
	}
	return p.Rule.CheckState(highest)
}
