package ecosystem

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"ecobot/sim"
)

// A drawing is a map: where walls stand and creatures start. It is never changed.
type drawing struct {
	rows, cols int
	cells      []int32 // row by row: 0, drawnWall or a species' ID
}

const drawnWall = -1

// A mapRow is one row of a map in a file.
type mapRow struct {
	line   int
	glyphs string
}

// tidyRow undoes what keyboards do to a row, such as a space after every glyph. Any
// other space might mean an empty cell or nothing, so it is left to be refused.
func tidyRow(line string) string {
	line = straighten.Replace(line)
	var glyphs strings.Builder
	for field := range strings.FieldsSeq(line) {
		if utf8.RuneCountInString(field) > 1 {
			return line
		}
		glyphs.WriteString(field)
	}
	return glyphs.String()
}

// looksDrawn reports whether a line is mostly walls, empty cells and plants.
func looksDrawn(line string) bool {
	marks := strings.Count(line, ".") + strings.Count(line, "#") + strings.Count(line, ",")
	return marks > 1 && 2*marks > len(line)-strings.Count(line, " ")
}

// readMap sets a resolved description's map.
func (d *description) readMap(rows []mapRow, headingLine int) error {
	legend := map[rune]int32{emptyGlyph: 0, wallGlyph: drawnWall}
	glyphs := []string{string(emptyGlyph), string(wallGlyph)}
	for i := range d.species {
		s := &d.species[i]
		legend[rune(s.glyph)] = int32(s.id)
		glyphs = append(glyphs, string(s.glyph))
	}
	m := drawing{rows: len(rows), cols: utf8.RuneCountInString(rows[0].glyphs)}
	for _, row := range rows {
		for _, glyph := range row.glyphs {
			cell, ok := legend[glyph]
			if !ok { // A phone starts each line with a capital.
				cell, ok = legend[unicode.ToLower(glyph)]
			}
			if !ok {
				what := sim.Quote(string(glyph))
				if unicode.IsSpace(glyph) {
					what = "a space"
				}
				advice := "Use " + codeList(glyphs, "and") + ", or give a species a `glyph`."
				if row.glyphs[0] == wallGlyph && !looksDrawn(row.glyphs) {
					advice = "A comment needs a space after its `#`."
				}
				return sim.Errorf("Line %d: I took this for a row of the map, but it has %s, which is no species' glyph. %s", row.line, what, advice)
			}
			m.cells = append(m.cells, cell)
		}
		if len(row.glyphs) != m.cols {
			return sim.Errorf("Line %d is %d wide, but the rows above it are %d. Make them all alike, with `.` for an empty cell.", row.line, len(row.glyphs), m.cols)
		}
	}
	d.drawing = m
	return atLine(headingLine, d.checkMapFits())
}

func (d *description) checkMapFits() error {
	if m := d.drawing; m.cells != nil && (m.rows != d.rows || m.cols != d.cols) {
		return sim.Errorf("This world has a map, which is %d×%d, so it cannot be %d×%d. Leave the size out.", m.rows, m.cols, d.rows, d.cols)
	}
	return nil
}

// drawnSpecies returns the species that the map places.
func (d *description) drawnSpecies() (set sim.SpeciesSet) {
	indexes := d.indexesByID()
	for _, cell := range d.drawing.cells {
		if i, ok := indexes[cell]; ok {
			set |= 1 << i
		}
	}
	return set
}

func (d *description) indexesByID() map[int32]int {
	indexes := map[int32]int{}
	for i := range d.species {
		indexes[int32(d.species[i].id)] = i
	}
	return indexes
}

// startsAsWall reports whether the map or the patches put a wall on a cell.
func (d *description) startsAsWall(row, col int) bool {
	if d.drawing.cells != nil && d.drawing.cells[row*d.cols+col] == drawnWall {
		return true
	}
	if d.patches == 1 {
		return false
	}
	rowDivides, rowOpen := d.patchLine(row, d.rows)
	colDivides, colOpen := d.patchLine(col, d.cols)
	return rowDivides && !colOpen || colDivides && !rowOpen
}

// patchLine says whether a row, or a column, lies between two patches, or else
// whether it is one of those in the middle of a patch that the corridors follow.
func (d *description) patchLine(i, side int) (divides, open bool) {
	// Each patch ends in a wall, and the last one's is just off the grid.
	patch := ((i+1)*d.patches - 1) / (side + 1)
	first, wall := patch*(side+1)/d.patches, (patch+1)*(side+1)/d.patches-1
	from := first + (wall-first-d.corridors)/2
	return i == wall, i != wall && from <= i && i < from+d.corridors
}
