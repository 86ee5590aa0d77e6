package render

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"testing"
	"unicode/utf8"

	"ecobot/render/internal/canvas"
	"ecobot/render/internal/text"
	"ecobot/sim"
	"ecobot/sim/predator"
	"ecobot/sim/vitality"
)

// decoded returns a function that opens a picture, and checks its alt text.
func decoded(t *testing.T) func(Picture, error) *image.RGBA {
	return func(p Picture, err error) *image.RGBA {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		if n := utf8.RuneCountInString(p.Alt); n < 20 || n > 1000 {
			t.Errorf("alt text of %d characters: %s", n, p.Alt)
		}
		img, _, err := image.Decode(bytes.NewReader(p.Data))
		if err != nil {
			t.Fatal(err)
		}
		out := image.NewRGBA(img.Bounds())
		draw.Draw(out, out.Rect, img, image.Point{}, draw.Src)
		return out
	}
}

// tint returns a colour as it looks on white.
func tint(ink color.NRGBA, opacity int) color.RGBA {
	return color.RGBA(canvas.Over(canvas.Fade(ink, opacity), canvas.White))
}

// inked returns how many pixels of an area have a colour, and the box round them.
func inked(img *image.RGBA, area image.Rectangle, ink color.NRGBA, opacity int) (n int, box image.Rectangle) {
	want := tint(ink, opacity)
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 1 } // Blending rounds either way.
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if c := img.RGBAAt(x, y); near(c.R, want.R) && near(c.G, want.G) && near(c.B, want.B) {
				n, box = n+1, box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return n, box
}

// cellsOf finds the field by its border, and returns where each cell is in it.
func cellsOf(img *image.RGBA, w sim.Window) func(row, col int) image.Rectangle {
	var box image.Rectangle
	for y := range img.Rect.Dy() {
		if n, line := inked(img, image.Rect(0, y, img.Rect.Dx(), y+1), canvas.Grey, 4); n > 100 && n > line.Dx()*9/10 {
			box = box.Union(line)
		}
	}
	side := box.Dx() / w.Cols
	corner := box.Min.Add(image.Pt(1, 1).Mul((box.Dx() - side*w.Cols) / 2))
	return func(row, col int) image.Rectangle {
		return image.Rect(col*side, row*side, (col+1)*side, (row+1)*side).Add(corner)
	}
}

// wantCells reads every cell of a predator world back from its picture.
func wantCells(t *testing.T, img *image.RGBA, v sim.View) {
	t.Helper()
	cell := cellsOf(img, v.Window)
	inks := map[sim.Content]color.NRGBA{
		sim.Nothing: NewSketch(v).Ground, sim.FirstSpecies: canvas.Blue, sim.FirstSpecies + 1: canvas.ForLight(canvas.Vermilion),
	}
	for i, c := range v.Cells {
		r := cell(i/v.Window.Cols, i%v.Window.Cols)
		for content, ink := range inks {
			n, _ := inked(img, r, ink, canvas.Opaque)
			if filled := n > r.Dx()*r.Dy()/12; filled != (content == c.Content) && (content != sim.Nothing || !filled) {
				t.Fatalf("step %d, cell %d holds %d, and has %d pixels of the colour of %d", v.Status.Step, i, c.Content, n, content)
			}
		}
	}
}

func TestPictureShowsEveryCell(t *testing.T) {
	t.Parallel()
	for _, size := range []string{"", "rows=20 cols=90", "size=200"} {
		l := begin(t, predator.Kind(), "seed=3 "+size).step(t, 2)
		v := l.View(l.board().PictureWindow())
		p, err := PNG(v)
		wantCells(t, decoded(t)(p, err), v)
		wantIn(t, p.Alt, "Predator world at step 2: Zoomies "+text.Digits(l.Populations()[0]))
	}
}

func TestSpeciesAndHealthDifferWithoutColour(t *testing.T) {
	t.Parallel()
	l := fromMap(t, vitality.Kind(), "PACpac,~^#")
	w := l.board().PictureWindow()
	img := decoded(t)(PNG(l.View(w)))
	cell := cellsOf(img, w)
	dark := func(col, x, y int) bool { return img.RGBAAt(cell(0, col).Min.X+x, cell(0, col).Min.Y+y).R < 0xE8 }
	side := cell(0, 0).Dx()
	for a := range w.Cols {
		for b := range a {
			differ := 0
			for i := range side * side {
				if dark(a, i%side, i/side) != dark(b, i%side, i/side) {
					differ++
				}
			}
			if differ < side*side/30 {
				t.Errorf("the outlines of cells %d and %d differ in only %d pixels", a, b, differ)
			}
		}
	}
}

