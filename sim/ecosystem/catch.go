package ecosystem

import "ecobot/sim"

var _ sim.Catchable = (*world)(nil)

func (w *world) Sample(species int, in sim.Rect) (found []sim.Individual) {
	l := w.layerOf(&w.species[species])
	for row := max(in.Row, 0); row < min(in.Row+in.Rows, int64(w.rows)); row++ {
		for col := max(in.Col, 0); col < min(in.Col+in.Cols, int64(w.cols)); col++ {
			if at := w.place(int(row), int(col)); l.contents[at] == contentOf(species) {
				o := &l.organisms[at]
				found = append(found, sim.Individual{At: sim.Point{Row: row, Col: col}, Shade: int(o.shownShade()), Marked: o.flags&marked != 0})
			}
		}
	}
	return found
}

func (w *world) Mark(species int, at []sim.Point) {
	w.eachAt(species, at, func(l *layer, at place) { l.organisms[at].flags |= marked })
}

func (w *world) Catch(species int, at []sim.Point) {
	w.eachAt(species, at, func(l *layer, at place) {
		w.kill(l, at, removed)
		w.edited = true
	})
}

// eachAt visits those of the points at which a species lives.
func (w *world) eachAt(species int, points []sim.Point, visit func(*layer, place)) {
	l := w.layerOf(&w.species[species])
	for _, p := range points {
		inside := 0 <= p.Row && p.Row < int64(w.rows) && 0 <= p.Col && p.Col < int64(w.cols)
		if at := w.place(int(p.Row), int(p.Col)); inside && l.contents[at] == contentOf(species) {
			visit(l, at)
		}
	}
}
