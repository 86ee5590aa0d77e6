package render

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"

	"ecobot/render/internal/canvas"
	"ecobot/render/internal/field"
	"ecobot/sim"
)

// A Picture is an image file, with words for whoever cannot see it.
type Picture struct {
	Data []byte
	Alt  string // at most 1,000 characters
}

func newPicture(data []byte, alt string) Picture {
	const most = 1000
	if runes := []rune(alt); len(runes) > most {
		alt = string(runes[:most-1]) + "…"
	}
	return Picture{data, alt}
}

func encodePNG(img image.Image, alt string) (Picture, error) {
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&out, img); err != nil {
		return Picture{}, fmt.Errorf("encode a picture: %w", err)
	}
	return newPicture(out.Bytes(), alt), nil
}

// pictureField is about how many pixels a picture gives the longer side of its cells.
const pictureField = 1200

// PNG is [Viewer.PNG] for the whole channel.
func PNG(v sim.View) (Picture, error) { return Viewer("").PNG(v) }

// PNG draws a view, with its step and a key.
func (v Viewer) PNG(view sim.View) (Picture, error) {
	l := v.legend(view.Status)
	return encodePNG(drawView(field.New([]sim.View{view}, l, pictureField), view), describe(view, l))
}

// drawView lays out a whole picture on the field's sheet.
func drawView(f *field.Field, v sim.View) *image.Paletted {
	s := f.Sheet
	s.Wipe()
	drawHeading(s, v.Status, v.Status.Title.About)
	f.Draw(v)
	for _, note := range viewNotes(v) {
		s.Note(note)
	}
	return s.Image()
}

// drawHeading adds a world's name and step, and under them a subtitle and where it came from.
func drawHeading(s *canvas.Sheet, st sim.Status, subtitle string) {
	name := cmp.Or(canvas.Printable(st.Title.Name, 24), st.Kind.Title+" world")
	// The title gives these.
	settings := slices.DeleteFunc(slices.Clone(st.Settings), func(s sim.Setting) bool {
		return strings.EqualFold(s.Value, name) || strings.HasSuffix(subtitle, " "+s.Value)
	})
	drawTitle(s, name+atStep(st), subtitle, origin(st), settings)
}

// drawTitle adds a heading and a subtitle, and in small type what is about it and its settings.
func drawTitle(s *canvas.Sheet, heading, subtitle, about string, settings []sim.Setting) {
	s.Line(heading, canvas.TitleSize, canvas.Black)
	s.Paragraph(canvas.Printable(subtitle, 2*canvas.NoteLetters), canvas.NoteSize+1, canvas.Black)
	words := []string{about, "·"}
	for _, setting := range squared(settings) {
		words = append(words, setting.String())
	}
	s.Note(canvas.Printable(strings.Trim(strings.Join(words, " "), " ·"), 2*canvas.NoteLetters))
}

// viewNotes say where a view is and at what scale, unless it is all of a grid.
func viewNotes(v sim.View) []string {
	notes := genotypeNotes(v)
	if shown := extent(v.Window); v.Status.Endless || overlap(shown, v.Status.Frame) != v.Status.Frame {
		notes = append(notes, "Showing "+span(shown)+".")
	}
	if st := v.Status; st.Endless && overlap(extent(v.Window), st.Bounds) != st.Bounds {
		notes = append(notes, "Some cells are out of view.")
	}
	return append(notes, zoomNotes(v)...)
}

// zoomNotes say what a square stands for, if that is more than one cell.
func zoomNotes(v sim.View) []string {
	if v.Window.Zoom == 1 {
		return nil
	}
	z := sim.Commas(v.Window.Zoom)
	notes := []string{"Zoomed out: each square is " + z + "×" + z + " cells."}
	if h := v.Status.Habitat; h != nil && len(h.Diseases) > 0 && v.Genotypes == "" {
		notes = append(notes, "A square is shown as ill if anything in it is.")
	}
	return notes
}
