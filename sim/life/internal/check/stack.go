package check

import (
	"iter"
	"slices"

	"ecobot/sim/life/internal/format"
)

// maxHeight bounds the search for the height of a picture that has nothing under it.
const maxHeight = 100

// unstacked yields the ways to take each picture for a stack of them with nothing
// between: at equal heights, or at those that a program gives.
func (t *trial) unstacked() iter.Seq[format.Reading] {
	return func(yield func(format.Reading) bool) {
		offer := func(pictures []format.Picture) bool {
			r := t.Reading
			r.Pictures = pictures
			return t.Fault != nil || len(pictures) < 2*len(t.Pictures) || len(pictures) > format.MaxGenerations || yield(r)
		}
		for height := 3; height <= maxHeight; height++ {
			if !offer(t.atHeight(height)) {
				return
			}
		}
		for _, p := range slices.Concat([]program{correct}, slices.Concat(suspects...)) {
			if t.Input == nil {
				break
			}
			pictures := t.asPrintedBy(p, t.Pictures, t.start(1), 2)
			if t.findInput(1, pictures, nil) != 0 {
				break
			} else if !offer(pictures) {
				return
			}
		}
		var pictures []format.Picture
		for _, stack := range t.Pictures {
			pictures = append(pictures, t.fromAnyStart(stack)...)
		}
		offer(pictures)
	}
}

// fromAnyStart cuts a stack after the first picture from which the rules lead to two
// more. Of the many heights that are tried, one might lead to a single picture by chance.
func (t *trial) fromAnyStart(stack format.Picture) []format.Picture {
	for height := 1; height <= min(maxHeight, len(stack.Rows)/2); height++ {
		if t.Glyphs.Population(stack.Rows[height-1]) > 0 {
			if pictures := t.asPrintedBy(correct, []format.Picture{stack}, t.read(part(stack, 0, height)), len(t.Input)+1); len(pictures) > 3 {
				return pictures
			}
		}
	}
	return []format.Picture{stack}
}

// mayBeStacks reports whether there are no numbers, and hardly more pictures than datasets.
func (t *trial) mayBeStacks() bool {
	untitled := 0
	for _, p := range t.Pictures {
		if !isUnnumbered(p) {
			return false
		} else if !p.NewDataset {
			untitled++
		}
	}
	return len(t.Pictures) > 0 && untitled <= len(t.Input)+2
}

// part returns so many rows of a stack, from one of them.
func part(stack format.Picture, from, rows int) format.Picture {
	return format.Picture{
		Rows: stack.Rows[from:min(from+rows, len(stack.Rows))], Line: stack.Line + from,
		Number: format.Unnumbered, NewDataset: stack.NewDataset && from == 0,
	}
}

func (t *trial) atHeight(rows int) (pictures []format.Picture) {
	for _, stack := range t.Pictures {
		if len(stack.Rows)%rows != 0 {
			return nil
		}
		for from := 0; from < len(stack.Rows); from += rows {
			pictures = append(pictures, part(stack, from, rows))
		}
	}
	return pictures
}

// asPrintedBy cuts where a program's pictures would end. After the first that is not
// there, it looks only for the input's dataset that is next.
func (t *trial) asPrintedBy(p program, stacks []format.Picture, want board, next int) (pictures []format.Picture) {
	lost := false
	for _, stack := range stacks {
		for from := 0; from < len(stack.Rows) && t.Fault == nil && !(lost && next > len(t.Input)); from++ {
			if t.Glyphs.Population(stack.Rows[from]) == 0 {
				continue
			}
			picture := part(stack, from, max(int(want.box().Rows), 1))
			found := !lost && t.read(picture).looksLike(want)
			if !found && next <= len(t.Input) {
				start := t.start(next)
				if other := part(stack, from, int(start.box().Rows)); t.read(other).looksLike(start) {
					picture, want, found, next = other, start, true, next+1
				}
			}
			if found || !lost {
				picture.NewDataset, stack.NewDataset = stack.NewDataset, false
				pictures, from = append(pictures, picture), from+len(picture.Rows)-1
			}
			if lost = !found; found {
				want = t.advance(p, want, 1)
			}
		}
	}
	return pictures
}
