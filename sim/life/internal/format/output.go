package format

import (
	"cmp"
	"context"
	"iter"
	"regexp"
	"strings"
)

// An Output is what a student's program printed. Only the rules can show which of
// its [Output.Readings] the program meant.
type Output struct {
	Crash Crash
	plain reader // holds the text without its terminal codes
	body  int    // is the line of the first heading, or 0
}

// A Crash is the first line with which a runtime or a shell ended the program, or zero.
type Crash struct {
	Line int
	Text string
}

var (
	clearing  = regexp.MustCompile(`\x1b(?:c|\[(?:[23]J|\d*[AF]|[01]?(?:;[01]?)?[Hf]))`)
	escape    = regexp.MustCompile(`\x1b(?:\[[\d;?]*[A-Za-z]|\(B)`)
	lastWords = regexp.MustCompile(`Traceback \(most recent call last\)|Segmentation fault|core dumped|Bus error|Abort trap|terminate called` +
		`|Exception in thread|Unhandled [eE]xception|^panic: |panicked at|^\w+(?:Error|Exception): `)
)

// newOutput makes a form feed of each code that clears a terminal, drops the other
// codes, and redraws boxes.
func (r *reader) newOutput() *Output {
	o := &Output{plain: *r}
	if strings.ContainsAny(r.text, "\x1b│║┃") {
		var b strings.Builder
		for l := range r.lines() {
			b.WriteString(strings.Map(inASCII, escape.ReplaceAllString(clearing.ReplaceAllString(r.text[l.start:l.end], "\f"), "")))
		}
		o.plain.text = b.String()
	}
	return o
}

// rulerGlyphs draw lines under the headings of ordinary documents.
const rulerGlyphs = "-=~_."

// output recognises pictures under headings such as "Generation 1:".
func (r *reader) output() (*File, Confidence, error) {
	o := r.newOutput()
	var first line
	headings := 0
	for l := range o.plain.lines() {
		if headings == 2 || l.number > maxForeignLines {
			break
		}
		if generationIn(l) != Unnumbered {
			first, headings = cmp.Or(first, l), headings+1
		}
	}
	commented := uncommented(first.text) == ""
	if headings == 0 || headings == 1 && commented {
		return nil, unlike, nil
	}
	o.body = first.number
	g, rows, prose := o.likeliestGlyphs()
	if rows == 0 {
		return nil, Possible, first.fault("this heading has no picture under it. Print a row a line, with one character for alive and another for empty")
	}
	if g.among("01 ") || commented { // or a homework, with an unlucky title or comment
		if _, confidence, err := r.homework(); confidence == Certain && err == nil {
			return nil, unlike, nil
		}
	}
	switch {
	case g.HasSpace() && g.among("\ufffd"):
		return nil, Certain, first.fault("the cells under this heading are not in UTF-8, so I cannot tell them apart. Save the output as UTF-8, or print `x` and `.`")
	case g.HasSpace() && g.among(rulerGlyphs) || rows < prose:
		return o.file(), Possible, nil
	}
	return o.file(), Certain, nil
}

// unheaded recognises pictures that have no headings, or none in English.
func (r *reader) unheaded() (*File, Confidence, error) {
	o := r.newOutput()
	g, rows, prose := o.likeliestGlyphs()
	if 2*rows < max(prose, 4) || g.HasSpace() && g.among(rulerGlyphs) {
		return nil, unlike, nil
	}
	// A pattern that draws its empty rows has no use for blank lines, and so those part pictures.
	first := o.cut(g, cuts[0])
	drawsEmptyRows, total := false, len(first.Pictures)
	for _, p := range first.Pictures {
		for _, row := range p.Rows {
			drawsEmptyRows = drawsEmptyRows || !g.HasSpace() && len(row) > 2 && !strings.ContainsRune(row, g.alive)
		}
	}
	if total > 2 && rows > max(2*total, prose) && (first.counter() != nil || drawsEmptyRows && prose < total) {
		return o.file(), Certain, nil
	}
	return o.file(), unsure, nil
}

func (o *Output) file() *File {
	for l := range o.plain.lines() {
		if end := l.text[max(len(l.text)-200, 0):]; hasWord(end) && lastWords.MatchString(end) { // it may follow half a row
			o.Crash = Crash{l.number, end}
			break
		}
	}
	return &File{Output: o}
}

// likeliestGlyphs returns those in which the most lines are rows, counting these and the prose.
func (o *Output) likeliestGlyphs() (best Glyphs, rows, prose int) {
	for _, d := range o.decorations() {
		if g, n, others := o.glyphs(d); n > rows {
			best, rows, prose = g, n, others
		}
		if rows > prose {
			break
		}
	}
	return best, rows, prose
}

// glyphs is [inferGlyphs] for the lines that are neither headings nor prompts above the first of those.
func (o *Output) glyphs(d decoration) (g Glyphs, rows, prose int) {
	return inferGlyphs(o.plain.ctx, func(yield func(string) bool) {
		for l := range o.lines() {
			isPreamble := l.number < o.body && (hasWord(l.head()) || isSize(l.text))
			if !isPreamble && generationIn(l) == Unnumbered && !yield(l.text) {
				return
			}
		}
	}, d)
}

// lines yields the lines with their spaces. A form feed ends one too, as does
// each row of a list of lists.
func (o *Output) lines() iter.Seq[line] {
	return func(yield func(line) bool) {
		for l := range o.plain.lines() {
			at, end := l.start, "\f"
			if strings.HasPrefix(l.text, "[[") && strings.HasSuffix(l.text, "]]") {
				end = "], "
			}
			for piece := range strings.SplitAfterSeq(o.plain.text[l.start:l.end], end) {
				if at += len(piece); !yield(line{strings.TrimRight(piece, "\f\n"), l.number, at - len(piece), at}) {
					return
				}
			}
		}
	}
}

// Readings yields the few ways to read the output, the likelier first: each choice of
// decoration, of the lines that part pictures, of their numbers, and of the live glyph.
func (o Output) Readings(ctx context.Context) iter.Seq[Reading] {
	o.plain.ctx = ctx
	return func(yield func(Reading) bool) {
		for _, d := range o.decorations() {
			g, _, _ := o.glyphs(d)
			if d.border == string(g.dead) { // That is only a margin.
				continue
			}
			var seen []Reading
			for _, c := range cuts {
				if len(seen) > 0 && seen[0].isPartedByWords() {
					break
				}
				parted := o.cut(g, c)
				if parted.isAmong(seen) {
					continue
				}
				seen = append(seen, parted)
				for _, reading := range parted.numberings() {
					for _, reading.Glyphs = range parted.glyphChoices() {
						if !yield(reading) {
							return
						}
					}
				}
			}
		}
	}
}
