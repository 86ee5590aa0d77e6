package transcript

import (
	"cmp"
	"slices"
)

// This file groups rows into boards. That is plain, except where a board's top or
// bottom row is empty and the lines round it are bare too. Placing such a board one
// line out would make a right program look wrong. A program prints the same margin
// above every board, so the margin is chosen that leaves the fewest rows over, and then
// suits the most boards.

// maxMargin is the most bare lines above a board that are told from its rows.
const maxMargin = 6

// A fragment is a run of rows that is too short for a board.
type fragment struct {
	line int // where a row is missing, counted from 0
	rows int
}

// A grouping is one way to group rows into boards.
type grouping struct {
	starts  []int // the first line of each board, up to the damage
	damage  *fragment
	strays  int // rows that are in no board
	misfits int // boards, after the first, that cannot have the margin
}

// findBoards returns the first line of each board, as far as the first damaged one.
// A text may have lost its top or its end, so a fragment there is no damage.
func (r *rows) findBoards() ([]int, *fragment) {
	best := r.group(0, 0)
	if slices.Contains(r.kinds, bare) {
		for margin := range maxMargin + 1 {
			for firstMargin := range maxMargin + 1 {
				if g := r.group(firstMargin, margin); r.isBetter(g, best) {
					best = g
				}
			}
		}
	}
	return best.starts, best.damage
}

// isBetter compares groupings. The first board often has a title of its own, so if
// nothing else tells where it starts, it is lined up with the second.
func (r *rows) isBetter(g, than grouping) bool {
	if order := cmp.Or(g.strays-than.strays, g.misfits-than.misfits); order != 0 || len(g.starts) < 2 || len(than.starts) < 2 {
		return order < 0
	}
	return [2]int(g.starts) != [2]int(than.starts) && r.mismatch(g.starts[0], g.starts[1]) < r.mismatch(than.starts[0], than.starts[1])
}

// group takes boards from the top down, with so many bare lines above the first,
// and so many above each of the others.
func (r *rows) group(firstMargin, margin int) (g grouping) {
	var pending *fragment // is damage if any row follows it
	for free, want := 0, firstMargin; len(g.starts) < MaxBoards; {
		skip := slices.Index(r.kinds[free:], sureRow)
		if skip < 0 {
			break
		}
		if g.damage == nil {
			g.damage = pending
		}
		first, top := free+skip, free
		start, rowsFound := r.place(first, free, want)
		end := start + rowsFound*r.pitch
		free = end - r.pitch + 1
		if rowsFound < r.Rows {
			if g.strays += rowsFound; len(g.starts) > 0 {
				pending = &fragment{line: end, rows: rowsFound}
			}
			continue
		}
		if len(g.starts) > 0 && r.bareAbove(start, top) != margin {
			g.misfits++
		}
		if want = margin; g.damage == nil {
			g.starts = append(g.starts, start)
		}
	}
	return g
}

// place finds the board whose first sure row is that line, among the lines from free
// on. It returns the board's first line and its rows, which are all if it is whole.
func (r *rows) place(first, free, margin int) (start, rowsFound int) {
	// Count the rows from first on, and those up to the last sure one.
	above, run, sure := r.bareAbove(first, free), 0, 0
	for ; run < 2*r.Rows && r.kind(first+run*r.pitch) != notRow; run++ {
		if r.kind(first+run*r.pitch) == sureRow {
			sure = run + 1
		}
	}
	if above+run < r.Rows {
		return first, sure
	}
	emptyRows := min(max(above-margin, r.Rows-run, 0), r.Rows-1)
	if sure <= r.Rows && run < 2*r.Rows {
		emptyRows = min(emptyRows, r.Rows-sure)
	}
	return first - emptyRows*r.pitch, r.Rows
}

// bareAbove counts the bare lines just above a line, as far up as the line top.
func (r *rows) bareAbove(line, top int) (n int) {
	for line -= r.pitch; line >= top && r.kind(line) == bare; line -= r.pitch {
		n++
	}
	return n
}

// mismatch counts the strangers on the second of two boards.
func (r *rows) mismatch(first, second int) int {
	n, _ := r.strangers(first, second, r.Rows)
	return n
}

// strangers counts the critters in so many rows from the second line on, and those of
// them that have none of their kind on or beside their cell in the rows from the first.
func (r *rows) strangers(first, second, rows int) (strangers, critters int) {
	for row := range rows {
		for col, c := range r.row(second + row*r.pitch) {
			if c == r.empty {
				continue
			}
			was := func(row, col int) bool {
				return row >= 0 && row < rows && col >= 0 && col < r.Cols && r.row(first + row*r.pitch)[col] == c
			}
			if critters++; !was(row, col) && !was(row-1, col) && !was(row+1, col) && !was(row, col-1) && !was(row, col+1) {
				strangers++
			}
		}
	}
	return strangers, critters
}
