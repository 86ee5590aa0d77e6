package rule

import (
	"errors"
	"regexp"
	"strconv"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

// gridSuffix matches a surface's letter and its sides, each with any twist and shift.
var gridSuffix = regexp.MustCompile(`^([tpkcs])` + gridSide + `(?:,` + gridSide + `)?$`)

const gridSide = `(\d+)(\*?)([-+]\d+)?`

// A side is what a suffix says of a grid's width or height.
type side struct {
	length, shift int64
	twisted       bool
}

func sideOf(parts []string) side {
	length, _ := strconv.ParseInt(parts[0], 10, 64) // An overflow is clamped, and refused later.
	shift, _ := strconv.ParseInt(parts[2], 10, 32)
	return side{length, shift, parts[1] != ""}
}

// bound sets a rule's surface from a suffix such as "t40,30", or "t40" for a square.
func bound(r *pattern.Rule, suffix string) error {
	m := gridSuffix.FindStringSubmatch(suffix)
	if m == nil {
		return errors.New("after the colon comes a grid, such as a torus (`:T40,30`), walls (`:P40,30`), " +
			"a Klein bottle (`:K40*,30`), a cross-surface (`:C40,30`) or a sphere (`:S40`)")
	}
	width := sideOf(m[2:5])
	height := side{length: width.length}
	if m[5] != "" {
		height = sideOf(m[5:8])
	}
	r.Surface = map[string]pattern.Surface{"t": pattern.Torus, "p": pattern.Walled, "k": pattern.SidewaysKlein, "c": pattern.CrossSurface, "s": pattern.Sphere}[m[1]]
	klein, endless, shifted := m[1] == "k", min(width.length, height.length) == 0, width.shift != 0 || height.shift != 0
	switch {
	case max(width.length, height.length, width.shift, -width.shift, height.shift, -height.shift) > pattern.MaxSide:
		return errors.New("a grid's sides are at most " + sim.Commas(pattern.MaxSide))
	case endless && r.Surface != pattern.Torus && r.Surface != pattern.Walled:
		return errors.New("a side of 0 is endless, which only a torus (`:T`) or walls (`:P`) can be")
	case r.Surface == pattern.Sphere && width.length != height.length:
		return errors.New("a sphere's sides must be equal, as in `:S40`")
	case width.twisted && height.twisted, !klein && (width.twisted || height.twisted):
		return errors.New("a `*` goes after one side of a Klein bottle, as in `:K40*,30`")
	case shifted && (endless || !klein && r.Surface != pattern.Torus), width.shift != 0 && height.shift != 0,
		klein && (width.shift != 0 && !width.twisted || height.shift != 0 && width.twisted):
		return errors.New("a shift goes after one side of a finite torus (`:T40+5,30`), or the twisted side of a Klein bottle (`:K40*+1,30`)")
	case width.length == 0 && height.length == 0:
		r.Surface = pattern.Plane
	case width.twisted:
		r.Surface = pattern.KleinBottle
	}
	r.Width, r.Height = width.length, height.length
	r.Shift = sim.Point{Row: height.reducedShift(klein), Col: width.reducedShift(klein)}
	return nil
}

// reducedShift returns the least shift that joins the edges in the same way. Those
// of a Klein bottle come to 1 on an even side, and to nothing on an odd one.
func (s side) reducedShift(klein bool) int64 {
	switch {
	case s.shift == 0 || s.shift%s.length == 0:
		return 0
	case klein:
		return 1 - s.length%2
	}
	return s.shift % s.length
}

// fitRange applies Golly's limits on the grid of a Larger than Life rule, which it
// widens to twice the range.
func fitRange(r *pattern.Rule) error {
	switch {
	case r.Surface == pattern.Plane:
		return nil
	case r.Surface != pattern.Torus && r.Surface != pattern.Walled || r.Shift != sim.Point{}:
		return errors.New("a Larger than Life rule runs only on the plane, a plain torus (`:T40,30`) or between walls (`:P40,30`)")
	}
	least := 2 * int64(r.Automaton.Range)
	r.Width, r.Height = max(r.Width, least), max(r.Height, least)
	return nil
}
