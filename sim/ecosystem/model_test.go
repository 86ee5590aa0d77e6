package ecosystem

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"testing"

	"ecobot/sim"
	"ecobot/sim/internal/grid"
)

// A model is the rules written as plainly as they can be: maps from points to
// creatures, and the food web read from its names at every use. It draws the same
// numbers as a world, in the same order, so the two must agree in every detail.
type model struct {
	*description
	dice            grid.Dice
	step            int
	open            map[point]bool // on the grid, and no wall
	plants, animals map[point]*creature
}

type point struct{ row, col int }

func (p point) plus(q point) point  { return point{p.row + q.row, p.col + q.col} }
func (p point) minus(q point) point { return point{p.row - q.row, p.col - q.col} }
func (p point) length() int         { return max(p.row, -p.row, p.col, -p.col) }
func (p point) unit() point         { return point{cmp.Compare(p.row, 0), cmp.Compare(p.col, 0)} }

var clockwise = []point{{-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}}

type creature struct {
	organism
	of *species
	at point
}

func modelOf(w *world) *model {
	m := &model{description: w.description, dice: w.dice, step: int(w.step), open: map[point]bool{}}
	for at := range w.places() {
		row, col := w.position(at)
		m.open[point{row, col}] = !w.isWall(at)
	}
	m.plants, m.animals = creaturesIn(w, &w.plants), creaturesIn(w, &w.animals)
	return m
}

func creaturesIn(w *world, l *layer) map[point]*creature {
	found := map[point]*creature{}
	for at := range w.places() {
		if row, col := w.position(at); l.contents[at] >= sim.FirstSpecies {
			found[point{row, col}] = &creature{l.organisms[at], &w.species[indexOf(l.contents[at])], point{row, col}}
		}
	}
	return found
}

func inReadingOrder(layer map[point]*creature) []*creature {
	return slices.SortedFunc(maps.Values(layer), func(a, b *creature) int { return cmp.Or(a.at.row-b.at.row, a.at.col-b.at.col) })
}

func shuffle[T any](dice *grid.Dice, items []T) []T {
	for i := range items {
		j := i + dice.Below(len(items)-i)
		items[i], items[j] = items[j], items[i]
	}
	return items
}

func listed(names []string, s *species) bool {
	return slices.Contains(names, s.key) || s.isPlant() && slices.Contains(names, "plants") || !s.isPlant() && slices.Contains(names, "animals")
}

func eats(eater, meal *species) bool {
	return listed(eater.eats, meal) && (eater != meal || slices.Contains(eater.eats, meal.key))
}

func (m *model) diet(s *species) (grazes, hunts bool) {
	grazes, hunts = slices.Contains(s.eats, "plants"), slices.Contains(s.eats, "animals")
	for i := range m.species {
		if meal := &m.species[i]; eats(s, meal) {
			grazes, hunts = grazes || meal.isPlant(), hunts || !meal.isPlant()
		}
	}
	return grazes, hunts
}

func (m *model) advance() {
	m.step++
	m.growPlants()
	for _, a := range shuffle(&m.dice, inReadingOrder(m.animals)) {
		if m.animals[a.at] == a {
			m.live(a)
		}
	}
	m.spread(m.plants)
	m.spread(m.animals)
}

func (m *model) light() int {
	if m.season == 0 {
		return m.sun
	}
	half, sign := 2*float64(m.step%m.season)/float64(m.season), 1.0
	if half >= 1 {
		half, sign = half-1, -1
	}
	return m.sun + int(sign*math.Floor(float64(m.sun*seasonSwing)/100*4*half*(1-half)+1e-9))
}

func (m *model) growPlants() {
	type seed struct {
		parent *creature
		bed    point
	}
	var seeds []seed
	for _, p := range inReadingOrder(m.plants) {
		cost := plantUpkeep + rootsUpkeep*int(p.of.roots)/1_000_000
		if p.energy = min(p.energy+int32(m.light()-cost), plantFull); p.energy <= 0 {
			delete(m.plants, p.at)
		}
		draw := m.dice.Below(8 * plantSeeding)
		if bed := p.at.plus(clockwise[draw%8]); draw/8 < int(p.energy)-plantRipe && m.open[bed] && m.plants[bed] == nil {
			seeds = append(seeds, seed{p, bed})
		}
	}
	for _, s := range shuffle(&m.dice, seeds) {
		if m.plants[s.bed] == nil {
			s.parent.energy -= plantSeed
			m.plants[s.bed] = &creature{organism{energy: plantSeed}, s.parent.of, s.bed}
		}
	}
}

