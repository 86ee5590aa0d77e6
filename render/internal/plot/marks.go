package plot

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"ecobot/render/graph"
	"ecobot/render/internal/canvas"
	"ecobot/render/internal/text"
)

// markLabels are the words above a panel's marks.
type markLabels struct {
	marks    []graph.Mark // from left to right
	texts    []string
	band     image.Rectangle
	lettered bool // the texts are letters, which a list explains
}

// labelGap is the least room between two labels.
const labelGap = 8

// labelMarks adds room for the marks' labels. If they do not fit one line, the last few get letters.
func (f *Figure) labelMarks(marks []graph.Mark) (l markLabels) {
	const mostLettered, longest = 6, 48
	if len(marks) == 0 {
		return l
	}
	l.marks = slices.SortedStableFunc(slices.Values(marks), func(a, b graph.Mark) int { return cmp.Compare(middle(a), middle(b)) })
	l.band = f.Band(f.Px(canvas.NoteSize * 1.3))
	width := 0
	for _, m := range l.marks {
		l.texts = append(l.texts, canvas.Printable(m.Label, longest))
		width += f.Measure(l.texts[len(l.texts)-1], canvas.NoteSize) + f.Px(labelGap)
	}
	if l.lettered = width > l.band.Dx(); l.lettered {
		l.marks, l.texts = l.marks[max(len(marks)-mostLettered, 0):], nil
		for i := range l.marks {
			l.texts = append(l.texts, string(rune('A'+i)))
		}
	}
	return l
}

func middle(m graph.Mark) float64 {
	if m.IsBand() {
		return (m.At + m.To) / 2
	}
	return m.At
}

// list explains any letters.
func (l markLabels) list(f *Figure, axis string) {
	for i := 0; l.lettered && i < len(l.marks); i++ {
		m := l.marks[i]
		f.Line(fmt.Sprintf("%s: %s (%s %s)", l.texts[i], canvas.Printable(m.Label, 44), canvas.Printable(axis, 12), text.Number(m.At)), canvas.NoteSize, canvas.Black)
	}
}

// drawMarks rules a dashed line or shades a band for each mark, and joins each label to its own.
func (p Panel) drawMarks(marks []graph.Mark, l markLabels) {
	f, pen := p.figure, Pen{Color: canvas.Black, Thickness: 0.8, Dashed: true}
	for _, m := range marks {
		if m.IsBand() {
			p.band(canvas.Grey, []float64{m.At, m.To}, []float64{p.Y.Low, p.Y.Low}, []float64{p.Y.High, p.Y.High})
		} else {
			p.Line(pen, []float64{m.At, m.At}, []float64{p.Y.Low, p.Y.High})
		}
	}
	var slots []slot
	for i, m := range l.marks {
		slots = append(slots, slot{p.At(middle(m), 0).X, f.Measure(l.texts[i], canvas.NoteSize) + f.Px(labelGap)})
	}
	spread(slots, l.band.Min.X, l.band.Max.X+f.Px(labelGap))
	for i, s := range slots {
		box := image.Rect(s.middle-s.size/2, l.band.Min.Y, s.middle+s.size/2, l.band.Max.Y)
		f.Centre(box, l.texts[i], canvas.NoteSize, canvas.Black)
		top, inset := p.At(middle(l.marks[i]), p.Y.High), f.Px(labelGap*0.8)
		f.Stroke(Pen{Color: canvas.Black, Thickness: 0.6}, top, image.Pt(min(max(top.X, box.Min.X+inset), box.Max.X-inset), box.Max.Y))
	}
}

// A slot is the room that a label takes along a line.
type slot struct{ middle, size int }

// spread moves slots, which are in order, until none overlaps another or passes the ends.
func spread(slots []slot, first, last int) {
	for i := range slots {
		s := &slots[i]
		s.middle = max(s.middle, first+s.size/2)
		first = s.middle + s.size/2
	}
	for i := range slices.Backward(slots) {
		s := &slots[i]
		s.middle = min(s.middle, last-s.size/2)
		last = s.middle - s.size/2
	}
}
