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
	drawn := w.drawnSpecies()
	for i, s := range w.species {
		s.glyphChosen = s.glyphChosen || drawn.Has(i)
		line(speciesWord, s.name, typed(s.options(), s))
	}
	for _, x := range w.diseases {
		line(diseaseWord, x.name, typed(diseaseOptions, x))
	}
	if needsMap {
		w.writeMap(&text)
	}
	_, err := io.WriteString(out, text.String())
	return err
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
