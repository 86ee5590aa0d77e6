package automaton

import (
	"context"
	"encoding/binary"
	"slices"
)

// A squareStepper counts the commonest wide neighbourhood, a square in which every live
// cell counts for one. It keeps the count of each column of the square in a byte, and so
// moves eight columns down a row at once. A cell's count is then that of the cell
// before it, with one column added and one taken away.
type squareStepper struct {
	*outcomeTables
	self    int // 1 if a live cell must be taken off its own count
	columns []uint8
}

// isSquare reports whether a [squareStepper] can run the rule.
func (l *Larger) isSquare() bool {
	if l.Triangular || l.StateWeights != nil || 2*l.Range+1 > 0xff {
		return false
	}
	for rows := -l.Range; rows <= l.Range; rows++ {
		for cols := -l.Range; cols <= l.Range; cols++ {
			if w := l.Weight(rows, cols); w != 1 && w|rows|cols != 0 {
				return false
			}
		}
	}
	return true
}

func (s *squareStepper) Step(_ context.Context, dst, src Sheet, odd bool) (work int) {
	side := src.Cols - dst.Cols + 1
	s.columns = slices.Grow(s.columns[:0], src.Cols)[:src.Cols]
	clear(s.columns)
	for r := range side - 1 {
		addLive(s.columns, src.Row(r), 1)
	}
	for r := range dst.Rows {
		addLive(s.columns, src.Row(r+side-1), 1)
		s.stepRow(dst.Row(r), src.Row(r + side/2)[side/2:], side, s.at(odd))
		addLive(s.columns, src.Row(r), -1)
	}
	return s.work(dst, src)
}

func (*squareStepper) work(dst, src Sheet) int { return src.Rows*src.Cols/2 + dst.Rows*dst.Cols }

// addLive adds sign to the columns in which a row has a live cell.
func addLive(columns, row []uint8, sign int) {
	columns, x := columns[:len(row)], 0
	for ; x+8 <= len(row); x += 8 {
		if states := binary.LittleEndian.Uint64(row[x : x+8]); states != 0 {
			word := columns[x : x+8]
			binary.LittleEndian.PutUint64(word, binary.LittleEndian.Uint64(word)+uint64(sign)*zeroBytes(states^eachByte))
		}
	}
	for ; x < len(row); x++ {
		if row[x] == 1 {
			columns[x] += uint8(sign)
		}
	}
}

// stepRow fills out with the next states of a row, round which the columns have been counted.
func (s *squareStepper) stepRow(out, states []uint8, side int, phase *outcomes) {
	states, outcomes := states[:len(out)], phase.byCount
	leaving, entering := s.columns[:len(out)], s.columns[side-1:][:len(out)]
	count, first := 0, s.columns[:side-1]
	for ; len(first) >= 8; first = first[8:] {
		count += sumOfEight(first)
	}
	for _, n := range first {
		count += int(n)
	}
	for x := 0; x < len(out); {
		end := min(x+8, len(out))
		// Most of what is within range of a pattern is empty, and too far from it for a birth.
		if end == x+8 && binary.LittleEndian.Uint64(states[x:]) == 0 {
			if most := count + sumOfEight(entering[x:]); most < phase.leastBirth {
				binary.LittleEndian.PutUint64(out[x:], 0)
				count, x = most-sumOfEight(leaving[x:]), end
			}
		}
		for ; x < end; x++ {
			count += int(entering[x])
			// Of the states that are odd, only 1 goes by its count.
			state := states[x]
			out[x] = s.next[state][outcomes[min(uint(count-int(state)&s.self), uint(len(outcomes)-1))]&3]
			count -= int(leaving[x])
		}
	}
}

// sumOfEight adds up the first eight bytes.
func sumOfEight(b []uint8) int {
	const lanes, eachLane = 0x00ff00ff00ff00ff, 0x0001000100010001
	w := binary.LittleEndian.Uint64(b)
	return int((w&lanes + w>>8&lanes) * eachLane >> 48)
}