func (m *model) live(a *creature) {
	v, eyes, bulk := int(a.traits[speed]), int(a.traits[sight]), int(a.traits[size])
	a.energy -= int32(baseUpkeep + (speedUpkeep*(v*v/100)+sightUpkeep*eyes+sizeUpkeep*bulk)/100)
	if a.life--; a.energy <= 0 || a.life == 0 {
		delete(m.animals, a.at)
		return
	}
	if a.rest > 0 {
		a.rest--
		return
	}
	full, births := grazerFull, grazerBirth
	if grazes, hunts := m.diet(a.of); grazes && hunts {
		full, births = omnivoreFull, hunterBirth
	} else if hunts {
		full, births = hunterFull, hunterBirth
	}
	full = full * bulk / 100
	hungry := int(a.energy) < full
	m.move(a, hungry)
	if hungry {
		m.eat(a)
	}
	if 100*int(a.energy) >= breedAbove*full && m.dice.Below(1000) < births {
		m.breed(a)
	}
}

func (m *model) round(hundredths uint16) int {
	if part := int(hundredths % 100); part > 0 && m.dice.Below(100) < part {
		return int(hundredths/100) + 1
	}
	return int(hundredths / 100)
}

// inSight lists the cells that can be seen from a point, the nearest first. Those at
// one distance go clockwise, from a start that luck gives.
func (m *model) inSight(from point, reach, luck int) (seen []point) {
	for distance := 1; distance <= reach; distance++ {
		var ring []point
		p := from.plus(point{-distance, -distance})
		for i := range 8 * distance {
			ring = append(ring, p)
			p = p.plus(clockwise[(2+i/(2*distance)*2)%8])
		}
		start := luck * len(ring) / luckRange
		for _, target := range slices.Concat(ring[start:], ring[:start]) {
			p := from
			for p != target && m.open[p] {
				p = p.plus(target.minus(p).unit())
			}
			if m.open[p] {
				seen = append(seen, target)
			}
		}
	}
	return seen
}

func (m *model) canGraze(a *creature, at point) bool {
	p := m.plants[at]
	return p != nil && p.energy >= plantEdible && eats(a.of, p.of)
}

func (m *model) move(a *creature, hungry bool) {
	steps, reach := m.round(a.traits[speed]), m.round(a.traits[sight])
	if steps == 0 {
		return
	}
	luck := m.dice.Below(luckRange)
	seen, from := m.inSight(a.at, reach, luck), a.at
	enemy := slices.IndexFunc(seen, func(p point) bool {
		other := m.animals[p]
		return other != nil && eats(other.of, a.of) && (!eats(a.of, other.of) || other.traits[size] > a.traits[size])
	})
	prey := slices.IndexFunc(seen, func(p point) bool { return m.animals[p] != nil && eats(a.of, m.animals[p].of) })
	plant := slices.IndexFunc(seen, func(p point) bool { return m.animals[p] == nil && m.canGraze(a, p) })
	for range steps {
		way := clockwise[luck*8/luckRange]
		switch {
		case enemy >= 0:
			way = from.minus(seen[enemy]).unit()
		case hungry && prey >= 0:
			if way = seen[prey].minus(a.at); way.length() == 1 {
				return
			}
		case hungry && m.canGraze(a, from):
			return
		case hungry && plant >= 0:
			if way = seen[plant].minus(a.at); way.length() == 0 {
				return
			}
		}
		m.stepOn(a, slices.Index(clockwise, way.unit()), luck)
	}
}

func (m *model) stepOn(a *creature, way, luck int) {
	turns := []int{0, 1, 7}
	if luck%2 == 1 {
		turns = []int{0, 7, 1}
	}
	for _, turn := range turns {
		if to := a.at.plus(clockwise[(way+turn)%8]); m.open[to] && m.animals[to] == nil {
			delete(m.animals, a.at)
			a.at, m.animals[to] = to, a
			return
		}
	}
}

func (m *model) anyNeighbour(of point, wanted func(point) bool) (point, bool) {
	var found []point
	for _, way := range clockwise {
		if p := of.plus(way); m.open[p] && wanted(p) {
			found = append(found, p)
		}
	}
	if found == nil {
		return point{}, false
	}
	return found[m.dice.Below(len(found))], true
}

