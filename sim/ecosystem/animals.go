package ecosystem

import (
	"cmp"

	"ecobot/sim"
)

// moveAnimals gives every animal one turn, in random order. The flag `waiting` keeps
// a turn from going to a newborn, or twice to one that has moved to where another was.
func (w *world) moveAnimals() {
	animals := w.living(&w.animals, w.scratch)
	for _, at := range animals {
		w.animals.organisms[at].flags |= waiting
	}
	for _, at := range w.dice.Shuffled(animals) {
		if o := &w.animals.organisms[at]; o.flags&waiting != 0 {
			o.flags &^= waiting
			index := indexOf(w.animals.contents[at])
			a := animal{organism: o, w: w, kind: &w.species[index], index: index, at: at}
			a.live()
		}
	}
}

// An animal is an organism during its turn.
type animal struct {
	*organism
	w     *world
	kind  *species
	index int // of its species
	at    place
}

// live is the one behaviour of every animal.
func (a *animal) live() {
	paid := min(int32(upkeep(a.traits)), a.energy)
	a.energy -= paid
	a.w.ledger.Spent += int64(paid)
	a.life--
	switch {
	case a.energy == 0:
		a.w.kill(&a.w.animals, a.at, starved)
	case a.life == 0:
		a.w.kill(&a.w.animals, a.at, aged)
	case a.rest > 0:
		a.rest--
	default:
		full := a.kind.fullEnergy(int(a.traits[size]))
		hungry := int(a.energy) < full
		a.move(hungry)
		if hungry && !a.hunt() {
			a.graze()
		}
		if 100*int(a.energy) >= breedAbove*full {
			a.breed()
		}
	}
}

// upkeep returns the energy that an animal with those traits spends in every step.
func upkeep(t [traitCount]uint16) int {
	pace := int(t[speed]) * int(t[speed]) / hundredths
	return baseUpkeep + (sizeUpkeep*int(t[size])+speedUpkeep*pace+sightUpkeep*int(t[sight]))/hundredths
}

// fullEnergy returns the energy at which an animal of that size, in hundredths,
// stops eating.
func (s *species) fullEnergy(size int) int {
	switch {
	case !s.hunts:
		return grazerFull * size / hundredths
	case s.grazes:
		return omnivoreFull * size / hundredths
	default:
		return hunterFull * size / hundredths
	}
}

// move flees the nearest hunter in sight, or else makes for the nearest food, or
// else wanders. An animal prefers prey to plants.
func (a *animal) move(hungry bool) {
	steps, reach := a.w.whole(a.traits[speed]), a.w.whole(a.traits[sight])
	if steps == 0 {
		return
	}
	// One draw settles every tie in this move, and the way in which it wanders.
	luck := a.w.dice.Below(luckRange)
	other, is := a.lookForAnimals(reach, hungry, luck)
	switch {
	case is == threat:
		a.run(heading(-int(other.down), -int(other.across)), steps, luck)
	case is == food:
		a.approach(other, steps, 1, luck)
	case hungry && a.kind.grazes:
		if a.canGraze(a.at) {
			return
		}
		if plant, ok := a.lookForPlants(reach, luck); ok {
			a.approach(plant, steps, 0, luck)
			return
		}
		fallthrough
	default:
		a.run(luck*8/luckRange, steps, luck)
	}
}

// luckRange is a multiple of twice the length of every ring, so that a number below
// it gives a fair start in any ring, and by its parity a fair choice of side.
const luckRange = 960

// These turn a direction into its index in [board.compass], and back.
var (
	headings      = [3][3]int{{7, 0, 1}, {6, 0, 2}, {5, 4, 3}}
	compassDown   = [8]int{-1, -1, 0, 1, 1, 1, 0, -1}
	compassAcross = [8]int{0, 1, 1, 1, 0, -1, -1, -1}
)

func heading(down, across int) int { return headings[1+cmp.Compare(down, 0)][1+cmp.Compare(across, 0)] }

func (a *animal) run(way, steps, luck int) {
	for range steps {
		if _, ok := a.stepOn(way, luck); !ok {
			return
		}
	}
}

// approach moves towards a cell until it is no farther away than gap.
func (a *animal) approach(target sighting, steps, gap, luck int) {
	down, across := int(target.down), int(target.across)
	for ; steps > 0 && max(down, -down, across, -across) > gap; steps-- {
		way, ok := a.stepOn(heading(down, across), luck)
		if !ok {
			return
		}
		down, across = down-compassDown[way], across-compassAcross[way]
	}
}

