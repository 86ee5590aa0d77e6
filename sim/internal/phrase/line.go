package phrase

import (
	"cmp"
	"fmt"
	"iter"

	"ecobot/sim"
)

// OnGrid checks that an edit's positions lie on a grid of that size, and that a
// line has both its ends.
func OnGrid(e sim.Edit, rows, cols int) error {
	if e.To != nil && e.At == nil {
		return sim.Errorf("A line needs both its ends, as in `add walls from 0 0 to 0 %d`.", cols-1)
	}
	for _, p := range []*sim.Point{e.At, e.To} {
		if p != nil && (p.Row < 0 || p.Col < 0 || p.Row >= int64(rows) || p.Col >= int64(cols)) {
			return sim.Errorf("Row %d, column %d is off the grid. Rows go from 0 to %d, and columns from 0 to %d.",
				p.Row, p.Col, rows-1, cols-1)
		}
	}
	return nil
}

// Line yields the cells of a straight line, which are the same whichever end is
// given first. Each shares a side with the next, so that a creature that can move
// diagonally cannot slip between them.
func Line(from, to sim.Point) iter.Seq[sim.Point] {
	if cmp.Or(cmp.Compare(from.Row, to.Row), cmp.Compare(from.Col, to.Col)) > 0 {
		from, to = to, from
	}
	way := int64(cmp.Compare(to.Col, from.Col))
	rows, cols := to.Row-from.Row, (to.Col-from.Col)*way
	return func(yield func(sim.Point) bool) {
		var down, across int64
		for yield(sim.Point{Row: from.Row + down, Col: from.Col + across*way}) && down+across < rows+cols {
			// Cross whichever edge of this cell the true line meets first.
			if (2*down+1)*cols < (2*across+1)*rows {
				down++
			} else {
				across++
			}
		}
	}
}

// OnlyWalls is the refusal of a line of anything else.
func OnlyWalls(e sim.Edit) error {
	verb := "add"
	if e.Remove {
		verb = "remove"
	}
	return sim.Errorf("Only walls go in a line. Try %s.", sim.Quote(fmt.Sprintf("%s %s %d at %d %d", verb, e.What, Handful, e.At.Row, e.At.Col)))
}

// LineReport says what an edit of a line did: how many walls it added or removed,
// and how many living things they replaced. It is a refusal if nothing changed.
func LineReport(e sim.Edit, walls, killed int) (string, error) {
	what := fmt.Sprintf("%s from row %d, column %d to row %d, column %d.", sim.Count(walls, "wall"), e.At.Row, e.At.Col, e.To.Row, e.To.Col)
	switch {
	case walls == 0 && e.Remove:
		return "", sim.ErrorForNow("There are no walls on that line. Rows and columns count from 0, and the row comes first.")
	case walls == 0:
		return "", sim.ErrorForNow("That line is all wall already.")
	case e.Remove:
		return "Removed " + what, nil
	case killed > 0:
		return "Added " + what + " They replaced " + sim.Count(killed, "living thing") + ".", nil
	default:
		return "Added " + what, nil
	}
}
