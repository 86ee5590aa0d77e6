package check

import (
	"slices"

	"ecobot/sim/life/internal/format"
)

// A run is the pictures of one dataset.
type run struct {
	dataset  int // counts from 1, and may be past the input's last
	pictures []format.Picture
	progress // of a right program
}

// deal sorts the pictures into runs, without those that were printed while a board was set up.
func (t *trial) deal() (runs []run) {
	starts := t.announcedStarts()
	if len(starts) == 1 {
		starts = t.inputStarts()
	}
	for i := 1; i < len(starts) && t.startsBare(); i++ {
		for starts[i] > starts[i-1]+1 && t.growsInto(t.Pictures[starts[i]-1], t.Pictures[starts[i]]) {
			starts[i]--
		}
	}
	due, bounds := 1, append(slices.Clip(starts), len(t.Pictures))
	for i := range starts {
		pictures := t.Pictures[bounds[i]:bounds[i+1]]
		if n := slices.IndexFunc(pictures, isNumbered); n > 0 && areUneven(pictures[n-1].Rows, pictures[n].Rows) { // a title or a menu
			pictures = pictures[n:]
		}
		k, at := t.findInput(due, opening(pictures))
		if at < 0 {
			at = t.setUpBoards(opening(pictures))
		}
		if isBanner := i == 0 && len(starts) > 1 && len(pictures) <= 2 && len(pictures[0].Rows) == 1 && t.Glyphs.Population(pictures[0].Rows...) > 15; !isBanner {
			runs, due = append(runs, run{dataset: k, pictures: pictures[at:]}), k+1
		}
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
		if isNumbered(p) {
			last = p.Number
		}
	}
	return starts
}

// inputStarts finds the datasets by their pictures in the input. One dataset may well
// turn into the next, so a picture that no step explains is the surer sign.
func (t *trial) inputStarts() []int {
	starts := []int{0}
	first, _ := t.findInput(1, t.Pictures[:1])
	for k := first + 1; k <= len(t.Input); k++ {
		from, start := starts[len(starts)-1], 0
		for i := from + 1; i < len(t.Pictures); i++ {
			if shows := t.shows(t.Pictures[i], k); shows && !t.leadsTo(t.Pictures[i-1], t.Pictures[i]) {
				start = i
				break
			} else if shows && start == 0 && i >= from+t.Generations {
				start = i
			}
		}
		if start > 0 {
			starts = append(starts, start)
		}
	}
	return starts
}

// shows reports whether a picture is the input's dataset k.
func (t *trial) shows(p format.Picture, k int) bool {
	return t.Fault == nil && t.Glyphs.Population(p.Rows...) == t.populations[k-1] && t.read(p).looksLike(t.start(k))
}

// findInput returns the first dataset from the one that is due that a picture shows, and that picture or -1.
func (t *trial) findInput(due int, pictures []format.Picture) (k, at int) {
	for k := due; k <= len(t.Input); k++ {
		if at := slices.IndexFunc(pictures, func(p format.Picture) bool { return t.shows(p, k) }); at >= 0 {
			return k, at
		}
	}
	return due, -1
}

// opening returns the pictures that may be a run's first, since no number has risen yet.
func opening(pictures []format.Picture) []format.Picture {
	first := max(slices.IndexFunc(pictures, isNumbered), 0)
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

// startsBare reports whether the output opens as one does that sets its boards up cell by cell.
func (t *trial) startsBare() bool { return t.Glyphs.Population(t.Pictures[0].Rows...) <= 1 }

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
