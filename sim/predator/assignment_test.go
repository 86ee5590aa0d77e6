package predator_test

import (
	"errors"
	"math/rand/v2"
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
		v, err := catalog.Check(t.Context(), []byte(student.Styles()[0].Print(boards)), sim.Task{})
		if err != nil || v.Result != sim.Right {
			t.Errorf("seed %d: got %v and %s", seed, err, v.Text)
		}
	}
}

func TestADroppedTranscriptIsAnOutput(t *testing.T) {
	for _, title := range []string{"", "Predator\n", "Predator prey simulation\n"} {
		style := student.Styles()[1]
		style.Title = title
		f, err := catalog.Read(t.Context(), printedBy(style, student.Mistakes{}, 50), catalog.Options{Limits: sim.ChatLimits(), Dropped: true})
		if err != nil || !f.IsOutput || f.Kind != predator.Kind() {
			t.Errorf("under %q: got %+v, %v", title, f, err)
		}
	}
}

func TestTheTaskSaysWhoseOutputItIs(t *testing.T) {
	check, set := predator.Kind().Assignment.Check, sim.Task{Kind: predator.Kind()}
	short := string(printedBy(student.Styles()[0], student.Mistakes{}, 10))
	if _, err := check(t.Context(), short, sim.Task{Kind: life.Kind()}); !errors.Is(err, sim.ErrUnknownFormat) {
		t.Errorf("as Life homework: got %v", err)
	}
	if _, err := check(t.Context(), "hello\n", sim.Task{}); !errors.Is(err, sim.ErrUnknownFormat) {
		t.Errorf("other text: got %v", err)
	}
	if _, err := check(t.Context(), "hello\n", set); err == nil || !strings.HasPrefix(err.Error(), "I found no board of 30 rows") {
		t.Errorf("other text as predator homework: got %v", err)
	}
	for steps, want := range map[int]sim.Result{0: sim.Incomplete, 10: sim.Right} {
		set.Generations = steps
		if v, err := check(t.Context(), short, set); err != nil || v.Result != want {
			t.Errorf("%d steps asked for: got %v and %s", steps, err, v.Text)
		}
	}
}
