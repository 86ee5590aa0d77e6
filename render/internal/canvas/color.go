package canvas

import (
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"
	"sync"
)

// The colours that pictures are drawn in. Beside white, black and grey, they are
// from Okabe and Ito's palette for colour-blind readers.
var (
	White     = color.NRGBA{0xFF, 0xFF, 0xFF, 0xFF}
	Black     = color.NRGBA{0x1F, 0x23, 0x28, 0xFF}
	Grey      = color.NRGBA{0x62, 0x69, 0x72, 0xFF}
	Blue      = color.NRGBA{0x00, 0x72, 0xB2, 0xFF}
	Vermilion = color.NRGBA{0xD5, 0x5E, 0x00, 0xFF}
	Green     = color.NRGBA{0x00, 0x9E, 0x73, 0xFF}
	Purple    = color.NRGBA{0xCC, 0x79, 0xA7, 0xFF}
	Orange    = color.NRGBA{0xE6, 0x9F, 0x00, 0xFF}
	Sky       = color.NRGBA{0x56, 0xB4, 0xE9, 0xFF}
	Yellow    = color.NRGBA{0xF0, 0xE4, 0x42, 0xFF}
)

// Opaque is the greatest opacity. Opacity comes in eighths, so that the colours of
// a picture are few enough for a palette.
const Opaque = 8

// Fade returns a colour at an opacity from 0 to [Opaque].
func Fade(c color.NRGBA, opacity int) color.NRGBA {
	c.A = uint8(0xFF * opacity / Opaque)
	return c
}

// Over returns what is seen of a colour that lies on an opaque one.
func Over(c, below color.NRGBA) color.NRGBA {
	mix := func(top, bottom uint8) uint8 { return uint8((int(top)*int(c.A) + int(bottom)*int(0xFF-c.A)) / 0xFF) }
	return color.NRGBA{mix(c.R, below.R), mix(c.G, below.G), mix(c.B, below.B), 0xFF}
}

var linear = sync.OnceValue(func() *[256]float64 {
	light := new([256]float64)
	for v := range light {
		if light[v] = float64(v) / 255 / 12.92; v > 10 {
			light[v] = math.Pow((float64(v)/255+0.055)/1.055, 2.4)
		}
	}
	return light
})

// Luminance returns WCAG's relative luminance of an opaque colour, from 0 to 1.
func Luminance(c color.NRGBA) float64 {
	light := linear()
	return 0.2126*light[c.R] + 0.7152*light[c.G] + 0.0722*light[c.B]
}

// Contrast returns WCAG's contrast ratio of two opaque colours, from 1 to 21.
func Contrast(a, b color.NRGBA) float64 {
	ratio := (Luminance(a) + 0.05) / (Luminance(b) + 0.05)
	return max(ratio, 1/ratio)
}

// Within returns the colour of the same hue and saturation that is nearest to c and has a
// luminance from least to most. Where the two are too close for any colour, it keeps to most.
func Within(c color.NRGBA, least, most float64) color.NRGBA {
	target := min(max(Luminance(c), least), most)
	if target == Luminance(c) {
		return c
	}
	below, above := 0.0, 1.0
	for range 10 {
		if middle := (below + above) / 2; Luminance(withLightness(c, middle)) < target {
			below = middle
		} else {
			above = middle
		}
	}
	if target < most {
		return withLightness(c, above)
	}
	return withLightness(c, below)
}

// withLightness sets the L of a colour's HSL.
func withLightness(c color.NRGBA, lightness float64) color.NRGBA {
	was := (float64(min(c.R, c.G, c.B)) + float64(max(c.R, c.G, c.B))) / 2 / 255
	stretch := min(lightness, 1-lightness) / max(min(was, 1-was), 1e-9)
	set := func(v uint8) uint8 { return uint8(math.Round(255 * (lightness + (float64(v)/255-was)*stretch))) }
	return color.NRGBA{set(c.R), set(c.G), set(c.B), 0xFF}
}

// ForLight returns a colour dark enough to hold 3:1 against white and a light field's plants.
func ForLight(c color.NRGBA) color.NRGBA { return Within(c, 0, 0.18) }

// ForDark returns a colour light enough to hold 3:1 against a dark page and its field's plants.
func ForDark(c color.NRGBA) color.NRGBA { return Within(c, 0.3, 1) }

// Hex writes an opaque colour as CSS does.
func Hex(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// ParseHex reads what [Hex] writes. Anything else is black.
func ParseHex(text string) color.NRGBA {
	rgb, _ := strconv.ParseUint(strings.TrimPrefix(text, "#"), 16, 24)
	return color.NRGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xFF}
}

const (
	// bare stands in a [Sprite] where nothing is drawn. No colour has this index.
	bare = 0xFF
	// mostEdgeColors leaves room in a palette for the colours that fill shapes,
	// however many blends the edges of earlier shapes have asked for.
	mostEdgeColors = 180
)

// A palette gains colours as they are drawn. Drawing with indexes from the start
// gives a GIF smooth edges with no search for each pixel's nearest colour.
type palette struct {
	colors  color.Palette
	indexes map[color.NRGBA]uint8
}

// index returns a colour's index, or the nearest colour's once the palette is full.
func (p *palette) index(c color.NRGBA, onEdge bool) uint8 {
	i, known := p.indexes[c]
	if known {
		return i
	}
	if n := len(p.colors); n == bare || onEdge && n >= mostEdgeColors {
		i = uint8(p.colors.Index(c))
	} else {
		i, p.colors = uint8(n), append(p.colors, c)
	}
	p.indexes[c] = i
	return i
}
