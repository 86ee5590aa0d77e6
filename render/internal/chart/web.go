package chart

import (
	"image"
	"maps"
	"math"
	"slices"

	"ecobot/render/internal/canvas"
	"ecobot/render/internal/legend"
	"ecobot/render/internal/plot"
	"ecobot/render/internal/text"
	"ecobot/sim"
)

// Web draws who eats whom, with plants at the foot. Arrows run the way that energy
// does, from the food to its eater, as they do in a textbook.
func Web(f *plot.Figure, l legend.Legend, st sim.Status) (alt string) {
	f.Gap(4)
	f.Line("Food web", canvas.KeySize+1, canvas.Black)
	// A group has species of several levels, so its arrows would run every way.
	note := "An arrow goes from a food to what eats it."
	if named := l.Named(); len(named) < len(l) {
		l, note = named, note+" Only the leaders are shown."
	}
	nodes := placeNodes(f, l)
	for i, eater := range l {
		var foods []string
		for j, food := range l {
			if !eats(st, eater, food) {
				continue
			}
			foods = append(foods, food.Name)
			if i != j {
				drawLink(f, nodes[j], nodes[i], food.Count > 0 && eater.Count > 0)
			}
		}
		if len(foods) > 0 {
			alt += " " + eater.Name + " eat " + text.List(foods, 4) + "."
		}
		label := eater.Label()
		if slices.Contains(foods, eater.Name) {
			label += " (cannibals)"
		}
		drawNode(f, nodes[i], eater, label)
	}
	f.Note(note)
	return "Food web." + alt
}

func eats(st sim.Status, eater, food legend.Entry) bool {
	return slices.ContainsFunc(eater.Members, func(i int) bool { return slices.ContainsFunc(food.Members, st.Species[i].Eats.Has) })
}

// placeNodes adds a row for each level, or several if it is crowded, and returns each
// entry's box.
func placeNodes(f *plot.Figure, l legend.Legend) []image.Rectangle {
	const perRow, nodeHeight, between = 5, 56, 26
	levels := map[int][]int{}
	for i, e := range l {
		levels[e.Level] = append(levels[e.Level], i)
	}
	nodes, placed := make([]image.Rectangle, len(l)), 0
	for _, level := range slices.Backward(slices.Sorted(maps.Keys(levels))) {
		for row := range slices.Chunk(levels[level], perRow) {
			if placed > 0 {
				f.Gap(between)
			}
			band := f.Band(f.Px(nodeHeight))
			column := band.Dx() / len(row)
			// Lone species zigzag, so that an arrow that skips a level misses the one between.
			shift := 0
			if len(row) == 1 && len(levels) > 2 {
				shift = f.Px(50) * (placed%2*2 - 1)
			}
			for k, i := range row {
				middle, half := band.Min.X+k*column+column/2+shift, min(column/2-f.Px(2), f.Px(48))
				nodes[i] = image.Rect(middle-half, band.Min.Y, middle+half, band.Max.Y)
			}
			placed++
		}
	}
	return nodes
}

func drawNode(f *plot.Figure, box image.Rectangle, e legend.Entry, label string) {
	quarter, look := box.Dy()/4, e.Key().Look
	if e.Plant {
		look[0].Scale = 0.8
	}
	f.Mark(image.Pt((box.Min.X+box.Max.X)/2, box.Min.Y+quarter), look, 26)
	box.Min.Y += 2 * quarter
	f.Centre(image.Rect(box.Min.X, box.Min.Y, box.Max.X, box.Min.Y+quarter), label, canvas.NoteSize+1, canvas.Black)
	box.Min.Y += quarter
	f.Centre(box, sim.Commas(e.Count), canvas.NoteSize, canvas.Grey)
}

// drawLink draws an arrow between two nodes, dashed if either has died out.
func drawLink(f *plot.Figure, food, eater image.Rectangle, live bool) {
	middle := func(r image.Rectangle) int { return (r.Min.X + r.Max.X) / 2 }
	// Arrows fan out a little, so that their heads do not pile up on one point.
	lean := min(max((middle(food)-middle(eater))/8, -eater.Dx()/3), eater.Dx()/3)
	from, to := image.Pt(middle(food), food.Min.Y-f.Px(2)), image.Pt(middle(eater)+lean, eater.Max.Y+f.Px(1))
	switch {
	case food.Min.Y < eater.Min.Y: // In a cycle, something eats what is above it.
		from, to = image.Pt(food.Max.X-food.Dx()/4, food.Max.Y), image.Pt(eater.Max.X-eater.Dx()/4, eater.Min.Y)
	case food.Min.Y == eater.Min.Y:
		way := int(math.Copysign(1, float64(middle(eater)-middle(food))))
		y := food.Min.Y + f.Px(14) + way*f.Px(3)
		from, to = image.Pt(middle(food)+way*f.Px(16), y), image.Pt(middle(eater)-way*f.Px(16), y)
	}
	f.Stroke(plot.Pen{Color: canvas.Fade(canvas.Grey, 6), Thickness: 1, Dashed: !live}, from, to)
	f.Arrowhead(from, to, canvas.Grey, 8)
}
