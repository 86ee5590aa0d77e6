package format

import (
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"ecobot/sim"
)

// MaxGenerations bounds the pictures in a student's output.
const MaxGenerations = 20_000

// An Output is what a student's program printed.
type Output struct {
	Runs   []Run
	Glyphs Glyphs
	Crash  Crash
	// Unheaded is set if no heading numbers the pictures. A Run may then hold several
	// datasets, and a Generation several pictures: only the rules can part them.
	Unheaded bool
}

// A Crash is the first line with which a runtime or a shell ended the program, or zero.
type Crash struct {
	Line int
	Text string
}

// A Run is the generations of one dataset.
type Run struct {
	Dataset     int // as headed, or else counted, from 1
	Generations []Generation
}

// A Generation is a heading and what stands under it. [Glyphs.Picture] reads that.
type Generation struct {
	Number    int // as headed
	Line      int // of the heading
	text      string
	commented bool // the heading would be a comment in a homework
}

// Ends reports whether no row of the output follows g, given the output's last generation.
func (g Generation) Ends(last Generation) bool {
	lastLine := func(g Generation) int { return g.Line + strings.Count(strings.TrimRight(g.text, "\n"), "\n") }
	return lastLine(g) >= lastLine(last)
}

var (
	// A heading may be dressed in any punctuation and followed by anything. In
	// redirected output it often shares its line with a prompt.
	generationHeading = regexp.MustCompile(`(?i)^[^\pL\d]*(?:(?:data ?set|case|test|pattern)\W*(\d{1,6})\W+)?` +
		`(?:(?:after |current |this is |(?:board|grid|world) (?:at|after|for) )?(?:generation|gen|step|iteration|round|tick|day)[\s#:.=(\[_-]*(?:no\.?|number)?[\s:]*(\d{1,9})\b` +
		`|after (\d{1,9}) (?:generation|step|iteration)|(\d{1,9})(?:st|nd|rd|th) (?:generation|step|iteration)` +
		`|(?:initial|original|starting) (?:generation|state|grid|board|world|pattern|configuration|population)\W*$)` +
		`|^\pL.*[:?.>)\]] *generation[ #]*(\d{1,9})\W*$`)
	escape    = regexp.MustCompile(`\x1b\[[\d;?]*[A-Za-z]`)
	lastWords = regexp.MustCompile(`Traceback \(most recent call last\)|Segmentation fault|core dumped|Bus error|Abort trap|terminate called` +
		`|Exception in thread|Unhandled [eE]xception|^panic: |panicked at|^\w+(?:Error|Exception): `)
	datasetHeading = regexp.MustCompile(`(?i)^[^\pL\d]*(?:data ?set|(?:test )?case|test|pattern)[\s#:]*(\d{1,6})\b`)
)

const (
	// unnumbered is the Number of "Initial state:" until the next heading shows
	// how the program counts.
	unnumbered = -1
	noNumber   = -2
)

// output reads pictures under headings such as "Generation 1:".
func (r *reader) output() (*File, Confidence, error) {
	r = r.undecorated()
	runs, err := r.runs()
	if len(runs) == 0 {
		return nil, unlike, nil
	}
	first, second := runs[0].Generations[0], Generation{}
	if len(runs[0].Generations) > 1 {
		second = runs[0].Generations[1]
	} else if first.commented && len(runs) == 1 {
		return nil, unlike, nil
	}
	glyphs, rows, prose := r.glyphs(first.text, second.text, runs)
	if rows == 0 {
		return nil, Possible, line{number: first.Line}.fault(
			"this heading has no picture under it. Print a row a line, with one character for alive and another for empty")
	}
	if glyphs.among("01") || glyphs.hasSpace() || first.commented { // or a homework, with an unlucky title or comment
		if _, confidence, err := r.homework(); confidence == Certain && err == nil {
			return nil, unlike, nil
		}
	}
	if err == nil && glyphs.hasSpace() && glyphs.among("\ufffd") {
		err = line{number: first.Line}.fault("the cells under this heading are not in UTF-8, so I cannot tell them apart. Save the output as UTF-8, or print `x` and `.`")
	}
	file := &File{Output: &Output{Runs: runs, Glyphs: glyphs, Crash: r.crash()}}
	if rulers := glyphs.hasSpace() && glyphs.among(rulerGlyphs); rulers || rows < prose {
		return file, Possible, err
	}
	return file, Certain, err
}

// rulerGlyphs draw lines under the headings of ordinary documents.
const rulerGlyphs = "-=~_."

