// Package canvas draws shapes and words on a sheet whose lengths are those of a
// phone's screen. It knows nothing of worlds.
package canvas

import (
	"image"
	"image/color"

	"golang.org/x/image/font"
)

// Lengths on a sheet are in the pixels of a phone that shows it at full width,
// so that what is legible at one size of image is legible at all.
const (
	PhoneWidth = 360
	Margin     = 10
)

// A Sheet is a picture that is laid out from the top down, and grows as it is.
type Sheet struct {
	img     image.Paletted
	palette palette
	faces   map[int]font.Face // by size in pixels
}

// NewSheet returns a white sheet that is so many pixels wide.
func NewSheet(width int) *Sheet {
	s := &Sheet{
		img:     image.Paletted{Stride: width},
		palette: palette{color.Palette{White}, map[color.NRGBA]uint8{White: 0}},
		faces:   map[int]font.Face{},
	}
	s.Wipe()
	return s
}

// Width returns the sheet's width in pixels.
func (s *Sheet) Width() int { return s.img.Stride }

// Image ends the sheet with a margin, and returns it. The image is good until the next Wipe.
func (s *Sheet) Image() *image.Paletted {
	s.Gap(Margin * 0.6)
	s.img.Palette = s.palette.colors
	return &s.img
}

// Wipe starts the sheet again from the top. Its colours keep their indexes.
func (s *Sheet) Wipe() {
	s.img.Pix, s.img.Rect = s.img.Pix[:0], image.Rectangle{}
	s.Gap(Margin * 0.7)
}

// Px converts a phone's pixels to the image's.
func (s *Sheet) Px(length float64) int { return int(length*float64(s.Width())/PhoneWidth + 0.5) }

// Band adds rows of pixels to the sheet, and returns them within the margins.
func (s *Sheet) Band(height int) image.Rectangle {
	top := s.img.Rect.Max.Y
	s.img.Rect.Max = image.Pt(s.Width(), top+height)
	s.img.Pix = append(s.img.Pix, make([]uint8, height*s.Width())...)
	return image.Rect(s.Px(Margin), top, s.Width()-s.Px(Margin), top+height)
}

// Gap adds blank space.
func (s *Sheet) Gap(length float64) { s.Band(s.Px(length)) }

// Fill paints a rectangle in a colour, as it would look on white.
func (s *Sheet) Fill(r image.Rectangle, c color.NRGBA) {
	index := s.palette.index(Over(c, White), false)
	r = r.Intersect(s.img.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := s.img.Pix[s.img.PixOffset(r.Min.X, y):][:r.Dx()]
		for x := range row {
			row[x] = index
		}
	}
}

// A Sprite is a look that has been drawn once, to be stamped on one sheet many times.
type Sprite struct {
	side   int
	pixels []uint8 // indexes of the sheet's palette, or bare
}

// Sprite draws a look on a square of side pixels, with its edges blended into a ground.
func (s *Sheet) Sprite(l Look, side int, ground color.NRGBA) Sprite {
	covers := make([][]uint8, len(l))
	for i, layer := range l {
		covers[i] = layer.coverage(side)
	}
	sprite := Sprite{side, make([]uint8, side*side)}
	for at := range sprite.pixels {
		c, drawn, onEdge := ground, false, false
		for i, layer := range l {
			if cover := eighths(covers[i][at]); cover > 0 {
				c, drawn, onEdge = Over(covering(layer.Color, cover), c), true, cover < Opaque
			}
		}
		if sprite.pixels[at] = bare; drawn {
			sprite.pixels[at] = s.palette.index(c, onEdge)
		}
	}
	return sprite
}

func eighths(coverage uint8) int { return (int(coverage)*Opaque + 0x7F) / 0xFF }

// covering returns a colour as it is on a pixel that it covers only so many eighths of.
func covering(c color.NRGBA, eighths int) color.NRGBA {
	c.A = uint8(int(c.A) * eighths / Opaque)
	return c
}

// Stamp draws a sprite, which must lie on the sheet, with its top left at a point.
func (s *Sheet) Stamp(at image.Point, sprite Sprite) {
	for y := range sprite.side {
		row := s.img.Pix[s.img.PixOffset(at.X, at.Y+y):][:sprite.side]
		for x, index := range sprite.pixels[y*sprite.side:][:sprite.side] {
			if index != bare {
				row[x] = index
			}
		}
	}
}

// Mark draws a look on white, centred on a point.
func (s *Sheet) Mark(centre image.Point, l Look, size float64) {
	side := s.Px(size)
	s.Stamp(centre.Sub(image.Pt(side/2, side/2)), s.Sprite(l, side, White))
}
