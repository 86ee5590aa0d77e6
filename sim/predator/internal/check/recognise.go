package check

import (
	"slices"

	"ecobot/sim/predator/internal/transcript"
)

// Recognises reports whether boards are those of a predator program, right or wrong,
// rather than other pictures such as Life's. The task gives the usual numbers.
func (t Task) Recognises(printed transcript.Transcript) bool {
	if len(printed.Boards) == 0 {
		return false
	}
	const smallest = 100 // cells, below which a third symbol may be a slip of the pen
	first := &printed.Boards[0]
	switch several := len(printed.Boards) > 1; {
	case first.Count(swoopie) > 0 && (t.isNearStart(first) || several && len(first.Cells) >= smallest && printed.Boards[1].Count(swoopie) > 0 && allMove(printed)):
		return true
	case several:
		return first.Count(zoomie) >= t.Zoomies/2 && wander(printed)
	}
	return len(first.Cells) >= smallest && isScattered(printed.Size, first) || first.Count(zoomie) == t.Zoomies && lonely(printed.Size, first) >= t.Zoomies/5
}

// allMove reports whether each of the three symbols changes its places within a few boards.
// One that does not is a margin, a bracket or a label round a picture of two.
func allMove(printed transcript.Transcript) bool {
	var moved [3]bool
	for _, later := range printed.Boards[1:min(6, len(printed.Boards))] {
		for p, c := range printed.Boards[0].Cells {
			if later.Cells[p] != c {
				moved[c], moved[later.Cells[p]] = true, true
			}
		}
	}
	return moved == [3]bool{true, true, true}
}

// isScattered reports whether Swoopies stand in several columns away from the edge, as no label or border does.
func isScattered(size transcript.Size, b *transcript.Board) bool {
	columns := map[int]bool{}
	for p, c := range b.Cells[size.Cols : len(b.Cells)-size.Cols] {
		if col := p % size.Cols; c == swoopie && col > 0 && col < size.Cols-1 {
			columns[col] = true
		}
	}
	return len(columns) >= 3
}

// wander reports whether the marks on the first boards take a step each. Then a newly filled
// cell is next door to an old mark more often than in noise, and seldom has Life's three neighbours.
func wander(printed transcript.Transcript) bool {
	boards := slices.CompactFunc(slices.Clone(printed.Boards[:min(8, len(printed.Boards))]), // Some are printed twice.
		func(a, b transcript.Board) bool { return slices.Equal(a.Cells, b.Cells) })
	if len(boards) < 2 || lonely(printed.Size, &boards[0]) < 12 {
		return false
	}
	var arrived, asInLife, strays, straysByChance float64
	for i := range boards[1:] {
		earlier, later := &boards[i], &boards[i+1]
		var vacant, remote, filled float64
		for p := range place(len(earlier.Cells)) {
			if earlier.Cells[p] != empty {
				continue
			}
			isRemote, isFilled := marksRound(printed.Size, earlier, p, fourWays[1:]) == 0, later.Cells[p] != empty
			vacant, remote, filled = vacant+1, remote+oneIf(isRemote), filled+oneIf(isFilled)
			strays += oneIf(isFilled && isRemote)
			asInLife += oneIf(isFilled && marksRound(printed.Size, earlier, p, eightWays[1:]) == 3)
		}
		arrived, straysByChance = arrived+filled, straysByChance+filled*remote/max(vacant, 1)
	}
	before, after := boards[0].Count(zoomie), boards[1].Count(zoomie)
	// A program that moves diagonally, or twice, has about half as many strays as noise.
	return strays < 0.7*straysByChance && 2*asInLife < arrived && 8*max(after-before, before-after) <= before
}

func oneIf(is bool) float64 {
	if is {
		return 1
	}
	return 0
}

// lonely counts the marks with at most one of eight neighbours, which in Life would die.
func lonely(size transcript.Size, b *transcript.Board) (n int) {
	for p := range place(len(b.Cells)) {
		if b.Cells[p] != empty && marksRound(size, b, p, eightWays[1:]) <= 1 {
			n++
		}
	}
	return n
}

func marksRound(size transcript.Size, b *transcript.Board, p place, ways []offset) (n int) {
	for _, beside := range p.plus(ways, size, false) {
		if b.Cells[beside] != empty {
			n++
		}
	}
	return n
}
