package transcript

import (
	"errors"
	"flag"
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
	got, err := Read(text)
	if err != nil || len(got.Boards) != len(want) {
		t.Errorf("%s: got %d boards and %v, want %d", name, len(got.Boards), err, len(want))
		return
	}
	for i, b := range got.Boards {
		for at, c := range &b.Cells {
			if int(c) != int(want[i][at/Side][at%Side]) {
				t.Errorf("%s: board %d, at line %d, differs at row %d, column %d", name, i, b.Line, at/Side, at%Side)
				return
			}
		}
	}
}

func TestEveryStyleReadsAsItWasPrinted(t *testing.T) {
	for seed := range *runs {
		boards := boardsOf(seed, []int{50, 4}[seed%2])
		for _, style := range student.Styles() {
			wantBoards(t, style.Name, style.Print(boards), boards)
		}
	}
}

func TestEmptyRowsAtTheEdgesAreNotTakenForMargins(t *testing.T) {
	for _, edge := range []struct{ first, last, row int }{{0, 0, 0}, {0, 0, 29}, {0, 2, 0}, {0, 2, 29}, {4, 6, 0}, {4, 6, 29}} {
		boards := boardsOf(1, 12)
		for i := edge.first; i <= edge.last; i++ {
			boards[i][edge.row] = [Side]student.Species{}
		}
		for _, style := range student.Styles() {
			wantBoards(t, style.Name, style.Print(boards), boards)
		}
	}
}

func TestALostTopOrEndCostsOnlyTheBoardThatIsCut(t *testing.T) {
	boards := boardsOf(1, 5)
	for _, style := range student.Styles() {
		text := style.Print(boards)
		wantBoards(t, style.Name, text[:len(text)*11/12], boards[:5])
	}
	text := student.Styles()[0].Print(boards)
	wantBoards(t, "top", text[300:], boards[1:])
}

func TestADamagedBoardIsReportedWithItsLine(t *testing.T) {
	lines := strings.SplitAfter(student.Styles()[0].Print(boardsOf(1, 5)), "\n")
	for name, row := range map[string]string{"fourth symbol": "Q" + lines[72][1:], "short row": lines[72][1:], "message": "A Swoopie starved\n" + lines[72]} {
		_, err := Read(strings.Join(lines[:72], "") + row + strings.Join(lines[73:], ""))
		if _, ok := errors.AsType[*sim.UserError](err); !ok || !strings.HasPrefix(err.Error(), "Line 73: a board stops here after 9 rows.") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestOtherPicturesAreNotTranscripts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pictures := func(rows, cols int, symbols, border string) string {
		var b strings.Builder
		for range 6 {
			b.WriteString("Generation 1:\n" + strings.Repeat(border, cols+2) + "\n")
			for range rows {
				b.WriteString(border)
				for range cols {
					b.WriteByte(symbols[random.IntN(len(symbols))])
				}
				b.WriteString(border + "\n")
			}
			b.WriteString(strings.Repeat(border, cols+2) + "\n")
		}
		return b.String()
	}
	for name, text := range map[string]string{
		"nothing":           "",
		"prose":             strings.Repeat("The Swoopies go first, and the Zoomies second.\n", 100),
		"Life":              pictures(30, 30, "..*", ""),
		"Life on blanks":    pictures(30, 30, "  *", ""),
		"Life in a frame":   pictures(30, 30, "..*", "#"),
		"a frame of 30":     pictures(28, 28, "..*", "#"),
		"blanks in a frame": pictures(28, 28, "  *", "#"),
		"too small":         pictures(20, 20, ".....oox", ""),
		"too narrow":        pictures(30, 20, "     oox", ""),
		"too wide":          pictures(30, 32, ".....oox", ""),
		"one long line":     strings.Repeat(".o.x", 1<<16),
	} {
		if got, err := Read(text); !errors.Is(err, sim.ErrUnknownFormat) {
			t.Errorf("%s: got %d boards and %v", name, len(got.Boards), err)
		}
	}
}

func TestBoardsPastTheLimitArePassedOver(t *testing.T) {
	got, err := Read(strings.Repeat(student.Styles()[0].Print(boardsOf(1, 9)), MaxBoards/10+5))
	if err != nil || len(got.Boards) != MaxBoards {
		t.Errorf("got %d boards and %v", len(got.Boards), err)
	}
}
