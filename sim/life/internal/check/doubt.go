package check

import (
	"slices"

	"ecobot/sim"
)

var errUndecided = sim.Errorf("I cannot tell where one picture ends and the next begins, or which cells are alive. " +
	"Print a line such as `Generation 1:` above each picture, with `x` for alive and `.` for empty.")

// doubt returns an error if a run's fault, which no mistake explains, may lie in the reading.
func (t *trial) doubt(r run, missing []int) error {
	if isUnnumbered(r.pictures[0]) && (t.mayBeStack(r) || t.mayBeSetUp(r)) {
		return errUndecided
	}
	if r.slip == nil || t.culprits != nil {
		return nil
	}
	at, picture := r.slip.index, r.pictures[r.slip.index]
	before, got := t.before(r), t.read(picture)
	switch {
	case picture.IsJoined && got.box().Rows > before.box().Rows+2*int64(max(r.slip.steps, 1)), // Life spreads no faster.
		t.isUnstacked && (t.Input == nil || at >= t.Generations),
		isUnnumbered(picture) && !t.isLast(picture) && t.stopsShort(picture, t.advance(correct, before, r.slip.steps)): // An empty row may have parted it.
		return errUndecided
	case at == 0 || isNumbered(picture):
		return nil
	case !got.isEmpty() && !t.isLast(picture) && areUneven(picture.Rows, r.pictures[at-1].Rows), len(picture.Rows) >= 2*len(r.pictures[at-1].Rows)+2:
		return errUndecided
	case got.looksLike(before):
		return nil
	case at >= t.Generations && r.dataset < len(t.Input),
		(t.Input == nil || slices.Contains(missing, r.dataset+1)) && t.mayStartDataset(r):
		return sim.Errorf("I cannot tell whether the picture at line %d is wrong or starts another dataset. Print a line such as `Generation 1:` above each picture.", picture.Line)
	case t.comesLater(before, got):
		return sim.Errorf("I cannot tell which generation the picture at line %d is meant to be. Print every one, under a line such as `Generation 1:`.", picture.Line)
	}
	return nil
}

// mayBeStack reports whether a run's only picture may be several, with nothing between them.
func (t *trial) mayBeStack(r run) bool {
	return len(r.pictures) == 1 && (t.Input == nil || r.slip != nil && !t.stopsShort(r.pictures[0], t.before(r)))
}

// mayBeSetUp reports whether a run's first picture may be a board that was still being filled.
func (t *trial) mayBeSetUp(r run) bool {
	return t.culprits == nil && t.startsBare() && (t.Input == nil || r.slip != nil && r.slip.index == 0)
}

// before returns what a run's first wrong picture should follow from.
func (t *trial) before(r run) board {
	if r.slip.index == 0 {
		return t.start(r.dataset)
	}
	return t.read(r.pictures[r.slip.index-1])
}

// mayStartDataset reports whether the first wrong picture is quite unlike the right one,
// and is followed rightly or comes after all the generations asked for.
func (t *trial) mayStartDataset(r run) bool {
	at := r.slip.index
	want, got := t.advance(correct, t.before(r), 1), t.read(r.pictures[at])
	wrong, _ := differences(want, aligned(got, want))
	resumes := at > 1 && at+1 < len(r.pictures) && !got.isEmpty() && t.leadsTo(r.pictures[at], r.pictures[at+1])
	return 4*wrong >= t.Glyphs.Population(r.pictures[at].Rows...) && (resumes || at >= t.Generations)
}

// comesLater reports whether a small board soon turns into another that has life.
func (t *trial) comesLater(b, later board) bool {
	const mostSteps, mostCells = 100, 10_000
	for n := 0; n < mostSteps && len(b.cells) < mostCells && !later.isEmpty(); n++ {
		if b = correct.advance(t.ctx, b, 1); b.looksLike(later) {
			return true
		}
	}
	return false
}
