package general

import (
	"math/bits"

	"ecobot/sim/life/internal/pattern"
)

// A placed square has its top left at a row and a column.
type placed struct {
	id       id
	row, col int64
}

// assemble makes a tree of squares of one level, which it reorders. Those at one
// position are painted over one another.
func (s *store) assemble(squares []placed, level int) tree {
	var reach int64
	for _, sq := range squares {
		reach |= max(sq.row, ^sq.row) | max(sq.col, ^sq.col)
	}
	top := max(bits.Len64(uint64(reach)), level) + 1
	var build func(squares []placed, at int, row, col int64) id
	build = func(squares []placed, at int, row, col int64) (root id) {
		if len(squares) == 0 || !s.spend(nodeWork/4+4*len(squares)) {
			return 0
		}
		if at == level {
			for _, sq := range squares {
				root = s.overlay(root, sq.id, false)
			}
			return root
		}
		var children quarters
		half := int64(1) << (at - 1)
		for q := range children {
			row, col := row+half*int64(q/2), col+half*int64(q%2)
			inside := 0
			for i, sq := range squares {
				if sq.row < row+half && sq.col < col+half {
					squares[i], squares[inside] = squares[inside], sq
					inside++
				}
			}
			children[q], squares = build(squares[:inside], at-1, row, col), squares[inside:]
		}
		return s.joinAll(children)
	}
	corner := int64(-1) << (top - 1)
	return s.trimmed(build(squares, top, corner, corner), top)
}

func (s *store) fromBlocks(p *pattern.Pattern) tree {
	squares := make([]placed, 0, len(p.Blocks))
	for i, b := range p.Blocks {
		if !s.spend(nodeWork) {
			break
		}
		var cells leaf
		for left := b.Bits; left != 0; left &= left - 1 {
			bit := bits.TrailingZeros64(left)
			cells[bit] = p.State(i, bit)
		}
		squares = append(squares, placed{s.internForeign(&cells), b.Row, b.Col})
	}
	return s.assemble(squares, leafLevel)
}

// fromNodes makes a tree of a well-formed list of nodes, whose root is no leaf.
func (s *store) fromNodes(nodes []pattern.Node) tree {
	ids := make([]id, len(nodes)+1)
	for i, n := range nodes {
		switch {
		case !s.spend(nodeWork):
			return emptyTree
		case n.Level == leafLevel:
			cells := leaf(n.States(nodes))
			ids[i+1] = s.internForeign(&cells)
		case n.Level > leafLevel:
			ids[i+1] = s.join(ids[n.Children[0]], ids[n.Children[1]], ids[n.Children[2]], ids[n.Children[3]])
		}
	}
	return s.trimmed(ids[len(nodes)], int(nodes[len(nodes)-1].Level))
}

// paint returns a tree with the live cells of another put in it, or taken out.
func (s *store) paint(t, brush tree, erase bool) tree {
	level := max(t.level, brush.level)
	return s.trimmed(s.overlay(s.rootAt(t, level), s.rootAt(brush, level), erase), level)
}

func (s *store) overlay(under, over id, erase bool) id {
	switch {
	case under == 0 && !erase:
		return over
	case under == 0 || over == 0 || !s.spend(nodeWork):
		return under
	case over&leafFlag == 0:
		children := *s.children(under)
		for q := range children {
			children[q] = s.overlay(children[q], s.children(over)[q], erase)
		}
		return s.joinAll(children)
	}
	cells := *s.cells(under)
	for i, state := range s.cells(over) {
		if state != 0 && erase {
			cells[i] = 0
		} else if state != 0 {
			cells[i] = state
		}
	}
	return s.intern(&cells)
}
