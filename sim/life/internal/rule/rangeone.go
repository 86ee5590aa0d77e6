package rule

import (
	"encoding/base64"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"ecobot/sim/life/internal/automaton"
	"ecobot/sim/life/internal/pattern"
)

// A base is a two-state rule of range 1, on which the other families build.
type base struct {
	table      *automaton.Table
	neighbours automaton.Neighbourhood
	// A MAP rule has its name in bits. Any other has its births and survivals spelt
	// out, and the letter of its neighbourhood unless that is Moore's.
	bits, birth, survive, letter string
}

// suffixes are the families whose rules are named by a word after a base.
var suffixes = []struct {
	word string
	rule func(string, *automaton.Table, automaton.Neighbourhood) *automaton.Automaton
}{{"History", automaton.History}, {"Super", automaton.Super}, {"Investigator", automaton.Investigator}}

// parseRangeOne reads the notations for rules that look at a 3 by 3 block.
func parseRangeOne(name string) (pattern.Rule, error) {
	if number, ok := strings.CutPrefix(strings.ToLower(name), "w"); ok && number != "" && strings.Trim(number, "0123456789") == "" {
		a, err := wolfram(number)
		return pattern.Rule{Automaton: a}, err
	}
	for _, suffix := range suffixes {
		if cut := len(name) - len(suffix.word); cut > 0 && strings.EqualFold(name[cut:], suffix.word) {
			a, err := withSuffix(name[:cut], suffix.word, suffix.rule)
			return pattern.Rule{Automaton: a}, err
		}
	}
	b, states, err := parseBase(name)
	switch {
	case err != nil:
		return pattern.Rule{}, err
	case states > 2 && b.table[0]:
		return pattern.Rule{}, errors.New("with B0 empty space comes alive, which works only with two states")
	}
	rule := pattern.Rule{Automaton: automaton.Generations(b.name(states), b.table, states)}
	if states == 2 && b.bits+b.letter == "" && !b.table[0] && strings.Trim(b.birth+b.survive, "012345678") == "" {
		rule.Birth, rule.Survive = bitSet(b.birth), bitSet(b.survive)
	}
	return rule, nil
}

func withSuffix(name, word string, family func(string, *automaton.Table, automaton.Neighbourhood) *automaton.Automaton) (*automaton.Automaton, error) {
	if usual, ok := usualName(name); ok {
		name = usual.notation
	}
	b, states, err := parseBase(name)
	switch {
	case err != nil:
		return nil, err
	case states > 2:
		return nil, fmt.Errorf("`%s` can follow only a rule of two states", word)
	case b.table.Flashes():
		return nil, fmt.Errorf("`%s` cannot follow a rule in which empty space flashes on and off", word)
	}
	if name = b.name(2); name == "B3/S23" {
		name = "Life"
	}
	return family(name+word, b.table, b.neighbours), nil
}

func (b base) name(states int) string {
	switch {
	case b.bits != "" && states == 2:
		return "MAP" + b.bits
	case b.bits != "":
		return fmt.Sprintf("MAP%s/%d", b.bits, states)
	case states == 2:
		return "B" + b.birth + "/S" + b.survive + b.letter
	}
	return fmt.Sprintf("%s/%s/%d%s", b.survive, b.birth, states, b.letter)
}

func bitSet(digits string) (set uint16) {
	for _, d := range digits {
		set |= 1 << (d - '0')
	}
	return set
}

// rangeOneSpellings are the ways to write births and survivals, in lower case.
var rangeOneSpellings = sync.OnceValue(func() (all []*regexp.Regexp) {
	const counts = `(?:\d[-` + henselLetters + `\d]*)?`
	const birth, survive = `(?P<birth>` + counts + `)`, `(?P<survive>` + counts + `)`
	const ending = `(?P<letter>[hv]?)(?:[/_][cg]?(?P<states>\d+)(?P<letter2>[hv]?))?$`
	for _, spelling := range []string{
		`^b` + birth + `(?:[/_]?s` + survive + `|/)?` + ending,
		`^s` + survive + `[/_]?b` + birth + ending,
		`^` + survive + `[/_]` + birth + ending,
		`^g(?P<states>\d+)b` + birth + `s` + survive + `(?P<letter>[hv]?)$`,
	} {
		all = append(all, regexp.MustCompile(spelling))
	}
	return all
})

