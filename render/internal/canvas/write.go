package canvas

import (
	"image"
	"image/color"
	"slices"
	"strings"

	"github.com/go-analyze/charts/chartdraw"
	"github.com/golang/freetype/truetype"
	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
)

// The sizes of type.
const (
	TitleSize = 17
	KeySize   = 14
	NoteSize  = 11

	// NoteLetters is about how many letters of a note fit on a line.
	NoteLetters = 66
)

// Line adds a line of text.
func (s *Sheet) Line(text string, size float64, c color.NRGBA) {
	s.Write(s.Band(s.Px(size*1.4)), text, size, c)
}

// Paragraph adds text on as many lines as it needs.
func (s *Sheet) Paragraph(text string, size float64, c color.NRGBA) {
	line := ""
	for word := range strings.FieldsSeq(text) {
		if line != "" && s.Measure(line+" "+word, size) > s.Px(PhoneWidth-2*Margin) {
			s.Line(line, size, c)
			line = ""
		}
		line = strings.TrimSpace(line + " " + word)
	}
	if line != "" {
		s.Line(line, size, c)
	}
}

// Note adds a paragraph in small grey type.
func (s *Sheet) Note(text string) { s.Paragraph(text, NoteSize, Grey) }

// An Entry is one item of a key.
type Entry struct {
	Look Look
	Text string
}

// Key adds entries, as many as perRow to a line. The columns are equal, so that they
// stand still in an animation.
func (s *Sheet) Key(size float64, perRow int, entries ...Entry) {
	for row := range slices.Chunk(entries, perRow) {
		box := s.Band(s.Px(size * 1.5))
		column := box.Dx() / min(perRow, len(entries))
		for _, e := range row {
			box.Max.X = box.Min.X + column - s.Px(2)
			s.Label(box, e, size, Black)
			box.Min.X += column
		}
	}
}

// Flow adds entries side by side, on as many lines as they need.
func (s *Sheet) Flow(size float64, entries ...Entry) {
	var box image.Rectangle
	for _, e := range entries {
		width := s.Px(size*1.3) + s.Measure(e.Text, size)
		if width > box.Dx() {
			box = s.Band(s.Px(size * 1.5))
		}
		s.Label(box, e, size, Black)
		box.Min.X += width + s.Px(size*0.9)
	}
}

// Label draws an entry at the left of a box.
func (s *Sheet) Label(box image.Rectangle, e Entry, size float64, c color.NRGBA) {
	if e.Look != nil {
		s.Mark(image.Pt(box.Min.X+s.Px(size)/2, box.Min.Y+box.Dy()/2), e.Look, size)
		box.Min.X += s.Px(size * 1.3)
	}
	s.Write(box, e.Text, size, c)
}

// Write sets text at the left of a box, smaller if it would not fit.
func (s *Sheet) Write(box image.Rectangle, text string, size float64, c color.NRGBA) {
	pixels := s.Px(size)
	if long := s.Measure(text, size); long > box.Dx() {
		pixels = max(pixels*box.Dx()/long, 1)
	}
	face := s.face(pixels)
	dot := fixed.P(box.Min.X, box.Min.Y+box.Dy()/2+pixels*36/100)
	var tints [Opaque + 1]uint8
	for opacity := range tints {
		tints[opacity] = s.palette.index(Over(Fade(c, opacity), White), opacity < Opaque)
	}
	for _, r := range text {
		area, mask, from, advance, ok := face.Glyph(dot, r)
		dot.X += advance
		alpha, isAlpha := mask.(*image.Alpha)
		if !ok || !isAlpha {
			continue
		}
		for y := range area.Dy() {
			for x := range area.Dx() {
				if opacity := eighths(alpha.AlphaAt(from.X+x, from.Y+y).A); opacity > 0 {
					s.img.SetColorIndex(area.Min.X+x, area.Min.Y+y, tints[opacity])
				}
			}
		}
	}
}

// Centre sets text in the middle of a box.
func (s *Sheet) Centre(box image.Rectangle, text string, size float64, c color.NRGBA) {
	box.Min.X += max(box.Dx()-s.Measure(text, size), 0) / 2
	s.Write(box, text, size, c)
}

// Measure returns the width of a text in the image's pixels.
func (s *Sheet) Measure(text string, size float64) int {
	return font.MeasureString(s.face(s.Px(size)), text).Ceil()
}

// Typeface is unpacked by the chart library on first use, so a run that draws
// nothing pays nothing. Its default, Roboto, has overlapping strokes that come out as holes.
func Typeface() *truetype.Font { return chartdraw.GetFont("notosans") }

func (s *Sheet) face(pixels int) font.Face {
	if s.faces[pixels] == nil {
		s.faces[pixels] = truetype.NewFace(Typeface(),
			&truetype.Options{Size: float64(pixels), SubPixelsX: 1, GlyphCacheEntries: 128})
	}
	return s.faces[pixels]
}

// Printable drops what the typeface cannot draw from users' text, and shortens it.
func Printable(text string, most int) string {
	kept := []rune(strings.Map(func(r rune) rune {
		if r < ' ' || Typeface().Index(r) == 0 {
			return -1
		}
		return r
	}, strings.Join(strings.Fields(text), " ")))
	if len(kept) > most {
		// The end stays, since names often differ only there.
		tail := most / 4
		kept = slices.Concat(kept[:most-1-tail], []rune{'…'}, kept[len(kept)-tail:])
	}
	return strings.TrimSpace(string(kept))
}