func (m *model) eat(a *creature) {
	gain := func(energy int32) {
		if grazes, hunts := m.diet(a.of); grazes && hunts {
			energy = energy * int32(omnivoreYield) / 100
		}
		a.energy += energy
	}
	if at, ok := m.anyNeighbour(a.at, func(p point) bool { return m.animals[p] != nil && eats(a.of, m.animals[p].of) }); ok {
		if prey := m.animals[at]; m.dice.Below(1000) < m.chanceToCatch(a, prey) {
			gain(prey.energy * meatYield / 100)
			delete(m.animals, at)
			a.rest = digestion
		}
	} else if plant := m.plants[a.at]; m.canGraze(a, a.at) {
		gain((plant.energy - plantStub) * plantYield / 100)
		if plant.energy = plantStub; !m.dice.Happens(plant.of.roots) {
			delete(m.plants, a.at)
		}
	}
}

func (m *model) chanceToCatch(hunter, prey *creature) int {
	others := 0
	for _, c := range m.animals {
		if c != hunter && c != prey && c.at.minus(prey.at).length() <= alarmRange && eats(c.of, prey.of) {
			others++
		}
	}
	contrast := int(math.Abs(float64(int(prey.traits[shade]) - 100*m.ground)))
	chance := catchChance + catchChance*contrastBonus*contrast/1_000_000
	chance = chance * int(hunter.traits[size]) / int(prey.traits[size])
	chance = chance * (speedEdge + int(hunter.traits[speed])) / (speedEdge + int(prey.traits[speed]))
	return chance * 100 / (100 + wariness*others)
}

func (m *model) breed(a *creature) {
	nest, ok := m.anyNeighbour(a.at, func(p point) bool { return m.animals[p] == nil })
	if !ok {
		return
	}
	genes := m.genesOf(a.of)
	var mate *creature
	if genes != nil {
		if mate = m.mate(a); mate == nil {
			return
		}
	}
	child := &creature{organism{energy: a.energy / 2, traits: a.traits}, a.of, nest}
	child.life = uint16(shortestLife + m.dice.Below(longestLife-shortestLife+1))
	child.lifespan = child.life
	a.energy -= child.energy
	for t, about := range traitTable {
		if !a.of.evolves.has(trait(t)) {
			continue
		}
		least, most := 100*about.least, 100*about.most
		reach := (most - least) * int(m.mutation/10) / 100_000
		value := int(a.traits[t]) + m.dice.Below(2*reach+1) - reach
		if value < least {
			value = least + (least - value - 1)
		} else if value > most {
			value = most - (value - most - 1)
		}
		child.traits[t] = uint16(value)
	}
	if m.inherit(genes, child, a, mate) {
		m.animals[nest] = child
	}
}

func (m *model) spread(layer map[point]*creature) {
	ill := slices.DeleteFunc(inReadingOrder(layer), func(c *creature) bool { return c.illness == 0 })
	for _, c := range shuffle(&m.dice, ill) {
		x, bit := m.diseases[c.illness-1], uint8(1)<<(c.illness-1)
		for _, way := range clockwise {
			next := layer[c.at.plus(way)]
			if next != nil && listed(x.infects, next.of) && next.illness == 0 && next.immune&bit == 0 && !m.resists(next, x.key) && m.dice.Happens(x.spread) {
				next.illness, next.illFor = c.illness, uint16(x.lasts)
			}
		}
		if c.illFor--; c.illFor > 0 {
			continue
		}
		if c.illness, c.immune = 0, c.immune|bit; m.dice.Happens(x.kills) {
			delete(layer, c.at)
		}
	}
}

func TestWorldAgreesWithTheNaiveModel(t *testing.T) {
	t.Parallel()
	var seen [fateCount]int64
	forRandomWebs(t, 60, func(web randomWeb) {
		w := web.open(t)
		m := modelOf(w)
		for step := 1; step <= 80; step++ {
			m.advance()
			advance(t, w, 1)
			same := func(a, b *creature) bool {
				a.resists, b.resists = 0, 0 // The model works it out at every use.
				return *a == *b
			}
			if !maps.EqualFunc(m.plants, creaturesIn(w, &w.plants), same) || !maps.EqualFunc(m.animals, creaturesIn(w, &w.animals), same) {
				t.Fatalf("the world and the model differ after step %d of\n%s", step, web)
			}
		}
		for f, n := range w.events {
			seen[f] += n
		}
	})
	for f := range removed {
		if seen[f] == 0 {
			t.Errorf("no animal in any of the webs was counted as %q, so that rule was not compared", fateNames[f])
		}
	}
}
