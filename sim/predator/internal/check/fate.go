package check

import (
	"slices"

	"ecobot/sim/predator/internal/transcript"
)

// A fate is what may have become of one critter of the earlier board.
type fate struct {
	from                place
	moves               []place
	mayDie              bool
	mayBreed, mustBreed bool
}

func (t *tracker) swoopieFate(p place) fate {
	states := t.states[p]
	var hungry stateSet
	f := t.newFate(p, t.swoopieWait)
	if t.mayGoHungry(p) {
		hungry, f.mayDie = states.unfed(t.starve)
		f.mayDie = f.mayDie || t.untimed
	}
	f.mayDie = f.mayDie || t.hunting.isLax()
	first := len(t.moveList)
	for _, to := range t.moves[p] {
		if t.later.Cells[to] != swoopie || to == p && !t.mayStay(p) {
			continue
		}
		var arrived stateSet
		if to != p && t.mayFindMeal(to) {
			arrived = states.fed(t.mealHunger)
		}
		if t.hunting != huntsFirst && t.hunting != wanders || t.earlier.Cells[to] != zoomie {
			arrived = arrived.or(hungry)
		}
		if !arrived.isEmpty() {
			t.moveList = append(t.moveList, to)
			t.arrive(&f, to, arrived, t.swoopieWait)
		}
	}
	f.moves, f.mustBreed = t.moveList[first:], f.mustBreed && !f.mayDie
	return f
}

func (t *tracker) zoomieFate(p place) fate {
	mayDie, mustDie := t.isEaten(p)
	if mustDie {
		return fate{from: p, mayDie: true}
	}
	f := t.newFate(p, t.zoomieWait)
	f.mayDie, f.mustBreed, f.moves = mayDie, f.mustBreed && !mayDie, t.moves[p]
	if !t.mayStay(p) {
		f.moves = t.beside(p)
	}
	if t.hunting == huntsLast && f.mustBreed && holds(t.later, t.nests[p], swoopie) {
		f.mustBreed = false // Its offspring may have been eaten at once.
	}
	for _, to := range f.moves {
		if t.later.Cells[to] == zoomie {
			t.arrive(&f, to, t.states[p], t.zoomieWait)
		}
	}
	return f
}

func (t *tracker) newFate(p place, wait int) fate {
	due := t.states[p].due(wait)
	return fate{from: p, mayBreed: due != 0, mustBreed: due == t.states[p].ages && due != 0 && !t.hunting.isLax() && !t.untimed}
}

// arrive notes that a critter may have ended the step on a cell.
func (t *tracker) arrive(f *fate, to place, states stateSet, wait int) {
	mayLackRoom := f.mayBreed && t.mayLackRoom(f.from, to)
	t.next[to] = t.next[to].or(states.older(wait, mayLackRoom))
	f.mustBreed = f.mustBreed && !mayLackRoom
}

// mayLackRoom reports whether every cell round a critter that went from one cell to
// another may have been taken when it came to breed.
func (t *tracker) mayLackRoom(from, to place) bool {
	leftRoom := from != to && t.later.Cells[from] == empty && !t.haunted[from]
	return t.room[to] == 0 && !leftRoom || t.hunting.isLax()
}

// mayStay reports whether a critter may have picked a direction that was blocked.
func (t *tracker) mayStay(p place) bool { return t.room[p] < 4 || t.hunting.isLax() }

// mayGoHungry reports whether a Swoopie may have had no Zoomie beside it on its turn.
func (t *tracker) mayGoHungry(p place) bool {
	switch t.hunting {
	case huntsFirst:
		// Another Swoopie must have got to each of them first, and so still stands there.
		for _, prey := range t.beside(p) {
			if t.earlier.Cells[prey] != zoomie {
				continue
			}
			rival := slices.ContainsFunc(t.beside(prey), func(n place) bool { return n != p && t.earlier.Cells[n] == swoopie })
			if !rival || t.later.Cells[prey] != swoopie {
				return false
			}
		}
	case huntsLast:
		// The Zoomies were where they are now, except for any that were born later.
		for _, prey := range t.beside(p) {
			if t.later.Cells[prey] == zoomie && !slices.ContainsFunc(t.nests[prey], func(n place) bool {
				return t.earlier.Cells[n] == zoomie && t.states[n].due(t.zoomieWait) != 0
			}) {
				return false
			}
		}
	}
	return true
}

// mayFindMeal reports whether a Zoomie may have been on a cell when the Swoopies moved.
func (t *tracker) mayFindMeal(p place) bool {
	if t.hunting == huntsLast {
		return holds(t.earlier, t.nests[p], zoomie)
	}
	return t.earlier.Cells[p] == zoomie
}

// isEaten reports whether a Zoomie may have been eaten, and whether it must have been.
func (t *tracker) isEaten(p place) (may, must bool) {
	switch t.hunting {
	case huntsLast:
		return holds(t.later, t.moves[p], swoopie), false
	case killsNearby:
		near := t.geometryOf(walled).nests[p]
		return holds(t.earlier, near, swoopie) || holds(t.later, near, swoopie), false
	case killsAnywhere, chases:
		return true, false
	}
	may = t.later.Cells[p] == swoopie && holds(t.earlier, t.beside(p), swoopie)
	return may, may && !t.nursery[swoopie][p]
}

// holds reports whether a species is on any of the cells.
func holds(b *transcript.Board, cells []place, species transcript.Cell) bool {
	for _, p := range cells {
		if b.Cells[p] == species {
			return true
		}
	}
	return false
}
