package transcript

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/predator/internal/student"
)

var runs = flag.Int("runs", 2, "how many runs to print in each style")

func boardsOf(seed, steps int) []student.Board {
	return student.Program{}.Run(rand.New(rand.NewPCG(uint64(seed), 0)), steps)
}

// wantBoards fails unless the text reads as exactly those boards.
func wantBoards(t *testing.T, name, text string, want []student.Board) {
	t.Helper()
	got, err := Read(text, Size{})
	if err != nil || len(got.Boards) != len(want) || got.Size != (Size{len(want[0]), len(want[0][0])}) {
		t.Errorf("%s: got %d boards of %s and %v, want %d", name, len(got.Boards), got.Size, err, len(want))
		return
	}
	for i, b := range got.Boards {
		for at, c := range b.Cells {
			if int(c) != int(want[i][at/got.Cols][at%got.Cols]) {
				t.Errorf("%s: board %d, at line %d, differs at row %d, column %d", name, i, b.Line, at/got.Cols, at%got.Cols)
				return
			}
		}
	}
}

func TestEveryStyleReadsAsItWasPrinted(t *testing.T) {
	for seed := range *runs {
		boards := boardsOf(seed, []int{50, 4}[seed%2])
		for _, style := range student.Styles(30) {
			wantBoards(t, style.Name, style.Print(boards), boards)
		}
	}
}

func TestEmptyRowsAtTheEdgesAreNotTakenForMargins(t *testing.T) {
	for _, edge := range []struct{ first, last, row int }{{0, 0, 0}, {0, 0, 29}, {0, 2, 0}, {0, 2, 29}, {4, 6, 0}, {4, 6, 29}} {
		boards := boardsOf(1, 12)
		for i := edge.first; i <= edge.last; i++ {
			boards[i][edge.row] = make([]student.Species, 30)
		}
		for _, style := range student.Styles(30) {
			wantBoards(t, style.Name, style.Print(boards), boards)
		}
	}
}

func TestALostTopOrEndCostsOnlyTheBoardThatIsCut(t *testing.T) {
	boards := boardsOf(1, 5)
	for _, style := range student.Styles(30) {
		text := style.Print(boards)
		wantBoards(t, style.Name, text[:len(text)*11/12], boards[:5])
	}
	text := student.Styles(30)[0].Print(boards)
	wantBoards(t, "top", text[300:], boards[1:])
}

func TestADamagedBoardIsReportedWithItsLine(t *testing.T) {
	lines := strings.SplitAfter(student.Styles(30)[0].Print(boardsOf(1, 5)), "\n")
	for name, row := range map[string]string{"fourth symbol": "Q" + lines[72][1:], "short row": lines[72][1:], "message": "A Swoopie starved\n" + lines[72]} {
		_, err := Read(strings.Join(lines[:72], "")+row+strings.Join(lines[73:], ""), Size{})
		if _, ok := errors.AsType[*sim.UserError](err); !ok || !strings.HasPrefix(err.Error(), "Line 73: a board stops here after 9 rows.") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestBoardsOfAnySizeAreMeasured(t *testing.T) {
	t.Parallel()
	for seed := range *runs {
		for _, size := range []Size{{20, 20}, {15, 40}, {40, 16}, {24, 25}, {50, 50}} {
			boards := student.Program{Setup: student.Usual(size.Rows, size.Cols)}.Run(rand.New(rand.NewPCG(uint64(seed), 0)), 10)
			for _, style := range student.Styles(size.Cols) {
				wantBoards(t, fmt.Sprint(seed, size, style.Name), style.Print(boards), boards)
			}
		}
	}
}

func TestBoardsPastTheLimitArePassedOver(t *testing.T) {
	got, err := Read(strings.Repeat(student.Styles(30)[0].Print(boardsOf(1, 9)), MaxBoards/10+5), Size{})
	if err != nil || len(got.Boards) != MaxBoards {
		t.Errorf("got %d boards and %v", len(got.Boards), err)
	}
}
