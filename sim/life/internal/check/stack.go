package check

import (
	"slices"

	"ecobot/sim/life/internal/format"
	"ecobot/sim/life/internal/pattern"
)

// maxHeight bounds the search for the height of a picture that has nothing under it.
const maxHeight = 100

// unstacked yields the ways to take a reading's few pictures for stacks with nothing between:
// as each program would print them from the input, and as a right one would from any top.
func (t *trial) unstacked(yield func([]format.Picture) bool) {
	if len(t.Pictures) == 0 || len(t.Pictures) > len(t.Input)+2 || !isUnnumbered(t.Pictures[0]) {
		return
	}
	for _, p := range slices.Concat([]program{correct}, suspects[0], suspects[1]) {
		if t.Input == nil {
			break
		}
		if pictures, whole := t.asPrintedBy(p, t.start(1)); len(pictures) <= len(t.Pictures) || !t.shows(pictures[0], 1) {
			break
		} else if (whole || p == correct) && !yield(pictures) {
			return
		}
	}
	for height := 1; height <= min(maxHeight, len(t.Pictures[0].Rows)/2); height++ {
		// Of so many heights, one might lead to a second picture by chance, but hardly to a third.
		if top := part(t.Pictures[0], 0, int64(height)); t.Glyphs.Population(top.Rows[height-1]) > 0 {
			if pictures, _ := t.asPrintedBy(correct, t.read(top)); len(pictures) > len(t.Pictures)+2 && !yield(pictures) {
				return
			}
		}
	}
}

// part returns so many rows of a stack, from one of them.
func part(stack format.Picture, from int, rows int64) format.Picture {
	return format.Picture{Rows: stack.Rows[from:min(from+int(max(rows, 1)), len(stack.Rows))], Line: stack.Line + from, Number: format.Unnumbered}
}

// asPrintedBy cuts where a program's pictures would end. After the first that is not
// there, it looks only for the input's next dataset.
func (t *trial) asPrintedBy(p program, want board) (pictures []format.Picture, whole bool) {
	next, lost, whole := 2, false, true
	for _, stack := range t.Pictures {
		for from := 0; from < len(stack.Rows) && t.Fault == nil && (!lost || next <= len(t.Input)); from++ {
			if t.Glyphs.Population(stack.Rows[from]) == 0 {
				continue
			}
			picture := part(stack, from, want.box().Rows)
			found := !lost && t.read(picture).looksLike(want)
			if !found && next <= len(t.Input) {
				if other := part(stack, from, pattern.Bounds(t.Input[next-1].Blocks).Rows); t.shows(other, next) {
					picture, want, found, next = other, t.start(next), true, next+1
				}
			}
			if found || !lost {
				pictures, from = append(pictures, picture), from+len(picture.Rows)-1
			}
			if lost, whole = !found, whole && found; found {
				want = t.advance(p, want, 1)
			}
		}
	}
	return pictures, whole
}
