package predator_test

import (
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/catalog"
	"ecobot/sim/life"
	"ecobot/sim/predator"
	"ecobot/sim/predator/internal/student"
)

func printedBy(style student.Style, m student.Mistakes, steps int) []byte {
	return []byte(style.Print(student.Program{Mistakes: m}.Run(rand.New(rand.NewPCG(1, 2)), steps)))
}

func TestEcosOwnWorldIsRight(t *testing.T) {
	for seed := range 10 {
		w, err := predator.Kind().New([]sim.Setting{{Key: "seed", Value: strconv.Itoa(seed)}}, sim.ChatLimits())
		if err != nil {
			t.Fatal(err)
		}
		var boards []student.Board
		for range 51 {
			var b student.Board
			for range 30 {
				b = append(b, make([]student.Species, 30))
			}
			for i, c := range w.View(sim.Window{Rows: 30, Cols: 30, Zoom: 1}).Cells {
				if c.Content != sim.Nothing {
					b[i/30][i%30] = student.Zoomies << (c.Content - sim.FirstSpecies)
				}
			}
			boards = append(boards, b)
			if _, err := w.Advance(t.Context(), 1); err != nil {
				t.Fatal(err)
			}
		}
		v, err := catalog.Check(t.Context(), []byte(student.Styles(30)[0].Print(boards)), sim.Task{Limits: sim.ChatLimits()})
		if err != nil || v.Result != sim.Right {
			t.Errorf("seed %d: got %v and %s", seed, err, v.Text)
		}
	}
}

func TestAPatternIsAPatternWhateverItsCommentsShow(t *testing.T) {
	for _, steps := range []int{0, 1, 100} {
		boards := string(printedBy(student.Styles(30)[0], student.Mistakes{}, steps))
		comments := "#C " + strings.ReplaceAll(boards, "\n", "\n#C ") + "\n"
		for _, rle := range []string{"x = 3, y = 1\n3o!\n", "x = 3, y = 1, rule = B2/S/3\n.2A!\n"} {
			f, err := catalog.Read(t.Context(), []byte(comments+rle), catalog.Options{Limits: sim.ChatLimits()})
			if err != nil || f.World == nil || f.Kind != life.Kind() {
				t.Errorf("%q under %d bytes of comments: got %+v, %v", rle, len(comments), f, err)
			}
		}
	}
}

func TestADroppedTranscriptIsAnOutput(t *testing.T) {
	for _, title := range []string{"", "Predator\n", "Predator prey simulation\n"} {
		style := student.Styles(30)[1]
		style.Title = title
		f, err := catalog.Read(t.Context(), printedBy(style, student.Mistakes{}, 50), catalog.Options{Limits: sim.ChatLimits(), Dropped: true})
		if err != nil || !f.IsOutput || f.Kind != predator.Kind() {
			t.Errorf("under %q: got %+v, %v", title, f, err)
		}
	}
}

func taskOf(line string, steps int) sim.Task {
	_, settings := sim.SplitWords(line)
	return sim.Task{Kind: predator.Kind(), Settings: settings, Generations: steps, Limits: sim.ChatLimits()}
}

