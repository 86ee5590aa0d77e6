package format

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

// The limits of a homework.
const (
	MaxDatasets = 1000
	MaxSide     = 2000 // of a declared grid, and of any picture
)

// A Dataset is one grid of a homework's input, with its top left at 0, 0.
type Dataset struct {
	Title      string
	Rows, Cols int64
	Blocks     []pattern.Block
}

var (
	crossedSize = regexp.MustCompile(`^(\d+)\s*[xX×]\s*(\d+)\s*$`)
	// A size with a slip in its first number. As a title it would make a size of the first position.
	spoiltSize = regexp.MustCompile(`^(?:[^\s,;]*\pN[^\s,;.:]*\s+|[^\s,;]+\s*[,;]\s*)\d+\s*(?:$|//|#)`)
	// A "-1" as an editor may leave it: apart, doubled, or with a dash that is not UTF-8.
	spoiltEnd = regexp.MustCompile(`^(?:[\p{Pd}−\x{FFFD}]{1,2} ?1[\s,;]*){1,2}$`)
	// A title may start with a number if it is clearly no mistyped size.
	numberedTitle = regexp.MustCompile(`^\d+(?:[.):]\s*\pL|(?:st|nd|rd|th)\b|[ -]\pL+[ -]\pL)`)
)

// homeworkFile is a homework's input while it is being read.
type homeworkFile struct {
	datasets []Dataset
	room     int // blocks
	title    string
	open     *openDataset
	stacked  []int64 // Some courses give rows, columns, steps and a count on a line each.
	top      line    // The first of those stands here.
}

type openDataset struct {
	Dataset
	canvas
	sized     line      // where the size is
	low, high sim.Point // of all its positions
	outside   *stray    // the first
	due       int64     // So many positions are yet to come, if counted is set.
	counted   bool
}

// A stray is a position outside its grid.
type stray struct {
	line
	sim.Point
}

// homework reads datasets: a size, positions, and -1. It goes on after a fault,
// since only the whole text shows whether it was meant as homework at all.
func (r *reader) homework() (*File, Confidence, error) {
	f := homeworkFile{room: r.most}
	var look homeworkLook
	var fault error
	var found []int64
	for l := range r.lines() {
		text := uncommented(l.text)
		if f.open == nil && len(text) < 50 && strings.ContainsAny(text, "xX×") {
			text = crossedSize.ReplaceAllString(text, "$1 $2")
		}
		var ok bool
		found, ok = numbers(found[:0], text)
		if !ok && f.open != nil && len(text) < 50 && spoiltEnd.MatchString(text) {
			look.ends++
		} else {
			look.see(l, found, ok)
		}
		switch {
		case fault != nil:
		case r.unfolded && l.end < len(r.text) && (strings.HasSuffix(l.text, "//") || strings.HasSuffix(l.text, "#")):
			fault = l.fault("with no line breaks I cannot tell where the comment after %s ends. Leave comments out, or attach a file", l.quoted())
		case ok:
			fault = f.numbers(l, found)
		default:
			fault = f.words(l, text)
		}
		if l.number > maxForeignLines && (f.open == nil && f.datasets == nil || fault != nil && look.prose > look.pairs) {
			break
		}
	}
	if fault == nil {
		fault = f.close()
	}
	return &File{Datasets: f.datasets}, look.confidence(f.datasets, fault), fault
}

func (f *homeworkFile) words(l line, text string) error {
	text = strings.TrimFunc(text, separates)
	sized := startsWithNumber(text) && !numberedTitle.MatchString(l.head()) || spoiltSize.MatchString(l.head())
	switch {
	case (f.open != nil || sized) && strings.ContainsRune(text, unicode.ReplacementChar):
		return l.fault("%s has a character that is not UTF-8, such as a word processor's dash or space. Type it again in a plain editor, or save the file as UTF-8", l.quoted())
	case f.open != nil && !startsWithNumber(text):
		return l.fault("expected a row and a column, not %s. End a dataset with `-1` before the next title, and start a comment with `//`", l.quoted())
	case f.open != nil:
		return l.fault("a position is two whole numbers, row then column, not %s. Start a comment with `//`", l.quoted())
	case sized:
		return l.fault("a dataset starts with two whole numbers, its rows and columns, not %s. Start a comment with `//`", l.quoted())
	}
	if err := new(reader).agrees(line{text: text, number: l.number}, pattern.Conway(), "A homework has no other: load it without this line, then use `set rule=…`"); err != nil {
		return err
	}
	if f.title == "" && strings.ContainsFunc(text, unicode.IsLetter) {
		f.title = strings.Clone(line{text: text}.head())
	}
	return nil
}

