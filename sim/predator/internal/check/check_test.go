package check

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/predator/internal/student"
	"ecobot/sim/predator/internal/transcript"
)

// rightBoards returns the 51 boards of a right program in which Swoopies last.
func rightBoards(t *testing.T) []student.Board {
	t.Helper()
	for seed := range 20 {
		if reading, boards := play(seed, student.Mistakes{}); !reading.SkipsStart && hasOldSwoopie(reading, boards) {
			return boards
		}
	}
	t.Fatal("no seed has a Swoopie that lasts")
	return nil
}

func TestWhatCountsAsAWholeRun(t *testing.T) {
	boards := rightBoards(t)
	var twice []student.Board
	for _, b := range boards[:20] {
		twice = append(twice, b, b)
	}
	_, overlapping := play(3, student.Mistakes{Overlaps: true})
	for _, c := range []struct {
		name    string
		boards  []student.Board
		result  sim.Result
		mistake string
	}{
		{"with the start", boards, sim.Right, ""},
		{"without the start", boards[1:], sim.Right, ""},
		{"printed before each step", boards[:50], sim.Right, ""},
		{"the start twice", slices.Concat(boards[:1], boards), sim.Right, ""},
		{"the end twice", slices.Concat(boards, boards[50:]), sim.Right, ""},
		{"run twice", slices.Concat(boards, boards), sim.Right, ""},
		{"too short", boards[:49], sim.Incomplete, "stops too soon"},
		{"two boards after the first step", boards[1:3], sim.Incomplete, "stops too soon"},
		{"padded with copies", twice, sim.Incomplete, "stops too soon"},
		{"two boards lost from the top", boards[2:], sim.Incomplete, "does not begin at the start"},
		{"the top lost", boards[10:], sim.Incomplete, "does not begin at the start"},
		{"placed on top of each other", overlapping, sim.Wrong, "starts with other numbers"},
	} {
		if v := markBoards(t, c.boards); v.Result != c.result || v.Mistake != c.mistake {
			t.Errorf("%s: got %s, %q:\n%s", c.name, v.Result, v.Mistake, v.Text)
		}
	}
	if v := markBoards(t, slices.Repeat(boards[:1], 51)); v.Result != sim.Wrong {
		t.Errorf("one board over and over: got %s", v.Text)
	}
}

// scene returns boards that are empty but for the pictures, which stand at row 10 and
// column 10. A picture's rows are parted by slashes.
func scene(pictures ...string) []*transcript.Board {
	var boards []*transcript.Board
	for i, picture := range pictures {
		b := &transcript.Board{Line: 2 + 31*i, Cells: make([]transcript.Cell, 900)}
		for row, cells := range strings.Split(picture, "/") {
			for col, glyph := range cells {
				b.Cells[(10+row)*30+10+col] = transcript.Cell(strings.IndexRune(".ox", glyph))
			}
		}
		boards = append(boards, b)
	}
	return boards
}

func runOf(t *testing.T, pictures ...string) *run {
	task := usual
	task.Size = transcript.Size{Rows: 30, Cols: 30}
	return &run{Task: task, ctx: t.Context(), boards: scene(pictures...), tracker: newTracker(task.Size)}
}

