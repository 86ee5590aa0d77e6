package format

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

const testMemory = 16 << 20

// expand returns a pattern's cells as blocks.
func expand(t testing.TB, p *pattern.Pattern) []pattern.Block {
	t.Helper()
	if len(p.Nodes) == 0 {
		return p.Blocks
	}
	c, half := canvas{most: 1000}, int64(1)<<(p.Nodes[len(p.Nodes)-1].Level-1)
	if err := c.tree(p.Nodes, uint32(len(p.Nodes)), -half, -half, false); err != nil {
		t.Fatal(err)
	}
	return c.blocks
}

// sketchOf is cells in a line: the top left, then rows parted by "/".
func sketchOf(blocks []pattern.Block) string {
	box, set := pattern.Bounds(blocks), setOf(blocks)
	rows := make([]string, box.Rows)
	for row := range box.Rows {
		for col := range box.Cols {
			rows[row] += map[bool]string{true: "O", false: "."}[set[sim.Point{Row: box.Row + row, Col: box.Col + col}]]
		}
	}
	return fmt.Sprintf("%d,%d %s", box.Row, box.Col, strings.Join(rows, "/"))
}

// summary says in a line what a text reads as.
func summary(t testing.TB, text string, least Confidence) string {
	t.Helper()
	f, err := Read(t.Context(), text, least, sim.Limits{Memory: testMemory})
	switch {
	case err != nil:
		return "error: " + err.Error()
	case f.Output != nil:
		return "output"
	case f.Pattern != nil && f.Pattern.Rule != pattern.Conway():
		return sketchOf(expand(t, f.Pattern)) + " " + f.Pattern.Rule.String()
	case f.Pattern != nil:
		return sketchOf(expand(t, f.Pattern))
	}
	var datasets []string
	for _, d := range f.Datasets {
		datasets = append(datasets, fmt.Sprintf("%dx%d %s", d.Rows, d.Cols, sketchOf(d.Blocks)))
	}
	return strings.Join(datasets, "; ")
}

const (
	glider = "0,0 .O./..O/OOO"
	tee    = "4x5 1,1 OOO/.O."
)

