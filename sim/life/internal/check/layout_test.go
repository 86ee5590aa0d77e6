package check

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"ecobot/sim"
)

var (
	measure   = flag.Int("measure", 100, "how many outputs to try in random layouts")
	firstSeed = flag.Uint64("from", 0, "the seed of the first of them")
)

// hardSeeds give layouts that the first hundred do not, and that are easily misread.
var hardSeeds = []uint64{3904, 5366, 10167, 11432, 24024}

// A layout is all that a program may print round its generations.
type layout struct {
	alive, dead, row string
	above, below     string // each with %d for the generation, if it is numbered
	from             int
	opening, title   string // start the file, and each dataset
	setUp, echo      bool   // The board is printed as each cell is typed, and again at the end.
	trimmed, roomy   bool   // Spaces are cut from the lines' ends, and the grid is large and fixed.
}

func oneOf[T any](draw *rand.Rand, choices ...T) T { return choices[draw.IntN(len(choices))] }

func drawLayout(draw *rand.Rand) layout {
	cells := oneOf(draw, [][2]string{
		{"x", "#"}, {"#", "."}, {"*", "-"}, {"O ", ". "}, {"1 ", "0 "}, {"1", "0"}, {"*", " "}, {"# ", "  "}, {"██", "  "}, {"■ ", "□ "}, {"[]", "  "}, {"[X]", "[ ]"}, {"+", "-"},
	}...)
	around := oneOf(draw, [][2]string{
		{"Generation %d:\n", "\n"}, {"\nGen %d\n", ""}, {"", "Generation: %d\n"}, {"\x1b[H\x1b[2J", "Generation: %d  Alive: 7\n\n"}, {"Generación %d\n", "\n"},
		{"", "Поколение %d\n"}, {"--- %d ---\n", ""}, {"", "\n"}, {"", "\n\n"}, {"", ""}, {"\x1b[H", ""}, {"\x1bc", ""}, {"\f", ""}, {"", "==============================\n"},
		{"", "Press Enter to go on\n"}, {"Next? (y/n): ", ""}, {"Step %d\n------------------------------\n", "\n"}, {"Current board:\n\n", "\nPopulation: 7\n"},
	}...)
	return layout{
		alive: cells[0], dead: cells[1], above: around[0], below: around[1], from: draw.IntN(2),
		row:     oneOf(draw, "%s\n", "%s\n", "%s\n", "%s\n\n", "  %s\n", "|%s|\n"),
		opening: oneOf(draw, "", "", "Welcome to the Game of Life!\nFile name: in.txt\n", "************************\n*  The Game of Life    *\n************************\n\n"),
		title:   oneOf(draw, "", "Dataset %d\n"),
		setUp:   draw.IntN(6) == 0, echo: draw.IntN(6) == 0, trimmed: draw.IntN(3) == 0, roomy: draw.IntN(2) == 0,
	}
}

func withNumber(text string, n int) string { return strings.Replace(text, "%d", fmt.Sprint(n), 1) }

func (l layout) picture(grid []string) (text string) {
	for _, row := range grid {
		if row = fmt.Sprintf(l.row, strings.NewReplacer("x", l.alive, "#", l.dead).Replace(row)); l.trimmed {
			cells, ends, _ := strings.Cut(row, "\n")
			row = strings.TrimRight(cells, " ") + "\n" + ends
		}
		text += row
	}
	return text
}

func (l layout) prints(s student, starts []string) string {
	var text strings.Builder
	text.WriteString(l.opening)
	for k, start := range starts {
		text.WriteString(withNumber(l.title, k+1))
		grid := strings.Fields(start)
		if l.roomy && !s.fixed && !s.wraps {
			edge := strings.Repeat("#", len(grid[0])+12) + " "
			grid = strings.Fields(strings.Repeat(edge, 6) + "######" + strings.Join(grid, "###### ######") + "###### " + strings.Repeat(edge, 6))
		}
		whole := strings.Join(grid, " ")
		for at := range len(whole) {
			if l.setUp && whole[at] == 'x' {
				text.WriteString(l.picture(strings.Fields(whole[:at]+strings.ReplaceAll(whole[at:], "x", "#"))) + "Your move?\n")
			}
		}
		stepper := s
		stepper.fixed = s.fixed || l.roomy
		for i := range 6 {
			if i > 0 {
				grid = stepper.step(grid)
			}
			text.WriteString(withNumber(l.above, l.from+i) + l.picture(grid) + withNumber(l.below, l.from+i))
		}
		if l.echo {
			text.WriteString("Final state:\n" + l.picture(grid) + "\n")
		}
	}
	return text.String()
}

