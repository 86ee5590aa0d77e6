package check

import (
	"iter"

	"ecobot/sim/predator/internal/transcript"
)

const (
	empty   = transcript.Empty
	zoomie  = transcript.Zoomie
	swoopie = transcript.Swoopie
)

// A tracker follows a run from board to board. Whatever it cannot know, such as who
// went first, it settles in the program's favour, and afresh for each critter. So it
// can pass a step that no program could make, but cannot fail one that a program could.
type tracker struct {
	rules
	*geometry
	size       transcript.Size
	geometries [rescanned + 1]*geometry // each built on first use

	earlier, later *transcript.Board
	states, next   []stateSet // of the critters on each of the two

	// haunted marks the cells on which a Swoopie may have stood and then starved. Any
	// other cell that is empty on both boards was empty all through the step.
	haunted []bool
	// room counts the cells beside each cell that were empty all through the step.
	room []uint8
	// nursery marks the cells on which each species may have been born.
	nursery [swoopie + 1][]bool

	species  transcript.Cell // the one that is being matched
	fates    []fate
	moveList []place
	matching matching
	unmet    []claim // those that had to be met and are not
}

func newTracker(size transcript.Size) *tracker {
	n := size.Rows * size.Cols
	return &tracker{
		size: size, states: make([]stateSet, n), next: make([]stateSet, n), haunted: make([]bool, n), room: make([]uint8, n),
		nursery:  [...][]bool{zoomie: make([]bool, n), swoopie: make([]bool, n)},
		matching: matching{owner: make([]int16, n), visited: make([]int16, n)},
	}
}

func (t *tracker) geometryOf(m movement) *geometry {
	if t.geometries[m] == nil {
		t.geometries[m] = newGeometry(m, t.size)
	}
	return t.geometries[m]
}

// start begins a run at a board that was printed after so many steps, fewer than three.
func (t *tracker) start(r rules, first *transcript.Board, steps int) {
	t.rules, t.geometry, t.later = r, t.geometryOf(r.movement), first
	zoomies, swoopies := newborn, newborn
	for range steps {
		hungry, _ := swoopies.unfed(r.starve)
		zoomies, swoopies = zoomies.older(r.zoomieWait, true), swoopies.fed(r.mealHunger).or(hungry).older(r.swoopieWait, true)
	}
	for p, c := range first.Cells {
		t.next[p] = [...]stateSet{zoomie: zoomies, swoopie: swoopies}[c]
	}
}

// step goes on to the next board, and reports whether the rules could have led to it.
func (t *tracker) step(board *transcript.Board) bool {
	t.earlier, t.later, t.states, t.next = t.later, board, t.next, t.states
	clear(t.next)
	clear(t.haunted)
	clear(t.room)
	clear(t.nursery[zoomie])
	clear(t.nursery[swoopie])
	for p := range t.each(swoopie) {
		if _, mayStarve := t.states[p].unfed(t.starve); mayStarve || t.untimed {
			mark(t.haunted, t.moves[p])
		}
	}
	neighbours := t.geometryOf(walled)
	for p := range place(len(t.room)) {
		if t.earlier.Cells[p]|t.later.Cells[p] == empty && !t.haunted[p] {
			for _, n := range neighbours.beside(p) {
				t.room[n]++
			}
		}
	}
	return (t.hunting == chases || t.match(swoopie, t.swoopieFate)) && t.match(zoomie, t.zoomieFate)
}

func mark(marks []bool, cells []place) {
	for _, p := range cells {
		marks[p] = true
	}
}

// each yields the cells of a species on the earlier board.
func (t *tracker) each(species transcript.Cell) iter.Seq[place] {
	return func(yield func(place) bool) {
		for p, c := range t.earlier.Cells {
			if c == species && !yield(place(p)) {
				return
			}
		}
	}
}

// match reports whether the critters of a species, and their offspring, can be paired
// off with those on the later board.
func (t *tracker) match(species transcript.Cell, fateOf func(place) fate) bool {
	t.species, t.fates, t.moveList = species, t.fates[:0], t.moveList[:0]
	for p := range t.each(species) {
		f := fateOf(p)
		t.fates = append(t.fates, f)
		if f.mayBreed {
			mark(t.nursery[species], t.nests[p])
		}
	}
	for p, mayBeNewborn := range t.nursery[species] {
		if mayBeNewborn && t.later.Cells[p] == species {
			t.next[p] = t.next[p].or(newborn)
		}
	}
	m := &t.matching
	m.reset(t.later, species)
	t.unmet = t.unmet[:0]
	// The claims that must be met go first: survivors, and then offspring that were due.
	for _, round := range []struct{ offspring, must bool }{{false, true}, {true, true}, {false, false}, {true, false}} {
		if !round.must && m.waiting == 0 {
			break
		}
		for i := range t.fates {
			switch f := &t.fates[i]; {
			case !round.offspring && f.mayDie != round.must:
				m.add(claim{from: f.from, cells: f.moves})
			case round.offspring && f.mayBreed && f.mustBreed == round.must:
				m.add(claim{from: f.from, offspring: true, cells: t.nests[f.from]})
			}
		}
		if unmet := m.settle(); round.must {
			for _, i := range unmet {
				t.unmet = append(t.unmet, m.claims[i])
			}
		}
	}
	return len(t.unmet) == 0 && m.waiting == 0
}
