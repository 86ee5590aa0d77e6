package student

import "math/rand/v2"

type point struct{ row, col int }

type critter struct {
	species     Species
	at          point
	age, hunger int
}

type world struct {
	Program
	random *rand.Rand
	grid   []*critter
}

func (w *world) cell(p point) **critter { return &w.grid[p.row*w.Cols+p.col] }

func (w *world) isAlive(c *critter) bool { return *w.cell(c.at) == c }

func (w *world) board() (b Board) {
	for range w.Rows {
		b = append(b, make([]Species, w.Cols))
	}
	for _, c := range w.all(Both) {
		if c.species == Zoomies || !w.Unseen {
			b[c.at.row][c.at.col] = c.species
		}
	}
	return b
}

func (w *world) scatter(s Species, count int) {
	for count > 0 {
		if p := (point{w.random.IntN(w.Rows), w.random.IntN(w.Cols)}); *w.cell(p) == nil {
			*w.cell(p) = &critter{species: s, at: p}
			count--
		} else if w.Overlaps {
			count--
		}
	}
}

// scanned returns the cell that a scan comes to in its turn i.
func (w *world) scanned(i int) point {
	if w.Order == ByColumns {
		return point{i % w.Rows, i / w.Rows}
	}
	return point{i / w.Cols, i % w.Cols}
}

// all lists the critters of some species, in the order of a scan.
func (w *world) all(s Species) []*critter {
	var list []*critter
	for i := range w.grid {
		if c := *w.cell(w.scanned(i)); c != nil && c.species&s != 0 {
			list = append(list, c)
		}
	}
	return list
}

// inTurn lists the critters of a species in the order in which they act.
func (w *world) inTurn(s Species) []*critter {
	list := w.all(s)
	if w.Order == Shuffled {
		w.random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	}
	return list
}

func (w *world) step() {
	for _, c := range w.all(Both) {
		if !w.AgesPerMove || w.MovesTwice&c.species == 0 {
			c.age++
			c.hunger++
		}
	}
	if w.ZoomiesFirst {
		w.moveAll(Zoomies)
	}
	w.moveAll(Swoopies)
	w.starveAndBreed(BeforeZoomiesMove, w.inTurn(Swoopies)...)
	if !w.ZoomiesFirst {
		w.moveAll(Zoomies)
	}
	w.starveAndBreed(AfterZoomiesMove, w.inTurn(Swoopies)...)
	if !w.ZoomiesAtOnce {
		for _, c := range w.inTurn(Zoomies) {
			w.breed(c, w.PreyBreed+w.ZoomieWait)
		}
	}
	w.starveAndBreed(AfterZoomiesBreed, w.inTurn(Swoopies)...)
}

func (w *world) moveAll(s Species) {
	if w.MovesTwice&s == 0 {
		for _, c := range w.inTurn(s) {
			if w.isAlive(c) {
				w.act(c)
			}
		}
		return
	}
	for i := range w.grid {
		if c := *w.cell(w.scanned(i)); c != nil && c.species == s {
			if w.AgesPerMove {
				c.age++
				c.hunger++
			}
			w.act(c)
		}
	}
}

func (w *world) act(c *critter) {
	if c.species == Zoomies {
		if w.wander(c); w.ZoomiesAtOnce {
			w.breed(c, w.PreyBreed+w.ZoomieWait)
		}
		return
	}
	if prey, ok := w.pick(c, Zoomies, w.FirstPrey); ok && !w.Blind && !w.NeverEats {
		w.move(c, prey)
	} else {
		w.wander(c)
	}
	w.starveAndBreed(AfterOwnMove, c)
}

func (w *world) wander(c *critter) {
	if w.Still&c.species != 0 {
		return
	}
	hasPrey := c.species == Swoopies && w.Blind || c.species == Zoomies && w.Tramples
	if w.TriesOtherWays && !hasPrey {
		if to, ok := w.pick(c, 0, false); ok {
			w.move(c, to)
		}
		return
	}
	ways := w.ways(c)
	if to, ok := w.toward(c, ways[w.random.IntN(len(ways))]); ok {
		if there := *w.cell(to); there == nil || hasPrey && there.species == Zoomies {
			w.move(c, to)
		}
	}
}

func (w *world) move(c *critter, to point) {
	if *w.cell(to) != nil {
		if c.hunger = 0; w.HungryMeal {
			c.hunger = 1
		}
	}
	*w.cell(c.at), *w.cell(to), c.at = nil, c, to
}

// starveAndBreed does for some Swoopies whichever of the two falls at this moment.
func (w *world) starveAndBreed(now Moment, swoopies ...*critter) {
	starve := func() {
		for _, c := range swoopies {
			if w.Starving == now && c.hunger >= w.StarveAfter+w.Starve {
				*w.cell(c.at) = nil
			}
		}
	}
	if w.BreedsThenDies {
		defer starve()
	} else {
		starve()
	}
	for _, c := range swoopies {
		if w.SwoopieBirths == now && w.isAlive(c) {
			w.breed(c, w.PredatorBreed+w.SwoopieWait)
		}
	}
}

func (w *world) breed(c *critter, wait int) {
	if c.age < wait {
		return
	}
	nest, ok := w.pick(c, 0, w.FirstNest)
	switch {
	case ok:
		*w.cell(nest), c.age = &critter{species: c.species, at: nest}, 0
	case w.Blocked == InThreeSteps:
		c.age = max(wait-3, 0)
	case w.Blocked == AfterWholeWait:
		c.age = 0
	}
}

var compass = []point{{-1, 0}, {0, 1}, {1, 0}, {0, -1}, {-1, 1}, {1, 1}, {1, -1}, {-1, -1}}

func (w *world) ways(c *critter) []point {
	if w.Diagonal&c.species != 0 {
		return compass
	}
	return compass[:4]
}

// toward returns the cell that lies one way from a critter, unless that is the wall.
func (w *world) toward(c *critter, way point) (point, bool) {
	p := point{c.at.row + way.row, c.at.col + way.col}
	if w.Wraps&c.species != 0 {
		p = point{(p.row + w.Rows) % w.Rows, (p.col + w.Cols) % w.Cols}
	}
	return p, p.row >= 0 && p.row < w.Rows && p.col >= 0 && p.col < w.Cols
}

// pick returns a cell beside a critter that holds a species, or is empty if that is 0.
func (w *world) pick(c *critter, s Species, first bool) (point, bool) {
	found := make([]point, 0, len(compass))
	for _, way := range w.ways(c) {
		if p, ok := w.toward(c, way); ok {
			if there := *w.cell(p); there == nil && s == 0 || there != nil && there.species == s {
				found = append(found, p)
			}
		}
	}
	switch {
	case len(found) == 0:
		return point{}, false
	case first:
		return found[0], true
	}
	return found[w.random.IntN(len(found))], true
}
