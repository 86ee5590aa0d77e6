package ecosystem

import (
	"slices"

	"ecobot/sim"
	"ecobot/sim/internal/grid"
)

func (w *world) Status() sim.Status {
	bounds := sim.Rect{Rows: int64(w.rows), Cols: int64(w.cols)}
	status := sim.Status{
		Kind:     kind,
		Title:    w.title(),
		Plots:    w.plots(),
		Step:     w.step,
		Seed:     w.seed,
		Seeded:   true,
		Edited:   w.edited,
		Settings: slices.Clone(w.changed),
		Bounds:   bounds,
		Frame:    bounds,
		Species:  make([]sim.Species, len(w.species)),
		Empty:    emptyGlyph,
		Wall:     wallGlyph,
		Habitat:  &sim.Habitat{Ground: w.ground, Sun: w.light(), Question: w.question(), Genes: w.geneStatus()},
	}
	var c census
	w.takeCensus(&c)
	for i := range w.species {
		s := &w.species[i]
		status.Species[i] = sim.Species{
			Key: s.key, Name: s.title(), Count: w.counts[i], Glyphs: string(s.glyph),
			ID: s.id, Color: s.color, Shape: s.shape, Shade: s.shownShade(),
			Owner: s.owner, Since: s.since, Design: s.design(),
			Level: s.level, Eats: s.foods, Energy: c.species[i].energy, Intake: w.records[i].intake, Ill: c.species[i].ill,
			Score: w.score(i, c.species[i].sums[size]),
		}
	}
	for i, x := range w.diseases {
		status.Habitat.Diseases = append(status.Habitat.Diseases, sim.Disease{
			Key: x.key, Name: x.title(), Infects: x.hosts, Ill: c.ill[i], Immune: c.immune[i], Dead: w.killed[i],
		})
	}
	for f := range removed {
		status.Events = append(status.Events, sim.Event{Name: fateNames[f], Count: w.events[f]})
	}
	return status
}

func (w *world) View(window sim.Window) sim.View {
	view := sim.View{Status: w.Status(), Window: window, Cells: make([]sim.Cell, window.Rows*window.Cols)}
	for row := range window.Rows {
		top, bottom := grid.Span(window.Row, row, window.Zoom, w.rows)
		for col := range window.Cols {
			left, right := grid.Span(window.Col, col, window.Zoom, w.cols)
			switch {
			case top == bottom || left == right:
			case window.Zoom == 1:
				view.Cells[row*window.Cols+col] = w.cell(w.place(top, left))
			default:
				view.Cells[row*window.Cols+col] = w.square(top, left, bottom, right)
			}
		}
	}
	return view
}

// cell shows the animal in a cell, or else whatever is on the ground.
func (w *world) cell(at place) sim.Cell {
	cell, o := sim.Cell{Content: w.plants.contents[at], Density: 255}, &w.plants.organisms[at]
	if animal := w.animals.contents[at]; animal >= sim.FirstSpecies {
		o = &w.animals.organisms[at]
		cell.Content, cell.Under, cell.Shade = animal, cell.Content, o.shownShade()
		cell.Genome = o.genome
	}
	if cell.Content == sim.Nothing {
		return sim.Cell{}
	}
	cell.Ill, cell.Immune = o.illness != 0, o.immune|o.resists != 0
	return cell
}

// square sums up some cells as one. It shows one organism of the species that has
// the greatest part of its population there, and walls only where nothing lives. So that
// no case is lost from sight, anything ill comes first, and the immune before their kin.
func (w *world) square(top, left, bottom, right int) sim.Cell {
	var here [maxSpecies]int64
	var shown, ill sim.Cell
	var immune sim.SpeciesSet
	share, of, taken := int64(0), int64(1), 0
	for row := top; row < bottom; row++ {
		for at := w.place(row, left); at < w.place(row, right); at++ {
			cell := w.cell(at)
			taken += grid.One(cell.Content != sim.Nothing)
			if cell.Content == sim.Wall && share == 0 {
				shown = cell
			} else if cell.Content >= sim.FirstSpecies {
				i := indexOf(cell.Content)
				if cell.Ill {
					ill = cell
				} else if cell.Immune {
					immune |= 1 << i
				}
				if here[i]++; here[i]*of > share*w.counts[i] {
					shown, share, of = cell, here[i], w.counts[i]
				}
			}
		}
	}
	if ill.Ill {
		shown = ill
	} else if shown.Content >= sim.FirstSpecies {
		shown.Immune = immune.Has(indexOf(shown.Content))
	}
	if taken > 0 {
		shown.Density = uint8(max(255*taken/((bottom-top)*(right-left)), 1))
	}
	return shown
}