// linesOf yields the lines under all the headings.
func linesOf(runs []Run) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, run := range runs {
			for _, g := range run.Generations {
				for text := range strings.Lines(g.text) {
					if !yield(text) {
						return
					}
				}
			}
		}
	}
}

// glyphs is [inferGlyphs] within the decoration that the first two pictures show.
func (r *reader) glyphs(first, second string, runs []Run) (g Glyphs, rows, prose int) {
	d := r.decoration(first, second)
	if g, rows, prose = inferGlyphs(r.ctx, linesOf(runs), d); d.ruler != "" && !g.hasSpace() && g.among(d.ruler) {
		d.ruler = "" // It may be a row of empty cells.
		return inferGlyphs(r.ctx, linesOf(runs), d)
	}
	return g, rows, prose
}

func tooManyGenerations(l line) error {
	return l.fault("this is one generation too many: the limit is %s in a file", sim.Commas(MaxGenerations))
}

// undecorated drops the codes with which a program colours or clears its
// terminal, and redraws its boxes.
func (r *reader) undecorated() *reader {
	if !slices.ContainsFunc([]string{"\x1b[", "│", "║", "┃"}, func(sign string) bool { return strings.Contains(r.text, sign) }) {
		return r
	}
	var b strings.Builder
	b.Grow(len(r.text))
	for l := range r.lines() {
		b.WriteString(strings.Map(inASCII, escape.ReplaceAllString(r.text[l.start:l.end], "")))
	}
	plain := *r
	plain.text = b.String()
	return &plain
}

func (r *reader) crash() Crash {
	for l := range r.lines() {
		if end := l.text[max(len(l.text)-200, 0):]; hasWord(end) && lastWords.MatchString(end) { // it may follow half a row
			return Crash{l.number, end}
		}
	}
	return Crash{}
}

// runs finds the headings. A dataset starts at a heading of its own, or where
// the generations' numbers fall.
func (r *reader) runs() ([]Run, error) {
	var runs []Run
	var open *Generation
	start, total := 0, 0
	named, next := noNumber, noNumber // the last dataset in a heading, and one that has yet to start
	for l := range r.lines() {
		if runs == nil && l.number > maxForeignLines {
			break
		}
		number, dataset := heading(l)
		if dataset != noNumber && (number == noNumber || dataset != named) {
			named, next = dataset, dataset
		} else if number == noNumber || open != nil && number == open.Number { // such as "Generation 2 has 7 cells", under it
			continue
		}
		if open != nil {
			open.text, open = r.text[start:l.start], nil
		}
		if number == noNumber {
			continue
		}
		if total++; total > MaxGenerations {
			return runs, tooManyGenerations(l)
		}
		runs, next = extend(runs, next, Generation{Number: number, Line: l.number, commented: uncommented(l.text) == ""}), noNumber
		generations := runs[len(runs)-1].Generations
		open, start = &generations[len(generations)-1], l.end
	}
	if open != nil {
		open.text = r.text[start:]
	}
	return runs, nil
}

// extend adds a generation to the last run, or to a new one if a heading has
// just named a dataset. Datasets' numbers only rise, even if headed from 0.
func extend(runs []Run, dataset int, g Generation) []Run {
	least := 1
	if len(runs) > 0 {
		run := &runs[len(runs)-1]
		if last := &run.Generations[len(run.Generations)-1]; dataset == noNumber && g.Number > last.Number {
			if last.Number == unnumbered {
				last.Number = max(g.Number-1, 0)
			}
			run.Generations = append(run.Generations, g)
			return runs
		}
		least = run.Dataset + 1
	}
	return append(runs, Run{Dataset: max(dataset, least), Generations: []Generation{g}})
}

// heading reads the numbers of a generation and a dataset. Either may be [noNumber].
func heading(l line) (generation, dataset int) {
	// Most lines are rows, and far cheaper to turn away here. A "!" starts a pattern's comment.
	if !hasWord(l.head()) || l.text[0] == '!' {
		return noNumber, noNumber
	}
	number := func(digits string, otherwise int) int {
		if n, err := strconv.Atoi(digits); err == nil {
			return n
		}
		return otherwise
	}
	if m := generationHeading.FindStringSubmatch(l.head()); m != nil {
		return number(strings.Join(m[2:], ""), unnumbered), number(m[1], noNumber)
	}
	if m := datasetHeading.FindStringSubmatch(l.head()); m != nil {
		return noNumber, number(m[1], noNumber)
	}
	return noNumber, noNumber
}

// hasWord reports whether text has a vowel that no glyph is likely to be.
func hasWord(text string) bool { return strings.ContainsAny(text, "aeiuAEIU") }