func (f *homeworkFile) numbers(l line, found []int64) (err error) {
	switch {
	case f.open == nil && len(found) == 1 && found[0] >= 0 && len(f.stacked) < 4:
		if f.stacked = append(f.stacked, found[0]); len(f.stacked) == 1 {
			f.top = l
		}
		return nil
	case len(f.stacked) > 1 && len(found) > 1:
		if err := f.begin(f.top, f.stacked[0], f.stacked[1]); err != nil {
			return err
		}
		f.open.due, f.open.counted, f.stacked = f.stacked[len(f.stacked)-1], len(f.stacked) == 4, nil
	case len(f.stacked) > 0 && len(found) > 0:
		return f.close()
	}
	crowded := len(found) > 2
	for len(found) > 0 && err == nil {
		switch {
		case found[0] == -1 && (len(found) != 2 || found[1] == -1 || f.open == nil):
			err, found = f.close(), found[1:]
		case len(found) == 1 && f.open == nil:
			return l.lonely()
		case len(found) == 1, crowded && found[1] == -1:
			return l.fault("a position is a row and a column, such as `1 2`, but %s has a number without a partner", l.quoted())
		case f.open == nil:
			err, found = f.begin(l, found[0], found[1]), found[2:]
		default:
			err, found = f.open.add(l, sim.Point{Row: found[0], Col: found[1]}), found[2:]
		}
	}
	return err
}

func (l line) lonely() error {
	return l.fault("a dataset starts with its rows and columns on one line, such as `4 5`, but %s has a number without a partner", l.quoted())
}

func (f *homeworkFile) begin(l line, rows, cols int64) error {
	switch {
	case len(f.datasets) == MaxDatasets:
		return l.fault("this starts one dataset too many: the limit is %s in a file", sim.Commas(MaxDatasets))
	case min(rows, cols) < 1:
		return l.fault("a dataset starts with its rows and columns, each at least 1, not %s", l.quoted())
	case max(rows, cols) > MaxSide:
		return l.fault("the grid of %s is too large: the limit is %s a side", l.quoted(), sim.Commas(MaxSide))
	}
	f.open = &openDataset{
		Dataset: Dataset{Title: f.title, Rows: rows, Cols: cols},
		canvas:  canvas{most: f.room},
		sized:   l,
		low:     sim.Point{Row: rows, Col: cols},
	}
	f.title = ""
	return nil
}

func (d *openDataset) add(l line, p sim.Point) error {
	d.due--
	d.low = sim.Point{Row: min(d.low.Row, p.Row), Col: min(d.low.Col, p.Col)}
	d.high = sim.Point{Row: max(d.high.Row, p.Row), Col: max(d.high.Col, p.Col)}
	if min(p.Row, p.Col) >= 0 && p.Row < d.Rows && p.Col < d.Cols {
		return l.blame(d.word(p.Row, p.Col, 1))
	}
	if d.outside == nil { // reported at the end, when all the positions may show why
		d.outside = &stray{l, p}
	}
	return nil
}

func (f *homeworkFile) close() error {
	d := f.open
	switch {
	case len(f.stacked) > 0:
		return f.top.lonely()
	case d == nil:
		return nil
	case d.counted && d.due != 0:
		return d.sized.fault("I take the four numbers from here for rows, columns, steps and a count of the positions, but the count is %s out", sim.Commas(max(d.due, -d.due)))
	}
	if s := d.outside; s != nil {
		return s.fault("row %d, column %d is outside the %d×%d grid of line %d. %s", s.Row, s.Col, d.Rows, d.Cols, d.sized.number, d.advice())
	}
	d.Blocks = d.blocks
	f.datasets, f.room, f.open = append(f.datasets, d.Dataset), f.room-len(d.blocks), nil
	return nil
}