// readings lists texts under what they must read as.
var readings = map[string][]string{
	glider: {
		"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
		"x=3,y=3\nbo$2bo$3o", "x = 3, y = 3\nbx$2by$\nxyo!",
		"X = 0, Y = 0, Rule = Life\n.A$2.A$3A!",
		"x = 99, y = 1, rule = b3s23 bo$2bo$3o! and prose\nover 2 lines",
		"#N Glider\n\n#C x = 9, y = 9\nx = 3, y = 3, rule = B3 / S23,\nbo$\n#C inside\n2\nbo$ 3o\n!",
		"My glider\nx = 3, y = 3, rule = B3/S23 # Conway's\nbo$2bo$3o!",
		"#N Glider #C by Guy, 1969 x = 3, y = 3, rule = B3/S23 bo$2b o$3o!",
		"bo$2bo$3o! Rule 1: it flies", "bo$2bo$3o! Rule B36/S23 has one too", "bo$2bo$3o!\nRule: do not touch it", "bo$2bo$3o! my rule = no guns",
		"x = 3, y = 3\nbo$2bo$3o!\nx = 2, y = 1, rule = B2/S\n2o!", "#C rule = B2/S is another\nbo$2bo$3o!",
		"bo$2bo$3o!", "#C no header\nbo$2bo$3o\n", "bo$bbo$ooo",
		"!Name: Glider\n!\n.O\n..O\nOOO\n", ".*.\n..*\n***", "#x#\n##x\nxxx", ".#.\n..#\n###",
		"Glider\n\n  . O .\n  . . O\n  O O O\n", "########\n# glider\n########\n.o.\n..o\nooo",
		"3 3\n0 1 0\n0 0 1\n1 1 1", "3 4\n0 1 0 0\n0 0 1 0\n1 1 1 0\n-1", "0,1,0\n0,0,1\n1,1,1", "0;1;0\n\n\"0\";\"0\";\"1\"\n1;1;1\n;;", "3\n3\n010\n001\n111",
		"10 10\n0100000000\n0010000000\n1110000000", "3\n3\n-X-\n--X\nXXX\n\n# a glider, for week 2", "_O_\n__O\nOOO",
		"!Generation 2 of something\n!Generation 3 follows\n.O\n..O\nOOO", "# Generation 2 of something\n.O.\n..O\nOOO",
		".O. ..O OOO", "!Name: Glider .O ..O OOO", "#x# ##x xxx",
		"#Life 1.05\n#D A glider\n#N\n#P\n.*\n..*\n***\n",
		"#Life 1.05\n#P 0 2\n***\n#P 1 0\n*\n.*\n", "#P 0 2\n***\n#P 1 0\n*\n.*\n",
		"#Life 1.05 #N #P 0 0 .* ..* ***",
		"#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n2 2\n", "#Life 1.06 1 0 2 1 0 2 1 2 2 2",
		"[M2] (golly 3.3)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n",
	},
	"0,0 OOO/..O/.O.":  {"xq4_153", " XQ4_153\n"},
	"0,0 OO/../../OO":  {"2o3$2o!", "OO\n\n\nOO\n", "x = 2, y = 4\n2o$$$2o!"},
	"0,0 OOOOOOOOOOOO": {"12o!", "x = 12, y = 1\n1\n2o!"},
	"1,1 OOO/.O.":      {"#####\n#xxx#\n##x##\n#####", "4 5\n#####\n#xxx#\n##x##\n#####", "…..\n.OOO.\n..O.."},
	"-7,5 OO":          {"#CXRLE Pos=5,-7 Gen=3\nx = 2, y = 1\n2o!", "#Life 1.06\n5 -7\n6 -7"},
	"0,0 OO B36/S23":   {"#r 23/36\nx = 2, y = 1\n2o!", "#Life 1.05\n#R 23/36\n**", "!Rule: B36/S23\nOO"},
	glider + " B36/S23": {
		"bo$2bo$3o! rule=B36/S23", "bo$2bo$3o! B36/S23", "bo$2bo$3o! (a glider, rule = 23/36)", "bo$2bo$3o!\n\nRule: B36/S23\nEnjoy",
		"rule=B36/S23 bo$2bo$3o!", "rule B36/S23\nbo$2bo$3o!", "x = 3, y = 3 bo$2bo$3o! rule = B36 / S23",
		"rule = B36/S23\nx = 3, y = 3\nbo$2bo$3o!", "x = 3, y = 3\nrule = b36/s23\nbo$2bo$3o!", "rule = B36/S23 x = 3, y = 3 bo$2bo$3o!",
		"x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\nRule: HighLife", "rule = B36/S23\n.O.\n..O\nOOO",
	},
	"0,-1 OOO B3/S23:T5,5":  {"x = 3, y = 1, rule = B3/S23:T5,5\n3o!", "x = 0, y = 0, rule = B3/S23:T5, 5 2$9b3o!", "x = 9, y = 9, rule = B3/S23:T5,5\n3o!"},
	"-2,-2 OOO B3/S23:P5,5": {"x = 5, y = 5, rule = B3/S23:P5,5\n3o!", "#CXRLE Pos=-2,-2\nx = 3, y = 1, rule = B3/S23:P5,5\n3o!"},
	"1,0 OO B3/S23:T8,8":    {"[M2]\n#R B3/S23:T8,8\n**$\n4 0 0 0 1"},
	"0,0 ":                  {"x = 0, y = 0, rule = B3/S23\n!", "[M2]\n#R Life\n", "#Life 1.06\n"},
	"2x2 0,0 ":              {"2 2\n-1"},
	tee + "; 1x1 0,0 O":     {"4 5\n1 1\n1 2\n1 3\n2 2\n-1\n\nDataset 2\n1 1\n0 0\n-1\n-1\nThe end", "4 5 1 1 1 2 1 3 2 2 -1 -1 Dot 1 1 0 0 -1"},
	tee: {
		"4 5 // rows and columns\n1 1 # one\n1 2\n1 3\n2 2\n-1 //end\n",
		"4, 5\n(1, 1)\n(1,2)\n1\t3\n[2, 2]\n-1, -1\n", "4,5\n1,1\n1,2\n1,3\n2,2\n-1\n", "4,5\n(1,1)\n(1,2)\n(1,3)\n(2,2)\n",
		"\"4\";\"5\"\n1;1;\n1;2\n;;\n1.0;3.0\n2;2\n−1;\n",
		"#####\n# T\n#####\n4x5\n\n1 1\n1 1\n1 2\n1 3\n2 2",
		"4 5\n1 1\n1 2\n1 3\n2 2\n—1", "4 5\n1 1\n1 2\n1 3\n2 2\n\u20111 \u20111", "\xcd\xe0\xe1 1\n4 5 // Zo\xeb\n1 1\n1 2\n1 3\n2 2\n-1",
		"1. T shape\n4 5\n(1,1) (1,2) (1,3)\n2\u00a02\n-1",
		"4\n5\n1 1\n1 2\n1 3\n2 2", "4\n5\n10\n4\n1 1\n1 2\n1 3\n2 2", "4\n5\n4\n1 1\n1 2\n1 3\n2 2\n-1",
		"Generation 1:\n4 5\n1 1\n1 2\n1 3\n2 2\n-1",
		"Step 1: the T\n-------\n4 5\n1 1\n1 2\n1 3\n2 2\n-1", "####\n# Generation 0\n####\n####\n4 5\n1 1\n1 2\n1 3\n2 2\n-1",
		"4 5\n1 1\n1 2\n1 3\n2 2\n-1\n# Generation 1:\n#####\n#xxx#\n##x##\n#####",
		"4 5 1 1 1 2 1 3 2 2 -1", "4 5 1 1 1 2 1 3 2 2", "T shape 4 5 (1,1) (1, 2) 1,3 2 2 -1",
		"4 5 // rows and columns 1 1 // one organism a line 1 2 1 3 2 2 -1 //end of this dataset",
	},
	"output": {
		"Generation 1:\n###\n#x#\n\nGeneration 2:\n#\n", "Generation 1: ### #x# ###  Generation 2: #",
		"Generación 1:\n#x#\n#x#\n#x#\nGeneración 2:\n###\nxxx\n###\nGeneración 3:\n#x#\n#x#\n#x#",
		"#x#\n#x#\n#x#\n\n###\nxxx\n###\n\n#x#\n#x#\n#x#",
		"4 5\n1 1\n-1\n== GEN 0 ==\n. O .\nO . .",
	},
}

