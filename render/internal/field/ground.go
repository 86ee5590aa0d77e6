package field

import (
	"image/color"
	"math"
	"slices"

	"ecobot/render/internal/canvas"
	"ecobot/sim"
)

// A Theme is the page that a field is drawn on.
type Theme uint8

// The themes. Pictures are always light.
const (
	Light Theme = iota
	Dark
)

// A ground is what a field's creatures are seen against.
type ground struct {
	bare  color.NRGBA
	patch float64 // the luminance of a plant's patch
	// camouflage is set if the ground has a shade for animals to hide against. Plants are
	// then only a tint of it.
	camouflage bool
}

// chooseGround follows the theme, unless the world's own colours need a ground of their own.
func chooseGround(st sim.Status, theme Theme) ground {
	switch {
	case st.States != nil && st.States[0].Color.A > 0:
		return ground{bare: opaque(st.States[0].Color)}
	case st.Habitat != nil && showsCamouflage(st):
		grey := Grey(st.Habitat.Ground)
		return ground{bare: grey, patch: canvas.Luminance(grey), camouflage: true}
	case slices.ContainsFunc(st.Species, func(s sim.Species) bool { return painted(s, st) }):
		// Every grey from white to black can be seen against sand and leaf green.
		return ground{bare: color.NRGBA{0xE2, 0xC9, 0x93, 0xFF}, patch: 0.5}
	case theme == Dark:
		return ground{bare: color.NRGBA{0x16, 0x1A, 0x1D, 0xFF}, patch: 0.045}
	case len(st.Species) == 1 && st.Habitat == nil:
		return ground{bare: canvas.White}
	default:
		return ground{bare: color.NRGBA{0xFA, 0xF6, 0xEA, 0xFF}, patch: 0.67}
	}
}

// showsCamouflage reports whether the ground's shade was set, or something evolves against it.
func showsCamouflage(st sim.Status) bool {
	for _, plot := range st.Plots {
		evolves := slices.ContainsFunc(plot.Histograms, func(h sim.Histogram) bool { return painted(st.Species[h.Species], st) })
		if evolves && slices.ContainsFunc(plot.Lines, func(l sim.PlotLine) bool { return l.Measure.Type == sim.GroundShade }) {
			return true
		}
	}
	return st.Habitat.Ground != sim.MidShade
}

// painted reports whether a species' animals are drawn in their shades. Members must be
// able to find their own by colour, so theirs are painted only where the ground was set.
func painted(s sim.Species, st sim.Status) bool {
	return st.Habitat != nil && s.Level > 0 && s.Shade != sim.MidShade && (s.Owner == sim.Owner{} || st.Habitat.Ground != sim.MidShade)
}

// plant returns the colour of a plant's patch.
func (g ground) plant(hue color.NRGBA) color.NRGBA {
	if !g.camouflage {
		return canvas.Within(hue, g.patch, g.patch)
	}
	// On white and on black, a tint needs a luminance of its own to show at all.
	light := min(max(g.patch, 0.012), 0.88)
	return canvas.Within(canvas.Over(canvas.Fade(hue, 3), Grey(sim.MidShade)), light, light)
}

// ink returns a hue, made lighter or darker until it holds 3:1 against bare ground and plants.
func (g ground) ink(hue color.NRGBA) color.NRGBA {
	const ratio, glare = 3.15, 0.05 // WCAG adds glare to each luminance.
	switch bare := canvas.Luminance(g.bare); {
	case g.patch > 0.16:
		return canvas.Within(canvas.ForLight(hue), 0, (min(g.patch, bare)+glare)/ratio-glare)
	case bare > 0.16:
		return canvas.ForLight(hue)
	default:
		return canvas.Within(canvas.ForDark(hue), (max(g.patch, bare)+glare)*ratio-glare, 1)
	}
}

// state returns the colour of a rule's state. On a ground of the rule's own it is the rule's
// own too, unless it could hardly be seen. On any other it holds 3:1, and what was paler on
// paper is still the nearer to the ground.
func (g ground) state(states []sim.State, i int) color.NRGBA {
	const faintest, glare = 1.6, 0.05
	c, bare := opaque(states[i].Color), canvas.Luminance(g.bare)
	light := canvas.Luminance(c)
	switch isOwn := states[0].Color.A > 0; {
	case isOwn && canvas.Contrast(c, g.bare) >= faintest:
	case isOwn && bare < 0.2:
		light = (bare+glare)*faintest - glare
	case isOwn:
		light = (bare+glare)/faintest - glare
	case bare > 0.5:
		light = min(light, 0.29*math.Sqrt(light))
	default:
		dark := 1 - light
		light = 0.14 + 0.6*dark*dark*dark
	}
	return canvas.Within(c, light, light)
}

// Grey returns the colour of a shade from 0, white, to 100, black.
func Grey(shade int) color.NRGBA {
	level := uint8(0xFF - 0xFF*roundShade(shade)/100)
	return color.NRGBA{level, level, level, 0xFF}
}

// roundShade leaves 21 shades, which a palette has room for.
func roundShade(shade int) int { return min((shade+2)/5*5, 100) }

func opaque(c color.RGBA) color.NRGBA { return color.NRGBA{c.R, c.G, c.B, 0xFF} }
