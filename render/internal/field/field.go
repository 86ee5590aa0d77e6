// Package field draws the cells of a view, with their key.
package field

import (
	"cmp"
	"image"
	"image/color"
	"slices"
	"strings"

	"ecobot/render/internal/canvas"
	"ecobot/render/internal/legend"
	"ecobot/sim"
)

// SmallCell is the side in pixels below which a cell is a plain square.
const SmallCell = 8

// A Field draws views of one size, on a sheet of its own.
type Field struct {
	Sheet *canvas.Sheet

	style   *Style
	window  sim.Window
	cell    int                        // in pixels
	sprites map[sim.Cell]canvas.Sprite // by [Style.Essence]
}

// New fits views into about side pixels.
func New(views []sim.View, l legend.Legend, side int) *Field {
	const leastCells = 10 // A blinker should not fill a slide.
	w := views[0].Window
	cell := max(side/max(w.Rows, w.Cols, leastCells), 1)
	across := max(w.Cols*cell, w.Rows*cell*3/4, side*2/3)
	f := &Field{
		Sheet: canvas.NewSheet(across * canvas.PhoneWidth / (canvas.PhoneWidth - 2*canvas.Margin)),
		style: NewStyle(views, l), window: w, cell: cell, sprites: map[sim.Cell]canvas.Sprite{},
	}
	const leastOnPhone = 3.3 // A large picture is still read at a phone's width.
	f.style.dots = cell < max(SmallCell, f.Sheet.Px(leastOnPhone))
	return f
}

// Draw adds a view to the sheet, between its populations and its key.
func (f *Field) Draw(v sim.View) {
	ringed := f.toRing(v)
	f.drawPopulations(v.Status, len(ringed) > 0)
	box := f.drawGround()
	f.drawCells(v, box.Min)
	f.ringMine(v, box.Min)
	for _, cell := range ringed {
		at := f.centre(box.Min, cell)
		f.Sheet.Mark(at, ring(), ringSize)
		if ByDensity(v) { // A sparse square is the palest of all, so it is drawn again.
			f.Sheet.Mark(at, canvas.Look{{Shape: canvas.Circle, Color: canvas.Blue, Scale: 0.35}}, ringSize)
		}
	}
	f.drawMarks()
}

func (f *Field) drawMarks() {
	marks := f.style.Marks()
	for i := range marks {
		marks[i].Text = cmp.Or(canvas.Printable(marks[i].Text, 32), "?")
	}
	f.Sheet.Flow(canvas.KeySize-1, marks...)
}

func (f *Field) drawPopulations(st sim.Status, ringed bool) {
	var key []canvas.Entry
	for i, e := range f.style.Legend {
		look := f.style.Species(i)
		if e.Mine {
			look = ringedBody(e)
		}
		label := e.Label()
		if e.Group || strings.TrimRight(label, "0123456789") != label { // Two numbers would run together.
			label += ":"
		}
		key = append(key, canvas.Entry{Look: look, Text: label + " " + sim.Commas(e.CountIn(st))})
	}
	if ringed {
		key = append(key, canvas.Entry{Look: ring(), Text: "far from the rest"})
	}
	// The names decide, and not the counts, so that an animation's frames agree.
	if len(key) <= 3 && !slices.ContainsFunc(f.style.Legend, func(e legend.Entry) bool { return len(e.Label()) > 11 }) {
		f.Sheet.Key(canvas.KeySize, 3, key...)
	} else {
		f.Sheet.Key(canvas.KeySize-1, 2, key...)
	}
}

// drawGround adds the empty field in its border, and returns where its cells go.
func (f *Field) drawGround() image.Rectangle {
	s, size := f.Sheet, image.Pt(f.window.Cols, f.window.Rows).Mul(f.cell)
	border, spare := max(s.Px(0.7), 1), s.Px(ringSize/2+0.5) // A ring on the edge reaches past it.
	corner := image.Pt((s.Width()-size.X)/2, s.Band(size.Y+2*spare).Min.Y+spare)
	box := image.Rectangle{corner, corner.Add(size)}
	s.Fill(box.Inset(-border), canvas.Fade(canvas.Grey, 4))
	s.Fill(box, f.style.Ground())
	if f.cell >= s.Px(7) && f.window.Zoom == 1 && f.style.status.Habitat == nil && f.style.status.States == nil {
		f.rule(box, canvas.Fade(canvas.Grey, 1))
	}
	return box
}

// rule draws faint lines between the cells, which let a reader count rows and columns.
func (f *Field) rule(box image.Rectangle, faint color.NRGBA) {
	thick := max(f.Sheet.Px(0.5), 1)
	for y := box.Min.Y + f.cell - thick/2; y < box.Max.Y-thick; y += f.cell {
		f.Sheet.Fill(image.Rect(box.Min.X, y, box.Max.X, y+thick), faint)
	}
	for x := box.Min.X + f.cell - thick/2; x < box.Max.X-thick; x += f.cell {
		f.Sheet.Fill(image.Rect(x, box.Min.Y, x+thick, box.Max.Y), faint)
	}
}

func (f *Field) drawCells(v sim.View, corner image.Point) {
	var last sim.Cell // Neighbours are often alike, which saves looking their sprite up.
	var sprite canvas.Sprite
	for i, c := range v.Cells {
		if c.Content == sim.Nothing {
			continue
		}
		if c != last {
			last, sprite = c, f.sprite(f.style.Essence(c))
		}
		f.Sheet.Stamp(corner.Add(f.position(i).Mul(f.cell)), sprite)
	}
}

func (f *Field) sprite(c sim.Cell) canvas.Sprite {
	sprite, made := f.sprites[c]
	if !made {
		look := f.style.Look(c)
		if f.style.dots {
			look = canvas.Solid(canvas.Square, f.style.Dot(c))
		}
		sprite = f.Sheet.Sprite(look, f.cell, f.style.Ground())
		f.sprites[c] = sprite
	}
	return sprite
}

// ringMine draws the viewer's creatures again, ringed and large enough to find on a phone.
func (f *Field) ringMine(v sim.View, corner image.Point) {
	const mostEnlarged = 150 // More are easy to find, and would hide everything else.
	i := slices.IndexFunc(f.style.Legend, func(e legend.Entry) bool { return e.Mine })
	if i < 0 {
		return
	}
	e, side := f.style.Legend[i], f.cell
	if e.CountIn(v.Status) <= mostEnlarged {
		side = max(side, f.Sheet.Px(ringSize))
	}
	sprite := f.Sheet.Sprite(ringedBody(e), side, canvas.White)
	for at, c := range v.Cells {
		if c.Content == sim.FirstSpecies+sim.Content(e.Members[0]) && !c.Ill {
			f.Sheet.Stamp(f.centre(corner, f.position(at)).Sub(image.Pt(side/2, side/2)), sprite)
		}
	}
}

func ringedBody(e legend.Entry) canvas.Look {
	return canvas.Look{
		{Shape: canvas.Circle, Color: canvas.Black, Scale: 1},
		{Shape: canvas.Circle, Color: canvas.White, Scale: 0.86},
		{Shape: e.Shape, Color: e.Ink, Scale: 0.66},
	}
}

// position returns the column and row of a view's ith cell.
func (f *Field) position(i int) image.Point { return image.Pt(i%f.window.Cols, i/f.window.Cols) }

func (f *Field) centre(corner, cell image.Point) image.Point {
	return corner.Add(cell.Mul(f.cell)).Add(image.Pt(f.cell/2, f.cell/2))
}
