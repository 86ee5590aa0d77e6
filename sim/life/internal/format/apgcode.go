package format

import (
	"regexp"
	"slices"
	"strings"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

// An apgcode is Catagolue's name for a still life (xs), an oscillator (xp) or a
// spaceship (xq): its population or period, then its cells.
var (
	apgcode          = regexp.MustCompile(`^x[spq]\d+_([0-9a-z]+)$`)
	looksLikeApgcode = regexp.MustCompile(`^x[spq]\d+_\S*$`).MatchString
)

// maxApgcode bounds a code's length. Larger patterns travel as RLE.
const maxApgcode = 10_000

const alphabet = "0123456789abcdefghijklmnopqrstuvwxyz"

// readApgcode decodes the cells of an apgcode, which come in strips of five
// rows. A character is one column of a strip in base 32, top cell lowest, but
// for "w", "x" and "y", which skip columns, and "z", which starts a new strip.
func readApgcode(code string) (*pattern.Pattern, error) {
	m := apgcode.FindStringSubmatch(code)
	if m == nil || len(code) > maxApgcode || strings.HasSuffix(strings.ReplaceAll(code, "yy", ""), "y") {
		return nil, sim.Errorf("%s is not a whole apgcode. A glider's is `xq4_153`.", sim.Quote(code))
	}
	c := canvas{most: 2 * maxApgcode}
	var top, col int64
	for body := m[1]; body != ""; body = body[1:] {
		switch body[0] {
		case 'w':
			col += 2
		case 'x':
			col += 3
		case 'y':
			body = body[1:]
			col += 4 + int64(strings.IndexByte(alphabet, body[0]))
		case 'z':
			top, col = top+5, 0
		default:
			column := uint64(strings.IndexByte(alphabet, body[0]))
			for row := range int64(5) {
				if err := c.word(top+row, col, column>>row&1); err != nil {
					return nil, err
				}
			}
			col++
		}
	}
	return &pattern.Pattern{Rule: pattern.Conway(), Blocks: c.blocks}, nil
}

// BetterApgcode returns the best way to spell the cells in an apgcode, of their eight
// orientations and a spelling that may be empty. The best is the shortest, and then the
// first in the alphabet.
func BetterApgcode(best string, cells []pattern.Cell) string {
	for turn := range 8 {
		if cells = pattern.Turned(cells); turn == 4 {
			cells = pattern.Flipped(cells)
		}
		if code := spell(cells); best == "" || len(code) < len(best) || len(code) == len(best) && code < best {
			best = code
		}
	}
	return best
}

// spell writes cells whose top left is at 0, 0 as [readApgcode] reads them.
func spell(cells []pattern.Cell) string {
	box := pattern.Box(cells)
	columns := make([]uint8, (box.Rows+4)/5*box.Cols)
	for _, c := range cells {
		columns[c.Row/5*box.Cols+c.Col] |= 1 << (c.Row % 5)
	}
	var strips []string
	for strip := range slices.Chunk(columns, int(box.Cols)) {
		var code []byte
		gap := 0
		for _, column := range strip {
			if column == 0 {
				gap++
				continue
			}
			for ; gap >= 4; gap -= min(gap, 3+len(alphabet)) {
				code = append(code, 'y', alphabet[min(gap-4, len(alphabet)-1)])
			}
			code, gap = append(append(code, [...]string{"", "0", "w", "x"}[gap]...), alphabet[column]), 0
		}
		strips = append(strips, string(code))
	}
	return strings.Join(strips, "z")
}
