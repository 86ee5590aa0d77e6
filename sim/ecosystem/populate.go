package ecosystem

import (
	"cmp"
	"slices"

	"ecobot/sim"
)

// start overlays a description with settings, and returns its world at step 0.
func (d *description) start(settings []sim.Setting, l sim.Limits) (sim.World, error) {
	if err := d.overlay(settings, l, false); err != nil {
		return nil, err
	}
	if err := cmp.Or(d.resolve(), d.checkMapFits(), d.checkSize(l)); err != nil {
		return nil, err
	}
	w := emptyWorld(d)
	if err := w.populate(); err != nil {
		return nil, err
	}
	return w, nil
}

func (d *description) checkSize(l sim.Limits) error {
	if max(d.rows, d.cols) > l.Side {
		return sim.Errorf("This world is %d×%d, and the limit here is %s cells a side.", d.rows, d.cols, sim.Commas(int64(l.Side)))
	}
	if side := min(d.rows, d.cols); 2*d.patches-1 > side {
		return sim.Errorf("A grid %d cells across has no room for `patches=%d`. Give at most %d, or a larger `size`.", side, d.patches, (side+1)/2)
	}
	return nil
}

// populate builds the walls, places what the map shows, and scatters the rest.
func (w *world) populate() error {
	indexes := w.indexesByID()
	for at := range w.places() {
		row, col := w.position(at)
		if w.startsAsWall(row, col) {
			w.buildWall(at)
		} else if w.drawing.cells != nil {
			if i, ok := indexes[w.drawing.cells[row*w.cols+col]]; ok {
				w.found(i, at)
			}
		}
	}
	// Going by name means that the order of a file's lines changes nothing at all.
	starts, order := w.automaticStarts(w.rows*w.cols-w.walls), byKey(len(w.species), func(i int) string { return w.species[i].key })
	for _, l := range w.layers() {
		here := slices.DeleteFunc(slices.Clone(order), func(i int) bool { return w.layerOf(&w.species[i]) != l })
		if err := w.scatter(l, here, starts); err != nil {
			return err
		}
	}
	for _, i := range order {
		if s := &w.species[i]; len(s.genes) > 0 {
			w.endow(s, w.animalsOf(i), nil)
		}
	}
	for _, i := range byKey(len(w.diseases), func(i int) string { return w.diseases[i].key }) {
		w.introduce(i)
	}
	return nil
}

// byKey returns the numbers below n in the order of their keys.
func byKey(n int, key func(int) string) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(key(a), key(b)) })
	return order
}

// scatter places the founders of one layer's species. If room is short, those whose
// start is automatic all give up the same part of it.
func (w *world) scatter(l *layer, species, automaticStarts []int) error {
	free := w.holding(l, sim.Nothing)
	room, suggested := len(free), 0
	for _, i := range species {
		switch s := &w.species[i]; {
		case s.start == automatic:
			suggested += automaticStarts[i]
		case s.start > room:
			return s.blame(sim.Errorf("There is room left for only %s, and %s has `start=%d`. Lower it, or give the world a larger `size`.",
				sim.Commas(int64(room)), sim.Quote(s.name), s.start))
		default:
			room -= s.start
		}
	}
	for _, i := range species {
		n := w.species[i].start
		if n == automatic {
			n = int(int64(automaticStarts[i]) * int64(min(room, suggested)) / int64(max(suggested, 1)))
		}
		for _, at := range w.dice.Pick(free, n) {
			w.found(i, at)
		}
		free = free[n:]
	}
	return nil
}

// cellsEach is how many cells there are to each founder of size 1, by level.
var cellsEach = [...]int{2, 12, 75, 200}

// automaticStarts returns the number of each species that suits so many cells. The
// species of one level share that level's number. One that the map places gets none.
func (d *description) automaticStarts(cells int) []int {
	top := len(cellsEach) - 1
	var rivals [len(cellsEach)]int
	for i := range d.species {
		if d.species[i].start != 0 {
			rivals[min(d.species[i].level, top)]++
		}
	}
	starts, drawn := make([]int, len(d.species)), d.drawnSpecies()
	for i := range d.species {
		if s, level := &d.species[i], min(d.species[i].level, top); !drawn.Has(i) {
			starts[i] = max(cells/(cellsEach[level]*max(rivals[level], 1)*s.traits[size]), 2)
		}
	}
	return starts
}

// found puts an organism that has no parent on a free cell. Founders differ in energy,
// or they would all breed or starve in the same steps.
func (w *world) found(species int, at place) {
	s := &w.species[species]
	var o organism
	full := plantFull
	if s.level > 0 {
		o = w.founder(s)
		full = s.fullEnergy(int(o.traits[size]))
	}
	o.energy = int32(full/3 + w.dice.Below(full/2))
	w.ledger.Released += int64(o.energy)
	w.put(w.layerOf(s), at, species, o)
}

// founder returns an animal that has all but its energy and its genes.
func (w *world) founder(s *species) organism {
	o := w.newborn()
	for t := range traitCount {
		o.traits[t] = w.founderTrait(s, t)
	}
	return o
}
