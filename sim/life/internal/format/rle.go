package format

import (
	"cmp"
	"context"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
	"ecobot/sim/life/internal/rule"
)

const headerSize = `(?i)x\s*=\s*(-?\d+)\s*[,;]?\s*y\s*=\s*(-?\d+)\s*[,;]?\s*`

var (
	rleHeader   = regexp.MustCompile(`^` + headerSize + `(rule\s*[=:]\s*)?`)
	rlePosition = regexp.MustCompile(`\bPos\s*=\s*(-?\d+)\s*,\s*(-?\d+)`)
	rleOddGen   = regexp.MustCompile(`\bGen\s*=\s*\d*[13579]\b`)
	rleSigns    = regexp.MustCompile(`rule\s*=|[\dbo]\$|o!`)
	bodyStart   = regexp.MustCompile(`\s\d*[bo.A$!]`)
)

func isRLEHeader(l line) bool { return l.text[0]|0x20 == 'x' && rleHeader.MatchString(l.head()) }

// rleFile is an RLE file while it is being read.
type rleFile struct {
	runs
	rule     pattern.Rule
	ruled    bool // by the header or a comment
	stated   line // any other line that gives a rule
	name     string
	declared sim.Rect // by the header, which may be wrong
	placed   bool     // by a #CXRLE line
	odd      bool     // that line gives an odd generation
	begun    bool     // the body
	last     line     // of the body
}

// ReadRLE reads RLE on one line, with or without its header, that is to join a world
// of some rule. The error is the context's or a [sim.UserError].
func ReadRLE(ctx context.Context, text string, joins pattern.Rule, l sim.Limits) (*pattern.Pattern, error) {
	r := newReader(ctx, text, l.Memory)
	r.rules, r.assumed = rule.LibraryOf(joins, l), joins.OnPlane()
	var header line
	for l := range r.lines() {
		if l.text != "" && isRLEHeader(l) {
			header = l
			break
		}
	}
	file, err := r.rle(header)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	return file.Pattern, nil
}

// rle reads run-length encoding. What stands above the header, if there is one,
// matters only if it is a comment or gives a rule.
func (r *reader) rle(header line) (*File, error) {
	f := rleFile{runs: runs{canvas: canvas{most: r.most}}, rule: r.defaultRule()}
	for l := range r.lines() {
		var err error
		switch {
		case l.text == "":
		case l.text[0] == '#':
			err = f.comment(r, l)
		case l == header:
			err = f.header(r, l)
		default:
			name, rest := l.statement()
			if name != "" {
				f.stated = l
			}
			if l.start >= header.start && rest != "" {
				err = f.body(r, l, rest)
			}
		}
		if err != nil {
			return nil, err
		}
		if f.ended {
			f.postscript(r, l)
			break
		}
	}
	if err := f.settleRule(r); err != nil {
		return nil, err
	}
	if !f.begun && f.declared.Cols > 0 {
		return nil, header.fault("the RLE header has no pattern after it. A glider's is `bo$2bo$3o!`")
	}
	if f.count != 0 {
		return nil, f.last.fault("the pattern stops after a count, with no cell to repeat. It may have been cut short")
	}
	file, err := f.place()
	if err == nil {
		file.Pattern.Odd = f.odd
	}
	return file, err
}

// place puts the cells where the file says or, on a bounded grid, in the middle.
func (f *rleFile) place() (*File, error) {
	if f.placed || f.rule.Surface == pattern.Plane {
		return f.finish(f.rule, f.name)
	}
	box, grid := f.declared, f.rule.Grid() // Golly centres by the header, so do the same where it can be right
	if actual := pattern.Bounds(f.blocks); !pattern.Holds(box, actual) || box.Rows > grid.Rows || box.Cols > grid.Cols {
		box = actual
	}
	return f.centre(f.rule, box, f.name)
}

// postscript looks for a rule straight after the "!", which is on the last line.
// Further down, a rule is part of the prose or of another pattern.
func (f *rleFile) postscript(r *reader, last line) {
	_, after, _ := strings.Cut(last.text, "!")
	l := line{text: strings.TrimSpace(after), number: last.number}
	if below := strings.TrimLeftFunc(r.text[last.end:], unicode.IsSpace); l.text == "" && below != "" {
		l.number += 1 + strings.Count(r.text[last.end:len(r.text)-len(below)], "\n")
		l.text, _, _ = strings.Cut(below, "\n")
		l.text = strings.TrimSpace(l.text)
	}
	if name, _ := l.statement(); name != "" && l.text[0] != '#' && !foldedHeader.MatchString(" "+l.head()) {
		f.stated = l
	}
}

// settleRule applies a rule that was stated out of place. Beside one in its
// place, it is either a contradiction or a remark such as "Rule: HighLife".
func (f *rleFile) settleRule(r *reader) error {
	name, _ := f.stated.statement()
	if name == "" {
		return nil
	}
	rule, err := r.rule(f.stated, name)
	switch {
	case !f.ruled:
		f.rule = rule
		return err
	case err == nil:
		return r.agrees(f.stated, f.rule, "Keep only one of them")
	}
	return nil
}