// stepOn moves one cell that way or, if that cell is taken, half-left or half-right.
// It returns the way that it went.
func (a *animal) stepOn(way, luck int) (int, bool) {
	l, side := &a.w.animals, 1+luck%2*6
	for _, turn := range [3]int{0, side, 8 - side} {
		way := (way + turn) % 8
		if to := a.at + a.w.compass[way]; l.contents[to] == sim.Nothing {
			l.contents[to], l.organisms[to] = l.contents[a.at], *a.organism
			l.contents[a.at], *a.organism = sim.Nothing, organism{}
			a.at, a.organism = to, &l.organisms[to]
			return way, true
		}
	}
	return 0, false
}

// hunt strikes at one neighbouring prey, and reports whether there was any.
func (a *animal) hunt() bool {
	if !a.kind.hunts {
		return false
	}
	w := a.w
	at, ok := a.neighbour(func(c sim.Content) bool { return a.kind.relations[c]&food != 0 })
	if !ok {
		return false
	}
	if prey := &w.animals.organisms[at]; w.dice.Below(1000) < w.chanceToCatch(a.organism, at) {
		w.records[a.index].meat += a.digest(prey, prey.energy, meatYield)
		w.devour(&w.animals, at, a.index)
		a.rest = uint8(digestion)
	}
	return true
}

// chanceToCatch returns a chance in a thousand. It rises with the prey's contrast to
// the ground, and with the hunter's edge in size and in speed. It falls with every
// other hunter near the prey, which is what keeps hunters from wiping out their food.
func (w *world) chanceToCatch(hunter *organism, at place) int {
	prey := &w.animals.organisms[at]
	contrast := int(prey.traits[shade]) - w.ground*hundredths
	chance := catchChance + catchChance*contrastBonus/100*max(contrast, -contrast)/(100*hundredths)
	chance = chance * int(hunter.traits[size]) / int(prey.traits[size])
	chance = chance * (speedEdge + int(hunter.traits[speed])) / (speedEdge + int(prey.traits[speed]))
	return chance * 100 / (100 + wariness*(w.threatsNear(at)-1))
}

func (a *animal) canGraze(at place) bool {
	plants := &a.w.plants
	return int(plants.organisms[at].energy) >= plantEdible && a.kind.relations[plants.contents[at]]&food != 0
}

// graze eats the plant underfoot down to a stub, which may grow back.
func (a *animal) graze() {
	if !a.canGraze(a.at) {
		return
	}
	w := a.w
	plant := &w.plants.organisms[a.at]
	a.digest(plant, plant.energy-int32(plantStub), plantYield)
	if !w.dice.Happens(w.species[indexOf(w.plants.contents[a.at])].roots) {
		w.devour(&w.plants, a.at, a.index)
	}
}

// digest takes energy from a meal, and returns the part that the animal keeps.
func (a *animal) digest(meal *organism, taken int32, yield int) int64 {
	kept := int64(taken) * int64(yield) / 100
	if a.kind.grazes && a.kind.hunts {
		kept = kept * int64(omnivoreYield) / 100
	}
	meal.energy -= taken
	a.energy += int32(kept)
	a.w.records[a.index].intake += kept
	a.w.ledger.Wasted += int64(taken) - kept
	return kept
}

func (w *world) devour(l *layer, at place, eater int) {
	w.records[indexOf(l.contents[at])].eatenBy[eater]++
	w.kill(l, at, eaten)
}

// breed may put an offspring on a free neighbouring cell, with half the energy. An
// animal that has genes needs a mate, who gives nothing but copies of them.
func (a *animal) breed() {
	w, chance := a.w, grazerBirth
	if a.kind.hunts {
		chance = hunterBirth
	}
	if w.dice.Below(1000) >= chance {
		return
	}
	nest, ok := a.neighbour(func(c sim.Content) bool { return c == sim.Nothing })
	if !ok {
		return
	}
	var mate *organism
	if len(a.kind.genes) > 0 {
		if mate = a.findMate(); mate == nil {
			return
		}
	}
	child := w.newborn()
	child.energy, child.traits = a.energy/2, a.traits
	a.energy -= child.energy
	for t := range traitCount {
		if a.kind.evolves.has(t) {
			child.traits[t] = w.mutate(t, a.traits[t])
		}
	}
	if mate != nil && !a.conceive(&child, mate) {
		w.ledger.Wasted += int64(child.energy)
		return
	}
	w.put(&w.animals, nest, a.index, child)
	w.note(&w.animals, a.index, born)
}

// newborn returns an animal that has only the steps that it will live, if nothing else
// kills it. They vary widely, or all that were born in one boom would die in one crash.
func (w *world) newborn() organism {
	life := uint16(shortestLife + w.dice.Below(longestLife-shortestLife+1))
	return organism{life: life, lifespan: life}
}
