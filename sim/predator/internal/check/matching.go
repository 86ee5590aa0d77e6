package check

import (
	"slices"

	"ecobot/sim/predator/internal/transcript"
)

// A claim is a critter of the earlier board, or an offspring that it may have had,
// with the cells of the later board on which it could stand.
type claim struct {
	from      place
	offspring bool
	cells     []place // those that do not hold its species are ignored
}

// A matching pairs claims with the critters of one species on the later board, by
// augmenting paths. A claim that has a critter always keeps one, so settling the
// claims that must be met before those that need not finds a pairing that meets them
// all and accounts for every critter, if there is any.
type matching struct {
	claims  []claim
	settled int     // how many of them have had their turn
	owner   []int16 // an index of claims, or unclaimed, or noCritter
	waiting int     // how many critters are unclaimed

	// A cell is visited if its entry equals search. After a search that fails, the
	// cells that it visited lead nowhere until the pairing changes, so they stay marked.
	visited []int16
	search  int16
	queue   []link
	pending []int16
}

// A link is a claim on an augmenting path. It would give up its cell to the claim at
// an earlier place in the queue.
type link struct {
	claim, previous int16
	cell            place
}

const (
	unclaimed = -1
	noCritter = -2
)

func (m *matching) reset(later *transcript.Board, species transcript.Cell) {
	m.claims, m.settled, m.waiting, m.search = m.claims[:0], 0, 0, 1
	clear(m.visited)
	for p, c := range later.Cells {
		m.owner[p] = noCritter
		if c == species {
			m.owner[p] = unclaimed
			m.waiting++
		}
	}
}

func (m *matching) add(c claim) { m.claims = append(m.claims, c) }

// settle finds critters for the claims added since the last call, and returns the indexes
// of those that get none. The result is valid until the next call.
func (m *matching) settle() []int16 {
	// On a crowded board most critters stay, so pairing them first keeps searches short.
	pending := m.pending[:0]
	for i := m.settled; i < len(m.claims); i++ {
		if c := &m.claims[i]; len(c.cells) == 0 || !m.take(int16(i), c.cells[:1]) {
			pending = append(pending, int16(i))
		}
	}
	pending = slices.DeleteFunc(pending, func(i int16) bool { return m.waiting > 0 && m.take(i, m.claims[i].cells) })
	m.pending = slices.DeleteFunc(pending, func(i int16) bool { return m.waiting > 0 && m.augment(i) })
	m.settled = len(m.claims)
	return m.pending
}

// take gives a claim an unclaimed critter on one of the cells, if there is any.
func (m *matching) take(i int16, cells []place) bool {
	for _, p := range cells {
		if m.owner[p] == unclaimed {
			m.owner[p] = i
			m.waiting--
			m.search++
			return true
		}
	}
	return false
}

// augment looks, breadth first, for a chain of claims that can each hand a critter on
// to the one before, and that ends in one that can take an unclaimed critter instead.
func (m *matching) augment(i int16) bool {
	m.queue = append(m.queue[:0], link{claim: i})
	for head := 0; head < len(m.queue); head++ {
		cells := m.claims[m.queue[head].claim].cells
		if m.take(m.queue[head].claim, cells) {
			for at := int16(head); at > 0; at = m.queue[at].previous {
				m.owner[m.queue[at].cell] = m.queue[m.queue[at].previous].claim
			}
			return true
		}
		for _, p := range cells {
			if m.visited[p] != m.search && m.owner[p] != noCritter {
				m.visited[p] = m.search
				m.queue = append(m.queue, link{m.owner[p], int16(head), p})
			}
		}
	}
	return false
}

// rivals counts a claim that was not met and all that compete with it. Between them
// they can reach one critter fewer than that.
func (m *matching) rivals(unmet claim) int {
	seen := make([]bool, len(m.owner))
	group := []claim{unmet}
	for i := 0; i < len(group); i++ {
		for _, p := range group[i].cells {
			if m.owner[p] >= 0 && !seen[p] {
				seen[p], group = true, append(group, m.claims[m.owner[p]])
			}
		}
	}
	return len(group)
}

// smallestSurplus returns an unclaimed critter, and the size of a group round it that
// one claim fewer can reach. It picks the smallest group, which is the easiest to see.
func (m *matching) smallestSurplus() (at place, size int) {
	// Seen from the other side, each critter claims the critters of the claims that reach it.
	held := make([]place, len(m.claims))
	for p, owner := range m.owner {
		if owner >= 0 {
			held[owner] = place(p)
		}
	}
	reverse := matching{claims: make([]claim, len(m.owner)), owner: make([]int16, len(m.owner))}
	for i, c := range m.claims {
		for _, p := range c.cells {
			reverse.claims[p].cells = append(reverse.claims[p].cells, held[i])
		}
	}
	for p := range reverse.owner {
		reverse.owner[p] = int16(p)
	}
	for p, owner := range m.owner {
		if owner != unclaimed {
			continue
		}
		if n := reverse.rivals(reverse.claims[p]); size == 0 || n < size {
			at, size = place(p), n
		}
	}
	return at, size
}
