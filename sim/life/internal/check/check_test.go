package check

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/life/internal/format"
)

// A student is a Life program on a grid of text, written apart from the
// package's own so that each is a check on the other.
type student struct{ inPlace, countsSelf, wraps, fixed, crowds bool }

func (s student) step(old []string) []string {
	if !s.fixed && !s.wraps {
		old = framed(old)
	}
	var next [][]byte
	for _, row := range old {
		next = append(next, []byte(row))
	}
	rows, cols := len(old), len(old[0])
	for i := range rows * cols {
		row, col, near := i/cols, i%cols, 0
		for k := range 9 {
			r, c := row+k/3-1, col+k%3-1
			if s.wraps {
				r, c = (r+rows)%rows, (c+cols)%cols
			}
			if k == 4 && !s.countsSelf || r < 0 || r >= rows || c < 0 || c >= cols {
				continue
			}
			if s.inPlace && next[r][c] == 'x' || !s.inPlace && old[r][c] == 'x' {
				near++
			}
		}
		next[row][col] = '#'
		if near == 3 || (near == 2 || near == 4 && s.crowds) && old[row][col] == 'x' {
			next[row][col] = 'x'
		}
	}
	var drawn []string
	for _, row := range next {
		drawn = append(drawn, string(row))
	}
	return drawn
}

// framed crops a grid to its live cells and one empty cell all round.
func framed(grid []string) []string {
	top, bottom, left, right := -1, 0, len(grid[0]), 0
	for i, row := range grid {
		if at := strings.IndexByte(row, 'x'); at >= 0 {
			if top < 0 {
				top = i
			}
			bottom, left, right = i, min(left, at), max(right, strings.LastIndexByte(row, 'x'))
		}
	}
	if top < 0 {
		return []string{"#"}
	}
	edge := strings.Repeat("#", right-left+3)
	rows := []string{edge}
	for _, row := range grid[top : bottom+1] {
		rows = append(rows, "#"+row[left:right+1]+"#")
	}
	return append(rows, edge)
}

// A style is how a program prints.
type style struct {
	heading     string // with a verb for the number
	from        int
	alive, dead string
	row         string // with a verb for the cells
	footer      string
}

var plain = style{"Generation %d:", 1, "x", "#", "%s", ""}

func (s student) prints(start string, generations int, st style) string {
	var b strings.Builder
	grid := strings.Fields(start)
	for i := range generations {
		fmt.Fprintf(&b, st.heading+"\n", st.from+i)
		for _, row := range grid {
			fmt.Fprintf(&b, st.row+"\n", strings.NewReplacer("x", st.alive, "#", st.dead).Replace(row))
		}
		b.WriteString(st.footer + "\n")
		grid = s.step(grid)
	}
	return b.String()
}

const (
	tee      = "##### #xxx# ##x## #####"
	teeInput = "4 5\n1 1\n1 2\n1 3\n2 2\n-1\n"
)

func mark(t testing.TB, output, input string, task Task) (sim.Verdict, error) {
	t.Helper()
	out, err := format.ReadOutput(t.Context(), output, 1<<24)
	if err != nil {
		return sim.Verdict{}, err
	} else if out.Output == nil {
		t.Fatalf("not read as output:\n%s", output)
	}
	if input != "" {
		in, err := format.Read(t.Context(), input, format.Certain, sim.Limits{Memory: 1 << 24})
		if err != nil {
			t.Fatal(err)
		}
		task.Input = in.Datasets
	}
	task.Memory = cmp.Or(task.Memory, 1<<26)
	return Output(t.Context(), out.Output, task)
}

// verdict asks for only two generations, so that a test's outputs can be short.
func verdict(t testing.TB, output, input string) (bool, string, error) {
	t.Helper()
	if f, err := format.Read(t.Context(), output, format.Certain, sim.Limits{Memory: 1 << 24}); err != nil || f.Output == nil {
		t.Fatalf("not known for an output when dropped (%v):\n%s", err, output)
	}
	v, err := mark(t, output, input, Task{Generations: 2})
	return v.Result == sim.Right, v.Text, err
}