func TestReadings(t *testing.T) {
	for want, texts := range readings {
		for _, text := range texts {
			for _, least := range []Confidence{Possible, Certain} {
				if got := summary(t, text, least); got != want {
					t.Errorf("at confidence %d,\n%s\nreads as %q, want %q", least, text, got, want)
				}
			}
		}
	}
}

func TestANameIsReadOnlyWhenAskedFor(t *testing.T) {
	if asked, dropped := summary(t, "Glider\n", Possible), summary(t, "Glider\n", Certain); asked != glider || dropped == glider {
		t.Errorf("got %q, and dropped %q", asked, dropped)
	}
}

func TestACSVIsReadOnlyWhenAskedFor(t *testing.T) {
	const csv = "4,5\n1,1\n1,2\n1,3\n2,2\n"
	for _, text := range []string{csv, strings.ReplaceAll(csv, ",", ";"), strings.ReplaceAll(csv, ",", ", "), "Marks\n" + csv} {
		if asked, dropped := summary(t, text, Possible), summary(t, text, Certain); asked != tee || dropped != "error: "+ErrUnknown.Error() {
			t.Errorf("%q gives %q, and dropped %q", text, asked, dropped)
		}
	}
}

func TestNames(t *testing.T) {
	for _, text := range []string{"#N A `b`\n#N c\nx = 1, y = 1\no!", "#N A `b` #O me x = 1, y = 1 o!", "!Name: A `b`\nO", "[M2]\n#N A `b`\n*$"} {
		if f, err := Read(t.Context(), text, Certain, sim.Limits{Memory: testMemory}); err != nil || f.Name != "A `b`" {
			t.Errorf("%q gives %+v, %v", text, f, err)
		}
	}
}

