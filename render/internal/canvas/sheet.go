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
		img:     image.Paletted{Stride: width, Pix: make([]uint8, 0, width*width*3/2)},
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

// RGBA is [Sheet.Image] in full colour. It converts each colour once, where draw.Draw would for each pixel.
func (s *Sheet) RGBA() *image.RGBA {
	var colors [256][4]uint8
	img := s.Image()
	for i, c := range img.Palette {
		rgba, _ := color.RGBAModel.Convert(c).(color.RGBA)
		colors[i] = [4]uint8{rgba.R, rgba.G, rgba.B, rgba.A}
	}
	page := image.NewRGBA(img.Rect)
	for i, index := range img.Pix {
		*(*[4]uint8)(page.Pix[4*i:]) = colors[index]
	}
	return page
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
	first := s.img.Pix[s.img.PixOffset(r.Min.X, r.Min.Y):][:r.Dx()]
	for x := range first {
		first[x] = index
	}
	for y := r.Min.Y + 1; y < r.Max.Y; y++ {
		copy(s.img.Pix[s.img.PixOffset(r.Min.X, y):], first)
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
