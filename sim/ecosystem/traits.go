package ecosystem

import "ecobot/sim/option"

// A trait is a number that each animal has for itself, and that can evolve.
type trait int

const (
	speed trait = iota
	sight
	size
	shade
	traitCount
)

// An animal keeps its traits in hundredths, so that they can evolve by small degrees.
const hundredths = 100

const maxSight = 5

var traitTable = [traitCount]struct {
	name, help         string
	least, most, usual int
}{
	speed: {"speed", "cells that it moves in a step", 0, 4, 1},
	sight: {"sight", "how far it sees food and hunters", 0, maxSight, 2},
	size:  {"size", "the larger catch the smaller, but need more food", 1, 4, 1},
	shade: {"shade", "0 is white and 100 black; matching the ground hides it", 0, 100, 50},
}

func traitNames() []string {
	var names []string
	for _, about := range traitTable {
		names = append(names, about.name)
	}
	return names
}

// bounds returns the trait's least and greatest values, in hundredths.
func (t trait) bounds() (least, most int) {
	return traitTable[t].least * hundredths, traitTable[t].most * hundredths
}

// share returns a part of the trait's whole range, in hundredths.
func (t trait) share(part option.Chance) int {
	least, most := t.bounds()
	return int(int64(most-least) * int64(part) / int64(option.Certain))
}

// A traitSet has one bit for each trait.
type traitSet uint8

func (s traitSet) has(t trait) bool { return s>>t&1 == 1 }

// founderTrait draws a trait for an animal that has no parent. The draw is even on
// both sides of the species' value, so that the founders' mean is that value.
func (w *world) founderTrait(s *species, t trait) uint16 {
	value := s.traits[t] * hundredths
	if !s.evolves.has(t) {
		return uint16(value)
	}
	least, most := t.bounds()
	reach := min(t.share(s.variety), value-least, most-value)
	return uint16(value - reach + w.dice.Below(2*reach+1))
}

// mutate draws an offspring's trait from its parent's. A value that passes a bound
// is reflected back, so that mutation alone favours no value over another.
func (w *world) mutate(t trait, parent uint16) uint16 {
	least, most := t.bounds()
	reach := t.share(w.mutation)
	value := int(parent) - reach + w.dice.Below(2*reach+1)
	switch {
	case value < least:
		value = 2*least - 1 - value
	case value > most:
		value = 2*most + 1 - value
	}
	return uint16(value)
}

// whole rounds a trait up or down by chance, so that an animal with a speed of 1.25
// moves two cells in one step out of four.
func (w *world) whole(value uint16) int {
	n, part := int(value/hundredths), int(value%hundredths)
	if part > 0 && w.dice.Below(hundredths) < part {
		n++
	}
	return n
}
