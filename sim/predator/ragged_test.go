package predator_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/life"
	"ecobot/sim/predator"
	"ecobot/sim/predator/internal/student"
)

var raggedRuns = flag.Int("ragged", 1, "how many runs to print in each style whose cells are out of line")

// raggedStyles are those in which a cell's place in its line does not give its column.
// The seed turns what parts their boards.
func raggedStyles(seed int) []student.Style {
	styles := []student.Style{
		{Symbols: [3]string{"None", "'o'", "'X'"}, Left: "[", Between: ", ", Right: "]"},
		{Symbols: [3]string{"None", "Z", "S"}, Left: "[", Between: ", ", Right: "]"},
		{Symbols: [3]string{"None", "1", "2"}, Left: "[", Between: ", ", Right: "]"},
		{Symbols: [3]string{"null", `"o"`, `"x"`}, Left: "[", Between: ",", Right: "]"},
		{Symbols: [3]string{"''", "'o'", "'X'"}, Left: "[", Between: ", ", Right: "]"},
		{Symbols: [3]string{"' '", "'o'", "'X'"}, Left: "[", Between: ", ", Right: "]"},
		{Symbols: [3]string{"0", "1", "2"}, Left: "[", Between: ", ", Right: "]"},
		{Symbols: [3]string{"None", "o", "X"}, Between: " "},
		{Symbols: [3]string{"None ", "o    ", "X    "}},
		{Symbols: [3]string{"", "o", "x"}, Between: ","},
		{Symbols: [3]string{"", "Z", "S"}, Between: ",", Right: ","},
		{Symbols: [3]string{"", "1", "2"}, Between: ";"},
		{Symbols: [3]string{"", "o", "X"}, Between: ", "},
		{Symbols: [3]string{"", "o", "X"}, Between: "|", Left: "|", Right: "|"},
		{Symbols: [3]string{`""`, `"o"`, `"X"`}, Between: ","},
		{Symbols: [3]string{"", "o", "X"}, Between: ",", Left: "{row},"},
		{Symbols: [3]string{"", "o", "X"}, Between: ",", Left: "{row}: "},
		{Symbols: [3]string{"", "1", "-1"}, Between: ","},
		{Symbols: [3]string{"", "prey", "predator"}, Between: ","},
		{Symbols: [3]string{"None", "Zoomie", "Swoopie"}, Left: "(", Between: ", ", Right: ")"},
		{Symbols: [3]string{"''", "'o'", "'X'"}, Left: " [", Between: " ", Right: "]"},
		{Symbols: [3]string{",", "o", "X"}}, // It only looks like CSV.
	}
	for i := range styles {
		around := [][2]string{{"Step {n}\n", ""}, {"", "\n"}, {}}[(seed+i)%3]
		styles[i].Above, styles[i].Below = around[0], around[1]
	}
	return styles
}

// raggedTexts prints a run in a style and, if its rows are lists, with each board on one line too.
func raggedTexts(s student.Style, boards []student.Board) []string {
	text := s.Print(boards)
	if s.Left != "[" {
		return []string{text}
	}
	var lists []string
	for i := range boards {
		rows := strings.Fields(strings.ReplaceAll(student.Style{Symbols: s.Symbols, Between: s.Between}.Print(boards[i:i+1]), " ", "\x00"))
		lists = append(lists, "[["+strings.ReplaceAll(strings.Join(rows, "]"+s.Between+"["), "\x00", " ")+"]]")
	}
	switch {
	case s.Above != "":
		return []string{text, "Board: " + strings.Join(lists, "\nBoard: ")}
	case s.Below != "":
		return []string{text, strings.Join(lists, "\n")}
	}
	return []string{text, "[" + strings.Join(lists, s.Between) + "]"}
}

func TestCellsThatAreOutOfLineGetTheVerdictOfAPlainPrint(t *testing.T) {
	t.Parallel()
	for seed := range *raggedRuns {
		side := []int{20, 30}[seed%2]
		for _, m := range []student.Mistakes{{}, {MovesTwice: student.Both}} {
			boards := play(student.Program{Setup: student.Usual(side, side), Mistakes: m}, uint64(seed), 8)
			want := mark(t, student.Styles(side)[0].Print(boards), taskOf("", 8))
			for _, s := range raggedStyles(seed) {
				for _, text := range raggedTexts(s, boards) {
					for i, task := range []sim.Task{taskOf(fmt.Sprint("size=", side), 8), {Generations: 8, Limits: sim.ChatLimits()}} {
						if v := mark(t, text, task); v.Kind != predator.Kind() || v.Result != want.Result || v.Mistake != want.Mistake || v.Run != want.Run {
							t.Errorf("seed %d, task %d, %.50q: got %s, want %s: %.90q", seed, i, text, v.Result, want.Result, v.Text)
						}
					}
					if v := mark(t, text, sim.Task{Kind: life.Kind(), Limits: sim.ChatLimits()}); v.Mistake != "is for another assignment" {
						t.Errorf("seed %d, in a Life class, %.50q: got %s: %.90q", seed, text, v.Result, v.Text)
					}
				}
			}
		}
	}
}

func TestABoardOnOneLineIsToldByThatLine(t *testing.T) {
	boards := play(student.Program{Setup: student.Usual(20, 20)}, 1, 8)
	boards[4] = play(student.Program{Setup: student.Usual(20, 20)}, 2, 4)[4]
	if v := mark(t, raggedTexts(raggedStyles(0)[0], boards)[1], taskOf("", 8)); !strings.Contains(v.Text, "between the boards at lines 4 and 5.") {
		t.Errorf("got %q", v.Text)
	}
}
