package format

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

const headerSize = `(?i)x\s*=\s*(-?\d+)\s*[,;]?\s*y\s*=\s*(-?\d+)\s*[,;]?\s*`

var (
	rleHeader   = regexp.MustCompile(`^` + headerSize + `(rule\s*[=:]\s*)?`)
	rlePosition = regexp.MustCompile(`\bPos\s*=\s*(-?\d+)\s*,\s*(-?\d+)`)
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
	begun    bool     // the body
	last     line     // of the body
}

// rle reads run-length encoding. What stands above the header, if there is one,
// matters only if it is a comment or gives a rule.
func (r *reader) rle(header line) (*File, error) {
	f := rleFile{runs: runs{canvas: canvas{most: r.most}}, rule: pattern.Conway()}
	for l := range r.lines() {
		var err error
		switch {
		case l.text == "":
		case l.text[0] == '#':
			err = f.comment(l)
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
	if err := f.settleRule(); err != nil {
		return nil, err
	}
	if !f.begun && f.declared.Cols > 0 {
		return nil, header.fault("the RLE header has no pattern after it. A glider's is `bo$2bo$3o!`")
	}
	if f.count != 0 {
		return nil, f.last.fault("the pattern stops after a count, with no cell to repeat. It may have been cut short")
	}
	if f.placed || f.rule.Surface == pattern.Plane {
		return finish(f.rule, f.blocks, f.name)
	}
	box := f.declared // Golly centres by the header, so do the same where it can be right
	if actual := pattern.Bounds(f.blocks); !pattern.Holds(box, actual) || box.Rows > f.rule.Height || box.Cols > f.rule.Width {
		box = actual
	}
	return r.centre(f.rule, f.blocks, box, f.name)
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
func (f *rleFile) settleRule() error {
	name, _ := f.stated.statement()
	if name == "" {
		return nil
	}
	rule, err := f.stated.rule(name)
	switch {
	case !f.ruled:
		f.rule = rule
		return err
	case err == nil:
		return f.stated.agrees(f.rule, "Keep only one of them")
	}
	return nil
}

func (f *rleFile) comment(l line) (err error) {
	switch tag, rest := l.tag(); {
	case tag == "#N" && f.name == "":
		f.name = rest
	case tag == "#r" || tag == "#R" && !isOffset(rest):
		f.rule, err = l.rule(rest)
		f.ruled = true
	case tag == "#CXRLE" && !f.begun:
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
		name := line{text: rest}.head()
		if at := bodyStart.FindStringIndex(name); at != nil {
			name = name[:at[0]]
		}
		rest = rest[len(name):]
		name, comment, found := strings.Cut(name, " #")
		if found {
			rest = "#" + comment
		}
		if f.rule, err = l.rule(strings.TrimRight(name, ",; ")); err != nil {
			return err
		}
		f.ruled = true
	}
	if rest == "" || rest[0] == '#' && !r.unfolded {
		return nil
	}
	return f.body(r, l, rest)
}

func (f *rleFile) body(r *reader, l line, text string) error {
	f.begun, f.last = true, l
	for text != "" && !f.ended && r.ctx.Err() == nil { // one line may be the whole file
		piece := text
		if i := strings.IndexAny(text[min(len(text), 1<<16):], "$bo.A "); i >= 0 {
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
		if start == "" || !onlyOf(start[:1], "bo.A$") {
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