func mark(t *testing.T, text string, task sim.Task) sim.Verdict {
	t.Helper()
	v, err := catalog.Check(t.Context(), []byte(text), task)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func play(p student.Program, seed uint64, steps int) []student.Board {
	return p.Run(rand.New(rand.NewPCG(seed, 2)), steps)
}

func TestTheTaskSetsTheRules(t *testing.T) {
	setup := student.Usual(20, 20)
	setup.StarveAfter = 4
	plain := student.Styles(20)[0]
	text := plain.Print(play(student.Program{Setup: setup}, 1, 20))
	for _, c := range []struct {
		options, text string
		steps         int
		result        sim.Result
		want          string
	}{
		{"size=20 starve=4", text, 20, sim.Right, "21 boards"},
		{"starve=4", text, 20, sim.Right, "your boards' own, 20×20"},
		{"starve=4", text + text, 20, sim.Right, "A second run starts at line 443, and was not checked"},
		{"starve=4", text, 0, sim.Incomplete, "each of 50 steps"},
		{"size=20", text + text, 20, sim.Wrong, "reach 4, not 3"},
		{"rows=20 cols=30 starve=4", text, 20, sim.Wrong, "is 20×20, and the task asks for 20×30"},
		{"starve=4 swoopies=6", text, 20, sim.Wrong, "100 Zoomies and 6 Swoopies"},
		{"", "hello\n", 0, sim.Unreadable, "I found no board"},
	} {
		v := mark(t, c.text, taskOf(c.options, c.steps))
		if v.Result != c.result || !strings.Contains(v.Text, c.want) || (v.Score() == 1) != (c.result == sim.Right) || v.Kind != predator.Kind() {
			t.Errorf("%s: got %+v", c.options, v)
		}
	}
}

func TestOptionsAreCheckedAndDescribed(t *testing.T) {
	a := predator.Kind().Assignment
	for options, want := range map[string]string{"size=4": "5 to 100", "size=10": "no room", "starve=61": "1 to 60", "seed=1": "seed", "zoomies=0": "nothing to check"} {
		if err := a.Validate(taskOf(options, 0)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", options, err)
		}
	}
	task := taskOf("rows=20 width=25 prey=60 starve=4", 0)
	if got := a.Describe(task); a.Validate(task) != nil || !strings.Contains(got, "20×25 board, from 60 Zoomies") || !strings.Contains(got, "starves after 4") {
		t.Errorf("got %s", got)
	}
}

func TestARunIsNeverTakenForLife(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it prints runs in many layouts")
	}
	for i, size := range [][2]int{{20, 20}, {30, 30}, {18, 40}} {
		for _, c := range []struct {
			name  string
			m     student.Mistakes
			steps int
			want  sim.Result
		}{
			{"one board", student.Mistakes{}, 0, sim.Incomplete},
			{"no Swoopies drawn", student.Mistakes{Unseen: true}, 6, sim.Wrong},
			{"moves twice", student.Mistakes{MovesTwice: student.Both}, 3, sim.Wrong},
		} {
			boards := play(student.Program{Setup: student.Usual(size[0], size[1]), Mistakes: c.m}, uint64(i), c.steps)
			for _, style := range student.Styles(size[1]) {
				text := style.Print(boards)
				if v := mark(t, text, sim.Task{Limits: sim.ChatLimits()}); v.Kind != predator.Kind() || v.Result != c.want && v.Mistake != "cannot be read" {
					t.Errorf("%s, %v, %s: got %q", c.name, size, style.Name, v.Text)
				}
				if v := mark(t, text, sim.Task{Kind: life.Kind(), Limits: sim.ChatLimits()}); v.Mistake != "is for another assignment" || v.Score() != 0 {
					t.Errorf("%s, %v, %s, in a Life class: got %q", c.name, size, style.Name, v.Text)
				}
				if f, err := catalog.Read(t.Context(), []byte(text), catalog.Options{Limits: sim.ChatLimits(), Dropped: true}); f.Kind != predator.Kind() {
					t.Errorf("%s, %v, %s, dropped: got %+v, %v", c.name, size, style.Name, f, err)
				}
			}
		}
	}
}

func TestARunPrintedAsAListOfLists(t *testing.T) {
	boards := play(student.Program{Setup: student.Usual(20, 20)}, 1, 8)
	for name, style := range map[string]student.Style{
		"numpy":  {Symbols: [3]string{"0.", "1.", "2."}, Between: " ", Right: "]"},
		"pprint": {Symbols: [3]string{"'.'", "'o'", "'X'"}, Between: ", ", Right: "],"},
		"signed": {Symbols: [3]string{"0", "1", "-1"}, Between: " ", Right: "]"},
	} {
		var lists strings.Builder
		style.Left = " ["
		for i := range boards {
			lists.WriteString("[" + strings.Trim(style.Print(boards[i:i+1]), " ,\n") + "]\n\n")
		}
		text := lists.String()
		for _, text := range []string{
			text,
			strings.NewReplacer("[[", "array([[", " [", "       [", "]]", "]])").Replace(text),
			regexp.MustCompile(`(?m)^(.{45}\S*) `).ReplaceAllString(text, "$1\n  "),
		} {
			if v := mark(t, text, taskOf("", 8)); v.Result != sim.Right {
				t.Errorf("%s, starting %.200q: got %q", name, text, v.Text)
			}
		}
	}
}

