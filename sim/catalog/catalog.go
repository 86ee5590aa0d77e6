// Package catalog lists the kinds of world, opens a file of any format that eco
// reads, and writes the world file. It imports sim and the kinds.
package catalog

import (
	"slices"
	"strings"

	"ecobot/sim"
	"ecobot/sim/ecosystem"
	"ecobot/sim/life"
	"ecobot/sim/predator"
	"ecobot/sim/vitality"
)

var kinds = []*sim.Kind{predator.Kind(), life.Kind(), vitality.Kind(), ecosystem.Kind()}

// Kinds lists every kind of world, in the order that help shows them.
func Kinds() []*sim.Kind { return slices.Clone(kinds) }

// Find returns the kind with that name, in any letter case.
func Find(name string) (*sim.Kind, error) {
	var names []string
	for _, kind := range Kinds() {
		if strings.EqualFold(name, kind.Name) {
			return kind, nil
		}
		names = append(names, kind.Name)
	}
	advice := sim.DidYouMean(strings.ToLower(name), names)
	if advice == "" {
		advice = " The kinds are `" + strings.Join(names, "`, `") + "`."
	}
	return nil, sim.Errorf("There is no kind of world called %s.%s", sim.Quote(name), advice)
}

// Named returns the kind that some words in lower case start with, and the rest of them. It
// knows a kind by its aliases, too, and by the name of one of its ready-made worlds.
func Named(words []string) (kind *sim.Kind, rest []string, err error) {
	for n := len(words); n > 0; n-- {
		name := strings.Join(words[:n], "-")
		for _, kind := range kinds {
			if name == kind.Name || slices.Contains(kind.Aliases, name) {
				return kind, words[n:], nil
			}
		}
	}
	for _, kind := range kinds {
		if slices.ContainsFunc(kind.Options, func(o sim.Option) bool { return o.Fixed && slices.Contains(o.Choices, strings.Join(words, "-")) }) {
			return kind, words, nil
		}
	}
	kind, err = Find(words[0])
	return kind, words[1:], err
}

// Arena returns the kind and the settings of the world in which contests are held.
func Arena() (*sim.Kind, []sim.Setting) {
	return ecosystem.Kind(), []sim.Setting{{Key: "scenario", Value: "arena"}}
}
