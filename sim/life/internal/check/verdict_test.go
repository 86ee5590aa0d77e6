package check

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"ecobot/sim"
)

// gridsOf reads an input as a student's program would, with its rows parted by spaces.
func gridsOf(input string, swap bool) (grids []string) {
	for dataset := range strings.SplitSeq(strings.TrimSuffix(input, "-1\n"), "-1\n") {
		var rows [][]byte
		for line := range strings.Lines(dataset) {
			var row, col int
			if _, _ = fmt.Sscan(line, &row, &col); swap {
				row, col = col, row
			}
			if rows != nil {
				rows[row][col] = 'x'
				continue
			}
			for range row {
				rows = append(rows, []byte(strings.Repeat("#", col)))
			}
		}
		grids = append(grids, strings.Trim(fmt.Sprintf("%s", rows), "[]"))
	}
	return grids
}

func (s student) runs(grids []string, generations int) (output string) {
	for _, grid := range grids {
		output += s.prints(grid, generations, plain)
	}
	return output
}

var headingLine = regexp.MustCompile(`Generation (\d+):\n`)

// headings are the ways in which an output may be headed, given one in English.
var headings = map[string]func(string) string{
	"English": func(s string) string { return s },
	"Spanish": func(s string) string { return headingLine.ReplaceAllString(s, "Generación $1:\n") },
	"Chinese": func(s string) string { return headingLine.ReplaceAllString(s, "第${1}代\n") },
	"with counts": func(s string) string {
		return headingLine.ReplaceAllString(s, "Поколение $1\nЖивых: 12\n")
	},
	"rulers":      func(s string) string { return headingLine.ReplaceAllString(s, "----------\n") },
	"blank lines": func(s string) string { return headingLine.ReplaceAllString(s, "") },
	"nothing":     func(s string) string { return strings.ReplaceAll(headingLine.ReplaceAllString(s, ""), "\n\n", "\n") },
	"spaces":      func(s string) string { return strings.ReplaceAll(headingLine.ReplaceAllString(s, ""), "#", " ") },
}

func TestMadeInputsExposeEveryMistakeUnderAnyHeadings(t *testing.T) {
	t.Parallel()
	for seed := range uint64(1 + *measure/1000) {
		input := string(MakeInput(seed, 3))
		grids := gridsOf(input, false)
		right := student{}.runs(grids, 5)
		var late []string
		for _, grid := range grids {
			late = append(late, strings.Join(student{}.step(strings.Fields(grid)), " "))
		}
		for _, tt := range []struct{ output, want string }{
			{right, "right 0 0 "},
			{student{}.runs(grids, 8), "right 0 0 "},
			{student{inPlace: true}.runs(grids, 5), "wrong 1 2 updates its cells in place"},
			{student{countsSelf: true}.runs(grids, 5), "wrong 1 2 counts the cell itself as a neighbour"},
			{student{wraps: true}.runs(grids, 5), "wrong 1 2 wraps round at the edges"},
			{student{fixed: true}.runs(grids, 5), "wrong 1 2 keeps a grid that does not grow"},
			{student{inPlace: true, fixed: true}.runs(grids, 5), "wrong 1 2 updates its cells in place and keeps a grid that does not grow"},
			{student{}.runs(gridsOf(input, true), 5), "wrong 1 1 " + swapped},
			{student{}.runs(late, 5), "wrong 1 1 " + startsLate},
			{student{}.runs(gridsOf(string(MakeInput(seed+100, 3)), false), 5), "wrong 1 1 " + otherStart},
			{student{}.runs(grids[:1], 5), "incomplete 2 1 " + missingDataset},
			{student{}.runs(grids, 2), "incomplete 1 3 " + tooFewGenerations},
			{student{}.runs(grids[:2], 5) + student{}.runs(grids[2:], 4), "incomplete 3 5 " + tooFewGenerations},
			{right[:len(right)-55], "incomplete 3 5 " + cutOff},
		} {
			for name, head := range headings {
				v, err := mark(t, head(tt.output), input, Task{})
				if got := fmt.Sprint(v.Result, " ", v.Dataset, v.Generation, " ", v.Mistake); got != tt.want || err != nil {
					t.Errorf("seed %d, headed with %s: got %q, want %q: %s %v", seed, name, got, tt.want, v.Text, err)
				}
			}
		}
	}
}

func TestWithNoInputTheVerdictSaysWhatWasNotChecked(t *testing.T) {
	grids := gridsOf(string(MakeInput(1, 2)), false)
	for name, head := range headings {
		output := student{}.runs(grids[:1], 5)
		if strings.Contains(head("Generation 1:\n"), "1") {
			output += student{}.runs(grids[1:], 5)
		}
		if v, err := mark(t, head(output), "", Task{}); v.Result != sim.Right || !strings.Contains(v.Text, "I did not check") {
			t.Errorf("%s: %+v, %v", name, v, err)
		}
		if v, err := mark(t, head(student{countsSelf: true}.runs(grids[:1], 5)), "", Task{}); v.Result == sim.Right || v.Result == "" && err == nil {
			t.Errorf("%s, wrongly stepped: %+v, %v", name, v, err)
		}
	}
}

func TestADatasetThatDiesOutMayStop(t *testing.T) {
	const input = "1 3\n0 0\n0 1\n-1\n" + teeInput
	for name, head := range headings {
		for generations := 2; generations <= 5; generations += 3 {
			output := student{}.prints("xx#", generations, plain) + student{}.prints(tee, 5, plain)
			if v, err := mark(t, head(output), input, Task{}); v.Result != sim.Right {
				t.Errorf("%s, %d generations: %+v, %v", name, generations, v, err)
			}
		}
	}
}

// A prediction asks for a population some steps ahead.
func TestAVerdictSaysNothingOfAPictureManyStepsAhead(t *testing.T) {
	texts := map[string]bool{}
	for _, start := range []string{"#xx\nxx#\n#x#", "xxx\nx#x\nx#x"} {
		v, err := mark(t, "Generation 1:\n"+start+"\nGeneration 51:\n"+start, "", Task{})
		if texts[v.Text] = true; v.Result != sim.Wrong || err != nil {
			t.Errorf("%+v, %v", v, err)
		}
	}
	if len(texts) != 1 {
		t.Errorf("the verdict depends on the pattern: %v", texts)
	}
}

func TestASecretAnswerIsCorrectedOneCellAtATime(t *testing.T) {
	input := string(MakeInput(1, 1))
	output := student{}.prints(gridsOf(input, false)[0], 1, plain) + "Generation 2:\n###\n###\n###\n###\n"
	v, err := mark(t, output, input, Task{Secret: true})
	if picture := strings.Split(v.Text+"```", "```")[1]; len(strings.Trim(picture, ".\n")) != 1 || err != nil {
		t.Errorf("%s %v", v.Text, err)
	}
}

func TestLargePicturesAskForMoreMemory(t *testing.T) {
	output := student{}.prints(strings.Repeat(strings.Repeat("xx#", 200)+" ", 600), 2, plain)
	_, err := mark(t, output, "", Task{Memory: 1 << 20})
	if limit, ok := errors.AsType[*sim.UserError](err); !ok || !limit.Memory {
		t.Errorf("got %v", err)
	}
}

// An open homework keeps only a seed, so an upgrade must not change its students' inputs.
func TestMadeInputsNeverChange(t *testing.T) {
	if got := fmt.Sprintf("%.6x", sha256.Sum256(MakeInput(7, 20))); got != "316c5271128f" {
		t.Errorf("the digest is %s", got)
	}
}
