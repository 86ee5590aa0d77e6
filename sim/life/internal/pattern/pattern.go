// Package pattern is where Life's file formats meet its engines: a rule and a
// set of live cells, in a form that is cheap for both. It imports only sim and automaton.
package pattern

// MaxCoord bounds rows and columns either side of zero, with room left in an
// int64 for widths, margins and windows.
const MaxCoord = 1 << 60

// A Pattern holds its cells either as Blocks or, when they might be too many to
// list, as Nodes.
type Pattern struct {
	Rule   Rule
	Blocks []Block // in any order; blocks at one position are united
	Nodes  []Node  // children before parents; the last is the root, centred on (0, 0)
	// States has an entry for each of Blocks, or is nil if every live cell has state 1.
	States []States
	// Odd is set if the rule alternates, and its next step is an odd one.
	Odd bool
}

// States are the states of a [Block]'s cells, in the order of its bits. Any state
// but 0 counts as alive.
type States [64]uint8

// A Block is 8 by 8 cells, whose top left has coordinates divisible by 8. Bit
// 8*r+c is the cell r rows down and c columns across.
type Block struct {
	Row, Col int64
	Bits     uint64
}

// A Node is a square of a quadtree, 2^Level cells a side.
type Node struct {
	Level    uint8
	Bits     uint64    // at level 3, as in a Block
	Children [4]uint32 // above it: NW, NE, SW, SE, each an index of Nodes plus 1, or 0 if empty
	// Where a file gives states, its levels go down to 1, whose Children are the states
	// of four cells. Its nodes of level 3 have Bits as well as Children.
}
