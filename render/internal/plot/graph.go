package plot

import (
	"cmp"
	"image"
	"image/color"
	"slices"

	"ecobot/render/graph"
	"ecobot/render/internal/canvas"
)

// Graphs adds graphs one under another. The first is the tallest.
func (f *Figure) Graphs(graphs ...graph.Graph) {
	var marks []graph.Mark
	for i, g := range graphs {
		height := 200.0
		if i > 0 {
			f.Gap(6)
			height = 120
		} else if len(graphs) > 1 {
			height = 160
		}
		// What two graphs in a row have in common is said once.
		if i+1 < len(graphs) && graphs[i+1].Note == g.Note {
			g.Note = ""
		}
		f.graph(g, height, !slices.Equal(g.Marks, marks))
		marks = g.Marks
	}
}

func (f *Figure) graph(g graph.Graph, height float64, labelMarks bool) {
	const longest = 160 // letters in a title or a note
	f.Gap(4)
	f.Paragraph(canvas.Printable(g.Title, longest), canvas.KeySize+1, canvas.Black)
	f.Flow(canvas.KeySize-1, key(g)...)
	f.Line(canvas.Printable(g.Y.Name, canvas.NoteLetters), canvas.NoteSize, canvas.Grey)
	var labels markLabels
	if labelMarks {
		labels = f.labelMarks(g.Marks)
	}
	x, y := axes(g)
	p := f.Panel(f.Band(f.Px(height)), x, y)
	p.drawBars(g)
	p.drawMarks(g.Marks, labels)
	for _, level := range g.Levels {
		p.Line(Pen{Color: canvas.Black, Thickness: 1, Dashed: true}, []float64{x.Low, x.High}, []float64{level.At, level.At})
	}
	p.drawLines(g.Lines)
	p.drawPoints(g.Points)
	name := f.Band(f.Px(canvas.NoteSize * 1.3))
	name.Min.X, name.Max.X = p.Box.Min.X, p.Box.Max.X
	f.Centre(name, canvas.Printable(g.X.Name, canvas.NoteLetters), canvas.NoteSize, canvas.Grey)
	labels.list(f, g.X.Name)
	f.Note(canvas.Printable(g.Note, 2*longest))
}

func axes(g graph.Graph) (x, y Axis) {
	var xs, ys []float64
	for _, s := range slices.Concat(g.Lines, g.Points, g.Bars) {
		xs, ys = append(xs, s.X...), slices.Concat(ys, s.Y, s.Low, s.High)
	}
	for _, s := range g.Bars {
		if len(s.X) > 0 {
			g.X.Min, g.X.Max = min(g.X.Min, slices.Min(s.X)-g.BarWidth/2), max(g.X.Max, slices.Max(s.X)+g.BarWidth/2)
		}
	}
	for _, m := range g.Marks {
		if g.X.Min, g.X.Max = min(g.X.Min, m.At), max(g.X.Max, m.At); m.IsBand() {
			g.X.Max = max(g.X.Max, m.To)
		}
	}
	for _, level := range g.Levels {
		ys = append(ys, level.At)
	}
	if g.Points != nil && g.X.Ticks == nil { // A point should not sit on the very edge.
		low, high := extent(g.X, xs)
		g.X.Max = high + (high-low)/20
	}
	return along(g.X, xs, 6), upright(g.Y, ys, 5)
}

func ink(s graph.Trace) color.NRGBA { return canvas.ParseHex(s.Color) }

// key has an entry for each name.
func key(g graph.Graph) (entries []canvas.Entry) {
	const most = 16
	add := func(all []graph.Trace, plain canvas.Shape) {
		for _, s := range all {
			name, shape := canvas.Printable(s.Name, 32), cmp.Or(canvas.Shape(s.Icon), plain)
			if s.Dashed && shape == canvas.Dash {
				shape = canvas.Dashes
			}
			if name != "" && len(entries) < most && !slices.ContainsFunc(entries, func(e canvas.Entry) bool { return e.Text == name }) {
				entries = append(entries, canvas.Entry{Look: canvas.Solid(shape, ink(s)), Text: name})
			}
		}
	}
	add(g.Lines, canvas.Dash)
	add(g.Points, canvas.Circle)
	add(g.Bars, canvas.Tile)
	for _, level := range g.Levels {
		add([]graph.Trace{{Name: level.Label, Style: graph.Colored(canvas.Black)}}, canvas.Dashes)
	}
	return entries
}

