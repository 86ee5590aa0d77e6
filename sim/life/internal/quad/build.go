package quad

import (
	"context"
	"errors"
	"math"
	"math/bits"

	"ecobot/sim/life/internal/kernel"
	"ecobot/sim/life/internal/pattern"
)

// ErrFar is the error for a cell beyond [pattern.MaxCoord].
var ErrFar = errors.New("out of coordinates")

// FromBlocks makes a tree of blocks, which it reorders. It gives up when the
// store passes memory bytes.
func (s *Store) FromBlocks(ctx context.Context, blocks []pattern.Block, memory int64) (Tree, error) {
	var reach int64
	for _, b := range blocks {
		reach |= (b.Row ^ b.Row>>63) | (b.Col ^ b.Col>>63)
	}
	level := max(bits.Len64(uint64(reach)), leafLevel) + 1
	if level > MaxLevel {
		return Tree{}, ErrFar
	}
	s.begin(ctx, memory, math.MaxInt64)
	corner := int64(-1) << (level - 1)
	return s.end(s.build(blocks, level, corner, corner), level)
}

func (s *Store) build(blocks []pattern.Block, level int, top, left int64) id {
	if len(blocks) == 0 || !s.tick() {
		return 0
	}
	if level == leafLevel {
		var l kernel.Leaf
		for _, b := range blocks {
			addBlock(&l, int(b.Row&8>>2|b.Col&8>>3), b.Bits)
		}
		return s.intern(&l)
	}
	half := int64(1) << (level - 1)
	north, south := partition(blocks, top+half, math.MaxInt64)
	nw, ne := partition(north, math.MaxInt64, left+half)
	sw, se := partition(south, math.MaxInt64, left+half)
	return s.join(
		s.build(nw, level-1, top, left), s.build(ne, level-1, top, left+half),
		s.build(sw, level-1, top+half, left), s.build(se, level-1, top+half, left+half))
}

// partition separates the blocks above row and left of col from the rest.
func partition(blocks []pattern.Block, row, col int64) (before, rest []pattern.Block) {
	n := 0
	for i, b := range blocks {
		if b.Row < row && b.Col < col {
			blocks[i], blocks[n] = blocks[n], b
			n++
		}
	}
	return blocks[:n], blocks[n:]
}

// addBlock puts a block's cells in quarter q of a leaf.
func addBlock(l *kernel.Leaf, q int, cells uint64) {
	for r := range 8 {
		l.Add(q>>1*8+r, uint16(uint8(cells>>(8*r)))<<(q&1*8))
	}
}

// block returns quarter q of a leaf.
func block(l *kernel.Leaf, q int) (cells uint64) {
	for r := range 8 {
		cells |= uint64(uint8(l.Row(q>>1*8+r)>>(q&1*8))) << (8 * r)
	}
	return cells
}

// FromNodes makes a tree of a well-formed list of nodes. It gives up when the
// store passes memory bytes.
func (s *Store) FromNodes(ctx context.Context, nodes []pattern.Node, memory int64) (Tree, error) {
	leafOf := func(n pattern.Node) (l kernel.Leaf) {
		for q, kid := range n.Children {
			if kid != 0 {
				addBlock(&l, q, nodes[kid-1].Bits)
			}
		}
		return l
	}
	root := nodes[len(nodes)-1]
	switch {
	case root.Level < leafLevel:
		return s.FromBlocks(ctx, centred(root.Bits), memory)
	case root.Level == leafLevel:
		l := leafOf(root)
		return s.FromBlocks(ctx, appendBlocks(nil, &l, -8, -8), memory)
	}
	s.begin(ctx, memory, math.MaxInt64)
	ids := make([]id, len(nodes)+1)
	for i, n := range nodes {
		if !s.tick() {
			break
		}
		if n.Level == leafLevel {
			l := leafOf(n)
			ids[i+1] = s.intern(&l)
		} else if n.Level > leafLevel {
			ids[i+1] = s.join(ids[n.Children[0]], ids[n.Children[1]], ids[n.Children[2]], ids[n.Children[3]])
		}
	}
	t, err := s.end(ids[len(nodes)], int(root.Level))
	if t.Level > MaxLevel {
		return Tree{}, ErrFar
	}
	return t, err
}

// centred returns the blocks of 8 by 8 cells whose top left is at (-4, -4).
func centred(cells uint64) []pattern.Block {
	var l kernel.Leaf
	for r := range 8 {
		l.Add(r+4, uint16(uint8(cells>>(8*r)))<<4)
	}
	return appendBlocks(nil, &l, -8, -8)
}

func appendBlocks(blocks []pattern.Block, l *kernel.Leaf, top, left int64) []pattern.Block {
	for q := range 4 {
		if cells := block(l, q); cells != 0 {
			blocks = append(blocks, pattern.Block{Row: top + int64(q>>1*8), Col: left + int64(q&1*8), Bits: cells})
		}
	}
	return blocks
}

// Paint returns t with the cells of brush alive, or dead. Its cost is that of
// brush expanded. It gives up when the store would pass memory bytes.
func (s *Store) Paint(ctx context.Context, t, brush Tree, alive bool, memory int64) (Tree, error) {
	level := max(t.Level, brush.Level)
	s.begin(ctx, memory, math.MaxInt64)
	return s.end(s.paint(s.padTo(t, level), s.padTo(brush, level), alive), level)
}

func (s *Store) paint(i, brush id, alive bool) id {
	if brush == 0 || !s.tick() {
		return i
	}
	if brush&isLeaf != 0 {
		l := *s.cells(i)
		for j, cells := range s.cells(brush) {
			if l[j] &^= cells; alive {
				l[j] |= cells
			}
		}
		return s.intern(&l)
	}
	kids := s.nodes[i].kids
	for q := range kids {
		kids[q] = s.paint(kids[q], s.nodes[brush].kids[q], alive)
	}
	return s.joinAll(kids)
}
