package format

import (
	"errors"
	"fmt"
	"strings"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

const (
	leafLevel = 3
	maxLevel  = 61 // a square centred on the origin then reaches pattern.MaxCoord
)

// macrocell reads Golly's quadtree format: a node a line, numbered from 1, each
// made of earlier ones. The last is the root.
func (r *reader) macrocell(header line) (*File, error) {
	rule, name, odd := r.defaultRule(), "", false
	var nodes []pattern.Node
	var fields []int64
	for l := range r.lines() {
		var node pattern.Node
		var err error
		switch tag, rest := l.tag(); {
		case l.start <= header.start || l.text == "":
			continue
		case tag == "#R":
			if rule, err = r.rule(l, rest); err != nil {
				return nil, err
			}
			continue
		case tag == "#G":
			odd = rest != "" && strings.ContainsAny(rest[len(rest)-1:], "13579")
			continue
		case tag[0] == '#':
			if tag == "#N" && name == "" {
				name = rest
			}
			continue
		case len(nodes) == r.most:
			err = &sim.UserError{Memory: true, Message: "the file has more nodes than fit in the memory limit"}
		case onlyOf(tag[:1], ".*$"):
			node, err = leaf(l.text)
		default:
			var ok bool
			if fields, ok = numbers(fields[:0], l.head()); !ok || len(fields) != 5 {
				return nil, l.fault("a macrocell line is rows of `.` and `*`, or a level and four node numbers, not %s", l.quoted())
			}
			node, err = branch(fields[0], fields[1:], nodes, rule.States())
		}
		if err != nil {
			return nil, l.blame(err)
		}
		nodes = append(nodes, node)
	}
	if strings.Contains(header.text, "$") {
		return nil, header.fault("a macrocell file needs its line breaks. Attach it as a file")
	}
	root := pattern.Node{Level: maxLevel}
	if len(nodes) > 0 {
		root = nodes[len(nodes)-1]
	}
	if rule.Surface == pattern.Plane && root.Level > leafLevel || len(nodes) == 0 {
		return &File{Pattern: &pattern.Pattern{Rule: rule, Nodes: nodes, Odd: odd}, Name: name}, nil
	}
	// On a bounded grid position matters, and Golly's root sits one row lower
	// than ours. A tree cannot be moved by one row without being unfolded.
	c, half := canvas{most: r.most}, int64(1)<<(root.Level-1)
	top := -half
	if rule.Surface != pattern.Plane {
		top++
	}
	if err := c.tree(nodes, uint32(len(nodes)), top, -half, rule.States() > 2); err != nil {
		return nil, header.blame(err)
	}
	file, err := c.finish(rule, name)
	if err == nil {
		file.Pattern.Odd = odd
	}
	return file, err
}

func leaf(text string) (pattern.Node, error) {
	node := pattern.Node{Level: leafLevel}
	row, col := 0, 0
	for _, c := range text {
		switch {
		case c == '$':
			row, col = row+1, 0
			continue
		case c != '.' && c != '*':
			return node, fmt.Errorf("a macrocell leaf is made of `.`, `*` and `$`, not %s", sim.Quote(string(c)))
		case row > 7 || col > 7:
			return node, errors.New("a macrocell leaf is at most 8 by 8 cells")
		case c == '*':
			node.Bits |= 1 << (8*row + col)
		}
		col++
	}
	return node, nil
}

func branch(level int64, children []int64, earlier []pattern.Node, states int) (pattern.Node, error) {
	node := pattern.Node{Level: uint8(level)}
	switch {
	case level < 1:
		return node, fmt.Errorf("a node's level is at least 1, not %d", level)
	case level > maxLevel:
		return node, errTooFar
	}
	for i, child := range children {
		switch {
		case child == 0:
		case level == 1 && (child < 0 || child >= int64(states)):
			return node, fmt.Errorf("a node of level 1 holds four cells' states, and the rule has only states 0 to %d, not %d", states-1, child)
		case level == 1:
			node.Children[i] = uint32(child)
		case child < 0 || child > int64(len(earlier)):
			return node, fmt.Errorf("node %d refers to node %d, but can only be made of nodes that come before it", len(earlier)+1, child)
		case earlier[child-1].Level != node.Level-1:
			return node, fmt.Errorf("a node of level %d is made of nodes of level %d, but node %d is of level %d",
				level, level-1, child, earlier[child-1].Level)
		case earlier[child-1] != pattern.Node{Level: node.Level - 1}: // an empty child stays 0, so no walk goes into it
			node.Children[i] = uint32(child)
		}
	}
	if level == leafLevel {
		for bit, state := range node.States(earlier) {
			node.Bits |= uint64(min(state, 1)) << bit
		}
	}
	return node, nil
}

// tree paints a node, by its number, with its top left at row and col.
func (c *canvas) tree(nodes []pattern.Node, number uint32, row, col int64, withStates bool) error {
	if number == 0 {
		return nil
	}
	node := nodes[number-1]
	if node.Level == leafLevel && !withStates {
		return c.block(row, col, node.Bits)
	} else if node.Level <= leafLevel {
		states := node.States(nodes)
		return c.blockOfStates(row, col, &states)
	}
	half := int64(1) << (node.Level - 1)
	for i, child := range node.Children {
		if err := c.tree(nodes, child, row+int64(i/2)*half, col+int64(i%2)*half, withStates); err != nil {
			return err
		}
	}
	return nil
}
