package format

import (
	"errors"
	"math/bits"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

// The causes of a canvas's refusals. Readers add the line.
var (
	errTooMany = &sim.UserError{Memory: true, Message: "the pattern has more live cells than fit in the memory limit. A macrocell file (.mc) holds a large, regular pattern in less"}
	errTooFar  = errors.New("a cell is more than 2^60 from the origin, which is as far as a Life world reaches")
)

// A canvas gathers live cells into blocks.
type canvas struct {
	blocks []pattern.Block
	most   int // blocks
	// brush is the state of the cells being painted, and stains has an entry for each
	// block. While brush is 0 there are only two states, and no stains.
	brush  uint8
	stains []pattern.States

	// recent finds a block again by a hash of its position, as an index plus
	// 1. A collision only costs a second block at that position, which a
	// pattern allows, so there is no need for a map.
	recent [1 << 12]int32
}

// run brings n cells alive, from row and col rightwards.
func (c *canvas) run(row, col, n int64) error {
	if min(row, col) < -pattern.MaxCoord || max(row, col, col+n-1) >= pattern.MaxCoord {
		return errTooFar
	}
	if n/8 > int64(c.most) {
		return errTooMany
	}
	for n > 0 {
		part := min(n, 8-col&7)
		if !c.paint(row, col&^7, uint8((1<<part-1)<<(col&7))) {
			return errTooMany
		}
		col, n = col+part, n-part
	}
	return nil
}

// paint adds one row of a block, and reports whether there was room.
func (c *canvas) paint(row, left int64, cells uint8) bool {
	top := row &^ 7
	slot := &c.recent[uint64(left>>3+top>>3*67)%uint64(len(c.recent))]
	if *slot == 0 || c.blocks[*slot-1].Row != top || c.blocks[*slot-1].Col != left {
		if len(c.blocks) >= c.most {
			return false
		}
		c.blocks = append(c.blocks, pattern.Block{Row: top, Col: left})
		*slot = int32(len(c.blocks))
	}
	c.blocks[*slot-1].Bits |= uint64(cells) << (row & 7 * 8)
	if c.brush != 0 {
		c.stain(int(*slot-1), row, cells)
	}
	return true
}

// moved returns a canvas with the same cells, all shifted by an offset.
func (c *canvas) moved(by sim.Point) (*canvas, error) {
	to := &canvas{most: c.most}
	for i, b := range c.blocks {
		var err error
		if c.stains == nil {
			err = to.block(b.Row+by.Row, b.Col+by.Col, b.Bits)
		} else {
			err = to.blockOfStates(b.Row+by.Row, b.Col+by.Col, &c.stains[i])
		}
		if err != nil {
			return nil, err
		}
	}
	return to, nil
}

// block paints 8 by 8 cells whose top left may be anywhere.
func (c *canvas) block(row, col int64, cells uint64) error {
	for ; cells != 0; row, cells = row+1, cells>>8 {
		if err := c.word(row, col, cells&0xff); err != nil {
			return err
		}
	}
	return nil
}

// word paints up to 56 cells of a row: bit i is the cell at col+i.
func (c *canvas) word(row, col int64, cells uint64) error {
	if cells == 0 {
		return nil
	}
	if min(row, col) < -pattern.MaxCoord || max(row, col, col+int64(bits.Len64(cells))-1) >= pattern.MaxCoord {
		return errTooFar
	}
	for cells, left := cells<<(col&7), col&^7; cells != 0; cells, left = cells>>8, left+8 {
		if uint8(cells) != 0 && !c.paint(row, left, uint8(cells)) {
			return errTooMany
		}
	}
	return nil
}

// finish returns the file of a pattern whose cells are where they belong.
func (c *canvas) finish(rule pattern.Rule, name string) (*File, error) {
	if rule.Surface != pattern.Plane && !pattern.Holds(rule.Grid(), pattern.Bounds(c.blocks)) {
		box := pattern.Bounds(c.blocks)
		return nil, sim.Errorf("The pattern, which is %s wide and %s high, does not lie within the grid of %s. Make the grid larger.",
			sim.Commas(box.Cols), sim.Commas(box.Rows), sim.Quote("rule "+rule.String()))
	}
	p := &pattern.Pattern{Rule: rule, Blocks: c.blocks}
	if rule.States() > 2 {
		p.States = c.stains
	}
	return &File{Pattern: p, Name: name}, nil
}

// centre is [canvas.finish] for a pattern that gives no position, and so goes in the
// middle of a bounded grid. Box holds its cells, and may have margins.
func (c *canvas) centre(rule pattern.Rule, box sim.Rect, name string) (*File, error) {
	if rule.Surface != pattern.Plane {
		var err error
		if c, err = c.moved(sim.Point{Row: -box.Rows/2 - box.Row, Col: -box.Cols/2 - box.Col}); err != nil {
			return nil, line{number: 1}.blame(err)
		}
	}
	return c.finish(rule, name)
}