func (p Panel) drawBars(g graph.Graph) {
	for n, s := range g.Bars {
		width := g.BarWidth / float64(len(g.Bars))
		for i, x := range s.X {
			from := x - g.BarWidth/2 + float64(n)*width
			if corners := p.bar(from, from+width, s.Y[i]); s.Fills == nil {
				p.figure.Polygon(ink(s), corners...)
			} else {
				p.figure.Polygon(canvas.ParseHex(s.Fills[i]), corners...)
				p.figure.Stroke(Pen{Color: ink(s), Thickness: 0.7}, corners...)
			}
		}
	}
}

func (p Panel) drawLines(lines []graph.Trace) {
	const fewPoints, manyPoints = 15, 400
	for _, s := range lines {
		if s.Low != nil {
			p.band(ink(s), s.X, s.Low, s.High)
		}
	}
	thick := len(slices.DeleteFunc(slices.Clone(lines), func(s graph.Trace) bool { return s.Thin }))
	for _, s := range lines {
		pen := Pen{Color: ink(s), Thickness: 1.8, Dashed: s.Dashed}
		switch {
		case s.Thin:
			pen.Color, pen.Thickness = canvas.Fade(pen.Color, 4), 0.6
		case len(s.X) > manyPoints || thick > 5 || s.Dashed:
			pen.Thickness = 1.2
		}
		if s.Highlight {
			p.Line(Pen{Color: canvas.Yellow, Thickness: 6}, s.X, s.Y)
		}
		p.Line(pen, s.X, s.Y)
		// Dots would take the corners of a staircase for readings.
		if len(s.X) > fewPoints || s.Thin || len(slices.Compact(slices.Clone(s.X))) < len(s.X) {
			continue
		}
		for i := range s.X {
			p.Symbol(canvas.Solid(canvas.Circle, pen.Color), 4.5, s.X[i], s.Y[i])
		}
	}
	p.drawIcons(lines)
}

// drawIcons ends each line with its icon, so that lines can be told apart without colour.
func (p Panel) drawIcons(lines []graph.Trace) {
	const size = 14
	var ending []graph.Trace
	for _, s := range lines {
		if n := len(s.X); n > 1 && s.Icon != "" && p.X.Share(s.X[n-1]) > 0.999 {
			ending = append(ending, s)
		}
	}
	height := func(s graph.Trace) int { return p.At(0, s.Y[len(s.Y)-1]).Y }
	slices.SortStableFunc(ending, func(a, b graph.Trace) int { return height(a) - height(b) })
	side := p.figure.Px(size)
	var slots []slot
	for _, s := range ending {
		slots = append(slots, slot{height(s), side})
	}
	spread(slots, p.Box.Min.Y-side/2, p.Box.Max.Y+side/4)
	for i, s := range ending {
		look := canvas.Solid(canvas.Shape(s.Icon), ink(s))
		if look[0].Shape == canvas.Tile || look[0].Shape == canvas.Circle {
			look[0].Scale = 0.6
		}
		p.figure.Mark(image.Pt(p.Box.Max.X+side/2+p.figure.Px(4), slots[i].middle), look, size)
	}
}

func (p Panel) drawPoints(all []graph.Trace) {
	for _, s := range all {
		dot := canvas.Solid(canvas.Circle, ink(s))
		if s.Low == nil { // Where points of a scatter lie on each other, they are darker.
			dot[0].Color = canvas.Fade(ink(s), 6)
		}
		for i, x := range s.X {
			if s.Low != nil {
				p.whisker(ink(s), x, s.Low[i], s.High[i])
			}
			p.Symbol(dot, 6, x, s.Y[i])
		}
	}
}
