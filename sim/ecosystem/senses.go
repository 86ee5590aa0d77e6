package ecosystem

import (
	"cmp"

	"ecobot/sim"
	"ecobot/sim/internal/grid"
)

// lookForAnimals returns the nearest threat in sight or, if there is none and the
// animal is hungry, the nearest prey. The relation is 0 if it sees neither. Of two
// that could eat each other, only the smaller flees.
func (a *animal) lookForAnimals(reach int, hungry bool, luck int) (nearest sighting, is relation) {
	if !a.kind.hunted && (!hungry || !a.kind.hunts) {
		return nearest, 0
	}
	l, relations := &a.w.animals, a.kind.relations
	for distance := 1; distance <= reach; distance++ {
		from, to := ring(distance)
		cells := a.w.sights[from:to]
		// Most rings hold nothing of interest, and this finds that out without a branch.
		var seen relation
		for _, s := range cells {
			seen |= relations[l.contents[a.at+s.offset]]
		}
		if seen == 0 {
			continue
		}
		for i, left := luck*len(cells)/luckRange, len(cells); left > 0; i, left = i+1, left-1 {
			if i == len(cells) {
				i = 0
			}
			s := cells[i]
			r := relations[l.contents[a.at+s.offset]]
			if r == 0 || !a.sees(s) {
				continue
			}
			if r == threat || r == food|threat && l.organisms[a.at+s.offset].traits[size] > a.traits[size] {
				return s, threat
			}
			if hungry && is == 0 {
				nearest, is = s, food
			}
		}
		if is == food && !a.kind.hunted {
			break
		}
	}
	return nearest, is
}

// lookForPlants returns the nearest plant in sight that the animal could graze, and
// on which no other stands.
func (a *animal) lookForPlants(reach, luck int) (sighting, bool) {
	for distance := 1; distance <= reach; distance++ {
		from, to := ring(distance)
		cells := a.w.sights[from:to]
		for i, left := luck*len(cells)/luckRange, len(cells); left > 0; i, left = i+1, left-1 {
			if i == len(cells) {
				i = 0
			}
			s := cells[i]
			if at := a.at + s.offset; a.canGraze(at) && a.w.animals.contents[at] == sim.Nothing && a.sees(s) {
				return s, true
			}
		}
	}
	return sighting{}, false
}

// sees reports whether no wall stands on the way that the animal would take to a cell.
func (a *animal) sees(s sighting) bool {
	if a.w.walls == 0 {
		return true
	}
	at := a.at
	for down, across := int(s.down), int(s.across); down != 0 || across != 0; {
		row, col := cmp.Compare(down, 0), cmp.Compare(across, 0)
		if at += place(row*a.w.stride + col); a.w.isWall(at) {
			return false
		}
		down, across = down-row, across-col
	}
	return true
}

// threatsNear counts the animals within alarmRange of one that could eat it. An
// alarm carries over walls.
func (w *world) threatsNear(at place) (n int) {
	relations := w.species[indexOf(w.animals.contents[at])].relations
	_, end := ring(alarmRange)
	for _, s := range w.sights[:end] {
		n += grid.One(relations[w.animals.contents[at+s.offset]]&threat != 0)
	}
	return n
}

// neighbour picks at random one of the eight cells round the animal that passes a
// test. It draws nothing if there is none.
func (a *animal) neighbour(wanted func(sim.Content) bool) (place, bool) {
	var found [8]place
	n := 0
	for _, way := range a.w.compass {
		if wanted(a.w.animals.contents[a.at+way]) {
			found[n] = a.at + way
			n++
		}
	}
	if n == 0 {
		return 0, false
	}
	return found[a.w.dice.Below(n)], true
}
