package legend

import (
	"cmp"
	"image/color"
	"slices"

	"ecobot/render/internal/canvas"
	"ecobot/sim"
)

// styleByChain styles the species of a fixed food chain from the top down, so that
// a predator looks the same in every world.
func (l Legend) styleByChain() {
	if len(l) == 1 {
		l[0].Shape, l[0].Ink = canvas.Tile, canvas.Blue
		return
	}
	shapes := []canvas.Shape{canvas.Triangle, canvas.Circle, canvas.Diamond, canvas.Pentagon, canvas.Star, canvas.Wedge, canvas.Box, canvas.Cross}
	inks := []color.NRGBA{canvas.Vermilion, canvas.Blue, canvas.Green, canvas.Purple, canvas.Black, legible(canvas.Orange), legible(canvas.Sky)}
	for i := range l {
		below := len(l) - 1 - i
		l[i].Shape, l[i].Ink = shapes[below%len(shapes)], inks[below%len(inks)]
	}
}

var identityShapes = [MostNamed]canvas.Shape{canvas.Diamond, canvas.Circle, canvas.Triangle, canvas.Star, canvas.Box, canvas.Wedge, canvas.Cross, canvas.Pentagon}

// styleByIdentity styles species that come and go. Each has the colour that its
// world gave it. A member's design has a shape that depends on its ID alone, so it
// stays the same whoever else joins or leaves. The others take different shapes in the
// order that they joined, starting from those of the predator world.
func (l Legend) styleByIdentity() {
	shapes := identityShapes
	taken := make([]bool, len(shapes))
	for _, e := range slices.SortedFunc(slices.Values(l), func(a, b Entry) int { return cmp.Compare(a.ID, b.ID) }) {
		shape := 1 + e.ID%(len(shapes)-1)
		if e.Owner == (sim.Owner{}) {
			if !slices.Contains(taken, false) {
				clear(taken)
			}
			for shape = min(e.Level, 3); taken[shape]; {
				shape = (shape + 1) % len(shapes)
			}
			taken[shape] = true
		}
		styled := &l[e.Members[0]]
		styled.Shape, styled.Ink = shapes[shape], legible(color.NRGBA{e.Color.R, e.Color.G, e.Color.B, 0xFF})
	}
}

// withDistinctShapes gives a spare shape to each of at most [MostNamed] entries that has
// the same as an earlier one.
func (l Legend) withDistinctShapes() Legend {
	has := func(shape canvas.Shape) func(Entry) bool { return func(e Entry) bool { return e.Shape == shape } }
	for i := range l {
		if slices.ContainsFunc(l[:i], has(l[i].Shape)) {
			spare := slices.IndexFunc(identityShapes[:], func(shape canvas.Shape) bool { return !slices.ContainsFunc(l, has(shape)) })
			l[i].Shape = identityShapes[spare]
		}
	}
	return l
}

// legible darkens a colour until it has the contrast with white that WCAG asks of graphics.
func legible(c color.NRGBA) color.NRGBA {
	for canvas.Contrast(c) < 3 {
		c = canvas.Over(color.NRGBA{A: 0x08}, c)
	}
	return c
}
