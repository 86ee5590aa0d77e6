package field

import "ecobot/sim"

// ByDensity reports whether a view shows how crowded its squares are, there
// being nothing else to tell them apart by.
func ByDensity(v sim.View) bool {
	return v.Window.Zoom > 1 && len(v.Status.Species) == 1 && v.Status.Habitat == nil && v.Status.States == nil
}

// Densest returns the greatest density of living things in a view, and the
// index of the cell nearest the middle that has it: 0 and -1 if nothing lives there.
func Densest(v sim.View) (density uint8, index int) {
	index, nearest := -1, 0
	for i, c := range v.Cells {
		if c.Content < sim.FirstSpecies || c.Density < density {
			continue
		}
		down, across := i/v.Window.Cols-v.Window.Rows/2, i%v.Window.Cols-v.Window.Cols/2
		if far := down*down + across*across; index < 0 || c.Density > density || far < nearest {
			density, index, nearest = c.Density, i, far
		}
	}
	return density, index
}
