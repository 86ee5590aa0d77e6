package canvas

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"slices"
)

// A Movie is a looping GIF that is encoded as its frames are drawn. The standard
// encoder wants every frame at once, which for 200 frames is some 50 MB, so each
// goes through it alone and the results are joined.
type Movie struct {
	data   []byte
	size   image.Rectangle
	before []uint8 // the pixels of the frame before
	frame  []uint8
}

const (
	gifHeaderBytes = 13 // the signature and the screen's size, with no global palette
	gifLoopForever = "\x21\xFF\x0BNETSCAPE2.0\x03\x01\x00\x00\x00"
	gifTrailer     = 0x3B
)

// Add appends a frame, to be shown for so many hundredths of a second. All frames come
// from one sheet. The first sets the size, and a later one is cut or filled to match.
func (m *Movie) Add(img *image.Paletted, delay int) error {
	if m.data == nil {
		m.size = img.Rect
	}
	area := m.size.Dx() * m.size.Dy()
	pixels := img.Pix[:min(len(img.Pix), area)]
	pixels = append(pixels, make([]uint8, area-len(pixels))...)

	// What the frame before already shows is transparent, since a GIF stores long runs cheaply.
	transparent := uint8(len(img.Palette))
	m.frame = append(m.frame[:0], pixels...)
	for i, was := range m.before {
		if pixels[i] == was {
			m.frame[i] = transparent
		}
	}
	m.before = append(m.before[:0], pixels...)

	var one bytes.Buffer
	frame := &image.Paletted{Pix: m.frame, Stride: img.Stride, Rect: m.size, Palette: append(slices.Clip(img.Palette), color.Transparent)}
	if err := gif.EncodeAll(&one, &gif.GIF{Image: []*image.Paletted{frame}, Delay: []int{delay}}); err != nil {
		return fmt.Errorf("encode an animation: %w", err)
	}
	if m.data == nil {
		m.data = slices.Concat(one.Bytes()[:gifHeaderBytes], []byte(gifLoopForever))
	}
	m.data = append(m.data, one.Bytes()[gifHeaderBytes:one.Len()-1]...)
	return nil
}

// Bytes ends the movie, and returns its file.
func (m *Movie) Bytes() []byte { return append(m.data, gifTrailer) }