// advice guesses why positions are outside the grid.
func (d *openDataset) advice() string {
	ranges := fmt.Sprintf("rows run from 0 to %d and columns from 0 to %d", d.Rows-1, d.Cols-1)
	switch least := min(d.low.Row, d.low.Col); {
	case least >= 1 && d.high.Row <= d.Rows && d.high.Col <= d.Cols:
		return "The file looks 1-based, but " + ranges + ": take 1 from each"
	case least >= 0 && d.high.Row < d.Cols && d.high.Col < d.Rows:
		return "The file seems to give the column first, but the row comes first: " + ranges
	case strings.ContainsFunc(d.Title, unicode.IsDigit):
		return "I took " + sim.Quote(d.Title) + " for a title, since a size is only two numbers"
	}
	if len(d.blocks) == 0 {
		return "Each dataset starts with its size, and for this one " + ranges
	}
	return "Its " + ranges
}

func startsWithNumber(text string) bool {
	text = strings.TrimPrefix(strings.TrimLeftFunc(text, separates), "-")
	return text != "" && '0' <= text[0] && text[0] <= '9'
}

// homeworkLook weighs the signs that a text is homework.
type homeworkLook struct {
	pairs, ends int // lines of two numbers, and of -1
	crowds      int // pairs on longer lines, which a table has too
	typed       int // lines of numbers that are no record of a CSV file
	prose       int // the weight of all other lines
	slips       int // those of them that start with a number
	bits        int // lines of three or more zeros and ones, as a grid has

	drawn     bool   // a comment might be a row of a picture
	separator string // in the last line above the first numbers
	table     bool   // such as when those numbers have it too, so that line named columns
}

func (h *homeworkLook) see(l line, found []int64, ok bool) {
	first := h.pairs+h.crowds == 0
	switch n := len(found); {
	case ok && n == 0:
		h.table = h.table || l.text == "[" // JSON
		h.drawn = h.drawn || strings.ContainsAny(l.text, "xXO.") && onlyOf(l.text, "#xXO. ")
		return
	case ok && n <= 2 && found[0] == -1 && found[n-1] == -1:
		h.ends++
	case ok && n == 2:
		h.pairs++
	case ok && n > 2:
		if h.crowds += n / 2; slices.Min(found) >= 0 && slices.Max(found) <= 1 {
			h.bits++
		}
	case ok && first && h.slips < 4: // A size may take several lines.
		h.slips++
		return
	default:
		if h.prose += l.weight(); n > 0 {
			h.slips++
		}
		if h.separator = ""; first && strings.ContainsAny(l.head(), ",;\t") {
			h.separator = l.text[strings.IndexAny(l.text, ",;\t"):][:1]
		}
		return
	}
	if !onlyOf(l.text, "0123456789,;.\" \t") || strings.Count(l.text, ",")+strings.Count(l.text, ";") < len(found)-1 {
		h.typed++
	}
	h.table = h.table || first && h.separator != "" && strings.Contains(l.text, h.separator)
}

func (h *homeworkLook) confidence(datasets []Dataset, fault error) Confidence {
	inhabited := func(d Dataset) bool { return len(d.Blocks) > 0 }
	whole := fault == nil && len(datasets) > 0
	switch {
	case h.bits >= max(h.pairs, 2):
		return unlike
	case h.pairs > 0 && h.ends > 0 && h.pairs+h.ends > h.prose+h.crowds,
		whole && slices.ContainsFunc(datasets, inhabited) && h.pairs+h.crowds+h.ends > h.prose && (h.ends > 0 || !h.table && h.typed > 0):
		return Certain
	case whole && h.drawn && h.pairs == 1: // a picture under its size
		return unlike
	case whole, fault != nil && (h.pairs+h.crowds+2*h.slips >= max(h.prose, 1) || h.pairs+h.ends > 1):
		return Possible
	}
	return unlike
}
