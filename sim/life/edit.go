package life

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"ecobot/sim"
	"ecobot/sim/internal/phrase"
	"ecobot/sim/life/internal/pattern"
)

const (
	mostCells  = 10_000 // in one edit
	mostCopies = 100
	paintBytes = 128 // what a cell costs in the lists that painting it makes
	gap        = 2   // cells this far apart can affect one another
)

var (
	cellPlurals = []string{"cells", "live cells", "alive", "organisms"}
	cellNames   = append([]string{"cell", "live cell", "organism"}, cellPlurals...)
)

// Edit draws its places from the seed, the step and the population, so that the
// same edit of the same world always does the same.
func (w *world) Edit(ctx context.Context, e sim.Edit) (said string, err error) {
	if e.To != nil {
		return "", sim.Errorf("Life has no walls, and draws no lines. Try `add cells 5 at 3 4`, or `add glider`.")
	}
	before := w.cells.Population()
	defer func() { w.core = nil }()
	random := rand.New(rand.NewPCG(w.config.seed^uint64(before), uint64(w.step)))
	if e.At != nil {
		if err := w.fits(pattern.CellAt(*e.At), "That position"); err != nil {
			return "", err
		}
	}
	what, all := phrase.Thing(e)
	if e.What = what; all {
		e.Count = before
	}
	single := slices.Contains(cellNames, what) || all && what == "all"
	switch {
	case e.Remove && single:
		said, err = w.removeCells(ctx, e, random)
	case e.Remove:
		said, err = w.removePattern(ctx, e)
	case single:
		said, err = w.addCells(ctx, e, random)
	default:
		said, err = w.addPattern(ctx, e, random)
	}
	// With more than two states a pattern may change cells without changing their number.
	w.edited = w.edited || w.cells.Population() != before || err == nil && !single && !e.Remove && w.rule().States() > 2
	return said, err
}

func (w *world) fits(r sim.Rect, what string) error {
	if surface := w.rule().Grid(); !pattern.Holds(surface, r) {
		return sim.Errorf("%s does not fit in this world, which has %s.", what, pattern.Span(surface))
	}
	return nil
}

// addCells fills dead cells: those nearest the position, or any on the board.
func (w *world) addCells(ctx context.Context, e sim.Edit, random *rand.Rand) (string, error) {
	want := phrase.Count(e, cellPlurals, phrase.Handful)
	if want > mostCells {
		return "", sim.Errorf("One `add` can bring up to %s cells to life.", sim.Commas(mostCells))
	}
	if e.At != nil && want == 1 && !w.vacant(pattern.CellAt(*e.At)) {
		return fmt.Sprintf("The cell at %s is alive already.", place(*e.At)), nil
	}
	cells := w.choose(e.At, want, false, random)
	return tally("Added", cells, want, "there is no room for more"), w.paint(ctx, cells, false)
}

// removeCells kills live cells: those nearest the position, or any in the world.
func (w *world) removeCells(ctx context.Context, e sim.Edit, random *rand.Rand) (string, error) {
	alive := w.cells.Population()
	want := phrase.Count(e, cellPlurals, alive)
	switch {
	case alive == 0:
		return "There are no live cells to remove.", nil
	case e.At == nil && want >= alive && want > 1:
		w.cells.Clear()
		return fmt.Sprintf("Removed every live cell, %s in all.", sim.Commas(alive)), nil
	case want > mostCells:
		return "", sim.Errorf("One `remove` can take up to %s cells, or else all of them.", sim.Commas(mostCells))
	case e.At != nil && want == 1 && w.vacant(pattern.CellAt(*e.At)):
		return fmt.Sprintf("The cell at %s is empty already.", place(*e.At)), nil
	}
	var cells []sim.Point
	if e.At != nil {
		cells = w.choose(e.At, want, true, random)
	} else {
		// Floyd's sampling, as there may be far too many cells to shuffle.
		taken := map[int64]bool{}
		for last := alive - want; last < alive; last++ {
			if err := ctx.Err(); err != nil {
				return "", err
			}
			n := random.Int64N(last + 1)
			if taken[n] {
				n = last
			}
			taken[n] = true
			cell, err := w.cells.Cell(n)
			if err != nil {
				return "", err
			}
			cells = append(cells, cell)
		}
	}
	return tally("Removed", cells, want, "there are no more near there"), w.paint(ctx, cells, true)
}

// choose picks up to n live or dead cells, nearest a position or else at random
// from the middle of the board.
func (w *world) choose(at *sim.Point, n int64, alive bool, random *rand.Rand) []sim.Point {
	const reach = 64
	area := w.board(n)
	centre := sim.Point{Row: area.Row + area.Rows/2, Col: area.Col + area.Cols/2}
	if at != nil {
		centre, area = *at, w.rule().Grid()
	}
	area = pattern.Overlap(area, sim.Rect{Row: centre.Row - reach, Col: centre.Col - reach, Rows: 2*reach + 1, Cols: 2*reach + 1})
	var cells []sim.Point
	for i, count := range w.counts(area) {
		if (count > 0) == alive {
			cells = append(cells, sim.Point{Row: area.Row + int64(i)/area.Cols, Col: area.Col + int64(i)%area.Cols})
		}
	}
	random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	if at != nil {
		distance := func(p sim.Point) int { return int((p.Row-at.Row)*(p.Row-at.Row) + (p.Col-at.Col)*(p.Col-at.Col)) }
		slices.SortStableFunc(cells, func(a, b sim.Point) int { return distance(a) - distance(b) })
	}
	return cells[:min(int64(len(cells)), n)]
}

