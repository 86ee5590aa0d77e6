package rulefile

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"ecobot/sim"
	"ecobot/sim/life/internal/automaton"
)

// A table is a @TABLE section while it is being read.
type table struct {
	states     int
	neighbours automaton.Neighbourhood
	symmetry   *symmetry
	memory     int64 // the limit, in bytes
	begun      bool  // a variable or a transition has been read

	declared    int // lines that give a variable
	variables   map[string]variable
	sets        []stateSet // first each single state, and then those of the variables
	setIDs      map[stateSet]setID
	transitions []transition
}

const mostVariables = 2000

// A stateSet has bit n set if it holds state n.
type stateSet [4]uint64

// A setID is an index of [table.sets]. That of a single state is the state.
type setID int32

type variable struct {
	states []uint8 // in the order written, which decides between transitions that overlap
	set    setID
}

// A transition gives the next state of a cell that, like each of its neighbours, has
// one of a set of states. The cell's set comes first.
type transition struct {
	inputs [9]setID
	next   uint8
}

var neighbourhoods = map[string]automaton.Neighbourhood{
	"moore": automaton.Moore, "vonneumann": automaton.VonNeumann, "hexagonal": automaton.Hexagonal, "onedimensional": automaton.OneDimensional,
}

// readTable returns the function of a @TABLE section, and the memory that it takes.
func readTable(s section, memory int64) (f automaton.Function, bytes int64, err error) {
	t := table{memory: memory, variables: map[string]variable{}, setIDs: map[stateSet]setID{}}
	for state := range 256 {
		t.intern([]uint8{uint8(state)})
	}
	const needs = "a table starts with `n_states`, `neighborhood` and `symmetries`, and one is missing"
	for _, l := range s.lines {
		switch key, value := l.cutSetting(); {
		case key == "n_states" || key == "neighborhood" || key == "symmetries":
			err = t.readSetting(l, key, value)
		case t.states == 0 || t.symmetry == nil:
			err = l.fault(needs+" above %s", sim.Quote(l.text))
		case len(key) > 4 && strings.TrimSpace(key[:4]) == "var":
			t.begun, err = true, t.readVariable(l)
		default:
			t.begun, err = true, t.readTransition(l)
		}
		if err != nil {
			return f, 0, err
		}
	}
	if t.states == 0 || t.symmetry == nil {
		return f, 0, s.heading.fault(needs)
	}
	m := t.matcher()
	return automaton.Function{States: t.states, Neighbours: t.neighbours, Next: m.next, Cost: 2 * m.words}, m.bytes(), nil
}

func (t *table) readSetting(l line, key, value string) (err error) {
	switch {
	case t.begun:
		return l.fault("`%s` must come before the variables and transitions", key)
	case key == "n_states":
		t.states, err = l.setting(key, value, 2, 256)
	case key == "neighborhood":
		if t.neighbours, t.symmetry = neighbourhoods[strings.ToLower(value)], nil; t.neighbours == nil {
			return l.fault("`neighborhood` must be `Moore`, `vonNeumann`, `hexagonal` or `oneDimensional`, not %s", sim.Quote(value))
		}
	case t.neighbours == nil:
		return l.fault("`neighborhood` must come before `symmetries`")
	default:
		known := symmetries(len(t.neighbours))
		if t.symmetry = known[strings.ToLower(value)]; t.symmetry == nil {
			return l.fault("with this neighborhood `symmetries` must be one of `%s`, not %s",
				strings.Join(slices.Sorted(maps.Keys(known)), "`, `"), sim.Quote(value))
		}
	}
	return err
}

func (t *table) intern(states []uint8) setID {
	var set stateSet
	for _, state := range states {
		set[state/64] |= 1 << (state % 64)
	}
	id, ok := t.setIDs[set]
	if !ok {
		id = setID(len(t.sets))
		t.sets, t.setIDs[set] = append(t.sets, set), id
	}
	return id
}

func words(text, separators string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == '\t' || strings.ContainsRune(separators, r) })
}

