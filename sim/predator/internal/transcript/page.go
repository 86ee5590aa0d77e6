package transcript

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// sampleLines are enough for many boards, even below a listing of the program.
	sampleLines = 2000
	// maxLines are enough for MaxBoards boards of the usual size, with their headings.
	maxLines = MaxSide * MaxBoards
	// maxWidth is the most characters in a line that can be a row.
	maxWidth = 5 * MaxSide
)

// A page is the start of a text as it would look on a terminal, with one byte for
// each character, so that a column is an index and a count of characters an array.
// ASCII stands for itself, and other characters are numbered as they are met.
type page struct {
	lines   [][]byte
	numbers []int  // of the lines, in the text. The rows of a board that is printed on one line share one.
	others  []rune // what the bytes from 128 up stand for
	rest    string // the text that is not yet in lines
	ended   int    // counts the text's lines before that
	inList  bool   // That starts within a line which is a list of lists.
}

const (
	escape = 0x1b
	// unnumbered stands for any character that is met after all the bytes are taken,
	// and for the whole of a line that is too long.
	unnumbered = 0x7f
)

func newPage(text string, lines int) page { return page{rest: text}.extended(lines) }

// extended returns the page with more of the text, up to so many lines in all.
func (p page) extended(lines int) page {
	var buffer []byte
	from := len(p.lines)
	for p.rest != "" && len(p.lines) < lines {
		line := p.cutLine()
		if cap(buffer) <= maxWidth {
			buffer = make([]byte, 0, min(len(line)+len(p.rest), 32<<10)+maxWidth+1)
		}
		shown := p.appendShown(buffer, line)
		p.lines, buffer = append(p.lines, shown), shown[len(shown):]
	}
	evenOutLists(p.lines[from:])
	return p
}

// cutLine takes the next line off the text, and numbers it. A list of lists gives a line for
// each row, under a heading for each board.
func (p *page) cutLine() string {
	p.numbers = append(p.numbers, p.ended+1)
	if p.inList = p.inList || startsListOfRows(p.rest); p.inList {
		end := strings.IndexAny(p.rest, "]\n")
		if end >= 0 && p.rest[end] == ']' {
			piece := p.rest[:end+1]
			if outer := strings.LastIndex(piece, "[["); outer >= 0 {
				p.rest = p.rest[outer+1:]
				return "next board"
			}
			p.rest = strings.TrimLeft(p.rest[end+1:], "]")
			return piece[max(strings.LastIndexByte(piece, '['), 0):]
		}
	}
	var line string
	line, p.rest, _ = strings.Cut(p.rest, "\n")
	p.inList, p.ended = false, p.ended+1
	return line
}

// appendShown appends the characters of a line that take up room. It leaves out
// colours and other terminal codes, and the marks that choose an emoji's look.
func (p *page) appendShown(shown []byte, line string) []byte {
	for i := 0; i < len(line); {
		if len(shown) >= maxWidth {
			return append(shown[:0], unnumbered)
		}
		c, size := line[i], 1
		switch {
		case c >= ' ' && c < utf8.RuneSelf:
			shown = append(shown, c)
		case c == '\t' && (i == 0 || line[i-1] == '\t'): // It ends a cell with nothing in it.
			shown = append(shown, ' ', ' ')
		case c == '\t':
			shown = append(shown, ' ')
		case c == escape:
			size = terminalCodeSize(line[i:])
		case c >= utf8.RuneSelf:
			var r rune
			if r, size = utf8.DecodeRuneInString(line[i:]); unicode.IsSpace(r) {
				shown = append(shown, ' ')
			} else if !unicode.In(r, unicode.Variation_Selector, unicode.Cf) {
				shown = append(shown, p.byteOf(r))
			}
		}
		i += size
	}
	return shown
}

// terminalCodeSize returns the length of the ANSI sequence that text starts with.
func terminalCodeSize(text string) int {
	if !strings.HasPrefix(text, "\x1b[") {
		return min(2, len(text))
	}
	if last := strings.IndexFunc(text[2:], func(r rune) bool { return r >= '@' }); last >= 0 {
		return 2 + last + 1
	}
	return len(text)
}

func (p *page) byteOf(r rune) byte {
	for i, other := range p.others {
		if other == r {
			return byte(utf8.RuneSelf + i)
		}
	}
	if len(p.others) == 256-utf8.RuneSelf {
		return unnumbered
	}
	p.others = append(p.others, r)
	return byte(utf8.RuneSelf + len(p.others) - 1)
}

func (p *page) runeOf(c byte) rune {
	if c < utf8.RuneSelf {
		return rune(c)
	}
	return p.others[c-utf8.RuneSelf]
}
