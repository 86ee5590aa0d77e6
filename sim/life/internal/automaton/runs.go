package automaton

import (
	"bytes"
	"context"
	"encoding/binary"
	"slices"

	"ecobot/sim"
)

// A RunStepper can count a wide neighbourhood from the runs of live cells in each row, so
// that a few cells or a smooth blob cost little, whatever the neighbourhood's shape. A
// caller lists the runs with Begin and Add, and falls back on Step if there are too many.
//
// A [sumStepper] takes running sums and then applies its taps. The order makes no
// difference to the result, so this one applies the taps first, and only to the ends of
// runs, since all else cancels. Each tap of each end bends the counts: from there on, in
// its row and in those below, they rise or fall more steeply.
type RunStepper struct {
	denseStepper
	tables   *outcomeTables
	reach    int
	taps     []tap // for sums to the east and south
	heaviest int   // of the neighbourhood's weights

	area     sim.Rect
	runs     []run
	mostRuns int
	bends    []int32
}

// A denseStepper's work depends only on the sizes of its sheets.
type denseStepper interface {
	Stepper
	work(dst, src Sheet) int
}

// A run is live cells side by side, up to but not including the column end. It is placed
// from the top left of the area's margin.
type run struct{ row, start, end int32 }

const (
	// leastRunRange is the range below which it does not pay to look for runs.
	leastRunRange = 16
	// cellsPerRun limits the runs of a tile, and so the memory that they take.
	cellsPerRun = 4
)

// runWork is the work of finding a run and applying the taps to it.
func (s *RunStepper) runWork() int { return 32 + 4*len(s.taps) }

// Begin starts a list of the runs that are within range of an area.
func (s *RunStepper) Begin(area sim.Rect) {
	dst, tile := Sheet{Rows: int(area.Rows), Cols: int(area.Cols)}, TileSide(s.reach)
	src := Sheet{Rows: dst.Rows + 2*s.reach, Cols: dst.Cols + 2*s.reach}
	s.area, s.runs, s.mostRuns = area, s.runs[:0], min(s.work(dst, src)/s.runWork(), tile*tile/cellsPerRun)
}

// Add lists the runs of a sheet that has its top left at a cell, and lies within range of the area.
func (s *RunStepper) Add(at sim.Point, cells Sheet) {
	top, left := int(at.Row-s.area.Row)+s.reach, int(at.Col-s.area.Col)+s.reach
	for r := 0; r < cells.Rows && !s.TooMany(); r++ {
		for row, end := cells.Row(r), 0; ; {
			gap := bytes.IndexByte(row[end:], 1)
			if gap < 0 {
				break
			}
			start := end + gap
			end = start + leadingLive(row[start:])
			s.runs = append(s.runs, run{int32(top + r), int32(left + start), int32(left + end)})
		}
	}
}

// leadingLive counts the live cells at the start of a row.
func leadingLive(row []uint8) (n int) {
	for n+8 <= len(row) && binary.LittleEndian.Uint64(row[n:]) == eachByte {
		n += 8
	}
	for n < len(row) && row[n] == 1 {
		n++
	}
	return n
}

// TooMany reports whether Step would be quicker than counting from runs. The list is then unfinished.
func (s *RunStepper) TooMany() bool { return len(s.runs) > s.mostRuns }

// Births returns a box round the cells of the area that have enough live ones in the rows
// within range, and in the columns, to be born. It is zero if there are none.
func (s *RunStepper) Births(odd bool) sim.Rect {
	rows, cols := int(s.area.Rows)+2*s.reach, int(s.area.Cols)+2*s.reach
	live := s.zeros(rows + cols + 1)
	inRow, inCol := live[:rows], live[rows:]
	for _, r := range s.runs {
		inRow[r.row] += r.end - r.start
		inCol[r.start]++
		inCol[r.end]--
	}
	for col := range cols {
		inCol[col+1] += inCol[col]
	}
	least := s.tables.at(odd).leastBirth
	enough := func(live []int32) (first, n int64) {
		sum := 0
		for i, more := range live {
			if sum += int(more); i < 2*s.reach {
				continue
			}
			if line := int64(i - 2*s.reach); sum*s.heaviest >= least {
				if n == 0 {
					first = line
				}
				n = line + 1 - first
			}
			sum -= int(live[i-2*s.reach])
		}
		return first, n
	}
	var box sim.Rect
	box.Row, box.Rows = enough(inRow)
	if box.Col, box.Cols = enough(inCol[:cols]); box.Rows == 0 || box.Cols == 0 {
		return sim.Rect{}
	}
	box.Row, box.Col = box.Row+s.area.Row, box.Col+s.area.Col
	return box
}

func (s *RunStepper) zeros(n int) []int32 {
	s.bends = slices.Grow(s.bends[:0], n)[:n]
	clear(s.bends)
	return s.bends
}

// StepRuns is [Stepper.Step] for a part of the area that has its top left at a cell. Now
// holds the present states of the same cells as dst, with no margin.
func (s *RunStepper) StepRuns(ctx context.Context, at sim.Point, dst, now Sheet, odd bool) (work int) {
	// A row has a bend for each cell, one for those past its end, and a rise in its first count.
	stride := dst.Cols + 2
	top, left := int(at.Row-s.area.Row)+s.reach, int(at.Col-s.area.Col)+s.reach
	bends, look := s.zeros((dst.Rows+1)*stride), WorkBetweenLooks
	for _, r := range s.runs {
		for _, t := range s.taps {
			if row := max(int(r.row)-top-t.rows, 0); row < dst.Rows {
				start, end, bends := int(r.start)-left-t.cols, int(r.end)-left-t.cols, bends[row*stride:][:stride]
				bends[min(max(start, 0), dst.Cols)] += t.weight
				bends[min(max(end, 0), dst.Cols)] -= t.weight
				bends[stride-1] += t.weight * int32(min(end, 0)-min(start, 0))
			}
		}
		if work += s.runWork(); work > look {
			if look = work + WorkBetweenLooks; ctx.Err() != nil {
				return work
			}
		}
	}
	totals := bends[dst.Rows*stride:]
	for r := range dst.Rows {
		totals[stride-1] += bends[(r+1)*stride-1]
		s.stepRow(dst.Row(r), now.Row(r), totals, bends[r*stride:], s.tables.at(odd).byCount)
	}
	return work + dst.Rows*dst.Cols
}

// stepRow adds a row's bends to the totals of those above, and fills out with its next states.
func (s *RunStepper) stepRow(out, states []uint8, totals, bends []int32, outcomes []uint8) {
	count, slope, next := totals[len(totals)-1], int32(0), &s.tables.next
	states, totals, bends = states[:len(out)], totals[:len(out)], bends[:len(out)]
	for x := range out {
		totals[x] += bends[x]
		slope += totals[x]
		count += slope
		out[x] = next[states[x]][outcomes[min(uint(uint32(count)), uint(len(outcomes)-1))]&3]
	}
}