func TestALoneCellInAHugeWindowIsRinged(t *testing.T) {
	t.Parallel()
	p := plane{cells: []sim.Point{{}, {Row: 1 << 50, Col: 1 << 50}}}
	w := Board{Status: p.status()}.PictureWindow()
	img := decoded(t)(PNG(p.view(w)))
	spot := cellsOf(img, w)(w.Rows-1, w.Cols-1)
	if n, _ := inked(img, spot, canvas.Blue, canvas.Opaque); n == 0 {
		t.Error("the far cell is not drawn")
	}
	if _, ring := inked(img, spot.Inset(-40), canvas.Orange, canvas.Opaque); !spot.In(ring) || ring.Dx()*canvas.PhoneWidth/img.Rect.Dx() < 8 {
		t.Errorf("ring %v round %v would be lost on a phone", ring, spot)
	}
}

func TestDenserIsDarker(t *testing.T) {
	v := plane{cells: []sim.Point{{}}}.view(sim.Window{Rows: 1, Cols: 10, Zoom: 64})
	for i, density := range []uint8{1, 8, 30} {
		v.Cells[i] = sim.Cell{Content: sim.FirstSpecies, Density: density}
	}
	img := decoded(t)(PNG(v))
	light := func(col int) uint8 {
		at := cellsOf(img, v.Window)(0, col).Inset(1000).Min
		return img.RGBAAt(at.X, at.Y).G
	}
	if empty, sparse, middling, crowded := light(3), light(0), light(1), light(2); empty < sparse+64 || sparse <= middling || middling <= crowded {
		t.Errorf("from empty to crowded the shades are %d, %d, %d, %d", empty, sparse, middling, crowded)
	}
}

func predatorFrames(t testing.TB, steps int64) []sim.View {
	t.Helper()
	// By step 60 the grid is as busy as it gets.
	shot, err := sim.Animation{Steps: steps}.Plan(t.Context(), begin(t, predator.Kind(), "seed=3").step(t, 60))
	if err != nil {
		t.Fatal(err)
	}
	frames, err := shot.Film(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	return frames
}

// wantMovie plays an animation as a viewer would, and checks that it shows frames.
func wantMovie(t *testing.T, a Animation, frames []sim.View) {
	t.Helper()
	movie, err := gif.DecodeAll(bytes.NewReader(a.Data))
	if err != nil || len(movie.Image) != len(frames) {
		t.Fatalf("want %d frames; error %v", len(frames), err)
	}
	screen := image.NewRGBA(movie.Image[0].Rect)
	title := screen.Pix[:screen.Stride*screen.Rect.Dx()/12]
	for i, frame := range movie.Image {
		before := bytes.Clone(title)
		draw.Draw(screen, screen.Rect, frame, image.Point{}, draw.Over)
		wantCells(t, screen, frames[i])
		if bytes.Equal(before, title) {
			t.Fatalf("frame %d does not show a new step", i)
		}
	}
}

func TestAHundredFramesAreSmall(t *testing.T) {
	t.Parallel()
	a, err := GIF(t.Context(), predatorFrames(t, 100), 8<<20)
	if err != nil || len(a.Data) > 1_200_000 || a.Note != "" {
		t.Errorf("%d bytes, note %q, error %v", len(a.Data), a.Note, err)
	}
	wantIn(t, a.Alt, "from step 60 to step 160, in 101 frames")
}

func TestAnimationSkipsFramesEvenlyToFit(t *testing.T) {
	t.Parallel()
	frames := predatorFrames(t, 9)
	whole, err := GIF(t.Context(), frames, 0)
	if err != nil {
		t.Fatal(err)
	}
	wantMovie(t, whole, frames)

	limit := int64(len(whole.Data)) * 9 / 10
	half, err := GIF(t.Context(), frames, limit)
	if err != nil || int64(len(half.Data)) > limit {
		t.Fatalf("%d bytes for a limit of %d, error %v", len(half.Data), limit, err)
	}
	wantMovie(t, half, []sim.View{frames[0], frames[2], frames[4], frames[6], frames[8], frames[9]})
	wantIn(t, half.Note, "one step in 2, to fit")

	if _, err := GIF(t.Context(), frames, 100); !errors.As(err, new(*sim.UserError)) {
		t.Errorf("in 100 bytes: %v", err)
	}
}

func TestAnimationStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := GIF(ctx, predatorFrames(t, 2), 0); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkGIF(b *testing.B) {
	var a Animation
	for b.Loop() {
		var err error
		if a, err = GIF(b.Context(), predatorFrames(b, 100), 0); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(len(a.Data))/1e6, "MB")
}