// parseBase reads births and survivals or a MAP, and the number of states after them.
func parseBase(name string) (base, int, error) {
	if len(name) > 3 && strings.EqualFold(name[:3], "MAP") {
		return parseMap(name[3:])
	}
	if strings.EqualFold(name, "Life") {
		name = "B3/S23"
	}
	for _, spelling := range rangeOneSpellings() {
		m := spelling.FindStringSubmatch(strings.ToLower(name))
		if m == nil {
			continue
		}
		part := func(name string) string {
			if i := spelling.SubexpIndex(name); i >= 0 {
				return m[i]
			}
			return ""
		}
		if strings.HasPrefix(m[0], "b") && !strings.Contains(m[0], "s") && part("states") != "" {
			break // In "B3/23" the number is more likely survivals than states.
		}
		b, err := counted(part("birth"), part("survive"), strings.ToUpper(part("letter")+part("letter2")))
		if err != nil {
			return base{}, 0, err
		}
		states, err := parseStates(part("states"))
		return b, states, err
	}
	return base{}, 0, errNotation
}

func parseStates(digits string) (int, error) {
	if digits == "" {
		return 2, nil
	}
	if n, err := strconv.Atoi(digits); err == nil && n >= 2 && n <= 256 {
		return n, nil
	}
	return 0, errors.New("its last number is how many states a cell has, which must be from 2 to 256")
}

// counted makes the rule of some births and survivals.
func counted(birth, survive, letter string) (b base, err error) {
	b = base{letter: letter, neighbours: map[string]automaton.Neighbourhood{"": automaton.Moore, "H": automaton.Hexagonal, "V": automaton.VonNeumann}[letter]}
	if b.neighbours == nil {
		return b, errNotation
	}
	var sets [2]shapeSet
	for i, text := range []string{birth, survive} {
		if sets[i], err = parseShapes(text, len(b.neighbours)); err != nil {
			return b, err
		}
	}
	b.birth, b.survive = sets[0].String(), sets[1].String()
	b.table = automaton.NewTable(func(block *automaton.Block) bool {
		var ring uint8
		for i, place := range b.neighbours {
			ring |= block[place] << i
		}
		return sets[block[automaton.Centre]].has(ring)
	})
	return b, nil
}

// parseMap reads what follows "MAP": in base 64, a bit for each way in which a cell
// and its neighbours can be alive. How many there are tells the neighbourhood.
func parseMap(text string) (base, int, error) {
	for _, neighbours := range []automaton.Neighbourhood{automaton.Moore, automaton.Hexagonal, automaton.VonNeumann} {
		length := base64.RawStdEncoding.EncodedLen(2 << len(neighbours) / 8)
		if len(text) < length {
			continue
		}
		bits, err := base64.RawStdEncoding.DecodeString(text[:length])
		rest := strings.TrimPrefix(text[length:], "==")
		digits, hasStates := strings.CutPrefix(rest, "/")
		if err != nil || len(bits)*8 != 2<<len(neighbours) || rest != "" && (!hasStates || digits == "" || strings.Trim(digits, "0123456789") != "") {
			continue
		}
		places := slices.Sorted(slices.Values(append([]int{automaton.Centre}, neighbours...)))
		b := base{neighbours: neighbours, bits: base64.RawStdEncoding.EncodeToString(bits)}
		b.table = automaton.NewTable(func(block *automaton.Block) bool {
			index := 0
			for _, place := range places {
				index = 2*index + int(block[place])
			}
			return bits[index/8]<<(index%8)&0x80 != 0
		})
		states, err := parseStates(digits)
		return b, states, err
	}
	return base{}, 0, errors.New("after `MAP` come 86 characters of base 64, or 22 for a hexagonal rule, or 6 for four neighbours")
}

// wolfram returns an elementary rule, in which each row is made from the one above it.
func wolfram(digits string) (*automaton.Automaton, error) {
	number, err := strconv.ParseUint(digits, 10, 8)
	if err != nil || number%2 == 1 {
		return nil, errors.New("the number of a Wolfram rule must be even, from 0 to 254. An odd one would fill empty space")
	}
	table := automaton.NewTable(func(b *automaton.Block) bool {
		return b[automaton.Centre] == 1 || number>>(4*b[automaton.NW]+2*b[automaton.N]+b[automaton.NE])&1 == 1
	})
	return automaton.Generations(fmt.Sprint("W", number), table, 2), nil
}
