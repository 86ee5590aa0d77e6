package format

import (
	"bufio"
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

// cellsOf lists a pattern's cells in reading order.
func cellsOf(p *pattern.Pattern) []pattern.Cell {
	return slices.SortedFunc(p.Cells(), func(a, b pattern.Cell) int { return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Col, b.Col)) })
}

// sorted is blocks as the writers take them.
func sorted(blocks []pattern.Block) []pattern.Block {
	united := map[sim.Point]uint64{}
	for _, b := range blocks {
		united[sim.Point{Row: b.Row, Col: b.Col}] |= b.Bits
	}
	blocks = nil
	for at, cells := range united {
		blocks = append(blocks, pattern.Block{Row: at.Row, Col: at.Col, Bits: cells})
	}
	slices.SortFunc(blocks, func(a, b pattern.Block) int { return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Col, b.Col)) })
	return blocks
}

func rleOf(t testing.TB, p *pattern.Pattern) string {
	t.Helper()
	var text strings.Builder
	w := bufio.NewWriter(&text)
	if err := cmp.Or(WriteRLE(t.Context(), w, p, "two\nlines"), w.Flush()); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// roundTrip checks that cells written as RLE read back where they were.
func roundTrip(t *testing.T, p *pattern.Pattern) {
	t.Helper()
	if box := pattern.Bounds(p.Blocks); max(box.Row+box.Rows, -box.Row, box.Col+box.Cols, -box.Col) > math.MaxInt32 {
		return // written without its position
	}
	cells := slices.Compact(cellsOf(p))
	// Cells in the order of their blocks make a pattern as the writers take it.
	ordered := pattern.Of(slices.SortedFunc(slices.Values(cells), func(a, b pattern.Cell) int {
		return cmp.Or(cmp.Compare(a.Row>>3, b.Row>>3), cmp.Compare(a.Col>>3, b.Col>>3))
	}))
	ordered.Rule = p.Rule
	text := rleOf(t, ordered)
	f, err := Read(t.Context(), text, Certain, sim.Limits{Memory: testMemory})
	if err != nil || !f.Pattern.Rule.Equal(p.Rule) || f.Name != "two lines" || !slices.Equal(cellsOf(f.Pattern), cells) {
		t.Fatalf("%s reads back as %+v, %v", text, f, err)
	}
	for l := range strings.Lines(strings.TrimSuffix(text, p.Rule.Source())) {
		if len(l) > 71 && l[0] != 'x' {
			t.Fatalf("a line is too long: %s", l)
		}
	}
}

// The reader gathers runs into words and blocks. The model lists cells one by one.
func TestRLEAgainstNaiveModel(t *testing.T) {
	t.Parallel()
	for seed := range uint64(200) {
		draw := rand.New(rand.NewPCG(seed, 0))
		left := draw.Int64N(200) - 100
		at, want := sim.Point{Row: draw.Int64N(200) - 100, Col: left}, cellSet{}
		var text strings.Builder
		fmt.Fprintf(&text, "#CXRLE Pos=%d,%d\nx = 0, y = 0\n", at.Col, at.Row)
		for range 200 {
			n, tag := 1+draw.Int64N(1<<draw.IntN(8)), "bboxy.A$"[draw.IntN(8)]
			if tag == 'b' && draw.IntN(50) == 0 {
				n = 8 << 12 // to the same slot of the canvas
			}
			item := fmt.Sprintf("%d%c", n, tag)
			if n == 1 {
				item = string(tag)
			}
			cut := draw.IntN(len(item))
			fmt.Fprint(&text, item[:cut], []string{"", "", "", "\n", " "}[draw.IntN(5)], item[cut:])
			for i := int64(0); i < n && strings.IndexByte("oxyA", tag) >= 0; i++ {
				want[sim.Point{Row: at.Row, Col: at.Col + i}] = true
			}
			if at.Col += n; tag == '$' {
				at = sim.Point{Row: at.Row + n, Col: left}
			}
		}
		f, err := Read(t.Context(), text.String(), Certain, sim.Limits{Memory: testMemory})
		if err != nil || !maps.Equal(setOf(f.Pattern.Blocks), want) {
			t.Fatalf("seed %d: misread (%v):\n%s", seed, err, &text)
		}
		roundTrip(t, f.Pattern)
	}
}

func soup(side int64) (blocks []pattern.Block) {
	draw := rand.New(rand.NewPCG(1, 2))
	for i := range side * side / 64 {
		blocks = append(blocks, pattern.Block{Row: i / (side / 8) * 8, Col: i % (side / 8) * 8, Bits: draw.Uint64()})
	}
	return blocks
}

func TestRLEOnOneLongLine(t *testing.T) {
	t.Parallel()
	want := soup(512)
	_, text, _ := strings.Cut(rleOf(t, &pattern.Pattern{Rule: pattern.Conway(), Blocks: want}), "lines\n")
	f, err := Read(t.Context(), strings.ReplaceAll(text, "\n", " "), Certain, sim.Limits{Memory: testMemory})
	if err != nil || !slices.Equal(sorted(f.Pattern.Blocks), want) {
		t.Fatalf("misread (%v)", err)
	}
}

func BenchmarkReadSoup(b *testing.B) {
	text := rleOf(b, &pattern.Pattern{Rule: pattern.Conway(), Blocks: soup(1024)})
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Read(b.Context(), text, Possible, sim.Limits{Memory: testMemory}); err != nil {
			b.Fatal(err)
		}
	}
}
