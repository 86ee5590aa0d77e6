package rule

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"ecobot/sim"
	"ecobot/sim/life/internal/automaton"
)

// largerSpellings are the three notations of Larger than Life, in upper case: Mirek
// Wojtowicz's, Kellie Evans's, and HROT, which has lists of counts.
var largerSpellings = sync.OnceValue(func() [3]*regexp.Regexp {
	const list = `((?:\d+(?:-\d+)?(?:,\d+(?:-\d+)?)*)?)`
	return [...]*regexp.Regexp{
		regexp.MustCompile(`^R(\d+),C(\d+),M([01]),S(\d+)\.\.(\d+),B(\d+)\.\.(\d+),N(.+)$`),
		regexp.MustCompile(`^(\d+),(\d+),(\d+),(\d+),(\d+)$`),
		regexp.MustCompile(`^R(\d+),C(\d+),S` + list + `,B` + list + `(?:,N(.+))?$`),
	}
})

// largerText is a Larger than Life rule, taken apart.
type largerText struct {
	reach, states, survive, birth, shape string
	middle                               string // "1" if a cell counts itself, "0" if not, and "" in HROT
}

// parseLarger reads a rule of the family Larger than Life.
func parseLarger(name string) (*automaton.Automaton, error) {
	if !strings.Contains(name, ",") {
		return nil, errNotation
	}
	spellings := largerSpellings()
	if m := spellings[0].FindStringSubmatch(name); m != nil {
		return largerText{m[1], m[2], m[4] + "-" + m[5], m[6] + "-" + m[7], m[8], m[3]}.automaton()
	}
	if m := spellings[1].FindStringSubmatch(name); m != nil {
		return largerText{m[1], "0", m[4] + "-" + m[5], m[2] + "-" + m[3], "M", "1"}.automaton()
	}
	if m := spellings[2].FindStringSubmatch(name); m != nil {
		return largerText{m[1], m[2], m[3], m[4], cmp.Or(m[5], "M"), ""}.automaton()
	}
	return nil, errNotation
}

// whole reads digits. Too many give a number that is too large for any use here.
func whole(digits string) int {
	n, _ := strconv.ParseInt(digits, 10, 32)
	return int(n)
}

func (t largerText) automaton() (*automaton.Automaton, error) {
	reach, states := whole(t.reach), max(whole(t.states), 2)
	if states > 256 {
		return nil, errors.New("`C` is how many states a cell has, which is at most 256")
	}
	l, err := neighbourhood(t.shape, reach, states, t.middle == "1")
	if err != nil {
		return nil, err
	}
	most, plain := 0, l.StateWeights == nil && t.middle != "1" && t.shape != "G"
	for rows := -l.Range; rows <= l.Range; rows++ {
		for cols := -l.Range; cols <= l.Range; cols++ {
			weight := l.Weight(rows, cols)
			l.Full, most, plain = l.Full+weight, most+max(weight, 0), plain && weight >= 0
		}
	}
	emptyCount := 0
	if l.StateWeights != nil {
		most, emptyCount = most*int(slices.Max(l.StateWeights)), l.Full*int(l.StateWeights[0])
	}
	if t.middle == "1" && t.shape[0] == 'W' {
		most++ // Golly allows a count for the middle cell, though the weights have it already.
	}
	if l.Birth, err = parseCounts(t.birth, most); err != nil {
		return nil, err
	}
	if l.Survive, err = parseCounts(t.survive, most); err != nil {
		return nil, err
	}
	if (l.Birth.Has(0) || l.Birth.Has(emptyCount)) && (states > 2 || !plain) {
		return nil, errors.New("empty space would come alive, which works only with two states, `M0`, and no weights that are negative, Gaussian or for states")
	}
	return l.Automaton(t.name(reach, l)), nil
}

// parseCounts reads a list such as "2,5-9", and joins spans that touch.
func parseCounts(list string, most int) (joined automaton.Counts, err error) {
	var counts automaton.Counts
	for item := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		first, last, _ := strings.Cut(item, "-")
		span := automaton.Span{Least: whole(first), Most: whole(cmp.Or(last, first))}
		switch {
		case span.Least > span.Most:
			return nil, fmt.Errorf("the counts from %d to %d run backwards", span.Least, span.Most)
		case span.Most > most:
			return nil, fmt.Errorf("its neighbourhood counts up to %s, so %s cannot be in the rule", sim.Commas(int64(most)), sim.Commas(int64(span.Most)))
		}
		counts = append(counts, span)
	}
	slices.SortFunc(counts, func(a, b automaton.Span) int { return a.Least - b.Least })
	for _, span := range counts {
		if last := len(joined) - 1; last >= 0 && span.Least <= joined[last].Most+1 {
			joined[last].Most = max(joined[last].Most, span.Most)
		} else {
			joined = append(joined, span)
		}
	}
	return joined, nil
}

// name spells the rule as Golly does, in the notation in which it came.
func (t largerText) name(reach int, l automaton.Larger) string {
	states := l.States
	if states == 2 {
		states = 0
	}
	if t.middle != "" {
		s, b := l.Survive[0], l.Birth[0]
		return fmt.Sprintf("R%d,C%d,M%s,S%d..%d,B%d..%d,N%s", reach, states, t.middle, s.Least, s.Most, b.Least, b.Most, t.shape)
	}
	list := func(counts automaton.Counts) string {
		items := make([]string, len(counts))
		for i, span := range counts {
			if items[i] = fmt.Sprint(span.Least); span.Most > span.Least {
				items[i] += fmt.Sprint("-", span.Most)
			}
		}
		return strings.Join(items, ",")
	}
	return strings.TrimSuffix(fmt.Sprintf("R%d,C%d,S%s,B%s,N%s", reach, states, list(l.Survive), list(l.Birth), t.shape), ",NM")
}
