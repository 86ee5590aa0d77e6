package grid

import (
	"maps"
	"strings"
	"unicode"
	"unicode/utf8"

	"ecobot/sim"
)

func (r *Rules[C]) fromMap(settings []sim.Setting, lines []string, firstLine int, l sim.Limits) (sim.World, error) {
	config, err := r.Options.New(settings, l)
	if err != nil {
		return nil, err
	}
	rows, err := r.readRows(lines, firstLine, l.Side)
	if err != nil {
		return nil, err
	}
	shape := r.Shape(&config)
	shape.Rows, shape.Cols = len(rows), len(rows[0])
	w := r.empty(config)
	for row, cells := range rows {
		for col, c := range cells {
			w.Put(w.place(row, col), c)
		}
	}
	if r.Mapped != nil {
		r.Mapped(&w.Grid, &config)
		w.configure(config)
	}
	for _, s := range settings {
		if r.contradicts(s, config, l) {
			return nil, sim.Errorf("The first line says %s, but the map, which is %d×%d, shows otherwise. Leave that option out.",
				sim.Quote(s.String()), w.rows, w.cols)
		}
	}
	return w, nil
}

// contradicts reports whether a valid setting asks for another start than the
// one that config describes.
func (r *Rules[C]) contradicts(s sim.Setting, config C, l sim.Limits) bool {
	i, _ := sim.FindOption(r.Kind.Options, s.Key)
	asked := config
	return r.Options[i].Fixed && r.Options[i].Set(&asked, s.Value, l) == nil && asked != config
}

// readRows returns one or more rows of equal length.
func (r *Rules[C]) readRows(lines []string, firstLine, side int) ([][]Cell, error) {
	legend, glyphs := r.legend()
	var rows [][]Cell
	for i, line := range lines {
		var row []Cell
		for _, glyph := range tidy(line) {
			c, ok := legend[glyph]
			if !ok { // a phone starts each line with a capital
				c, ok = legend[unicode.ToLower(glyph)]
			}
			switch {
			case !ok:
				return nil, sim.Errorf("Line %d has %s, which means nothing on a %s map. Use %s.",
					firstLine+i, describe(glyph), r.Kind.Name, list(glyphs))
			case len(row) == side || len(rows) == side:
				return nil, sim.Errorf("Line %d makes the map too large: the limit is %s cells a side.",
					firstLine+i, sim.Commas(int64(side)))
			}
			row = append(row, c)
		}
		switch {
		case len(row) == 0:
		case len(rows) > 0 && len(row) != len(rows[0]):
			return nil, sim.Errorf("Line %d is %d wide, but the rows above it are %d. Make them all alike, with `.` for an empty cell.",
				firstLine+i, len(row), len(rows[0]))
		default:
			rows = append(rows, row)
		}
	}
	if len(rows) == 0 {
		return nil, sim.Errorf("The map has no rows. Under its first line, draw them with %s.", list(glyphs))
	}
	return rows, nil
}

// legend returns what each glyph of a map means, and those that a board shows.
func (r *Rules[C]) legend() (map[rune]Cell, []string) {
	legend := map[rune]Cell{emptyGlyph: Empty}
	maps.Copy(legend, r.Spellings)
	var glyphs []string
	for content, thing := range r.things {
		for i, glyph := range thing.Glyphs {
			legend[glyph] = thing.cell(content, i)
			glyphs = append(glyphs, string(glyph))
		}
	}
	return legend, append(glyphs, string(emptyGlyph))
}

// tidy undoes what keyboards do to a row: spaces round it, an ellipsis for three
// dots, and a space after every glyph. Any other space might mean an empty cell
// or nothing, so it is left to be refused.
func tidy(line string) string {
	line = strings.TrimSpace(strings.ReplaceAll(line, "…", "..."))
	var glyphs strings.Builder
	for field := range strings.FieldsSeq(line) {
		if utf8.RuneCountInString(field) > 1 {
			return line
		}
		glyphs.WriteString(field)
	}
	return glyphs.String()
}

func describe(glyph rune) string {
	if unicode.IsSpace(glyph) {
		return "a space"
	}
	return sim.Quote(string(glyph))
}
