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

// Arena returns the kind and the settings of the world in which contests are held.
func Arena() (*sim.Kind, []sim.Setting) {
	return ecosystem.Kind(), []sim.Setting{{Key: "scenario", Value: "arena"}}
}
