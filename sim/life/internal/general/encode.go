package general

import (
	"context"
	"encoding/binary"
	"errors"
	"math"

	"ecobot/sim/life/internal/pattern"
)

// distinct lists the squares of a tree once each, children before parents, and
// returns a function that gives each square's place in the list, counted from 1.
func (s *store) distinct(t tree) (squares []id, number func(id) uint32) {
	nodes, leaves := make([]uint32, len(s.nodes.entries)), make([]uint32, len(s.leaves.entries))
	slot := func(i id) *uint32 {
		if i&leafFlag != 0 {
			return &leaves[i&^leafFlag]
		}
		return &nodes[i]
	}
	var visit func(id)
	visit = func(i id) {
		if i == 0 || *slot(i) != 0 {
			return
		}
		if i&leafFlag == 0 {
			for _, child := range s.children(i) {
				visit(child)
			}
		}
		squares = append(squares, i)
		*slot(i) = uint32(len(squares))
	}
	visit(t.root)
	return squares, func(i id) uint32 { return *slot(i) }
}

// copyOf returns a store that holds only one tree, and the tree as it is numbered there.
func (s *store) copyOf(t tree) (*store, tree) {
	squares, number := s.distinct(t)
	leaves := 0
	for _, i := range squares {
		leaves += int(i / leafFlag)
	}
	to := &store{work: s.work, limit: math.MaxInt32}
	to.nodes.resize(len(squares) - leaves + 16)
	to.leaves.resize(leaves + 16)
	copies := make([]id, len(squares)+1)
	for n, i := range squares {
		if i&leafFlag != 0 {
			copies[n+1] = to.intern(s.cells(i))
			continue
		}
		q := s.children(i)
		copies[n+1] = to.join(copies[number(q[0])], copies[number(q[1])], copies[number(q[2])], copies[number(q[3])])
	}
	return to, tree{copies[len(squares)], t.level}
}

// Append writes the cells after data. Equal patterns give equal bytes.
//
// The first byte is 1 if the next step is an odd one, and otherwise 0. Then come the
// distinct squares, children first and the root last. A leaf is a 0, a bit for each
// live cell and, in a rule of more than two states, each one's state. A node is a 1,
// and for each child how many squares back it is, or 0 if it is empty.
func (u *Universe) Append(data []byte) ([]byte, error) {
	if data = append(data, 0); u.odd {
		data[len(data)-1] = 1
	}
	squares, number := u.store.distinct(u.tree)
	for _, i := range squares {
		if i&leafFlag != 0 {
			cells := u.store.cells(i)
			data = binary.LittleEndian.AppendUint64(append(data, 0), cells.live())
			for _, state := range cells {
				if state != 0 && u.rule.States() > 2 {
					data = append(data, state)
				}
			}
			continue
		}
		data = append(data, 1)
		for _, child := range u.store.children(i) {
			data = binary.AppendUvarint(data, uint64(min(number(child), 1)*(number(i)-number(child))))
		}
	}
	return data, nil
}

var errDamaged = errors.New("damaged cells")

// Decode restores the cells that [Universe.Append] wrote. It trusts nothing in the data.
func Decode(data []byte, rule pattern.Rule, memory int64) (*Universe, error) {
	u := empty(rule, memory)
	if len(data) == 0 {
		return nil, errDamaged
	}
	u.odd = data[0] == 1 && rule.Automaton.Alternates
	u.store.begin(context.Background(), u.storeLimit())
	d := decoder{store: u.store, data: data[1:], withStates: rule.States() > 2}
	last := emptyTree
	for len(d.data) > 0 && u.store.err == nil {
		kind := d.data[0]
		var ok bool
		if d.data = d.data[1:]; kind == 0 {
			last, ok = d.leaf()
		} else {
			last, ok = d.node()
		}
		// A square that is empty or repeated would take memory here, but none in the store.
		if fresh := len(u.store.nodes.entries)+len(u.store.leaves.entries)-2 > len(d.squares); !ok || !fresh && u.store.err == nil {
			return nil, errDamaged
		}
		d.squares = append(d.squares, last)
	}
	if last.level == leafLevel && u.store.err == nil {
		return nil, errDamaged
	}
	return u, u.accept(u.store.trimmed(last.root, last.level))
}

type decoder struct {
	store      *store
	data       []byte
	withStates bool
	squares    []tree
}

func (d *decoder) leaf() (tree, bool) {
	if len(d.data) < 8 {
		return tree{}, false
	}
	live := binary.LittleEndian.Uint64(d.data)
	d.data = d.data[8:]
	var cells leaf
	for bit := range cells {
		if cells[bit] = uint8(live >> bit & 1); cells[bit] == 1 && d.withStates {
			if len(d.data) == 0 {
				return tree{}, false
			}
			cells[bit], d.data = d.data[0], d.data[1:]
		}
	}
	return tree{d.store.internForeign(&cells), leafLevel}, true
}

func (d *decoder) node() (tree, bool) {
	var children quarters
	level := 0
	for q := range children {
		back, size := binary.Uvarint(d.data)
		if size <= 0 || back > uint64(len(d.squares)) {
			return tree{}, false
		}
		if d.data = d.data[size:]; back == 0 {
			continue
		}
		child := d.squares[len(d.squares)-int(back)]
		if level != 0 && level != child.level+1 || child.level >= maxLevel {
			return tree{}, false
		}
		children[q], level = child.root, child.level+1
	}
	return tree{d.store.joinAll(children), level}, level != 0
}
