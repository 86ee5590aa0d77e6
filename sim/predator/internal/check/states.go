package check

// MaxWait is the most steps that a task may ask a critter to wait, to breed or to starve.
// A [stateSet] has room for a few more, for programs that are late.
const MaxWait = 60

// A board does not show a critter's age, which is the steps since its birth or its
// last offspring, nor its hunger, which is the steps since its last meal. A stateSet
// has a bit for each value that they may have. It is zero for a critter that cannot be there.
type stateSet struct{ ages, hungers uint64 }

var newborn = stateSet{1, 1}

func (s stateSet) isEmpty() bool { return s.hungers == 0 }

func (s stateSet) or(other stateSet) stateSet {
	return stateSet{s.ages | other.ages, s.hungers | other.hungers}
}

// fed returns the states after a meal that leaves so much hunger.
func (s stateSet) fed(hunger int) stateSet { return stateSet{s.ages, 1 << hunger} }

// unfed returns the states of a Swoopie that lives through a step without a meal, and
// whether it may have starved instead. If starve is 0 it never does.
func (s stateSet) unfed(starve int) (alive stateSet, mayStarve bool) {
	if starve == 0 {
		return s, false
	}
	last := uint64(1) << (starve - 1)
	if hungers := (s.hungers &^ last) << 1; hungers != 0 {
		alive = stateSet{s.ages, hungers}
	}
	return alive, s.hungers&last != 0
}

// due returns the ages that breed in this step, if a breeder waits so many steps.
// If wait is 0 it never breeds.
func (s stateSet) due(wait int) uint64 {
	if wait == 0 {
		return 0
	}
	return s.ages & (1 << (wait - 1))
}

// older returns the states at the end of a step. A breeder that may have had no room
// tries again in the next step, or in three, or starts its whole wait afresh.
func (s stateSet) older(wait int, mayLackRoom bool) stateSet {
	if wait == 0 {
		return s
	}
	due := s.due(wait)
	if s.ages = (s.ages&^due)<<1 | due>>(wait-1); mayLackRoom {
		s.ages |= due | due>>2
	}
	return s
}
