package ecosystem

import (
	"context"
	"fmt"
	"io"
	"strings"

	"ecobot/sim"
)

// writeDescription writes the file that describes a world. It has the walls as they
// now stand, but of the living only those that the world's own map placed.
func writeDescription(_ context.Context, out io.Writer, of sim.World) error {
	w, ok := of.(*world)
	if !ok {
		return fmt.Errorf("describing a %T, which is no ecosystem", of)
	}
	var text strings.Builder
	line := func(parts ...string) {
		text.WriteString(strings.Join(strings.Fields(strings.Join(parts, " ")), " ") + "\n")
	}

	h, needsMap := w.habitat, w.drawing.cells != nil || w.wallsChanged()
	if needsMap { // The map then gives the size, and has the patches' walls in it.
		usual := defaults(worldOptions)
		h.rows, h.cols, h.patches, h.corridors = usual.rows, usual.cols, usual.patches, usual.corridors
	}
	line(kindName, typed(worldOptions, h), fmt.Sprint("seed=", w.seed))
	drawn, starts := w.drawnSpecies(), w.startsThatFit()
	for i, s := range w.species {
		s.start = starts[i]
		s.glyphChosen = s.glyphChosen || drawn.Has(i)
		line(speciesWord, s.name, typed(s.options(), s))
	}
	for _, x := range w.diseases {
		line(diseaseWord, x.name, typed(diseaseOptions, x))
	}
	for _, g := range w.genes {
		line(geneWord, g.name, typed(geneOptions, g))
	}
	if needsMap {
		w.writeMap(&text)
	}
	_, err := io.WriteString(out, text.String())
	return err
}

// startsThatFit returns each species' start. Releases and new walls may have left a layer
// with more founders than cells, and then they all give up the same part of their numbers.
func (w *world) startsThatFit() []int {
	starts, suggested := make([]int, len(w.species)), w.automaticStarts(w.rows*w.cols-w.walls)
	for _, l := range w.layers() {
		var here []int
		room, given, wanted := w.roomAtStart(l), 0, 0
		for i := range w.species {
			s := &w.species[i]
			if w.layerOf(s) != l {
				continue
			}
			if starts[i] = s.start; s.start == automatic {
				wanted += suggested[i]
			} else if s.start > 0 {
				here, given, wanted = append(here, i), given+s.start, wanted+s.start
			}
		}
		if given <= room {
			continue
		}
		least := min(room/len(here), 1) // No species is left out if there is a cell for each.
		for _, i := range here {
			starts[i] = least + int(int64(starts[i])*int64(room-least*len(here))/int64(wanted))
		}
	}
	return starts
}

// roomAtStart counts a layer's cells that the walls and the map leave free.
func (w *world) roomAtStart(l *layer) int {
	room, indexes := w.rows*w.cols-w.walls, w.indexesByID()
	for n, cell := range w.drawing.cells {
		if i, ok := indexes[cell]; ok && w.layerOf(&w.species[i]) == l && !w.isWall(w.place(n/w.cols, n%w.cols)) {
			room--
		}
	}
	return room
}

func (w *world) wallsChanged() bool {
	for at := range w.places() {
		if w.isWall(at) != w.startsAsWall(w.position(at)) {
			return true
		}
	}
	return false
}

func (w *world) writeMap(text *strings.Builder) {
	indexes := w.indexesByID()
	for row := range w.rows {
		for col := range w.cols {
			glyph := byte(emptyGlyph)
			if w.isWall(w.place(row, col)) {
				glyph = wallGlyph
			} else if w.drawing.cells != nil {
				if i, ok := indexes[w.drawing.cells[row*w.cols+col]]; ok {
					glyph = w.species[i].glyph
				}
			}
			text.WriteByte(glyph)
		}
		text.WriteByte('\n')
	}
}
