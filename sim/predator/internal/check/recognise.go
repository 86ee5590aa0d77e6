package check

import "ecobot/sim/predator/internal/transcript"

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
		return wander(printed)
	}
	lonely, _, _, _ := motion(printed.Size, first, first)
	return first.Count(zoomie) == t.Zoomies && lonely >= t.Zoomies/5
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

// wander reports whether the marks on the first board take a step each. In Life a lonely
// cell dies, and a new one has three neighbours. Here it turns up next door.
func wander(printed transcript.Transcript) bool {
	earlier := &printed.Boards[0]
	for i := range printed.Boards[1:min(3, len(printed.Boards))] { // The first may be printed twice.
		later := &printed.Boards[i+1]
		lonely, stepped, arrived, asInLife := motion(printed.Size, earlier, later)
		before, after := earlier.Count(zoomie), later.Count(zoomie)
		if lonely >= 12 && 5*stepped >= 3*lonely && 2*asInLife < arrived && 8*max(after-before, before-after) <= before {
			return true
		}
	}
	return false
}

// motion counts the marks of the earlier board with at most one of eight neighbours, and those
// of them beside a cell that is newly filled. Then it counts such cells, and those with three.
func motion(size transcript.Size, earlier, later *transcript.Board) (lonely, stepped, arrived, asInLife int) {
	isNew := func(p place) bool { return earlier.Cells[p] == empty && later.Cells[p] != empty }
	for p := range place(len(earlier.Cells)) {
		neighbours, newBeside := 0, 0
		for _, n := range p.plus(eightWays[1:], size, false) {
			if earlier.Cells[n] != empty {
				neighbours++
			}
		}
		for _, n := range p.plus(fourWays[1:], size, false) {
			if isNew(n) {
				newBeside = 1
			}
		}
		if earlier.Cells[p] != empty && neighbours <= 1 {
			lonely, stepped = lonely+1, stepped+newBeside
		}
		if isNew(p) {
			if arrived++; neighbours == 3 {
				asInLife++
			}
		}
	}
	return lonely, stepped, arrived, asInLife
}
