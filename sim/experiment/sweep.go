package experiment

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"ecobot/sim"
	"ecobot/sim/option"
)

// A sweep is the values given for each option, in the order typed, since one
// option may set others.
type sweep []axis

type axis struct {
	key    string
	values []value // more than one if the option is swept
}

type value struct {
	text   string
	label  string  // the text, or the percentage that was typed for it
	number float64 // 0 for a word
}

// with returns the sweep with the option's values replaced by those typed.
func (s sweep) with(o sim.Option, typed string, l sim.Limits) (sweep, error) {
	s = slices.DeleteFunc(s, func(a axis) bool { return a.key == o.Name })
	if o.Type == sim.Word {
		return append(s, axis{o.Name, []value{{text: typed}}}), nil
	}
	var values []value
	for _, item := range splitList(typed) {
		v, err := parseNumber(o, item, l)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(values, func(other value) bool { return other.text == v.text }) {
			values = append(values, v)
		}
		if len(values) > mostTrials {
			break // That is enough to be refused.
		}
	}
	return append(s, axis{o.Name, values}), nil
}

var thousandsGroup = regexp.MustCompile(`^0\d\d$`)

// splitList splits at commas. "100,200" is two numbers, but nobody writes a
// number as 000 or 050, so "500,1,000" is five hundred and a thousand.
func splitList(typed string) []string {
	var items []string
	for item := range strings.SplitSeq(typed, ",") {
		if n := len(items); n > 0 && thousandsGroup.MatchString(item) {
			items[n-1] += "," + item
		} else {
			items = append(items, item)
		}
	}
	return items
}

// parseNumber checks a value against its option's range, and spells it plainly.
func parseNumber(o sim.Option, typed string, l sim.Limits) (value, error) {
	type number struct {
		whole  int
		chance option.Chance
	}
	row := option.Whole(o, func(n *number) *int { return &n.whole })
	if o.Type == sim.Chance {
		row = option.Probability(o, func(n *number) *option.Chance { return &n.chance })
	}
	var n number
	percent := strings.HasSuffix(typed, "%")
	if o.Percent {
		typed = strings.TrimSuffix(typed, "%")
	}
	if err := row.Set(&n, typed, l); err != nil {
		return value{}, err
	}
	text := row.Get(&n)
	f, err := strconv.ParseFloat(text, 64)
	v := value{text, text, f}
	if percent {
		if o.Type == sim.Chance {
			f *= 100
		}
		v.label = strconv.FormatFloat(f, 'f', -1, 32) + "%"
	}
	return v, err
}

// ends returns the sweep with only the least and greatest of each list.
func (s sweep) ends() sweep {
	byNumber := func(a, b value) int { return cmp.Compare(a.number, b.number) }
	var ends sweep
	for _, a := range s {
		both := []value{slices.MinFunc(a.values, byNumber), slices.MaxFunc(a.values, byNumber)}
		ends = append(ends, axis{a.key, slices.Compact(both)})
	}
	return ends
}

// A point is one value of each axis.
type point struct {
	settings []sim.Setting
	swept    []string // the values of the axes that have several
	labels   []string // parallel to swept
	change   change   // made to each world before it runs
}

// points returns every combination, with the last axis changing fastest.
func (s sweep) points() []point {
	points := []point{{}}
	for _, a := range s {
		var next []point
		for _, p := range points {
			for _, v := range a.values {
				q := point{settings: append(slices.Clip(p.settings), sim.Setting{Key: a.key, Value: v.text}), swept: p.swept, labels: p.labels}
				if len(a.values) > 1 {
					q.swept, q.labels = append(slices.Clip(p.swept), v.text), append(slices.Clip(p.labels), v.label)
				}
				next = append(next, q)
			}
		}
		points = next
	}
	return points
}

// size counts the points.
func (s sweep) size() int {
	n := 1
	for _, a := range s {
		n *= len(a.values)
	}
	return n
}

// keys names the options that are swept.
func (s sweep) keys() []string {
	var keys []string
	for _, a := range s {
		if len(a.values) > 1 {
			keys = append(keys, a.key)
		}
	}
	return keys
}
