package feed

import (
	"ecobot/bot/screen"
	"ecobot/sim"
)

// viewCells is the most cells along a view's side.
const viewCells = 400

// look returns the parts of a display that come from a world.
func look(w sim.World, series *sim.Series) screen.Display {
	status := w.Status()
	display := screen.Display{Views: []sim.View{w.View(sim.Fit(status.Whole(), viewCells, viewCells))}, Series: series}
	// The frame leaves out ships that have escaped. It is worth a view only if it is much closer.
	if r := status.Frame; 2*max(r.Rows, r.Cols) < max(status.Bounds.Rows, status.Bounds.Cols) {
		display.Views = append(display.Views, w.View(sim.Fit(r, viewCells, viewCells)))
	}
	if d, ok := w.(sim.Designable); ok {
		display.Standings = d.Standings()
	}
	return display
}
