package feed

import (
	"ecobot/bot/screen"
	"ecobot/sim"
)

// viewCells is the most cells along a view's side.
const viewCells = 400

// look returns the parts of a scene that come from a world.
func look(w sim.World, series *sim.Series) screen.Scene {
	status := w.Status()
	whole := w.View(sim.Fit(status.Frame, viewCells, viewCells))
	scene := screen.Scene{Views: []sim.View{whole}, Series: series}
	if status.Endless {
		// A closer look is worth having only if it is much closer.
		if r := action(w, whole); r.Rows > 0 && 2*max(r.Rows, r.Cols) < max(status.Bounds.Rows, status.Bounds.Cols) {
			scene.Views = append(scene.Views, w.View(sim.Fit(r, viewCells, viewCells)))
		}
	}
	if d, ok := w.(sim.Designable); ok {
		scene.Standings = d.Standings()
	}
	return scene
}

// action returns where most of the life on an endless plane is, so that a few escaped
// gliders do not shrink the rest to a dot. It is zero if nothing is alive.
func action(w sim.World, whole sim.View) sim.Rect {
	v := whole
	if whole.Window.Zoom > 1 {
		// From far enough out, one glider looks as heavy as all that it left behind.
		// Patterns start near the origin, so that is counted cell by cell.
		origin := w.View(sim.Window{Row: -viewCells / 2, Col: -viewCells / 2, Rows: viewCells, Cols: viewCells, Zoom: 1})
		var living int64
		for _, c := range origin.Cells {
			if c.Content != sim.Nothing {
				living++
			}
		}
		if 2*living >= w.Populations()[0] {
			v = origin
		}
	}
	rows, cols := make([]int, v.Window.Rows), make([]int, v.Window.Cols)
	for i, c := range v.Cells {
		if c.Content != sim.Nothing {
			rows[i/len(cols)] += int(c.Density)
			cols[i%len(cols)] += int(c.Density)
		}
	}
	top, high := bulk(rows)
	left, wide := bulk(cols)
	zoom := v.Window.Zoom
	return sim.Rect{Row: v.Window.Row + top*zoom, Col: v.Window.Col + left*zoom, Rows: high * zoom, Cols: wide * zoom}
}

// bulk returns the span of the weights that are not outliers, by Tukey's rule: those
// within one and a half times the middle half's length of it.
func bulk(weights []int) (start, length int64) {
	var total, sum, lower, upper int
	for _, w := range weights {
		total += w
	}
	for i, w := range weights {
		if 4*sum < total {
			lower = i
		}
		if 4*sum < 3*total {
			upper = i
		}
		sum += w
	}
	reach := (upper - lower + 1) * 3 / 2
	first, end := max(lower-reach, 0), min(upper+1+reach, len(weights))
	for first < end && weights[first] == 0 {
		first++
	}
	for first < end && weights[end-1] == 0 {
		end--
	}
	return int64(first), int64(end - first)
}
