package fate

import (
	"cmp"
	"encoding/binary"
	"slices"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

// A cycle is what a shape does when it is alone. Its first phase has its top
// left at 0, 0.
type cycle struct {
	Motion // with no period if none was found in tried steps
	tried  int64
	phases [][]sim.Point
	extent sim.Rect // holds every phase, once its share of the shift is taken off
}

// An object is a cycle in its place. Its times count from its first phase.
type object struct {
	*cycle
	at sim.Point
}

func (m Motion) moves() bool { return m.Rows != 0 || m.Cols != 0 }

// distance is how far m goes in a period, along the faster axis.
func (m Motion) distance() int64 { return max(m.Rows, -m.Rows, m.Cols, -m.Cols) }

// relative returns the direction in which m goes, as seen from other.
func (m Motion) relative(other Motion) sim.Point {
	return sim.Point{Row: m.Rows*other.Period - other.Rows*m.Period, Col: m.Cols*other.Period - other.Cols*m.Period}
}

func (m Motion) keepsPace(other Motion) bool { return m.relative(other) == sim.Point{} }

// shift returns how far m has gone after t steps, rounded down.
func (m Motion) shift(t int64) sim.Point {
	return sim.Point{Row: floorDiv(m.Rows*t, m.Period), Col: floorDiv(m.Cols*t, m.Period)}
}

func floorDiv(a, b int64) int64 {
	if a < 0 {
		a -= b - 1
	}
	return a / b
}

// Speed returns the speed along the faster axis, in lowest terms.
func (m Motion) Speed() (cells, steps int64) {
	cells = m.distance()
	return cells / gcd(cells, m.Period), m.Period / gcd(cells, m.Period)
}

func gcd(a, b int64) int64 {
	for a != 0 {
		a, b = b%a, a
	}
	return b
}

// lcm returns the least common multiple, or 0 if that passes the horizon.
func lcm(a, b int64) int64 {
	if a /= gcd(a, b); a > horizon/b {
		return 0
	}
	return a * b
}

// cells returns the object's cells at a time, which may be negative.
func (o object) cells(t int64) []sim.Point {
	laps := floorDiv(t, o.Period)
	return pattern.Shifted(o.phases[t-laps*o.Period], o.at.Row+laps*o.Rows, o.at.Col+laps*o.Cols)
}

// box holds the object at a time, and moves steadily with it.
func (o object) box(t int64) sim.Rect {
	by := o.shift(t)
	return pattern.Moved(o.extent, o.at.Row+by.Row, o.at.Col+by.Col)
}

func cellsAt(objects []object, t int64) (cells []sim.Point) {
	for _, o := range objects {
		cells = append(cells, o.cells(t)...)
	}
	return cells
}

// shapeOf returns cells with their top left at 0, 0 and in order, and where
// that corner was.
func shapeOf(cells []sim.Point) ([]sim.Point, sim.Point) {
	b := pattern.BoundsOf(cells)
	shape := pattern.Shifted(cells, -b.Row, -b.Col)
	slices.SortFunc(shape, func(a, b sim.Point) int { return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Col, b.Col)) })
	return shape, sim.Point{Row: b.Row, Col: b.Col}
}

func keyOf(shape []sim.Point) string {
	var key []byte
	for _, c := range shape {
		key = binary.AppendVarint(binary.AppendVarint(key, c.Row), c.Col)
	}
	return string(key)
}

func same(a, b []sim.Point) bool {
	if len(a) != len(b) {
		return false
	}
	shapeA, cornerA := shapeOf(a)
	shapeB, cornerB := shapeOf(b)
	return cornerA == cornerB && slices.Equal(shapeA, shapeB)
}

// object runs some cells alone, and reports whether they recur within most steps.
func (f *finder) object(cells []sim.Point, most int64) (object, bool) {
	shape, at := shapeOf(cells)
	key := keyOf(shape)
	c := f.cycles[key]
	if c == nil || c.Period == 0 && c.tried < most {
		c = f.cycleOf(shape, most)
		if len(shape) <= 100 { // larger shapes are seldom seen twice
			f.cycles[key] = c
		}
	}
	return object{c, at}, c.Period > 0 && c.Period <= most && f.err == nil
}

func (f *finder) cycleOf(shape []sim.Point, most int64) *cycle {
	c, u := &cycle{tried: most}, f.alone(shape)
	for t := int64(1); t <= most && c.Period == 0 && f.advance(u, 1) == 1; t++ {
		if u.Population() != int64(len(shape)) {
			continue
		}
		if now, at := shapeOf(f.cells(u)); slices.Equal(now, shape) {
			c.Motion = Motion{t, at.Row, at.Col}
		}
	}
	for t := int64(0); t < c.Period && f.err == nil; t++ {
		phase, by := pattern.Shifted(f.cells(u), -c.Rows, -c.Cols), c.shift(t)
		c.phases = append(c.phases, phase)
		f.phaseCells += int64(len(phase))
		f.spend(f.phaseCells * pointBytes)
		c.extent = pattern.Union(c.extent, pattern.BoundsOf(pattern.Shifted(phase, -by.Row, -by.Col)))
		f.advance(u, 1)
	}
	return c
}

// split takes cells apart into objects, or reports that some part does not
// recur within watch steps. Objects keep out of each other's reach for that
// long, and so for ever if neither moves.
func (f *finder) split(cells []sim.Point, watch int64) ([]object, bool) {
	u, touched := f.alone(cells), area{}
	for t := int64(0); t <= watch && f.err == nil; t++ {
		touched.add(f.blocks(u))
		f.spend(int64(len(touched)) * areaBytes)
		f.advance(u, 1)
	}
	var objects []object
	for _, island := range f.islands(cells, touched, reach) {
		o, ok := f.object(island, watch)
		if !ok {
			return nil, false
		}
		objects = append(objects, o)
	}
	// Ships that keep pace must have been seen in every pair of phases.
	for _, fleet := range fleets(objects) {
		if period := fleet.period(); fleet.moves() && (period == 0 || period > watch) {
			return nil, false
		}
	}
	return objects, f.err == nil
}