func TestAMarkIsTrueOrWithheldInAnyLayout(t *testing.T) {
	t.Parallel()
	var withheld, total [2]int // of right programs, and of wrong ones
	seeds := slices.Clone(hardSeeds)
	for i := range uint64(max(*measure-len(seeds), 0)) {
		seeds = append(seeds, *firstSeed+i)
	}
	for _, seed := range seeds {
		draw := rand.New(rand.NewPCG(seed, 2))
		l, input := drawLayout(draw), string(MakeInput(seed, 1+draw.IntN(2)))
		s := oneOf(draw, student{}, student{}, student{}, student{}, student{fixed: true}, student{wraps: true}, student{countsSelf: true}, student{inPlace: true}, student{crowds: true})
		output := l.prints(s, gridsOf(input, false))
		if draw.IntN(2) == 0 {
			input = ""
		}
		want, row := sim.Right, 0
		if s != (student{}) {
			want, row = sim.Wrong, 1
		}
		v, err := mark(t, output, input, Task{})
		if total[row]++; err != nil {
			withheld[row]++
		} else if v.Result != want || s.crowds && strings.Contains(v.Text, "a program that") {
			t.Errorf("seed %d, %+v in %#v, with input %t: %s", seed, s, l, input != "", cmp.Or(v.Mistake, "right"))
		}
	}
	t.Logf("withheld: %d of %d right outputs, and %d of %d wrong ones", withheld[0], total[0], withheld[1], total[1])
	if 5*(withheld[0]+withheld[1]) > len(seeds) {
		t.Error("more than a fifth of the marks are withheld")
	}
}

func TestAGridPrintedOnOneLine(t *testing.T) {
	input := string(MakeInput(1, 1))
	asList := strings.NewReplacer("x", "1, ", "#", "0, ", " ", "], [")
	var output strings.Builder
	for i, grid := 0, strings.Fields(gridsOf(input, false)[0]); i < 5; i, grid = i+1, (student{}).step(grid) {
		fmt.Fprintf(&output, "Generation %d\n[[%s]]\n", i, asList.Replace(strings.Join(grid, " ")))
	}
	if v, err := mark(t, strings.ReplaceAll(output.String(), ", ]", "]"), input, Task{}); v.Result != sim.Right {
		t.Errorf("%+v, %v", v, err)
	}
}

func TestEveryDatasetCountsTowardsTheScore(t *testing.T) {
	input := string(MakeInput(3, 3))
	grids := gridsOf(input, false)
	output := student{wraps: true}.runs(grids[:1], 5) + student{}.runs(grids[1:], 5)
	for name, head := range headings {
		if v, err := mark(t, head(output), input, Task{}); v.Mistake != wrongCells || v.RightDatasets != 2 || v.Datasets != 3 {
			t.Errorf("%s: %+v, %v", name, v, err)
		}
	}
}

func TestAWrongPictureIsNoNewDataset(t *testing.T) {
	const glider = "######## ##x##### ###x#### #xxx#### ######## ######## ######## ########"
	walled := headings["blank lines"](student{fixed: true}.prints(glider, 30, plain))
	if v, err := mark(t, walled, "", Task{}); v.Mistake != "keeps a grid that does not grow" {
		t.Errorf("a glider that meets a wall: %+v, %v", v, err)
	}
	two := headings["blank lines"](student{}.runs([]string{glider, gridsOf(string(MakeInput(1, 1)), false)[0]}, 5))
	if v, err := mark(t, two, "", Task{}); err == nil || !strings.Contains(err.Error(), "I cannot tell") {
		t.Errorf("two patterns, and nothing to say so: %+v, %v", v, err)
	}
}
