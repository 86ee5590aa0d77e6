package grid

import (
	"slices"
	"strings"

	"ecobot/sim"
)

func (w *world[C]) Status() sim.Status {
	bounds := sim.Rect{Rows: int64(w.rows), Cols: int64(w.cols)}
	status := sim.Status{
		Kind:     &w.rules.Kind,
		Title:    sim.Title{Name: w.rules.Kind.Title + " world"},
		Step:     w.step,
		Seed:     w.seed(),
		Seeded:   true,
		Edited:   w.edited,
		Settings: slices.Clone(w.changed),
		Bounds:   bounds,
		Frame:    bounds,
		Species:  make([]sim.Species, len(w.rules.Species)),
		Events:   make([]sim.Event, len(w.Events)),
		Empty:    emptyGlyph,
		Wall:     wallGlyph,
	}
	all := w.newCensus()
	if slices.ContainsFunc(w.rules.Species, Thing.hasHealth) {
		w.takeCensus(all, 0, 0, w.rows, w.cols)
	}
	for i, t := range w.rules.Species {
		status.Species[i] = sim.Species{
			Key:    t.key(),
			Name:   strings.ToUpper(t.Many[:1]) + t.Many[1:],
			Count:  w.Populations()[i],
			Glyphs: t.Glyphs,
			Health: all[sim.FirstSpecies+sim.Content(i)].health(),
		}
	}
	for i, name := range w.rules.Events {
		status.Events[i] = sim.Event{Name: name, Count: w.Events[i]}
	}
	return status
}

func (w *world[C]) View(window sim.Window) sim.View {
	view := sim.View{Status: w.Status(), Window: window, Cells: make([]sim.Cell, window.Rows*window.Cols)}
	scratch, spans := w.newCensus(), make([][2]int, window.Cols)
	for col := range spans {
		spans[col][0], spans[col][1] = Span(window.Col, col, window.Zoom, w.cols)
	}
	for row := range window.Rows {
		top, bottom := Span(window.Row, row, window.Zoom, w.rows)
		for col, span := range spans {
			switch left, right := span[0], span[1]; {
			case top == bottom || left == right:
			case window.Zoom == 1: // Nearly every board is unzoomed, and needs no census.
				view.Cells[row*window.Cols+col] = w.single(w.Cells[w.place(top, left)])
			default:
				view.Cells[row*window.Cols+col] = w.square(scratch, top, left, bottom, right)
			}
		}
	}
	return view
}

// Span returns which of a grid's rows, or columns, lie in the ith of a window
// that starts at origin. It counts in squares, which cannot overflow.
func Span(origin int64, i int, zoom int64, side int) (from, to int) {
	square := origin/zoom + int64(i)
	if square < 0 || square > int64(side-1)/zoom {
		return 0, 0
	}
	return int(square * zoom), int(min(square*zoom+zoom, int64(side)))
}

func (w *world[C]) single(c Cell) sim.Cell {
	if c == Empty {
		return sim.Cell{}
	}
	cell := sim.Cell{Content: c.Content(), Density: 255}
	if cell.Content >= sim.FirstSpecies && w.rules.Species[cell.Content-sim.FirstSpecies].hasHealth() {
		cell.Vitality = band(c.State())
	}
	return cell
}

// square sums up some cells as one. Walls show only where nothing lives.
func (w *world[C]) square(here census, top, left, bottom, right int) sim.Cell {
	w.takeCensus(here, top, left, bottom, right)
	area := int64((bottom - top) * (right - left))
	taken := area - here[sim.Nothing].count
	if taken == 0 {
		return sim.Cell{}
	}
	cell := sim.Cell{Content: sim.Wall, Density: uint8(max(255*taken/area, 1))}
	// The species shown is the one with the greatest part of its population here.
	share, of := int64(0), int64(1)
	for i, species := range w.rules.Species {
		content := sim.FirstSpecies + sim.Content(i)
		if n := here[content].count; n*of > share*w.counts[content] {
			cell.Content, share, of = content, n, w.counts[content]
			if species.hasHealth() {
				cell.Vitality = band(here[content].health())
			}
		}
	}
	return cell
}

// A census has a tally for each content.
type census []tally

func (w *world[C]) newCensus() census {
	return make(census, int(sim.FirstSpecies)+len(w.rules.Species))
}

type tally struct{ count, states int64 }

// health returns the mean state, to the nearest whole number.
func (t tally) health() int { return int((t.states + t.count/2) / max(t.count, 1)) }

// takeCensus overwrites all with the tallies of a rectangle of cells.
func (g *Grid) takeCensus(all census, top, left, bottom, right int) {
	clear(all)
	for row := top; row < bottom; row++ {
		for _, c := range g.Cells[g.place(row, left):g.place(row, right)] {
			all[c.Content()].count++
			all[c.Content()].states += int64(c.State())
		}
	}
}
