package pattern

import (
	"iter"
	"math/bits"
	"slices"

	"ecobot/sim"
)

// BlocksOf returns blocks that hold cells. Several may have one position.
func BlocksOf(cells []sim.Point) []Block {
	var blocks []Block
	for _, c := range cells {
		row, col, last := c.Row&^7, c.Col&^7, len(blocks)-1
		if last < 0 || blocks[last].Row != row || blocks[last].Col != col {
			blocks = append(blocks, Block{Row: row, Col: col})
		}
		blocks[len(blocks)-1].Bits |= 1 << (c.Row&7<<3 | c.Col&7)
	}
	return blocks
}

// BoundsOf returns the bounding box of cells, which is zero if there are none.
func BoundsOf(cells []sim.Point) sim.Rect {
	if len(cells) == 0 {
		return sim.Rect{}
	}
	first, last := cells[0], cells[0]
	for _, c := range cells {
		first = sim.Point{Row: min(first.Row, c.Row), Col: min(first.Col, c.Col)}
		last = sim.Point{Row: max(last.Row, c.Row), Col: max(last.Col, c.Col)}
	}
	return sim.Rect{Row: first.Row, Col: first.Col, Rows: last.Row - first.Row + 1, Cols: last.Col - first.Col + 1}
}

// Shifted returns a copy of cells, moved down and across.
func Shifted(cells []sim.Point, rows, cols int64) []sim.Point {
	moved := make([]sim.Point, len(cells))
	for i, c := range cells {
		moved[i] = sim.Point{Row: c.Row + rows, Col: c.Col + cols}
	}
	return moved
}

// Cells yields the live cells of blocks.
func Cells(blocks []Block) iter.Seq[sim.Point] {
	return func(yield func(sim.Point) bool) {
		for _, b := range blocks {
			for left := b.Bits; left != 0; left &= left - 1 {
				i := int64(bits.TrailingZeros64(left))
				if !yield(sim.Point{Row: b.Row + i/8, Col: b.Col + i%8}) {
					return
				}
			}
		}
	}
}

// Bounds returns the bounding box of blocks' live cells, or zero if there are none.
func Bounds(blocks []Block) sim.Rect {
	if len(blocks) == 0 {
		return sim.Rect{}
	}
	var top, left, bottom, right int64 = MaxCoord, MaxCoord, -MaxCoord, -MaxCoord
	for _, b := range blocks {
		columns := b.Bits | b.Bits>>32
		columns |= columns >> 16
		columns |= columns >> 8
		top = min(top, b.Row+int64(bits.TrailingZeros64(b.Bits)/8))
		bottom = max(bottom, b.Row+int64(bits.Len64(b.Bits)+7)/8)
		left = min(left, b.Col+int64(bits.TrailingZeros8(uint8(columns))))
		right = max(right, b.Col+int64(bits.Len8(uint8(columns))))
	}
	return sim.Rect{Row: top, Col: left, Rows: bottom - top, Cols: right - left}
}

// A Cell is a position and a state.
type Cell struct {
	sim.Point
	State uint8
}

// State returns the state of the live cell that is a bit of block i.
func (p *Pattern) State(i, bit int) uint8 {
	if p.States == nil {
		return 1
	}
	return p.States[i][bit]
}

// Cells yields the live cells of the pattern's blocks.
func (p *Pattern) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for i, b := range p.Blocks {
			for left := b.Bits; left != 0; left &= left - 1 {
				bit := bits.TrailingZeros64(left)
				if !yield(Cell{sim.Point{Row: b.Row + int64(bit/8), Col: b.Col + int64(bit%8)}, p.State(i, bit)}) {
					return
				}
			}
		}
	}
}

// Of returns the pattern of some live cells, with no rule.
func Of(cells []Cell) *Pattern {
	p, index := &Pattern{}, map[sim.Point]int{}
	withStates := slices.ContainsFunc(cells, func(c Cell) bool { return c.State > 1 })
	for _, c := range cells {
		corner, bit := sim.Point{Row: c.Row &^ 7, Col: c.Col &^ 7}, c.Row&7<<3|c.Col&7
		i, ok := index[corner]
		if !ok {
			i, index[corner] = len(p.Blocks), len(p.Blocks)
			if p.Blocks = append(p.Blocks, Block{Row: corner.Row, Col: corner.Col}); withStates {
				p.States = append(p.States, States{})
			}
		}
		if p.Blocks[i].Bits |= 1 << bit; withStates {
			p.States[i][bit] = c.State
		}
	}
	return p
}

// States returns the states of a node of level 3, which is one of these nodes.
func (n Node) States(nodes []Node) (states States) {
	if n.Children == [4]uint32{} {
		for bit := range states {
			states[bit] = uint8(n.Bits >> bit & 1)
		}
		return states
	}
	var fill func(n Node, at int)
	fill = func(n Node, at int) {
		for q, child := range n.Children {
			if at := at + (q/2*8+q%2)<<(n.Level-1); n.Level == 1 {
				states[at] = uint8(child)
			} else if child != 0 {
				fill(nodes[child-1], at)
			}
		}
	}
	fill(n, 0)
	return states
}
