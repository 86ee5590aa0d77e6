package rulefile

import (
	"strconv"
	"strings"

	"ecobot/sim"
	"ecobot/sim/life/internal/automaton"
)

// treeOrder is the order in which a tree asks about a block. With four neighbours it
// leaves out the corners.
var treeOrder = []int{
	automaton.NW, automaton.NE, automaton.SW, automaton.SE,
	automaton.N, automaton.W, automaton.E, automaton.S, automaton.Centre,
}

// A tree is a decision tree. Each node has a branch for each state, which is the
// start of another node in branches or, at depth 1, the next state.
type tree struct {
	states, neighbours, nodes int // as the header gives them
	branches                  []int32
	depths                    []int
}

// readTree returns the function of a @TREE section, and the memory that it takes.
func readTree(s section) (f automaton.Function, bytes int64, err error) {
	var t tree
	for _, l := range s.lines {
		switch key, value := l.cutSetting(); {
		case key != "" && len(t.depths) > 0:
			err = l.fault("a setting must come before the first node")
		case key == "num_states":
			t.states, err = l.setting(key, value, 2, 256)
		case key == "num_nodes":
			t.nodes, err = l.setting(key, value, 1, MaxBytes)
		case key == "num_neighbors":
			if t.neighbours, _ = strconv.Atoi(value); t.neighbours != 4 && t.neighbours != 8 {
				err = l.fault("`num_neighbors` must be 4 or 8, not %s", sim.Quote(value))
			}
		default:
			err = t.readNode(l)
		}
		if err != nil {
			return f, 0, err
		}
	}
	switch {
	case len(t.depths) == 0 || len(t.depths) != t.nodes:
		return f, 0, s.heading.fault("the tree has %s, but `num_nodes` is %d. It may have been cut short", sim.Count(len(t.depths), "node"), t.nodes)
	case t.depths[t.nodes-1] != t.neighbours+1:
		return f, 0, s.lines[len(s.lines)-1].fault("the last node is the root, and must have depth %d", t.neighbours+1)
	}
	order, root := treeOrder[8-t.neighbours:], int32(len(t.branches)-t.states)
	f = automaton.Function{States: t.states, Neighbours: automaton.Moore, Next: func(b *automaton.Block) uint8 {
		at := root
		for _, place := range order {
			at = t.branches[at+int32(b[place])]
		}
		return uint8(at)
	}}
	if t.neighbours == 4 {
		f.Neighbours = automaton.VonNeumann
	}
	return f, int64(4*cap(t.branches) + 8*cap(t.depths)), nil
}

func (t *tree) readNode(l line) error {
	if t.states == 0 || t.neighbours == 0 || t.nodes == 0 {
		return l.fault("a tree starts with `num_states`, `num_neighbors` and `num_nodes`, and one is missing above %s", sim.Quote(l.text))
	}
	fields := strings.Fields(l.text)
	if len(fields) != t.states+1 {
		return l.fault("a node is its depth and a number for each of the %d states, but this has %s", t.states, sim.Count(len(fields), "word"))
	}
	depth, err := l.setting("depth", fields[0], 1, t.neighbours+1)
	if err != nil {
		return err
	}
	for _, field := range fields[1:] {
		n, err := strconv.Atoi(field)
		switch {
		case depth == 1 && (err != nil || n < 0 || n >= t.states):
			return l.fault("%s is not a state, which is a number from 0 to %d", sim.Quote(field), t.states-1)
		case depth == 1:
		case err != nil || n < 0 || n >= len(t.depths) || t.depths[n] != depth-1:
			return l.fault("%s is not the number of an earlier node of depth %d", sim.Quote(field), depth-1)
		default:
			n *= t.states
		}
		t.branches = append(t.branches, int32(n))
	}
	t.depths = append(t.depths, depth)
	return nil
}