func (f *rleFile) comment(r *reader, l line) (err error) {
	switch tag, rest := l.tag(); {
	case tag == "#N" && f.name == "":
		f.name = rest
	case tag == "#r" || tag == "#R" && !isOffset(rest):
		f.rule, err = r.rule(l, rest)
		f.ruled = true
	case tag == "#CXRLE" && !f.begun:
		f.odd = rleOddGen.MatchString(rest)
		m := rlePosition.FindStringSubmatch(rest)
		if m == nil {
			break
		}
		f.left, f.row, f.placed = clamped(m[1]), clamped(m[2]), true
		f.col = f.left
	}
	return err
}

func (f *rleFile) header(r *reader, l line) (err error) {
	m := rleHeader.FindStringSubmatch(l.head())
	f.declared = sim.Rect{Cols: clamped(m[1]), Rows: clamped(m[2])}
	// Room for a dense pattern, unless the text is too short to be one.
	if rows, cols := f.declared.Rows/8+1, f.declared.Cols/8+1; min(rows, cols) > 0 && rows <= int64(len(r.text)/16)/cols {
		f.blocks = make([]pattern.Block, 0, min(int(rows*cols), r.most))
	}
	rest := l.text[len(m[0]):]
	if m[3] != "" && rest != "" {
		if f.rule, rest, err = r.leadingRule(l, rest); err != nil {
			return err
		}
		f.ruled = true
	}
	if rest == "" || rest[0] == '#' && !r.unfolded {
		return nil
	}
	return f.body(r, l, rest)
}

// leadingRule reads the rule at the start of some text on a line, and returns the
// comment or the cells that follow it.
func (r *reader) leadingRule(l line, text string) (_ pattern.Rule, rest string, _ error) {
	name := text[:min(len(text), rule.MaxName+1)]
	// A rule may have spaces in it, unless capitals after them would be states.
	if word, after, found := strings.Cut(name, " "); found {
		if rule, err := r.rules.Parse(strings.TrimRight(word, ",;")); err == nil && rule.States() > 2 && !strings.HasPrefix(after, ":") {
			return rule, strings.TrimSpace(text[len(word):]), nil
		}
	}
	if at := bodyStart.FindStringIndex(name); at != nil {
		name = name[:at[0]]
	}
	rest = text[len(name):]
	name, comment, found := strings.Cut(name, " #")
	if found {
		rest = "#" + comment
	}
	rule, err := r.rule(l, strings.TrimRight(name, ",; "))
	return rule, rest, err
}

func (f *rleFile) body(r *reader, l line, text string) error {
	if !f.begun {
		if name, _ := f.stated.statement(); name != "" && !f.ruled {
			f.rule, _ = r.rule(f.stated, name) // Any fault is reported when the rule is settled.
		}
		f.useStates(f.rule.States())
	}
	f.begun, f.last = true, l
	for text != "" && !f.ended && r.ctx.Err() == nil { // one line may be the whole file
		piece := text
		if i := strings.IndexFunc(text[min(len(text), 1<<16):], func(c rune) bool { return c < utf8.RuneSelf }); i >= 0 {
			piece = text[:1<<16+i]
		}
		if err := f.read(piece); err != nil {
			return l.blame(err)
		}
		text = text[len(piece):]
	}
	return nil
}

// bareRLE reads RLE that has no header.
func (r *reader) bareRLE() (*File, Confidence, error) {
	for l := range r.lines() {
		if strings.HasPrefix(l.text, "#") {
			continue
		}
		if _, l.text = l.statement(); l.text == "" {
			continue
		}
		start := strings.TrimLeft(l.head(), "0123456789")
		if start == "" || !onlyOf(start[:1], "bo.A$") && r.defaultRule().States() == 2 {
			break
		}
		body, after, _ := strings.Cut(r.text[l.start:], "!")
		after = strings.TrimSpace(after)
		rule, _ := line{text: after}.statement()
		rows, ended := strings.Contains(body, "$"), len(body) < len(r.text[l.start:])
		file, err := r.rle(line{})
		switch {
		case err == nil && len(file.Pattern.Blocks) > 0 && (rows || ended && (after == "" || rule != "")):
			return file, Certain, nil
		case rleSigns.MatchString(l.head()) || err == nil && start != l.head():
			return file, Possible, err
		}
		break
	}
	return nil, unlike, nil
}

// clamped reads digits as a number that is safe to add to, and still out of
// range if they were.
func clamped(digits string) int64 {
	n, _ := strconv.ParseInt(digits, 10, 64) // an overflow gives the nearest
	return max(-2*pattern.MaxCoord, min(n, 2*pattern.MaxCoord))
}
