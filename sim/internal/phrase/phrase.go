// Package phrase reads the words of an `add` or a `remove`, so that they mean
// the same in every world. It imports only sim.
package phrase

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ecobot/sim"
)

// Handful is how many `add swoopies` or `add cells` adds.
const Handful = 5

// Thing returns an edit's thing without the words round it, as in `add a
// swoopie` and `remove all the cells`, and says whether it is for them all.
func Thing(e sim.Edit) (what string, all bool) {
	words := strings.Fields(e.What)
	all = e.Remove && e.Count == 0 && e.At == nil && slices.Contains(words, "all")
	words = slices.DeleteFunc(words, func(word string) bool {
		return word == "a" || word == "an" || word == "the" || all && word == "all"
	})
	return cmp.Or(strings.Join(words, " "), e.What), all
}

// Count says how many things an edit is for. One of the plurals, with no number
// and no position, is for some.
func Count(e sim.Edit, plurals []string, some int64) int64 {
	switch {
	case e.Count > 0:
		return e.Count
	case e.At == nil && slices.Contains(plurals, e.What):
		return some
	default:
		return 1
	}
}

// Where says where an edit of n things fell, so that it can be found on the board.
// The edit was asked for near a point, or with nil anywhere.
func Where(n int, first sim.Point, near *sim.Point) string {
	switch {
	case n > 1 && near == nil:
		return ""
	case n > 1:
		return fmt.Sprintf(" around row %d, column %d", near.Row, near.Col)
	case near == nil || *near == first:
		return fmt.Sprintf(" at row %d, column %d", first.Row, first.Col)
	default:
		return fmt.Sprintf(" at row %d, column %d, as near as could be to row %d, column %d", first.Row, first.Col, near.Row, near.Col)
	}
}
