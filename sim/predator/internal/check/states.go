package check

// A board does not show a critter's age, which is the steps since its birth or its
// last offspring, nor its hunger, which is the steps since its last meal. A stateSet
// holds every pair of them that a critter may have, as bit age*hungers + hunger.
type stateSet uint64

const (
	hungers = 4 // enough for a Swoopie that starves a step late

	newborn   stateSet = 1                     // age 0 and hunger 0
	anyHunger stateSet = 1<<hungers - 1        // at age 0
	anyAge    stateSet = 0x1111_1111_1111_1111 // with hunger 0
)

// fed returns the states after a meal.
func (s stateSet) fed() stateSet { return (s | s>>1 | s>>2 | s>>3) & anyAge }

// unfed returns the states of a Swoopie that lives through a step without a meal, and
// whether it may have starved instead. If starve is 0 it never does.
func (s stateSet) unfed(starve int) (alive stateSet, mayStarve bool) {
	if starve == 0 {
		return s, false
	}
	last := anyAge << (starve - 1)
	return (s &^ last) << 1, s&last != 0
}

// due returns the states that breed in this step, if a breeder waits so many steps.
// If wait is 0 it never breeds.
func (s stateSet) due(wait int) stateSet {
	if wait == 0 {
		return 0
	}
	return s & (anyHunger << (hungers * (wait - 1)))
}

// older returns the states at the end of a step. A breeder that may have had no room
// tries again in the next step, or in three, or starts its whole wait afresh.
func (s stateSet) older(wait int, mayLackRoom bool) stateSet {
	if wait == 0 {
		return s
	}
	due := s.due(wait)
	next := (s&^due)<<hungers | due>>(hungers*(wait-1))
	if mayLackRoom {
		next |= due | due>>(hungers*2)
	}
	return next
}
