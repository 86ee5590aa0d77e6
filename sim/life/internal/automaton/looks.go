package automaton

import (
	"image/color"

	"ecobot/sim"
)

// Beside the greys and magenta, the colours are Okabe and Ito's, for colour-blind readers.
var (
	blue      = color.RGBA{0x00, 0x72, 0xB2, 0xFF}
	vermilion = color.RGBA{0xD5, 0x5E, 0x00, 0xFF}
	green     = color.RGBA{0x00, 0x9E, 0x73, 0xFF}
	purple    = color.RGBA{0xCC, 0x79, 0xA7, 0xFF}
	orange    = color.RGBA{0xE6, 0x9F, 0x00, 0xFF}
	sky       = color.RGBA{0x56, 0xB4, 0xE9, 0xFF}
	magenta   = color.RGBA{0xC0, 0x40, 0xD0, 0xFF}
	grey      = color.RGBA{0x62, 0x69, 0x72, 0xFF}
	charcoal  = color.RGBA{0x1F, 0x23, 0x28, 0xFF}
	white     = color.RGBA{0xFF, 0xFF, 0xFF, 0xFF}

	emptyLook = sim.State{Name: "empty", Glyph: '.'}
)

// emptyOn returns the look of state 0 for a rule whose colours need a ground of their own.
func emptyOn(ground color.RGBA) sim.State {
	look := emptyLook
	look.Color = ground
	return look
}

// pale returns a colour thinned with white to so many parts in a whole.
func pale(c color.RGBA, parts, whole int) color.RGBA {
	thin := func(v uint8) uint8 { return uint8(0xFF - (0xFF-int(v))*parts/whole) }
	return color.RGBA{thin(c.R), thin(c.G), thin(c.B), 0xFF}
}

// glyphOf returns a state's letter in RLE or, past the 24 that have one letter, a star.
func glyphOf(state int) byte {
	if state > 24 {
		return '*'
	}
	return byte('A' + state - 1)
}

// NumberedLooks returns looks for states that have no meaning known to us. The
// colours come round again after 24.
func NumberedLooks(states int) []sim.State {
	hues := []color.RGBA{blue, vermilion, green, orange, purple, sky, charcoal, grey}
	looks := []sim.State{emptyLook}
	for i := range states - 1 {
		looks = append(looks, sim.State{Glyph: glyphOf(i + 1), Color: pale(hues[i%len(hues)], 7-i/len(hues)%3*2, 7)})
	}
	return looks
}

// fadingLooks returns looks in which dying cells grow paler with age.
func fadingLooks(states int) []sim.State {
	if states == 2 {
		return nil
	}
	const shades = 12
	looks := []sim.State{emptyLook, {Name: "alive", Glyph: 'o', Color: blue}}
	for age := range states - 2 {
		shade := age * shades / (states - 2)
		looks = append(looks, sim.State{Name: "dying", Glyph: '-', Color: pale(orange, shades+2-shade, shades+4)})
	}
	return looks
}

// superLooks returns looks in which live cells are strong and dead ones pale.
func superLooks() []sim.State {
	looks := []sim.State{
		emptyLook,
		{Name: "alive", Glyph: 'o', Color: blue},
		{Name: "was alive", Glyph: '-', Color: pale(grey, 1, 6)},
		{Name: "marked, alive", Glyph: 'X', Color: vermilion},
		{Name: "marked", Glyph: '+', Color: magenta},
		{Name: "alive from the start", Glyph: 'O', Color: green},
		{Name: "boundary", Glyph: '#', Color: charcoal},
	}
	hues := []color.RGBA{purple, sky, green, charcoal, orange}
	for state := len(looks); state < 26; state++ {
		look := sim.State{Glyph: byte('A' + state - 7), Color: hues[(state-7)/2%len(hues)]}
		if !liveStates.has(uint8(state)) {
			look.Glyph, look.Color = look.Glyph-'A'+'a', pale(look.Color, 1, 3)
		}
		if look.Glyph == 'O' {
			look.Glyph = 'U'
		}
		looks = append(looks, look)
	}
	return looks
}
