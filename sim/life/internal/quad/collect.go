package quad

// Collect frees every square that t does not need, and returns t as it is now numbered.
// No other tree survives. What HashLife knows of t's squares is kept, unless
// the store would then still take more than most bytes.
func (s *Store) Collect(t Tree, most int64) Tree {
	t = s.keep(t, s.marked(t, true), true, s)
	if s.Used() > most {
		t = s.keep(t, s.marked(t, false), false, s)
	}
	return t
}

// Copy returns a store that holds only t.
func (s *Store) Copy(t Tree) (*Store, Tree) {
	m := s.marked(t, false)
	to := newStore(m.nodeCount, m.leafCount)
	return to, s.keep(t, m, false, to)
}

// marked numbers the squares that t needs, and HashLife's results for them if asked.
func (s *Store) marked(t Tree, results bool) moves {
	m := s.newMoves()
	s.mark(&m, t.root, results)
	m.nodeCount, m.leafCount = number(m.nodes, 0), number(m.leaves, isLeaf)
	return m
}

// keep moves the squares that t needs to the front of a store, which may be s
// itself. Their order stays, so children still come before their parents.
func (s *Store) keep(t Tree, m moves, results bool, to *Store) Tree {
	nodes, leaves := to.nodes[:0], to.leaves[:0]
	nodes, leaves = append(nodes, node{}), append(leaves, leaf{})
	for i, n := range s.nodes {
		if m.nodes[i] == 0 {
			continue
		}
		kept := node{}
		for q, kid := range n.kids {
			kept.kids[q] = *m.of(kid)
		}
		if results && n.full != 0 {
			kept.full = *m.of(n.full - 1) + 1
		}
		nodes = append(nodes, kept)
	}
	for i, l := range s.leaves {
		if m.leaves[i] != 0 {
			leaves = append(leaves, l)
		}
	}
	to.nodes, to.leaves, to.counts, to.tags = nodes, leaves, nil, 0
	clear(to.parts[:])
	to.indexNodes(cap(nodes))
	to.indexLeaves(cap(leaves))
	return Tree{*m.of(t.root), t.Level}
}

// moves holds a new id for each square, or 0.
type moves struct {
	nodes, leaves        []id
	nodeCount, leafCount int // of the ids that are not 0
}

func (s *Store) newMoves() moves {
	return moves{nodes: make([]id, len(s.nodes)), leaves: make([]id, len(s.leaves))}
}

func (m *moves) of(i id) *id {
	if i&isLeaf != 0 {
		return &m.leaves[i&^isLeaf]
	}
	return &m.nodes[i]
}

func (s *Store) mark(m *moves, i id, results bool) {
	if i == 0 || *m.of(i) != 0 {
		return
	}
	*m.of(i) = 1
	if i&isLeaf != 0 {
		return
	}
	n := &s.nodes[i]
	for _, kid := range n.kids {
		s.mark(m, kid, results)
	}
	if results && n.full != 0 {
		s.mark(m, n.full-1, results)
	}
}

// number gives the marked squares their new ids, and counts them.
func number(marks []id, flag id) (count int) {
	for i, marked := range marks {
		if marked != 0 {
			count++
			marks[i] = id(count) | flag
		}
	}
	return count
}
