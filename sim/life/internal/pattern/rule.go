package pattern

import (
	"fmt"

	"ecobot/sim"
	"ecobot/sim/life/internal/automaton"
)

// MaxSide bounds a grid that has edges, as Golly does.
const MaxSide = 2_000_000_000

// A Rule says what becomes of a cell, and what surface the cells are on.
type Rule struct {
	// Birth and Survive have bit n set if n neighbours will do. They are zero unless
	// the rule has two states, counts eight neighbours, and has no birth with none.
	Birth, Survive uint16
	// Automaton is nil if Birth and Survive say it all and the rule is [Rule.Simple].
	Automaton *automaton.Automaton

	Surface Surface
	// A bounded surface has these sides, and its top left is at row -(Height/2) and
	// column -(Width/2), as in Golly. On a torus or between walls one may be 0, for endless.
	Width, Height int64
	// Shift is how far across a cell is moved when it passes the top or bottom edge
	// (Col), or how far down when it passes a side (Row).
	Shift sim.Point
}

// Surface is the shape of the space that cells live in.
type Surface uint8

// The surfaces.
const (
	Plane         Surface = iota
	Torus                 // opposite edges are joined
	Walled                // beyond the edges cells are always empty
	KleinBottle           // a torus whose top edge is reversed before it is joined
	SidewaysKlein         // a torus whose left edge is reversed before it is joined
	CrossSurface          // a torus with both reversed
	Sphere                // a square whose top is joined to its left, and bottom to its right
)

// Conway returns B3/S23 on the plane.
func Conway() Rule { return Rule{Birth: 1 << 3, Survive: 1<<2 | 1<<3} }

// OnPlane returns the same rule with no edges.
func (r Rule) OnPlane() Rule {
	if r.Birth|r.Survive != 0 {
		r.Automaton = nil
	}
	return Rule{Birth: r.Birth, Survive: r.Survive, Automaton: r.Automaton}
}

// Simple reports whether the engines that keep a cell in one bit can run the rule:
// it is a table of 3 by 3 blocks, on a plane, a plain torus or a walled rectangle.
func (r Rule) Simple() bool {
	rectangle := (r.Surface == Torus || r.Surface == Walled) && r.Width > 0 && r.Height > 0 && r.Shift == sim.Point{}
	return (r.Automaton == nil || r.Automaton.Table != nil) && (r.Surface == Plane || rectangle)
}

// States counts the states that a cell can have.
func (r Rule) States() int {
	if r.Automaton == nil {
		return 2
	}
	return r.Automaton.States
}

// Source returns the text of the rule's file, or "" if its name says it all.
func (r Rule) Source() string {
	if r.Automaton == nil {
		return ""
	}
	return r.Automaton.Source
}

// Equal reports whether two rules have the same name, grid and file.
func (r Rule) Equal(other Rule) bool {
	return r == other || r.String() == other.String() && r.Source() == other.Source()
}

// String spells the rule as Golly does: "B3/S23", "B2/S:T40,30".
func (r Rule) String() string {
	name := "B" + digits(r.Birth) + "/S" + digits(r.Survive)
	if r.Automaton != nil {
		name = r.Automaton.Name
	}
	side := func(length int64, twisted Surface, shift int64) string {
		text := fmt.Sprint(length)
		if r.Surface == twisted {
			text += "*"
		}
		if shift != 0 {
			text += fmt.Sprintf("%+d", shift)
		}
		return text
	}
	switch r.Surface {
	case Plane:
		return name
	case Sphere:
		return fmt.Sprintf("%s:S%d", name, r.Width)
	}
	letter := [...]string{Torus: "T", Walled: "P", KleinBottle: "K", SidewaysKlein: "K", CrossSurface: "C"}[r.Surface]
	return name + ":" + letter + side(r.Width, KleinBottle, r.Shift.Col) + "," + side(r.Height, SidewaysKlein, r.Shift.Row)
}

func digits(set uint16) string {
	var s []byte
	for n := range byte(9) {
		if set>>n&1 != 0 {
			s = append(s, '0'+n)
		}
	}
	return string(s)
}