// faults lists faulty texts, the start of the error and some of its cause, and
// whether they are plainly ours all the same.
var faults = []struct {
	text, line, cause string
	plain             bool
}{
	{"x = 3, y = 1, rule = B39/S23\n3o!", "Line 1:", "rule B39/S23", true},
	{"#C\nx = 3, y = 1, rule = Dusk & Dawn\n3o!", "Line 2:", "rule Dusk & Dawn", true},
	{"x = 3, y = 1\n3o!\n\nrule = Brain", "Line 4:", "rule Brain", true},
	{"3o$o! rule=B9/S8", "Line 1:", "rule B9/S8", false},
	{"x = 3, y = 1, rule = Life\n3o! rule=B2/S", "Line 2:", "`rule B2/S`, but the file is for `rule B3/S23`", true},
	{"rule = B36/S23\n#Life 1.06\n0 0", "Line 1:", "`#R`", false},
	{"Rule: B36/S23\n3 3\n1 1\n-1", "Line 1:", "A homework has no other", true},
	{"x = 3, y = 3\nbo$\n2bq$3o!", "Line 3:", "`q` has no meaning", true},
	{"x = 3, y = 3\nbo$2bo$3", "Line 2:", "cut short", true},
	{"x = 3, y = 3, rule = B3/S23\n", "Line 1:", "no pattern after it", true},
	{"x = 1, y = 1\n1000000000000o!", "Line 2:", "memory limit", true},
	{"x = 1, y = 1\n" + strings.Repeat("99999o8$", 99) + "!", "Line 2:", "memory limit", true},
	{"x = 1, y = 1\n18446744073709551617bo!", "Line 2:", "2^60", true},
	{"x = 1, y = 1\n" + strings.Repeat("1152921504606846976$", 16) + "o!", "Line 2:", "2^60", true},
	{"#CXRLE Pos=99999999999999999999,0\nx = 1, y = 1\no!", "Line 3:", "2^60", true},
	{"x = 6, y = 1, rule = B3/S23:T5,5\n6o!", "The pattern", "rule B3/S23:T5,5", true},
	{"bo$2bq$3o!", "Line 1:", "`q` has no meaning", false},
	{"oo$oq$oo!", "Line 1:", "`q` has no meaning", false},
	{"!Name: x\n.O.\n.Q.\n", "Line 3:", "`Q` is no cell", true},
	{"#####\n#xcx#\n#####\n", "Line 2:", "`c` is no cell", false},
	{" O\n  O\nOOO", "Line 1:", "Draw empty cells", false},
	{"OO OO  OO OO", "Line 1:", "space", false},
	{".O. ..O\nOOO ...", "Line 1:", "a space in it", false},
	{"#Life 1.05\n#P 1\n*", "Line 2:", "`#P` takes", true},
	{"#Life 1.05\n#R 23/39\n*", "Line 2:", "rule 23/39", true},
	{"#Life 1.06\n1 2\n3", "Line 3:", "x then y", true},
	{"#Life 1.06\n1 9223372036854775807", "Line 2:", "2^60", true},
	{"#Life 1.07\n1 2", "Line 1:", "`#Life 1.06`", true},
	{"[M2]\n*$\n4 1 2 0 0", "Line 3:", "node 2 refers to node 2", true},
	{"[M2]\n*$\n5 1 0 0 0", "Line 3:", "node 1 is of level 3", true},
	{"[M2]\n*********$", "Line 2:", "8 by 8", true},
	{"[M2]\n1 0 0 1 2", "Line 2:", "states 0 to 1", true},
	{"[M2]\n260 0 0 0 0", "Line 2:", "2^60", true},
	{"[M2]\n#R JvN29\n1 0 0 3 3", "Line 2:", "rule JvN29", true},
	{"[M2] #R Life *$", "Line 1:", "line breaks", true},
	{"#MCell 4.00\n#RULE 345/2/999\n#L AB", "Line 2:", "rule 345/2/999", true},
	{"O\n" + strings.Repeat(".", maxLine+1), "Line 2:", "1 MiB", false},
	{".0\n..O\nOOO", "Line 1:", "`0` is no cell", false},
	{"\nGeneration 1\n(1, 2), (3, 4), dead", "Line 2:", "no picture under it", false},
	{"Mine\nx = 3, y = 3, rule = Brain\n.O.\n.O.\n.O.", "Line 2:", "rule Brain", false},
	{"xq4_15y", "`xq4_15y`", "apgcode", true},
	{"3 3\n1 2\n2 3\n3 1\n-1", "Line 3:", "looks 1-based", true},
	{"2 5\n4 0\n3 1\n-1", "Line 2:", "column first", true},
	{"3 3\n0 0\n-2 1\n-1", "Line 3:", "Its rows run from 0 to 2", true},
	{"3 3\n0 0\n7 7", "Line 3:", "outside the 3×3 grid of line 1", false},
	{"3 3\n1\n1 1\n-1", "Line 2:", "without a partner", true},
	{"Zo\xeb\n3 3\n1 1\n\x971\n", "Line 4:", "not UTF-8", true},
	{"3\xa03\n1 1\n0 1\n-1", "Line 1:", "not UTF-8", true},
	{"3 3\n1 1\n– 1", "Line 3:", "End a dataset with `-1`", true},
	{"Gen 1\n\xb0\xdb\xdb\xdb\nGen 2\n\xb0\xdb\n\xb0\xdb\n\xb0\xdb", "Line 1:", "not in UTF-8", true},
	{"3 3\n1 l\n-1", "Line 2:", "two whole numbers", true},
	{"3 3\n1.5 1\n-1", "Line 2:", "two whole numbers", true},
	{"3 S\n1 1\n0 0\n-1", "Line 1:", "its rows and columns", true},
	{"3 3\n1 1\nNext\n3 3\n-1", "Line 3:", "End a dataset with `-1`", true},
	{"l0 10\n5 5\n0 0\n-1", "Line 1:", "its rows and columns", true},
	{"#\nN/A, 10\n5, 5\n0, 0\n-1", "Line 2:", "its rows and columns", true},
	{"rows=4 cols=5\n1 1\n0 2\n-1", "Line 3:", "I took `rows=4 cols=5` for a title", true},
	{"# 4 5\n1 1\n1 2\n-1", "Line 3:", "starts with its size", true},
	{"4\n5\n2\n3\n1 1\n1 2", "Line 1:", "the count is 1 out", false},
	{".o.\n..X\no..", "A Life picture", "`predator`", false},
	{"0 1 0\n0 1\n1 1 1\n0 0 0", "Line 2:", "3 zeros and ones", false},
	{"ab\nba\nab", "I cannot tell", "is alive", false},
	{"! \"pair\"\n1k6h@!\n.O10.OO", "Line 2:", "dblife", true},
	{"4\n5\n1\n1", "Line 1:", "on one line", false},
	{"0 3\n-1", "Line 1:", "at least 1", true},
	{"1000000000 1000000000\n1 1\n-1", "Line 1:", "2,000 a side", true},
	{strings.Repeat("1 1\n-1\n", 1001), "Line 2001:", "1,000", true},
	{"4 5 1 1 2 -1", "Line 1:", "without a partner", false},
	{"4 5 1 1 // 2 2 -1", "Line 1:", "where the comment", false},
}

