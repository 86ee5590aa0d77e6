// Package rulefile reads Golly's .rule files, which give a transition function as a
// table or as a tree. It imports only sim and automaton.
package rulefile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ecobot/sim"
	"ecobot/sim/life/internal/automaton"
)

// MaxBytes is the size of the largest rule file. A world is stored with its rule's.
const MaxBytes = 1 << 20

// Header is what a rule file starts with.
const Header = "@RULE"

// maxName is the most that NAME.rule can have as a file's name. A turmite's name spells
// out its whole table, and needs much of that.
const maxName = 250

// textCost is the memory that a byte of a file may take, once it is split into lines.
const textCost = 32

var errMemory = &sim.UserError{Memory: true, Message: "The rule file is too large for the memory limit."}

// A line is one line of a file, without its comment or spaces round it.
type line struct {
	text   string
	number int
}

func (l line) fault(format string, args ...any) error {
	return sim.Errorf("Line %d: %s.", l.number, fmt.Sprintf(format, args...))
}

// A section is a line such as "@TABLE", and the lines under it that are not empty.
type section struct {
	heading line
	lines   []line
}

// Read reads a rule file whose lines end in "\n", and whose first line has that
// number in what was sent. Memory is in bytes. The error is a [sim.UserError] with the
// line and the cause.
func Read(text string, firstLine int, memory int64) (*automaton.Automaton, error) {
	if len(text) > MaxBytes {
		return nil, line{number: firstLine}.fault("a rule file is at most %d MiB", MaxBytes>>20)
	}
	if int64(len(text))*textCost > memory {
		return nil, errMemory
	}
	sections, source := split(text, firstLine)
	if len(sections) == 0 || !strings.HasPrefix(sections[0].heading.text, Header) {
		return nil, line{number: firstLine}.fault("a rule file starts with `%s` and the rule's name", Header)
	}
	top := sections[0].heading
	name := strings.TrimSpace(strings.TrimPrefix(top.text, Header))
	if name == "" || len(name) > maxName || strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(":/\\`", r) }) {
		return nil, top.fault("after `%s` comes a name of up to %d letters, digits and hyphens, not %s", Header, maxName, sim.Quote(name))
	}

	var f automaton.Function
	var bytes int64
	var err error
	switch s := first(sections, "@TABLE", "@TREE"); s.heading.text {
	case "@TABLE":
		f, bytes, err = readTable(s, memory)
	case "@TREE":
		f, bytes, err = readTree(s)
	default:
		err = top.fault("the rule has no `@TABLE` or `@TREE` section to say what cells do. It needs its line breaks, so attach it as a file")
	}
	if err != nil {
		return nil, err
	}
	if state := f.Next(new(automaton.Block)); state != 0 {
		return nil, top.fault("in this rule an empty cell among empty cells goes to state %d, which would fill all of space. State 0 must stay 0 there", state)
	}
	a := f.Automaton(name, looks(f.States, sections))
	a.Source, a.Bytes = source, bytes+int64(len(source))
	return a, nil
}

// split cuts a file into sections. The source is the file without its icons, which
// may be most of it.
func split(text string, number int) (sections []section, source string) {
	var kept strings.Builder
	icons := false
	for whole := range strings.Lines(text) {
		content, _, _ := strings.Cut(whole, "#")
		l := line{strings.TrimSpace(content), number}
		switch number++; {
		case strings.HasPrefix(l.text, "@"):
			sections, icons = append(sections, section{heading: l}), l.text == "@ICONS"
		case l.text != "" && len(sections) > 0 && !icons:
			last := &sections[len(sections)-1]
			last.lines = append(last.lines, l)
		}
		if len(sections) > 0 && !icons {
			kept.WriteString(whole)
		}
	}
	return sections, strings.TrimSpace(kept.String())
}

// first returns the first section that has one of the headings, or the zero section.
func first(sections []section, headings ...string) section {
	for _, s := range sections {
		if slices.Contains(headings, s.heading.text) {
			return s
		}
	}
	return section{}
}

// setting reads a whole number from least to most, for which a line gives a key.
func (l line) setting(key, value string, least, most int) (int, error) {
	n, err := strconv.Atoi(value)
	if err != nil || n < least || n > most {
		return 0, l.fault("`%s` must be a number from %d to %s, not %s", key, least, sim.Commas(int64(most)), sim.Quote(value))
	}
	return n, nil
}

// cutSetting splits a line such as "n_states:4" or "num_states=4".
func (l line) cutSetting() (key, value string) {
	if i := strings.IndexAny(l.text, ":="); i >= 0 {
		return strings.ToLower(strings.TrimSpace(l.text[:i])), strings.TrimSpace(l.text[i+1:])
	}
	return "", ""
}