func TestCellsOfTwoCharactersOrNone(t *testing.T) {
	boards := play(student.Program{Setup: student.Usual(20, 20)}, 1, 8)
	for _, style := range []student.Style{
		{Symbols: [3]string{"..", "oo", "XX"}, Below: "\n"},
		{Symbols: [3]string{"", "o", "X"}, Between: "\t", Above: "Step {n}\n"},
	} {
		if v := mark(t, style.Print(boards), taskOf("", 8)); v.Result != sim.Right {
			t.Errorf("%q: got %q", style.Symbols, v.Text)
		}
	}
}

func TestOneBoardGetsNoAdviceAboutLife(t *testing.T) {
	for _, board := range play(student.Program{Setup: student.Usual(20, 20)}, 1, 2) {
		text := student.Styles(20)[2].Print([]student.Board{board})
		if _, err := catalog.Read(t.Context(), []byte(text), catalog.Options{Limits: sim.ChatLimits()}); err == nil || !strings.Contains(err.Error(), "one board of a predator run") {
			t.Errorf("loading gives %v", err)
		}
	}
	late := "oooo.ooooo\noXoo.ooooo\nooo..oXooo\noooooo.oXo\n" + strings.Repeat("oo.ooo..oo\nooooo.ooo.\n.ooo.ooooo\n", 2)
	if v := mark(t, late, sim.Task{Limits: sim.ChatLimits()}); v.Kind != predator.Kind() {
		t.Errorf("a board from late in a run: got %q", v.Text)
	}
}

func TestNoiseIsNoPredatorRun(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it marks 60 outputs")
	}
	for seed := range uint64(20) {
		var boards []student.Board
		for i := range uint64(6) {
			boards = append(boards, play(student.Program{Setup: student.Usual(24, 24), Mistakes: student.Mistakes{Unseen: true}}, 10*seed+i, 0)...)
		}
		for name, text := range map[string]string{
			"plain":    student.Styles(24)[0].Print(boards),
			"bordered": student.Style{Symbols: [3]string{".", "o"}, Above: "Step {n}\n" + strings.Repeat("#", 26) + "\n", Left: "#", Right: "#", Below: strings.Repeat("#", 26) + "\n"}.Print(boards),
			"numpy":    "[" + strings.ReplaceAll(student.Style{Symbols: [3]string{"0", "1"}, Left: " [", Between: " ", Right: "]", Below: "\n"}.Print(boards)[1:], "]\n\n ", "]]\n\n["),
		} {
			if v := mark(t, text, sim.Task{Limits: sim.ChatLimits()}); v.Kind == predator.Kind() || strings.Contains(v.Text, "a program that") {
				t.Errorf("seed %d, %s: got %q", seed, name, v.Text)
			}
		}
	}
}

// Marks store the fingerprint, so an upgrade must not change it.
func TestAFingerprintIsOfTheRunAlone(t *testing.T) {
	boards := play(student.Program{}, 1, 8)
	for i, style := range student.Styles(30) {
		if got := mark(t, style.Print(boards[:9-i%3]), taskOf("", 6)).Run; got != 0xa5741bffaacb446d {
			t.Errorf("%s: got %#x", style.Name, got)
		}
	}
	plain := student.Styles(30)[0]
	if mark(t, plain.Print(boards), taskOf("", 6)).Run == mark(t, plain.Print(play(student.Program{}, 2, 8)), taskOf("", 6)).Run {
		t.Error("two runs have one fingerprint")
	}
}
