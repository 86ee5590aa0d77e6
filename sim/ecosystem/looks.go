package ecosystem

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"ecobot/sim"
)

const (
	emptyGlyph = '.'
	wallGlyph  = '#'

	// Plants get light marks, so that the animals stand out among them. No glyph is
	// one that a zoomed board uses, or that a platform escapes or reads as a fence.
	plantGlyphs  = `,'";~^`
	animalGlyphs = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789*%$!?"
	// commaName stands for the one glyph that cannot be typed as an option's value.
	commaName = "comma"
)

// straighten undoes what phones and word processors do to glyphs.
var straighten = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`, "…", "...")

func parseGlyph(text string) (byte, error) {
	glyph := straighten.Replace(text)
	if strings.EqualFold(glyph, commaName) {
		return ',', nil
	}
	if len(glyph) != 1 || strings.IndexByte(plantGlyphs+animalGlyphs, glyph[0]) < 0 {
		return 0, sim.Errorf("`glyph` must be one letter from a to Z, a digit, one of `' \" ; ~ ^ * %% $ ! ?`, or the word `comma`, not %s.", sim.Quote(text))
	}
	return glyph[0], nil
}

func formatGlyph(glyph byte) string {
	if glyph == ',' {
		return commaName
	}
	return string(glyph)
}

type namedColor struct {
	name string
	rgb  uint32
}

var namedColors = []namedColor{
	{"red", 0xd62728}, {"orange", 0xf28e1c}, {"yellow", 0xf0d020}, {"green", 0x3c9a46},
	{"blue", 0x1f6fd0}, {"purple", 0x8e44ad}, {"pink", 0xf078b4}, {"brown", 0x8c5a2b},
	{"black", 0x101010}, {"white", 0xfafafa}, {"grey", 0x808080}, {"gray", 0x808080},
}

// These are the first choices for each part of the food web.
var (
	plantColors  = []uint32{0x5aa850, 0xa6c84c, 0x2a7f62, 0x7d8f2e}
	grazerColors = []uint32{0x1f6fd0, 0xf0c020, 0x20c0d8, 0x8e44ad, 0xf078b4}
	hunterColors = []uint32{0xd8401c, 0x9c1458, 0xf28e1c, 0x6b3d14}
)

func rgba(rgb uint32) color.RGBA {
	return color.RGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 255}
}

func parseColor(text string) (color.RGBA, error) {
	var names []string
	for _, c := range namedColors {
		if strings.EqualFold(text, c.name) {
			return rgba(c.rgb), nil
		}
		names = append(names, c.name)
	}
	digits := strings.TrimPrefix(text, "#")
	rgb, err := strconv.ParseUint(digits, 16, 24)
	if err != nil || len(digits) != 6 {
		return color.RGBA{}, sim.Errorf("`color` must be a name such as `orange`, or six hex digits such as `f28e1c`, not %s.%s",
			sim.Quote(text), sim.DidYouMean(strings.ToLower(text), names))
	}
	return rgba(uint32(rgb)), nil
}

func formatColor(c color.RGBA) string {
	if i := slices.IndexFunc(namedColors, func(n namedColor) bool { return rgba(n.rgb) == c }); i >= 0 {
		return namedColors[i].name
	}
	return fmt.Sprintf("%02x%02x%02x", c.R, c.G, c.B)
}

// assignLooks gives every species a glyph and a colour of its own. One that it was
// given earlier stays, unless another species has now chosen it.
func (d *description) assignLooks() error {
	glyphs, colors := map[byte]*species{}, map[color.RGBA]*species{}
	for i := range d.species {
		s := &d.species[i]
		if s.glyphChosen {
			if other := glyphs[s.glyph]; other != nil {
				return s.blame(sim.Errorf("Both %s and %s have `glyph=%s`. Give one of them another.", other.name, s.name, formatGlyph(s.glyph)))
			}
			glyphs[s.glyph] = s
		}
		if s.colorChosen {
			if other := colors[s.color]; other != nil {
				return s.blame(sim.Errorf("Both %s and %s have `color=%s`. Give one of them another.", other.name, s.name, formatColor(s.color)))
			}
			colors[s.color] = s
		}
	}
	for i := range d.species {
		s := &d.species[i]
		if s.glyph != 0 && glyphs[s.glyph] == nil {
			glyphs[s.glyph] = s
		}
		if s.color.A != 0 && colors[s.color] == nil {
			colors[s.color] = s
		}
	}
	for i := range d.species {
		s := &d.species[i]
		if glyphs[s.glyph] != s {
			s.glyph = s.freeGlyph(glyphs)
			glyphs[s.glyph] = s
		}
		if colors[s.color] != s {
			s.color = s.freeColor(colors)
			colors[s.color] = s
		}
	}
	return nil
}

// freeGlyph prefers a letter of the name: a capital for a hunter.
func (s *species) freeGlyph(taken map[byte]*species) byte {
	letters := strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII || r == '-' {
			return -1
		}
		return r
	}, s.key)
	choices := letters + strings.ToUpper(letters)
	switch {
	case s.isPlant():
		choices = plantGlyphs + choices
	case s.hunts:
		choices = strings.ToUpper(letters) + letters
	}
	choices += animalGlyphs
	return choices[strings.IndexFunc(choices, func(r rune) bool { return taken[byte(r)] == nil })]
}

// freeColor takes a first choice if one is left, and otherwise the colour on a
// coarse lattice that is farthest from all those in use. Greens are for plants.
func (s *species) freeColor(taken map[color.RGBA]*species) color.RGBA {
	choices := grazerColors
	if s.isPlant() {
		choices = plantColors
	} else if s.hunts {
		choices = hunterColors
	}
	for _, rgb := range choices {
		if taken[rgba(rgb)] == nil {
			return rgba(rgb)
		}
	}
	const levels, darkest, gap = 6, 20, 44
	var best color.RGBA
	farthest := 0
	for i := range levels * levels * levels {
		r, g, b := darkest+gap*(i/levels/levels), darkest+gap*(i/levels%levels), darkest+gap*(i%levels)
		nearest := 1 << 30
		for c := range taken {
			nearest = min(nearest, distance(color.RGBA{R: uint8(r), G: uint8(g), B: uint8(b)}, c))
		}
		greyish, pale, green := max(r, g, b)-min(r, g, b) <= gap, r+2*g+b > 800, g > r && g > b
		if greyish || pale || green != s.isPlant() {
			nearest = min(nearest, 1) // It will do only when nothing else is left.
		}
		if nearest > farthest {
			best, farthest = color.RGBA{R: uint8(r), G: uint8(g), B: uint8(b), A: 255}, nearest
		}
	}
	return best
}

// distance says how different two colours look.
func distance(a, b color.RGBA) int {
	dr, dg, db := int(a.R)-int(b.R), int(a.G)-int(b.G), int(a.B)-int(b.B)
	return 2*dr*dr + 4*dg*dg + db*db
}

// shownShade is the species' [sim.Species.Shade].
func (s *species) shownShade() int {
	switch {
	case s.isPlant():
		return sim.MidShade
	case s.evolving(shade):
		return sim.Varies
	}
	return s.traits[shade]
}
