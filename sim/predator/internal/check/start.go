package check

import (
	"context"
	"fmt"
	"slices"

	"ecobot/sim"
	"ecobot/sim/predator/internal/transcript"
)

// This file finds a run in a transcript: which symbol is which, where it starts and ends.

// likeliestRun gives the symbols the meanings under which the first board has the task's
// numbers. If several do, the rules choose.
func (t Task) likeliestRun(ctx context.Context, printed transcript.Transcript) *run {
	var best *run
	first := printed
	first.Boards = first.Boards[:1]
	for _, was := range [][3]transcript.Cell{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
		if printed.Symbols[empty] == ' ' && was[empty] != empty || !t.isNearStart(&first.Renamed(was).Boards[0]) {
			continue
		}
		if r := t.newRun(ctx, printed.Renamed(was)); best == nil || r.bestAttempt(t.rules()).reached > best.bestAttempt(t.rules()).reached {
			best = r
		}
	}
	if best == nil {
		return t.newRun(ctx, printed)
	}
	return best
}

// newRun drops the second copy of a board that is printed twice, as the first often is.
// A crowded board can truly stay the same, so its copy is kept, unless the program has
// shown that it prints them all twice.
func (t Task) newRun(ctx context.Context, printed transcript.Transcript) *run {
	all := printed.Boards
	r := &run{Task: t, ctx: ctx, printed: printed, boards: []*transcript.Board{&all[0]}, tracker: newTracker(printed.Size)}
	for i := 1; i < len(all); i++ {
		b, last := &all[i], r.boards[len(r.boards)-1]
		// No step leaves so few of a crowd.
		if t.isNearStart(b) && last.Count(zoomie)-last.Count(swoopie) > 2*b.Count(zoomie) {
			r.second = b
			break
		}
		dropped := i - len(r.boards)
		if last != &all[i-1] || !slices.Equal(b.Cells, last.Cells) || dropped < 2 && !r.isRestless(b) {
			r.boards = append(r.boards, b)
		}
	}
	return r
}

// isRestless reports whether so many critters are free to move that the chance of none
// doing so is below one in a hundred million, or is small and this is the first board.
func (r *run) isRestless(b *transcript.Board) bool {
	free := 0
	for p, c := range b.Cells {
		if c != empty && holds(b, r.tracker.geometryOf(walled).beside(place(p)), empty) {
			free++
		}
	}
	return free >= 65 || len(r.boards) == 1 && free >= 20
}

func (r *run) isReprint(i int) bool { return slices.Equal(r.boards[i].Cells, r.boards[i-1].Cells) }

// startsAfresh reports whether a board that does not follow from the one before is the
// start of a second run, which then goes on past its first births.
func (r *run) startsAfresh(i int) bool {
	next := r.boards[i:min(i+r.ZoomieBreed+1, len(r.boards))]
	return i > r.ZoomieBreed && len(next) > r.ZoomieBreed && r.startsAsAsked(next[0], true) &&
		max(r.attempt(r.rules(), 0, next).reached, r.attempt(r.rules(), 1, next).reached) == len(next)
}

// isNearStart reports whether a board has about the numbers that a run starts with.
// It allows for a faulty first step, and for critters placed on top of each other.
func (t Task) isNearStart(b *transcript.Board) bool {
	zoomies, swoopies := b.Count(zoomie), b.Count(swoopie)
	return t.startsAsAsked(b, true) || zoomies >= t.Zoomies*3/4 && zoomies <= t.Zoomies*3/2 && swoopies >= min(1, t.Swoopies) && swoopies <= t.Swoopies
}

// startsAsAsked reports whether a board has the task's numbers, or those that one step could leave.
func (t Task) startsAsAsked(b *transcript.Board, stepped bool) bool {
	zoomies, swoopies := b.Count(zoomie), b.Count(swoopie)
	if !stepped {
		return zoomies == t.Zoomies && swoopies == t.Swoopies
	}
	most := func(n, wait int) int {
		if wait == 1 {
			return 2 * n
		}
		return n
	}
	return zoomies >= t.Zoomies-t.Swoopies && zoomies <= most(t.Zoomies, t.ZoomieBreed) &&
		(swoopies >= t.Swoopies || t.Starve == 1) && swoopies <= most(t.Swoopies, t.SwoopieBreed)
}

// strangeStart is the verdict on a run whose first board cannot be the task's start.
func (r *run) strangeStart() sim.Verdict {
	zoomies := r.boards[0].Count(zoomie)
	switch isUnseen := r.printed.Symbols[swoopie] == 0 && r.Swoopies > 0 && zoomies <= r.Zoomies+r.Swoopies; {
	case isUnseen && r.printed.IsColoured:
		return sim.UnreadableVerdict("I find only two symbols on your boards, and cannot see colours. Print a Swoopie with a symbol of its own.")
	case isUnseen:
		return sim.Verdict{Result: sim.Wrong, Mistake: "draws no Swoopies", Text: fmt.Sprintf(
			"**Wrong at the start.** No board shows a Swoopie: I find only %s and %s. Place %s before the first step, and print them with a symbol of their own.",
			r.printed.Name(zoomie), r.printed.Name(empty), sim.Count(r.Swoopies, "Swoopie"))}
	}
	return sim.Verdict{
		Result: sim.Incomplete, Mistake: "does not begin at the start",
		Text: fmt.Sprintf("**Incomplete.** This does not look like the start of a run. %s If the top of the output was lost, send it to a file, as in `./predator > output.txt`.", r.describeStart()),
	}
}

func (r *run) describeStart() string {
	first := r.boards[0]
	has := fmt.Sprintf("%d of %s", first.Count(zoomie), r.printed.Name(zoomie))
	if r.printed.Symbols[swoopie] != 0 {
		has += fmt.Sprintf(" and %d of %s", first.Count(swoopie), r.printed.Name(swoopie))
	}
	return fmt.Sprintf("The first board, at line %s, has %s. A run starts with %s and %s.",
		lineOf(first), has, sim.Count(r.Zoomies, "Zoomie"), sim.Count(r.Swoopies, "Swoopie"))
}