func TestAnyWayOfPrinting(t *testing.T) {
	for _, st := range []style{
		plain,
		{"generation #%d", 0, "O", ".", "%s", "Population: 7\nPress Enter"},
		{"=== GEN %d ===", 1, "#", ".", "  %s", "---------------------"},
		{"Generation: %d (alive 4)", 1, "*", " ", "%s", "=-=-=-=-="},
		{"--- Step %d ---", 0, "* ", "  ", "%s", ""},
		{"After %d generations", 0, "1 ", "0 ", "%s", ""},
		{"Gen.%d", 1, "1, ", "0, ", "[%s]", ""},
		{"Generation %d\n+-----+", 1, "X", " ", "|%s|", "+-----+"},
		{"Generation %d", 1, "X|", "O|", "|%s", ""},
		{"Generation %d", 1, "#", "x", "%s", ""},
		{"Generation %d", 1, "-", "@", "%s\n", "@@@@@@@@@@@@@@@@@@@@@@"},
		{"Generation %d", 1, "*", "-", " 7 %s", "**********************"},
		{"**Generation %d**", 1, "⬛\ufe0f", "⬜\ufe0f", "%s", ""},
		{"\x1b[2J\x1b[HGeneration %d", 1, "\x1b[1;32mO\x1b[0m", ".", "%s", ""},
		{"Go on (y/n)? Generation %d:", 1, "True, ", "False, ", "[%s]", ""},
		{"Generation %d", 1, " x |", "   |", "|%s\n+---+---+", ""},
		{"Dataset 1, generation %d", 1, "█", "░", "%s", ""},
		{"Generation %d", 1, " 1", " 0", "1:%s", ""},
		{"Generation %d", 1, "1", "0", " 0 | %s", ""},
		{"Generation %d", 1, " 1", " 0", "2%s", ""},
		{"Generation %d", 1, "1,", "0,", "%s", ""},
		{"Generation %d", 1, "1|", "0|", "%s", ""},
		{"Generation %d", 1, "O; ", ".; ", "%s", ""},
		{"Generation %d", 1, "1. ", "0. ", " [%s]", ""},
		{"Generation %d", 1, "1.0, ", "0.0, ", "[%s]", ""},
		{"Generation %d", 1, "x\t", " \t", "%s", ""},
		{"Generation %d", 1, "x\t", "\t", "%s", ""},
		{"Generation %d", 1, "x", " ", "\t%s", ""},
		{"Generation %d", 1, "*", " ", "%s", "********************"},
		{"Generation %d\n**********", 1, "* ", "  ", "%s", "**********"},
		{"Generation %d\n┌─────┐", 1, "█", " ", "│%s│", "└─────┘"},
		{"Generation %d\n╔═════╗", 1, "O", ".", "║%s║", "╚═════╝"},
		{"Generation %d", 1, "\xdb", ".", "%s", ""},
	} {
		for _, input := range []string{"", teeInput} {
			output := "Enter a file name: in.txt\n" + student{}.prints(tee, 6, st)
			if right, text, err := verdict(t, output, input); !right || !strings.Contains(text, "6 generations") {
				t.Errorf("%s\nis called wrong: %s %v", output, text, err)
			}
			output = student{countsSelf: true}.prints(tee, 6, st)
			if right, text, err := verdict(t, output, input); right || st.alive != "-" && st.dead != "x" && !strings.Contains(text, "cell itself") {
				t.Errorf("%s\ngets %v: %s %v", output, right, text, err)
			}
		}
	}
}

func TestABorderIsNotCells(t *testing.T) {
	for _, glyphs := range [][3]string{{"X", " ", "#"}, {"*", " ", "*"}, {"O", ".", "#"}, {"X ", "  ", "█"}} {
		alive, dead, border := glyphs[0], glyphs[1], glyphs[2]
		var output string
		grid := strings.Fields(tee)
		for i := range 6 {
			edge := strings.Repeat(border, len(grid[0])*len(alive)+2) + "\n"
			output += fmt.Sprintf("Generation %d\n%s", i+1, edge)
			for _, row := range grid {
				output += border + strings.NewReplacer("x", alive, "#", dead).Replace(row) + border + "\n"
			}
			output, grid = output+edge, student{}.step(grid)
		}
		if right, text, err := verdict(t, output, teeInput); !right {
			t.Errorf("%s\nis called wrong: %s %v", output, text, err)
		}
	}
}

