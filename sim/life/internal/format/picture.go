package format

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ecobot/sim"
)

// MaxGenerations bounds the pictures in a student's output.
const MaxGenerations = 20_000

// A Reading is one way to take an output for pictures.
type Reading struct {
	Glyphs   Glyphs
	Pictures []Picture
	Fault    error // is a limit that the output passes, if it is read this way
	Stray    error // names the first line that is nearly a row, which may have spoilt a picture
	below    string
}

// A Picture is a grid of cells as a program printed it.
type Picture struct {
	Rows       []string // without decoration
	Line       int      // of its heading, or else of its first row
	Number     int      // as headed, or Unnumbered
	NewDataset bool     // is set under a heading such as "Dataset 2"
	IsJoined   bool     // It reaches across blank lines.
	above      string   // is the text between it and the picture before
}

// A cut says which lines part pictures. Words and cleared screens always do.
type cut struct {
	keepsBlanks, keepsRulers bool // They may stand between the rows of one picture.
	blanksToRow              int  // So many blank lines are an empty row, where a space is a glyph.
}

var cuts = []cut{
	{}, {keepsBlanks: true, blanksToRow: 1}, {keepsBlanks: true}, {keepsBlanks: true, blanksToRow: 2},
	{keepsRulers: true}, {keepsBlanks: true, keepsRulers: true},
}

// rowCost is the memory that a row takes, in all the readings that are held at once.
const rowCost = 128

// cut finds the pictures, and leaves them unnumbered.
func (o *Output) cut(g Glyphs, c cut) Reading {
	r := Reading{Glyphs: g}
	parted, gap, blanks, room := true, 0, 0, o.plain.most*blockCost/rowCost
	for l := range o.lines() {
		cells, isRow := g.row(l.text)
		switch bare := strings.TrimSpace(l.text); {
		case isRow, g.HasSpace() && len(cells) > 1 && strings.TrimSpace(cells) == "":
			if parted {
				r.Pictures = append(r.Pictures, Picture{Line: l.number, Number: Unnumbered, above: o.plain.text[gap:l.start]})
				parted, blanks = false, 0
			}
			p, empty := &r.Pictures[len(r.Pictures)-1], 0
			if c.blanksToRow > 0 && g.HasSpace() {
				empty = blanks / c.blanksToRow
			}
			if room -= empty + 1; room < 0 {
				return Reading{Fault: ErrLargePictures}
			} else if len(r.Pictures) > MaxGenerations {
				return Reading{Fault: l.fault("this is one generation too many: the limit is %s in a file", sim.Commas(MaxGenerations))}
			}
			p.IsJoined = p.IsJoined || blanks > 0
			p.Rows, gap, blanks = append(append(p.Rows, make([]string, empty)...), cells), l.end, 0
		case bare == "":
			parted, blanks = parted || !c.keepsBlanks, blanks+1
		case r.Stray == nil && g.isNearlyRow(l):
			parted, r.Stray = true, l.fault("%s holds cells, but is not only a row of %s. Print each row on a line of its own", l.quoted(), g)
		default:
			parted = parted || !c.keepsRulers || !g.isRuler(bare) && strings.ContainsFunc(l.head(), isAlphanumeric)
		}
		parted = parted || strings.HasSuffix(o.plain.text[:l.end], "\f")
	}
	r.below = o.plain.text[gap:]
	return r
}

// ErrLargePictures means that a check needs more memory.
var ErrLargePictures = &sim.UserError{Memory: true, Message: "The pictures are too large to check within the memory limit."}

func isAlphanumeric(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

// isPartedByWords reports whether words stand between all the pictures, so that no cut could join any.
func (r Reading) isPartedByWords() bool {
	return len(r.Pictures) > 0 && !slices.ContainsFunc(r.Pictures[1:], func(p Picture) bool { return !hasWord(p.above) })
}

// isAmong reports whether another cut has found the same pictures.
func (r Reading) isAmong(others []Reading) bool {
	return slices.ContainsFunc(others, func(other Reading) bool {
		return slices.EqualFunc(r.Pictures, other.Pictures, func(a, b Picture) bool { return len(a.Rows) == len(b.Rows) })
	})
}

// glyphChoices returns the likeliest glyphs, and then the other ways to read the same rows.
func (r Reading) glyphChoices() []Glyphs {
	all, inverse := []Glyphs{r.Glyphs}, r.Glyphs
	if inverse.alive, inverse.dead = inverse.dead, inverse.alive; inverse.alive != ' ' {
		all = append(all, inverse)
	}
	for _, g := range all {
		live := string(g.alive)
		isSingle := func(row string) bool { return strings.Contains(strings.ReplaceAll(row, live+live, ""), live) }
		if g.stride, g.doubled = 2, true; len(r.Pictures) > 0 && !slices.ContainsFunc(r.Pictures[len(r.Pictures)/2].Rows, isSingle) {
			all = append(all, g)
		}
	}
	return all
}

// rowsEnd finds words that run into cells, as a prompt does when nobody types at a terminal.
var rowsEnd = regexp.MustCompile(`^\pL.*?[:?>.)] ?([^:?>)aeiu2-9]{3,})$`)

// isNearlyRow reports whether a line is mostly glyphs with no word, or is a prompt and a row with life.
func (g Glyphs) isNearlyRow(l line) bool {
	if m := rowsEnd.FindStringSubmatch(l.head()); m != nil {
		cells, ok := g.row(m[1])
		return ok && g.Population(cells) > 0 && (g.HasSpace() || len(cells) > 2)
	}
	cells := without(g.strip(l.head()), " ")
	return !g.isRuler(strings.TrimSpace(l.text)) && !hasWord(cells) && cells != "" && !isSize(l.text) && len(strings.Fields(l.head())) != 3 && // as in "--- 3 ---"
		2*utf8.RuneCountInString(without(cells, string(g.alive)+string(g.dead))) <= utf8.RuneCountInString(cells)
}

// Width is that of a picture's longest row, in cells.
func (g Glyphs) Width(rows ...string) (cols int64) {
	for _, row := range rows {
		cols = max(cols, int64((utf8.RuneCountInString(row)+g.stride-1)/g.stride))
	}
	return cols
}

// Alive yields the live cells of rows, by row and then column.
func (g Glyphs) Alive(rows []string) iter.Seq[sim.Point] {
	return func(yield func(sim.Point) bool) {
		for i, row := range rows {
			for col := range g.liveColumns(row) {
				if !yield(sim.Point{Row: int64(i), Col: col}) {
					return
				}
			}
		}
	}
}

// Population counts the live cells of rows.
func (g Glyphs) Population(rows ...string) (n int) {
	for range g.Alive(rows) {
		n++
	}
	if g.doubled {
		return n / 2
	}
	return n
}