func TestEachRule(t *testing.T) {
	for _, c := range []struct {
		name     string
		pictures []string
		want     string // the start of what is said of the last step, or "" if it is possible
	}{
		{"a move", []string{"o.", ".o"}, ""},
		{"a queue moves up", []string{"ooo.", ".ooo"}, ""},
		{"a blocked move", []string{"oo", "oo"}, ""},
		{"a meal", []string{"xo", ".x"}, ""},
		{"a rival takes the meal", []string{"xox", ".xx"}, ""},
		{"starving", []string{"x.", ".x", "x.", ".."}, ""},
		{"a birth", []string{"o.", ".o", "o.", "oo"}, ""},
		{"a jump", []string{"o..", "..o"}, "The Zoomie at row 10, column 10 is gone."},
		{"no move", []string{"o", "o"}, "The Zoomie at row 10, column 10 had four empty cells round it"},
		{"a meal passed up", []string{".xo.", "x..o"}, "The Swoopie at row 10, column 11 had a Zoomie beside it"},
		{"two meals", []string{"oxo", "x.."}, "The Zoomie at row 10, column 12 is gone."},
		{"two become one", []string{"o.o", ".o."}, "Round row 10, column 12 there were 2 Zoomies, and only 1 can be found"},
		{"starving soon", []string{"x.", ".x", ".."}, "The Swoopie at row 10, column 11 is gone."},
		{"not starving", []string{"x.", ".x", "x.", ".x"}, "The Swoopie at row 10, column 11 has gone 3 steps without food"},
		{"a birth too soon", []string{"o.", ".o", "oo"}, "Round row 10, column 10 there are 2 Zoomies, and only 1 can"},
		{"no birth", []string{"o.", ".o", "o.", ".o"}, "The Zoomie at row 10, column 10 was due to breed"},
		{"a stranger", []string{"o....", ".o..x"}, "The Swoopie at row 10, column 14 cannot have got there."},
	} {
		r := runOf(t, c.pictures...)
		var got string
		reached := r.attempt(r.rules(), 0, r.boards).reached
		if reached < len(r.boards) {
			got = r.tracker.fault().sentences(r.Task)
		}
		if reached < len(r.boards)-1 || !strings.HasPrefix(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s: reached board %d, and got %q", c.name, reached, got)
		}
	}
}

func TestAVerdictShowsTheFirstImpossibleStep(t *testing.T) {
	r := runOf(t, "o../.../..o", ".../.o./.o.")
	const want = "**Wrong in step 1,** between the boards at lines 2 and 33.\n"
	v := r.wrong(r.bestAttempt(r.rules()))
	if v.Result != sim.Wrong || v.Generation != 1 || !strings.HasPrefix(v.Text, want) {
		t.Errorf("got %+v", v)
	}
	const window = `
    before       after
 7  . . . . .    . . . . .
 8  . . . . .    . . . . .
 9  . . . . .    . . . . .
10  . .[o]. .    . .[.]. .
11  . . . . .    . . . o .
12  . . . . o    . . . o .
13  . . . . .    . . . . .
`
	if !strings.Contains(v.Text, "```"+window+"```\nColumns 8 to 12") {
		t.Errorf("got %s", v.Text)
	}
}

func TestMarkingStopsWithItsContext(t *testing.T) {
	read, _ := transcript.Read(student.Styles(30)[0].Print(rightBoards(t)), transcript.Size{})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Transcript(ctx, read, usual); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// FuzzMark puts the fuzzer's text into a short transcript, since it would never find
// one by itself.
func FuzzMark(f *testing.F) {
	_, boards := play(1, student.Mistakes{})
	var texts []string
	for _, style := range student.Styles(30) {
		texts = append(texts, style.Print(boards[:5]))
	}
	f.Add(uint8(0), uint16(1500), uint16(3), "xo\n\x1b[")
	f.Add(uint8(19), uint16(4000), uint16(900), "\n\n🐜\xff")
	f.Fuzz(func(t *testing.T, style uint8, at, cut uint16, insert string) {
		text := texts[int(style)%len(texts)]
		from := int(at) % len(text)
		read, err := transcript.Read(text[:from]+insert+text[min(from+int(cut), len(text)):], transcript.Size{})
		if _, forUser := errors.AsType[*sim.UserError](err); forUser || errors.Is(err, sim.ErrUnknownFormat) {
			return
		}
		v, err := Transcript(t.Context(), read, usual)
		if err != nil || v.Text == "" || len(v.Text) > 1800 || strings.Count(v.Text, "```")%2 != 0 {
			t.Errorf("got %q, %v", v.Text, err)
		}
	})
}
