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
	scene := screen.Scene{Views: []sim.View{w.View(sim.Fit(status.Whole(), viewCells, viewCells))}, Series: series}
	// The frame leaves out ships that have escaped. It is worth a view only if it is much closer.
	if r := status.Frame; 2*max(r.Rows, r.Cols) < max(status.Bounds.Rows, status.Bounds.Cols) {
		scene.Views = append(scene.Views, w.View(sim.Fit(r, viewCells, viewCells)))
	}
	if d, ok := w.(sim.Designable); ok {
		scene.Standings = d.Standings()
	}
	return scene
}
