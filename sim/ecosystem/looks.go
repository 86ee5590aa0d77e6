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

// spareColors are for a crowd. Each is as far as can be, in the Oklab space, from the animals' first
// choices and from those before it, once it is darkened for a light field or lightened for a dark one.
var spareColors = [maxSpecies]uint32{
	0x540054, 0x7000a8, 0x8c5454, 0x1c5454, 0xa8a8fc, 0x1c00fc, 0xfc70fc, 0x383800,
	0x7070a8, 0xa8001c, 0x005400, 0xe0a8c4, 0xc48cfc, 0xc4008c, 0x00e000, 0xc43854,
	0x007054, 0x701c70, 0x705400, 0xfc8ca8, 0x70a8fc, 0x70a88c, 0xc4a88c, 0xfc8ce0,
	0x3838c4, 0x54c4fc, 0x541c00, 0xc4a8e0, 0xa800c4, 0xe0fc00, 0xa8388c, 0x5400c4,
	0x00708c, 0x00548c, 0x001c70, 0xa85438, 0x8c8c54, 0x8ca8c4, 0xe08cc4, 0x547000,
	0x38fcc4, 0x703854, 0x705438, 0xe08cfc, 0x700038, 0xfca870, 0x8c54e0, 0xc48cc4,
	0xa838e0, 0x1c3854, 0xc400a8, 0x70c400, 0xc48ce0, 0xe08ce0, 0xa8a8e0, 0x00381c,
	0xfc1c00, 0xe0a8a8, 0xe08ca8, 0xa88cc4, 0x00c454, 0x70a8a8, 0x8c1c70, 0x547038,
}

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

// freeColor takes the first that is left of the choices for the species' part of the food web,
// and then of the spare ones.
func (s *species) freeColor(taken map[color.RGBA]*species) color.RGBA {
	choices := grazerColors
	if s.isPlant() {
		choices = plantColors
	} else if s.hunts {
		choices = hunterColors
	}
	choices = slices.Concat(choices, spareColors[:])
	return rgba(choices[slices.IndexFunc(choices, func(rgb uint32) bool { return taken[rgba(rgb)] == nil })])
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