func TestCellsAreNotABorderOrARuler(t *testing.T) {
	for _, start := range []string{"xxx x#x xxx", "xxxxx x###x xxxxx", "xxxxxxxxxx", "xxxxxxx ####### ####### ####### xxxxx##"} {
		for _, st := range []style{plain, {"Gen %d", 1, "*", " ", "%s", ""}, {"Gen %d", 1, "*", " ", "%s\n", ""}} {
			if right, text, err := verdict(t, student{}.prints(start, 8, st), ""); !right {
				t.Errorf("%s in %v: %s %v", start, st, text, err)
			}
		}
	}
}

func TestARightProgramIsRightInAnySoup(t *testing.T) {
	t.Parallel()
	styles := []style{plain, {"Gen %d", 1, "*", " ", "%s", ""}, {"Gen %d", 1, "* ", "  ", "%s", "*********************************"}, {"Gen %d", 1, "1 ", "0 ", "%s", ""}}
	for seed := range uint64(500) {
		draw := rand.New(rand.NewPCG(seed, 1))
		start, cols := "xxx", 3+draw.IntN(5)
		for i := 3; i < cols*4; i++ {
			if i%cols == 0 {
				start += " "
			}
			start += string("xx#"[draw.IntN(3)])
		}
		output := student{}.prints(start, 4, styles[seed%4])
		if right, text, err := verdict(t, output, ""); !right {
			t.Fatalf("%s\nis called wrong: %s %v", output, text, err)
		}
	}
}