// board returns the frame, widened if it is too small to scatter n cells in.
func (w *world) board(n int64) sim.Rect {
	area := w.frame(w.action(w.cells.Bounds()))
	for min(area.Rows, 2*n)*min(area.Cols, 2*n) < 2*n {
		area = pattern.Widen(area, 1)
	}
	return pattern.Overlap(area, w.rule().Grid())
}

// addPattern puts a pattern's top left at the position, with any further copies
// in a row beside it. Without a position each copy goes where it touches nothing.
func (w *world) addPattern(ctx context.Context, e sim.Edit, random *rand.Rand) (string, error) {
	shape, err := w.shape(ctx, e)
	if err != nil {
		return "", err
	}
	want, name := max(e.Count, 1), shapeName(e)
	if want > mostCopies {
		return "", sim.Errorf("One `add` can drop up to %d copies of a pattern.", mostCopies)
	}
	if want*int64(len(shape)) > mostCopies*mostCells {
		return "", sim.Errorf("One `add` can drop up to %s cells in all.", sim.Commas(mostCopies*mostCells))
	}
	if want*int64(len(shape))*paintBytes > w.limits.Memory {
		return "", pattern.OutOfMemory(w.limits.Memory)
	}
	box, surface := pattern.Box(shape), w.rule().Grid()
	box.Row, box.Col = surface.Row, surface.Col
	if e.At != nil {
		box.Row, box.Col = e.At.Row, e.At.Col
		name += " at " + place(*e.At)
	}
	if err := w.fits(box, strings.ToUpper(name[:1])+name[1:]); err != nil {
		return "", err
	}

	var boxes []sim.Rect
	if e.At == nil {
		boxes = w.clearings(box, want, random)
	}
	for ; e.At != nil && int64(len(boxes)) < want && pattern.Holds(surface, box); box.Col += box.Cols + 2*gap {
		boxes = append(boxes, box)
	}
	var cells []pattern.Cell
	var places []string
	for _, b := range boxes {
		cells = append(cells, pattern.Placed(shape, sim.Point{Row: b.Row, Col: b.Col})...)
		places = append(places, place(sim.Point{Row: b.Row, Col: b.Col}))
	}
	return addedCopies(shapeName(e), places, want), w.cells.Paint(ctx, pattern.Of(cells), false)
}

// clearings finds up to n boxes of a size that touch neither live cells nor one
// another. It looks on the board first, and then further and further out.
func (w *world) clearings(size sim.Rect, n int64, random *rand.Rand) (found []sim.Rect) {
	const triesEachWidening = 32
	area, surface := w.board(1), w.rule().Grid()
	for try := int64(1); int64(len(found)) < n && try < 2000+50*n; try++ {
		if try%triesEachWidening == 0 || area.Rows < size.Rows || area.Cols < size.Cols {
			area = pattern.Overlap(pattern.Widen(area, 1+max(size.Rows, size.Cols)/4+min(area.Rows, area.Cols)/64), surface)
			continue
		}
		box := size
		box.Row, box.Col = area.Row+random.Int64N(area.Rows-size.Rows+1), area.Col+random.Int64N(area.Cols-size.Cols+1)
		around := pattern.Widen(box, gap)
		touches := func(other sim.Rect) bool { return pattern.Overlap(around, other).Rows > 0 }
		if !slices.ContainsFunc(found, touches) && w.vacant(around) {
			found = append(found, box)
		}
	}
	return found
}

// removePattern clears the cells that addPattern would fill.
func (w *world) removePattern(ctx context.Context, e sim.Edit) (string, error) {
	shape, err := w.shape(ctx, e)
	if err != nil {
		return "", err
	}
	if e.At == nil || e.Count > 1 {
		return "", sim.Errorf("Say where one pattern's top left is, as in `remove glider at 0 0`, or use `remove cells 10`.")
	}
	before := w.cells.Population()
	err = w.cells.Paint(ctx, pattern.Of(pattern.Placed(shape, *e.At)), true)
	return fmt.Sprintf("Removed %d of the %d cells that %s would have at %s.",
		before-w.cells.Population(), len(shape), shapeName(e), place(*e.At)), err
}

func (w *world) counts(r sim.Rect) []int64 {
	return w.cells.Counts(sim.Window{Row: r.Row, Col: r.Col, Rows: int(r.Rows), Cols: int(r.Cols), Zoom: 1})
}

// vacant reports whether r has no live cell. A large r is looked at coarsely,
// and so may need to be clear a little way beyond.
func (w *world) vacant(r sim.Rect) bool { return slices.Max(w.cells.Counts(sim.Fit(r, 24, 24))) == 0 }

func place(p sim.Point) string { return fmt.Sprintf("%d %d", p.Row, p.Col) }

func tally(verb string, cells []sim.Point, want int64, why string) string {
	n := int64(len(cells))
	switch {
	case n < want:
		return fmt.Sprintf("%s %s of %s cells: %s.", verb, sim.Commas(n), sim.Commas(want), why)
	case n == 1:
		return fmt.Sprintf("%s the cell at %s.", verb, place(cells[0]))
	}
	return fmt.Sprintf("%s %s cells.", verb, sim.Commas(n))
}

func addedCopies(name string, places []string, want int64) string {
	switch n := int64(len(places)); {
	case n == 0:
		return fmt.Sprintf("There is no clear space for %s. Give a position with `at ROW COL` to drop it anyway.", name)
	case n < want:
		return fmt.Sprintf("Added %d of %d copies of %s: there is no room for more.", n, want, name)
	case n == 1:
		return fmt.Sprintf("Added %s at %s.", name, places[0])
	case n <= 3:
		return fmt.Sprintf("Added %d copies of %s, at %s.", n, name, strings.Join(places, "; "))
	}
	return fmt.Sprintf("Added %d copies of %s.", want, name)
}