func TestFaults(t *testing.T) {
	t.Parallel()
	for _, tt := range faults {
		_, err := Read(t.Context(), tt.text, Possible, sim.Limits{Memory: testMemory})
		if _, ok := errors.AsType[*sim.UserError](err); !ok || !strings.HasPrefix(err.Error(), tt.line) || !strings.Contains(err.Error(), tt.cause) {
			t.Errorf("%.80q gives %v, want %s … %s", tt.text, err, tt.line, tt.cause)
		}
		if _, err := Read(t.Context(), tt.text, Certain, sim.Limits{Memory: testMemory}); errors.Is(err, ErrUnknown) == tt.plain {
			t.Errorf("%.80q, dropped, gives %v", tt.text, err)
		}
	}
}

func TestReadStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, text := range []string{"2 2\n" + strings.Repeat("1 1\n", 9999), strings.Repeat("bo", 99999) + "!"} {
		if f, err := Read(ctx, text, Possible, sim.Limits{Memory: testMemory}); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, %v", f, err)
		}
	}
}

// FuzzRead reaches every parser, from seeds in every format.
func FuzzRead(f *testing.F) {
	for _, texts := range readings {
		for _, text := range texts {
			f.Add(text)
		}
	}
	for _, tt := range faults {
		f.Add(tt.text[:min(len(tt.text), 200)])
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := Read(t.Context(), text, Possible, sim.Limits{Memory: 1 << 18})
		if _, ok := errors.AsType[*sim.UserError](err); ok {
			if message := err.Error(); len(message) > 1000 || strings.Count(message, "`")%2 != 0 || strings.Contains(message, "\n") {
				t.Fatalf("unfit for a message: %q", message)
			}
			return
		}
		switch {
		case errors.Is(err, ErrUnknown):
		case err != nil:
			t.Fatal(err)
		case file.Pattern != nil:
			roundTrip(t, file.Pattern)
		case file.Output == nil && len(file.Datasets) == 0:
			t.Fatal("the file holds nothing")
		case slices.ContainsFunc(file.Datasets, func(d Dataset) bool {
			return !pattern.Holds(sim.Rect{Rows: d.Rows, Cols: d.Cols}, pattern.Bounds(d.Blocks))
		}):
			t.Fatal("a dataset has a cell outside its grid")
		}
	})
}
