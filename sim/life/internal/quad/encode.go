package quad

import (
	"context"
	"encoding/binary"
	"errors"
	"math"
	"math/bits"

	"ecobot/sim/life/internal/kernel"
)

// A tree is written as its level and then its root, depth first. A node is a
// byte with two bits for each child, followed by the children that need it. A
// leaf is 32 bits that say which of its bytes are not zero, and those bytes.
const (
	emptyChild = iota
	newChild   // written in place
	oldChild   // a varint: its number among the squares of its level so far
)

var errMalformed = errors.New("malformed tree")

// Append writes a tree after data. Equal patterns give equal bytes.
func (s *Store) Append(data []byte, t Tree) []byte {
	e := encoder{Store: s, data: append(data, byte(t.Level))}
	e.numbers = s.newMoves()
	e.square(t.root, t.Level)
	return e.data
}

type encoder struct {
	*Store
	data    []byte
	numbers moves // from 1
	written [MaxLevel + 1]id
}

func (e *encoder) square(i id, level int) {
	at := len(e.data)
	if level == leafLevel {
		e.data = append(e.data, 0, 0, 0, 0)
		for j := range 32 {
			if b := byte(e.cells(i).Row(j/2) >> (j % 2 * 8)); b != 0 {
				e.data[at+j/8] |= 1 << (j % 8)
				e.data = append(e.data, b)
			}
		}
		return
	}
	e.data = append(e.data, 0)
	for q, kid := range e.nodes[i].kids {
		switch number := e.numbers.of(kid); {
		case kid == 0:
		case *number != 0:
			e.data[at] |= oldChild << (2 * q)
			e.data = binary.AppendUvarint(e.data, uint64(*number-1))
		default:
			e.data[at] |= newChild << (2 * q)
			e.square(kid, level-1)
			e.written[level-1]++
			*number = e.written[level-1]
		}
	}
}

// Decode reads a tree that is the whole of data into a new store. It measures
// the tree first, so that it refuses at once one of more than memory bytes, and
// never has to grow a table.
func Decode(data []byte, memory int64) (*Store, Tree, error) {
	if len(data) == 0 || data[0] <= leafLevel || data[0] > MaxLevel {
		return nil, Tree{}, errMalformed
	}
	level := int(data[0])
	var counts [MaxLevel + 1]int
	if rest, ok := measure(data[1:], level, &counts); !ok || len(rest) > 0 {
		return nil, Tree{}, errMalformed
	}
	nodes := 0
	for _, n := range counts[leafLevel+1:] {
		nodes += n
	}
	if int64(nodes+counts[leafLevel])*squareBytes > memory {
		return nil, Tree{}, ErrMemory
	}
	d := decoder{Store: newStore(nodes, counts[leafLevel]), data: data[1:]}
	for l, n := range counts {
		d.read[l] = make([]id, 0, n)
	}
	d.begin(context.Background(), memory, math.MaxInt64)
	t, err := d.end(d.square(level), level)
	return d.Store, t, errors.Join(d.err, err)
}

// measure counts the squares of each level in the square that data starts with,
// and returns the data after it.
func measure(data []byte, level int, counts *[MaxLevel + 1]int) (rest []byte, ok bool) {
	counts[level]++
	if level == leafLevel {
		if len(data) < 4 {
			return nil, false
		}
		size := 4 + bits.OnesCount32(binary.LittleEndian.Uint32(data))
		return data[min(size, len(data)):], size <= len(data)
	}
	if len(data) == 0 {
		return nil, false
	}
	kinds := data[0]
	for rest, ok = data[1:], true; kinds != 0 && ok; kinds >>= 2 {
		switch kinds & 3 {
		case newChild:
			rest, ok = measure(rest, level-1, counts)
		case oldChild:
			_, size := binary.Uvarint(rest)
			rest, ok = rest[max(size, 0):], size > 0
		}
	}
	return rest, ok
}

type decoder struct {
	*Store
	data []byte
	read [MaxLevel + 1][]id
	err  error
}

func (d *decoder) byte() (b byte) {
	if len(d.data) == 0 {
		d.err = errMalformed
		return 0
	}
	b, d.data = d.data[0], d.data[1:]
	return b
}

func (d *decoder) square(level int) id {
	if d.err != nil {
		return 0
	}
	if level == leafLevel {
		var l kernel.Leaf
		present := [4]byte{d.byte(), d.byte(), d.byte(), d.byte()}
		for j := range 32 {
			if present[j/8]>>(j%8)&1 != 0 {
				l.Add(j/2, uint16(d.byte())<<(j%2*8))
			}
		}
		return d.intern(&l)
	}
	var kids [4]id
	kinds, read := d.byte(), &d.read[level-1]
	for q := range kids {
		switch kinds >> (2 * q) & 3 {
		case emptyChild:
		case newChild:
			kids[q] = d.square(level - 1)
			*read = append(*read, kids[q])
		case oldChild:
			if number, size := binary.Uvarint(d.data); size > 0 && number < uint64(len(*read)) {
				kids[q], d.data = (*read)[number], d.data[size:]
				break
			}
			fallthrough
		default:
			d.err = errMalformed
		}
	}
	return d.joinAll(kids)
}
