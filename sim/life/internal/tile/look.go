package tile

import (
	"math/bits"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

// Population counts the live cells.
func (f *Field) Population() int64 {
	n := 0
	for t := range f.now {
		s := &f.now[t]
		for i := 1; i < 7; i++ { // lanes 0 and 7 are the halo
			n += bits.OnesCount64(uint64(s[i])<<32|uint64(s[i+8])) + bits.OnesCount64(uint64(s[i+16])<<32|uint64(s[i+24]))
		}
	}
	return int64(n)
}

// Bounds returns the bounding box, which is zero if there are no cells.
func (f *Field) Bounds() sim.Rect {
	top, left := int64(pattern.MaxCoord), int64(pattern.MaxCoord)
	bottom, right := -top, -left
	for t, place := range f.places {
		row, col := place.Row*side-halo, place.Col*side-halo
		if row >= top && col >= left && row+32 <= bottom && col+32 <= right || empty(&f.now[t]) {
			continue
		}
		var rows, cols uint32
		for r := range 32 {
			cells := *f.now[t].Row(r)
			rows |= min(cells, 1) << r
			cols |= cells
		}
		top, bottom = min(top, row+int64(bits.TrailingZeros32(rows))), max(bottom, row+int64(bits.Len32(rows)))
		left, right = min(left, col+int64(bits.TrailingZeros32(cols))), max(right, col+int64(bits.Len32(cols)))
	}
	if top > bottom {
		return sim.Rect{}
	}
	return sim.Rect{Row: top, Col: left, Rows: bottom - top, Cols: right - left}
}

// Counts returns the population of each of a window's squares, row by row.
func (f *Field) Counts(w sim.Window) []int64 {
	counts := make([]int64, w.Rows*w.Cols)
	zoom := bits.TrailingZeros64(uint64(w.Zoom))
	rows, cols := int64(w.Rows), int64(w.Cols)
	for t, place := range f.places {
		top, left := place.Row*side, place.Col*side
		if (top+side)>>zoom < w.Row>>zoom || top>>zoom-w.Row>>zoom >= rows || empty(&f.now[t]) {
			continue
		}
		for r := range int64(side) {
			row := (top+r)>>zoom - w.Row>>zoom
			for cells := uint64(*f.now[t].Row(halo + int(r)) >> halo); cells != 0 && row >= 0 && row < rows; {
				first := int64(bits.TrailingZeros64(cells))
				end := min((left+first)|(w.Zoom-1)-left+1, side) // of the window's square
				if col := (left+first)>>zoom - w.Col>>zoom; col >= 0 && col < cols {
					counts[row*cols+col] += int64(bits.OnesCount64(cells & (1<<end - 1)))
				}
				cells &^= 1<<end - 1
			}
		}
	}
	return counts
}

// Blocks lists the cells in no useful order. The list is smaller than the field.
func (f *Field) Blocks() []pattern.Block {
	occupied := 0
	for t := range f.now {
		if !empty(&f.now[t]) {
			occupied++
		}
	}
	blocks := make([]pattern.Block, 0, 9*occupied)
	for t, place := range f.places {
		if empty(&f.now[t]) {
			continue
		}
		for top := 0; top < side; top += 8 {
			var three [3]uint64
			for r := range 8 {
				cells := uint64(*f.now[t].Row(halo + top + r) >> halo)
				three[0] |= cells & 0xff << (8 * r)
				three[1] |= cells >> 8 & 0xff << (8 * r)
				three[2] |= cells >> 16 << (8 * r)
			}
			for i, cells := range three {
				if cells != 0 {
					blocks = append(blocks, pattern.Block{Row: place.Row*side + int64(top), Col: place.Col*side + int64(8*i), Bits: cells})
				}
			}
		}
	}
	return blocks
}