func TestAGridOfSpacesKeepsItsEdges(t *testing.T) {
	const start = "###### ###### ####x# #####x ###xxx ######"
	for s, want := range map[student]string{{wraps: true}: "wraps round", {fixed: true}: "does not grow"} {
		for _, st := range []style{{"Gen %d", 1, "*", " ", "%s", ""}, {"Gen %d", 1, "* ", "  ", "%s", "Alive: 5"}, {"Gen %d\n+-+", 1, "*", " ", "|%s|", "+-+"}} {
			if _, text, err := verdict(t, s.prints(start, 12, st), ""); !strings.Contains(text, want) {
				t.Errorf("%+v in %v: %s %v", s, st, text, err)
			}
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	const start = "#xx## xx### #x##x ###xx"
	names := []string{"in place", "cell itself", "wraps round", "does not grow"}
	for s, want := range map[student][]bool{
		{inPlace: true}:                 {true, false, false, false},
		{countsSelf: true}:              {false, true, false, false},
		{wraps: true}:                   {false, false, true, false},
		{fixed: true}:                   {false, false, false, true},
		{inPlace: true, fixed: true}:    {true, false, false, true},
		{countsSelf: true, wraps: true}: {false, true, true, false},
	} {
		output := s.prints(start, 6, plain)
		right, text, err := verdict(t, output, "")
		for i, name := range names {
			if right || err != nil || strings.Contains(text, name) != want[i] {
				t.Errorf("%+v, for %q: %s %v", s, name, text, err)
			}
		}
		// One more wrong cell, however late, and the mistake no longer explains it.
		output = strings.TrimSpace(output)
		if _, text, _ := verdict(t, output+"\n"+strings.Repeat("#", 40)+"x", ""); strings.Contains(text, "a program that") {
			t.Errorf("%+v is blamed for what it did not print: %s", s, text)
		}
	}
}

func TestVerdictMarksTheWrongCells(t *testing.T) {
	output := strings.Replace(student{}.prints(tee, 4, plain), "#xxx#\n#####\n#x#x#", "##xx#\n#####\n#xxx#", 1)
	const want = "Generation 3 (line 13) is the first that is wrong, in 2 cells.\n" +
		"```\n.....\n.+xx.\n.....\n.x!x.\n..x..\n.....\n```\n" +
		"`+` should be alive, `!` should be empty, `x` is rightly alive.\n" +
		"A generation earlier the first marked cell was empty with 3 live neighbours, so it is born.\n" +
		"I read your pictures with `x` for alive and `#` for empty."
	if right, text, err := verdict(t, output, ""); right || text != want {
		t.Errorf("got %v, %v:\n%s", right, err, text)
	}
}

func TestVerdicts(t *testing.T) {
	const blinkerInput = "1 3\n0 0\n0 1\n0 2\n-1\n"
	good, blinker := student{}.prints(tee, 3, plain), student{}.prints("xxx", 3, plain)
	for _, tt := range []struct {
		name, output, input string
		right               bool
		want                string
	}{
		{"headed datasets", "Dataset 1:\n" + good + "Dataset 2:\n" + blinker, teeInput + blinkerInput, true, "6 generations of 2 datasets"},
		{"datasets from 0", "Dataset 0\n" + good + "Dataset 1\n" + blinker, teeInput + blinkerInput, true, "2 datasets"},
		{"only the second", "Dataset 2\n" + blinker, teeInput + blinkerInput, false, "dataset 1 of the input's 2 is missing"},
		{"numbers start again", good + blinker, teeInput + blinkerInput, true, "2 datasets"},
		{"second dataset wrong", good + student{fixed: true}.prints("xxx", 3, plain), "", false, "Generation 2 of dataset 2"},
		{"dataset missing", good, teeInput + blinkerInput, false, "dataset 2 of the input's 2 is missing"},
		{"dataset too many", good + blinker, teeInput, false, "Line 20 starts dataset 2"},
		{"generations skipped", "Gen 1\n#xxx#\nGen 2\n#x\n#x\n#x\nGen 101\nxxx", blinkerInput, true, "3 generations"},
		{"initial state", "Initial state:\n#xxx#\nGeneration 1\n#x\n#x\n#x", blinkerInput, true, "2 generations"},
		{"doubled cells", "Gen 1\n..██████\nGen 2\n..██\n..██\n..██", blinkerInput, true, "2 generations"},
		{"summaries", "Gen 1\n#xxx#\nGen 1 has 3 cells\nGen 2\n#x\n#x\n#x\n9 generations to go", "", true, "2 generations"},
		{"number stuck", blinker + "Generation 3:\n#x#", "", false, "dataset 2 stops after 1 generation"},
		{"printed twice", strings.Repeat("###\nxxx\n###\n\n", 2) + strings.Repeat("#x#\n#x#\n#x#\n\n", 2), blinkerInput, true, "Right"},
		{"a menu first", "1) Block\nxx#\nChoose:\n" + student{}.prints("#### #### #x## #x## #x## #### ####", 3, plain), "", true, "3 generations"},
		{"wrong only at first, headed below", "#xx#\nxx##\n#x##\nGen 0\n#xx#\n#xx#\n####\nGen 1\n#xx#\n#xx#\n####\nGen 2\n#xx#\n#xx#\n####\nGen 3", "", false, "Generation 1 (line 5) is the first"},
		{"a row after a prompt", "Gen 1\nGo on? ##x##\n##x##\n##x##\nGen 2\nGo on? #####\n#xxx#\n#####", "", false, "error: Line 2: `Go on? ##x##` holds cells"},
		{"dies out", "Gen 1\n#x#\nGen 2\n#\nGen 3\nAll dead!", "", true, "2 generations"},
		{"empty input", "Gen 1\n##\n##\nGen 2\n#", "2 2\n-1", true, "2 generations"},
		{"input not printed", student{}.prints("#x# xxx xxx", 3, plain), teeInput, false, "one step on already"},
		{"input transposed", student{}.prints("x# xx x#", 3, plain), teeInput, false, "columns swapped"},
		{"another input", blinker, teeInput, false, "which file you read"},
		{"a cell never dies", student{fixed: true}.prints("#x# ### ###", 1, plain) + "Generation 2:\n#x#", "", false, "was alive with 0 live neighbours, so it dies"},
		{"crash", good + "Traceback (most recent call last):\n  File \"a.py\"\nIndexError: out of range", "", false, "crashed: line 20 says `Traceback"},
		{"crash in a row", good + "Generation 4:\n#####\n##xSegmentation fault (core dumped)", teeInput, false, "crashed: line 22"},
		{"crash at once", "Generation 1:\n#xxx#\nSegmentation fault", "", false, "crashed: line 3"},
		{"stops at once", "Generation 1:\n#xxx#", blinkerInput, false, "dataset 1 stops after 1 generation (line 1)"},
		{"stops in the second", good + "Generation 1:\n#xxx#", "", false, "dataset 2 stops after 1 generation (line 20)"},
		{"only the last printed", "Generation 5:\n#xxx#", blinkerInput, false, "starts at generation 5"},
		{"one generation", "Generation 1:\n#xxx#", "", false, "stops after 1 generation"},
		{"no life", "Gen 1\n###\nGen 2\n###", "", false, "error: I cannot tell"},
		{"third glyph", "Gen 1\n#x#\n#x#\nGen 2\n#x#\n#ox\n#x#", "", false, "error: Line 6: `#ox`"},
		{"too wide", "Gen 1\n#x\nGen 2\nx" + strings.Repeat("#", 2000), "", false, "error: Line 3: the picture is too large"},
		{"too many", strings.Repeat("Gen 1\n#x\nGen 2\n#x\n", format.MaxGenerations/2+1), "", false, "error: Line 40002: this is one generation too many"},
		{"too far", "Gen 1\n#x\nGen 999999999\n#", "", false, "error: Line 3 jumps"},
	} {
		right, text, err := verdict(t, tt.output, tt.input)
		if err != nil {
			text = "error: " + err.Error()
		}
		if right != tt.right || !strings.Contains(text, tt.want) {
			t.Errorf("%s: got %v, %s", tt.name, right, text)
		}
	}
}

func TestOneWrongCellInASoupIsFound(t *testing.T) {
	t.Parallel()
	for seed := range uint64(8) {
		draw := rand.New(rand.NewPCG(seed, 0))
		var start strings.Builder
		for i := range 50 * 51 {
			start.WriteByte("x## "[max(draw.IntN(3), i%51/50*3)])
		}
		output := []byte(student{}.prints(start.String(), 3, plain))
		if right, text, err := verdict(t, string(output), ""); !right {
			t.Fatalf("seed %d: %s %v", seed, text, err)
		}
		at := len(output) - 3 - draw.IntN(2000)
		if output[at] == '\n' {
			at--
		}
		output[at] ^= 'x' ^ '#'
		right, text, err := verdict(t, string(output), "")
		if right || !strings.HasPrefix(text, "Generation 3 ") || !strings.Contains(text, "in 1 cell.") ||
			strings.Count(text, "+")+strings.Count(text, "!") != 3 || len(text) > 1200 {
			t.Errorf("seed %d: %s %v", seed, text, err)
		}
	}
}

func FuzzOutput(f *testing.F) {
	f.Add(student{}.prints(tee, 3, plain), true)
	f.Add(student{wraps: true}.prints(tee, 3, style{"Gen %d\n+-+", 0, "* ", "  ", "|%s|", "+-+"}), false)
	f.Add("Dataset 1\nInitial state\n 1 [0, 1]\nGen 3\n[1]", true)
	f.Add("###\nxxx\n###\n#x#\n#x#\n#x#\n\nSerie 2\nxx#\nxx#\n", false)
	f.Add("#####\n#xxx#\n##x##\n#####\n##x##\n#xxx#\n#xxx#\n", true)
	in, _ := format.Read(f.Context(), teeInput, format.Certain, sim.Limits{Memory: 1 << 20})
	f.Fuzz(func(t *testing.T, output string, withInput bool) {
		file, err := format.ReadOutput(t.Context(), output, 1<<20)
		if err != nil || file.Output == nil {
			return
		}
		input := in.Datasets
		if !withInput {
			input = nil
		}
		v, err := Output(t.Context(), file.Output, Task{Input: input, Memory: 1 << 22, Secret: len(output)%2 == 0})
		text := v.Text
		if _, ok := errors.AsType[*sim.UserError](err); ok {
			text = err.Error()
		}
		if text == "" || len([]rune(text)) > 1800 || strings.Count(text, "`")%2 != 0 {
			t.Fatalf("unfit for a message: %q, %v", text, err)
		}
	})
}