// meaning returns what a word stands for: a variable, or one state.
func (t *table) meaning(l line, word string) (variable, error) {
	if v, ok := t.variables[word]; ok {
		return v, nil
	}
	state, err := strconv.Atoi(word)
	if err != nil || state < 0 || state >= t.states {
		return variable{}, l.fault("%s is neither a state, from 0 to %d, nor a variable from a line above", sim.Quote(word), t.states-1)
	}
	return variable{[]uint8{uint8(state)}, setID(state)}, nil
}

// readVariable reads a line such as "var a={0,1,b}".
func (t *table) readVariable(l line) error {
	parts := words(l.text, "={,}")
	if len(parts) < 3 {
		return l.fault("a variable is written like `var a={0,1,2}`, not %s", sim.Quote(l.text))
	}
	if t.declared++; t.declared > mostVariables {
		return l.fault("a table has at most %s variables", sim.Commas(mostVariables))
	}
	var states []uint8
	var seen [256]bool
	for _, word := range parts[2:] {
		v, err := t.meaning(l, word)
		if err != nil {
			return err
		}
		for _, state := range v.states {
			if !seen[state] {
				states, seen[state] = append(states, state), true
			}
		}
	}
	t.variables[parts[1]] = variable{states, t.intern(states)}
	return nil
}

// readTransition reads the states of a cell and its neighbours, and the cell's next.
// A variable that stands twice has one value throughout, so the line is repeated for each.
func (t *table) readTransition(l line) error {
	parts, want := words(l.text, ","), len(t.neighbours)+2
	if t.states <= 10 && len(t.variables) == 0 && !strings.Contains(l.text, ",") && len(parts[0]) >= want {
		parts = strings.Split(parts[0], "")
	}
	if len(parts) < want {
		return l.fault("a transition is %d states: the cell's, its %d neighbours' and its next. %s has %d", want, want-2, sim.Quote(l.text), len(parts))
	}
	parts = parts[:want] // Golly takes the rest for a remark.
	meanings, bound := make([]variable, want), []string(nil)
	for i, word := range parts {
		var err error
		if meanings[i], err = t.meaning(l, word); err != nil {
			return err
		}
		if len(meanings[i].states) > 1 && slices.Contains(parts[:i], word) && !slices.Contains(bound, word) {
			bound = append(bound, word)
		}
	}
	if result := parts[want-1]; len(meanings[want-1].states) > 1 && !slices.Contains(bound, result) {
		return l.fault("the next state %s is a variable, so it must also stand earlier in the line", sim.Quote(result))
	}
	slices.Sort(bound) // In Golly the first name in the alphabet changes fastest.
	switch {
	case t.expand(parts, meanings, bound):
		return nil
	case len(t.transitions) < t.mostTransitions():
		return errMemory
	}
	return l.fault("with its variables and symmetries written out, the table has more than %s transitions by this line, which is the limit for %s. A `@TREE` of the same rule may be smaller",
		sim.Commas(int64(t.mostTransitions())), sim.Count(t.states, "state"))
}

// expand adds a line's transitions for every value of its bound variables, and reports
// whether they were within the limits.
func (t *table) expand(parts []string, meanings []variable, bound []string) bool {
	if len(bound) == 0 {
		last := len(parts) - 1
		tr := transition{next: uint8(meanings[last].set)}
		for i, m := range meanings[:last] {
			tr.inputs[i] = m.set
		}
		for tr := range t.symmetry.images(tr, len(t.neighbours)) {
			if len(t.transitions) == t.mostTransitions() || int64(len(t.transitions))*t.transitionCost() > t.memory {
				return false
			}
			t.transitions = append(t.transitions, tr)
		}
		return true
	}
	name := bound[len(bound)-1]
	for _, state := range t.variables[name].states {
		for i, word := range parts {
			if word == name {
				meanings[i].set = setID(state)
			}
		}
		if !t.expand(parts, meanings, bound[:len(bound)-1]) {
			return false
		}
	}
	return true
}
