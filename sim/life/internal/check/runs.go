package check

import (
	"slices"

	"ecobot/sim/life/internal/format"
	"ecobot/sim/life/internal/pattern"
)

// A run is the pictures of one dataset.
type run struct {
	dataset  int // counts from 1, and may be past the input's last
	pictures []format.Picture
	progress // of a right program
}

// deal sorts the pictures into runs, without the boards that were printed while one was set up.
func (t *trial) deal() (runs []run) {
	starts := t.announcedStarts()
	if len(starts) == 1 {
		starts = t.inputStarts()
	}
	for i, setsUp := 1, len(starts) > 1 && t.setUpBoards(opening(t.Pictures)) > 0; setsUp && i < len(starts); i++ {
		for starts[i] > starts[i-1]+1 && t.growsInto(t.Pictures[starts[i]-1], t.Pictures[starts[i]]) {
			starts[i]--
		}
	}
	due, bounds := 1, append(starts, len(t.Pictures))
	for i := range starts {
		r := run{pictures: t.Pictures[bounds[i]:bounds[i+1]]}
		var at int
		if r.dataset, at = t.findAnyInput(due, opening(r.pictures)); at < 0 {
			at = t.setUpBoards(opening(r.pictures))
		}
		r.pictures = r.pictures[at:]
		runs, due = append(runs, r), r.dataset+1
	}
	return runs
}

// announcedStarts finds the datasets that have a heading, or whose numbers start again.
func (t *trial) announcedStarts() (starts []int) {
	last := format.Unnumbered
	for i, p := range t.Pictures {
		switch {
		case i == 0 || p.NewDataset:
			starts, last = append(starts, i), format.Unnumbered
		case isUnnumbered(p) || p.Number > last || p.Number == last && t.growsInto(t.Pictures[i-1], p):
		case isUnnumbered(t.Pictures[0]) && isUnnumbered(t.Pictures[i-1]): // such as "Initial state:"
			starts = append(starts, i-1)
		default:
			starts = append(starts, i)
		}
		if !isUnnumbered(p) {
			last = p.Number
		}
	}
	return starts
}

// inputStarts finds the datasets by their pictures in the input. One dataset may well
// turn into the next, so a picture that no step explains is the surer sign.
func (t *trial) inputStarts() []int {
	starts := []int{0}
	first, _ := t.findAnyInput(1, t.Pictures[:1])
	for k := first + 1; k <= len(t.Input); k++ {
		from := starts[len(starts)-1] + 1
		rest := t.Pictures[from:]
		at := t.findInput(k, rest, func(i int) bool { return !t.leadsTo(t.Pictures[from+i-1], rest[i]) })
		if at < 0 {
			at = t.findInput(k, rest, func(i int) bool { return i+1 >= t.Generations })
		}
		if at >= 0 {
			starts = append(starts, from+at)
		}
	}
	return starts
}

// findInput returns the first of the pictures that shows dataset k and passes any test, or -1.
func (t *trial) findInput(k int, pictures []format.Picture, test func(int) bool) int {
	population := 0
	for range pattern.Cells(t.Input[k-1].Blocks) {
		population++
	}
	for i, p := range pictures {
		if t.Fault == nil && t.Glyphs.Population(p.Rows...) == population && t.read(p).looksLike(t.start(k)) && (test == nil || test(i)) {
			return i
		}
	}
	return -1
}

// findAnyInput is [trial.findInput] for the first dataset that is shown, from the one that is due.
func (t *trial) findAnyInput(due int, pictures []format.Picture) (k, at int) {
	for k := due; k <= len(t.Input); k++ {
		if at := t.findInput(k, pictures, nil); at >= 0 {
			return k, at
		}
	}
	return due, -1
}

// opening returns the pictures that may be a run's first, since no number has risen yet.
func opening(pictures []format.Picture) []format.Picture {
	first := max(slices.IndexFunc(pictures, func(p format.Picture) bool { return !isUnnumbered(p) }), 0)
	if end := slices.IndexFunc(pictures, func(p format.Picture) bool { return p.Number > pictures[first].Number }); end >= 0 {
		return pictures[:end]
	}
	return pictures
}

// setUpBoards counts the pictures in which a board fills up from nothing, a cell at a time or all at once.
func (t *trial) setUpBoards(pictures []format.Picture) (n int) {
	population := func(i int) int { return t.Glyphs.Population(pictures[i].Rows...) }
	if population(0) > 1 {
		return 0
	}
	for n+1 < len(pictures) && (population(n) == 0 || population(n+1) <= population(n)+1) && t.growsInto(pictures[n], pictures[n+1]) {
		n++
	}
	for n > 0 && t.leadsTo(pictures[n-1], pictures[n]) { // The run itself may start by growing.
		n--
	}
	if population(n) <= 1 {
		return 0
	}
	return n
}

// growsInto reports whether every live cell of a is alive in b, in the same place.
func (t *trial) growsInto(a, b format.Picture) bool {
	later := t.read(b)
	for p := range t.Glyphs.Alive(a.Rows) {
		if !later.at(p) {
			return false
		}
	}
	return true
}

func (t *trial) leadsTo(a, b format.Picture) bool {
	return t.advance(correct, t.read(a), 1).looksLike(t.read(b))
}
