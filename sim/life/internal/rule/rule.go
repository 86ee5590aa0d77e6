// Package rule reads the name of a rule, in any of Golly's notations, together with
// the grid that may follow it. It imports only sim and its siblings.
package rule

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"ecobot/sim"
	"ecobot/sim/life/internal/automaton"
	"ecobot/sim/life/internal/pattern"
)

// MaxName is the length of the longest rule that can be written out. One with a
// weight for each neighbour may need it.
const MaxName = 2000

// A Library holds the rules that come from files.
type Library struct {
	Own    *automaton.Automaton // the file that came with the pattern or world, or nil
	Folder fs.FS                // holds NAME.rule files, or is nil
	Memory int64                // in bytes, for reading one of those
}

// LibraryOf returns the files that a world can use, given its present rule.
func LibraryOf(present pattern.Rule, l sim.Limits) Library {
	if present.Source() == "" {
		return Library{Folder: l.Rules, Memory: l.Memory}
	}
	return Library{Own: present.Automaton, Folder: l.Rules, Memory: l.Memory}
}

// errNotation means that a text is not in the notation that a function reads.
var errNotation = errors.New("another notation")

// Parse reads a rule such as "B3/S23", "HighLife", "345/2/4" or "B2-a/S12:T40,30".
// A rule that the engines cannot run exactly is a [sim.UserError] that names it.
func (l Library) Parse(text string) (pattern.Rule, error) {
	text = strings.TrimSpace(text)
	rule, err := l.parse(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		limit, ok := errors.AsType[*sim.UserError](err)
		message := fmt.Sprintf("I cannot run %s: %s.", sim.Quote("rule "+text), strings.TrimSuffix(err.Error(), "."))
		return pattern.Rule{}, &sim.UserError{Message: message, Memory: ok && limit.Memory}
	}
	return rule, nil
}

// Parse is [Library.Parse] without any files.
func Parse(text string) (pattern.Rule, error) { return Library{}.Parse(text) }

func (l Library) parse(text string) (pattern.Rule, error) {
	if len(text) > MaxName {
		return pattern.Rule{}, errors.New("it is longer than " + sim.Commas(MaxName) + " characters")
	}
	name, suffix, bounded := strings.Cut(text, ":")
	rule, wide, err := l.find(name)
	if err == nil && bounded {
		err = bound(&rule, strings.ToLower(suffix))
	}
	if err == nil && wide {
		err = fitRange(&rule)
	}
	if err == nil && rule.Birth|rule.Survive != 0 && rule.Simple() {
		rule.Automaton = nil
	}
	return rule, err
}

// find returns a rule on the plane, and whether it is of the family Larger than Life.
// As in Golly, a notation goes before a file in the folder.
func (l Library) find(name string) (rule pattern.Rule, wide bool, err error) {
	if l.Own != nil && strings.EqualFold(name, l.Own.Name) {
		return pattern.Rule{Automaton: l.Own}, false, nil
	}
	rule, wide, fault := parseNotation(name)
	if fault == nil {
		return rule, wide, nil
	}
	if a, err := l.fromFolder(name); a != nil || err != nil {
		return pattern.Rule{Automaton: a}, false, err
	}
	if usual, ok := usualName(name); ok && usual.builtIn != nil {
		return pattern.Rule{Automaton: usual.builtIn()}, false, nil
	} else if ok {
		return parseNotation(usual.notation)
	}
	if errors.Is(fault, errNotation) {
		fault = l.unknown(name)
	}
	return pattern.Rule{}, false, fault
}

func parseNotation(name string) (rule pattern.Rule, wide bool, err error) {
	if a, err := parseLarger(strings.ToUpper(name)); !errors.Is(err, errNotation) {
		return pattern.Rule{Automaton: a}, true, err
	}
	rule, err = parseRangeOne(name)
	return rule, false, err
}
