package field

import (
	"image"
	"slices"

	"ecobot/render/internal/canvas"
	"ecobot/sim"
)

const ringSize = 11.0

func ring() canvas.Look {
	return canvas.Look{{Shape: canvas.Circle, Color: canvas.Orange, Scale: 1, Hole: 0.6}}
}

// toRing returns the cells of a lone species that are far from any other, where
// cells are so small that a phone would lose them: an escaped glider, say.
func (f *Field) toRing(v sim.View) []image.Point {
	const mostRings = 40 // More would be a pattern of their own.
	if len(v.Status.Species) > 1 || v.Status.Habitat != nil || v.Status.States != nil || f.cell > f.Sheet.Px(3) {
		return nil
	}
	if found := loners(v, f.Sheet.Px(ringSize)/f.cell); len(found) <= mostRings {
		return found
	}
	return nil
}

// loners returns the middle of each group of a few living cells that has no
// other within reach.
func loners(v sim.View, reach int) []image.Point {
	const few = 10 // two gliders
	type patch struct {
		count int
		sum   image.Point
	}
	stride := v.Window.Cols/reach + 3 // with an empty patch all round
	patches := make([]patch, stride*(v.Window.Rows/reach+3))
	for i, c := range v.Cells {
		if c.Content >= sim.FirstSpecies {
			at := image.Pt(i%v.Window.Cols, i/v.Window.Cols)
			p := &patches[(at.Y/reach+1)*stride+at.X/reach+1]
			p.count, p.sum = p.count+1, p.sum.Add(at)
		}
	}
	var found []image.Point
	for i, p := range patches {
		if p.count == 0 {
			continue
		}
		around := 0
		for _, offset := range []int{-stride - 1, -stride, -stride + 1, -1, 0, 1, stride - 1, stride, stride + 1} {
			around += patches[i+offset].count
		}
		middle := p.sum.Div(p.count)
		sameGroup := func(q image.Point) bool { return q.In(image.Rectangle{middle, middle}.Inset(-reach / 2)) }
		if around <= few && !slices.ContainsFunc(found, sameGroup) {
			found = append(found, middle)
		}
	}
	return found
}
