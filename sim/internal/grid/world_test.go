package grid_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/internal/grid/gridtest"
	"ecobot/sim/predator"
	"ecobot/sim/vitality"
)

var kinds = []*sim.Kind{predator.Kind(), vitality.Kind()}

// kindOf tells the kinds' boards apart by their glyphs.
func kindOf(board string) *sim.Kind {
	if strings.ContainsAny(board, "oxOX") {
		return predator.Kind()
	}
	return vitality.Kind()
}

func eachKind(t *testing.T, test func(*testing.T, *sim.Kind)) {
	for _, kind := range kinds {
		t.Run(kind.Name, func(t *testing.T) { test(t, kind) })
	}
}

func marshal(t testing.TB, w sim.World) []byte {
	t.Helper()
	data, err := w.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func decode(t testing.TB, kind *sim.Kind, data []byte) sim.World {
	t.Helper()
	w, err := kind.Decode(data, sim.ChatLimits())
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func wantRefusal(t *testing.T, err error, want string) {
	t.Helper()
	if refusal, ok := errors.AsType[*sim.UserError](err); !ok || !strings.Contains(refusal.Message, want) {
		t.Errorf("got error %#v, want a UserError with %q", err, want)
	}
}

func TestRestartsAndLooksChangeNothing(t *testing.T) {
	eachKind(t, func(t *testing.T, kind *sim.Kind) {
		for seed := range 5 {
			whole, split := gridtest.New(t, kind, "seed=%d", seed), gridtest.New(t, kind, "seed=%d", seed)
			for range 12 {
				gridtest.Step(t, whole, 5)
				for range 5 {
					split = decode(t, kind, marshal(t, gridtest.Step(t, split, 1)))
					gridtest.Board(gridtest.Step(t, split.Clone(), 1))
				}
				if !bytes.Equal(marshal(t, whole), marshal(t, split)) || !reflect.DeepEqual(whole.Status(), split.Status()) {
					t.Fatalf("seed %d: %s became %s", seed, gridtest.Summary(whole), gridtest.Summary(split))
				}
			}
		}
	})
}

func TestCloneHasTheSameFuture(t *testing.T) {
	eachKind(t, func(t *testing.T, kind *sim.Kind) {
		w := gridtest.New(t, kind, "seed=1")
		clone := w.Clone()
		if got, want := gridtest.History(t, clone, 20), gridtest.History(t, w, 20); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

func TestStepsAllocateNothing(t *testing.T) {
	eachKind(t, func(t *testing.T, kind *sim.Kind) {
		w, ctx := gridtest.New(t, kind, "seed=2"), t.Context()
		// The count is of the whole process, and the runtime allocates now and then.
		// The same steps of a copy allocate the same, so the least count is their own.
		least := math.Inf(1)
		for try := 0; try < 10 && least > 0; try++ {
			copies := []sim.World{w.Clone(), w.Clone()} // AllocsPerRun warms up with the first.
			least = min(least, testing.AllocsPerRun(1, func() {
				if _, err := copies[0].Advance(ctx, 200); err != nil || copies[0].Populations()[0] == 0 {
					t.Error("the world did not last:", err)
				}
				copies = copies[1:]
			}))
		}
		if least != 0 {
			t.Errorf("%v allocations", least)
		}
	})
}

func TestAdvanceStopsWhole(t *testing.T) {
	eachKind(t, func(t *testing.T, kind *sim.Kind) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		w := gridtest.New(t, kind, "seed=1")
		done, err := w.Advance(ctx, 10_000_000_000)
		if done == 0 || !errors.Is(err, context.Canceled) {
			t.Fatalf("took %d steps: %v", done, err)
		}
		if !bytes.Equal(marshal(t, w), marshal(t, gridtest.Step(t, gridtest.New(t, kind, "seed=1"), done))) {
			t.Errorf("the world does not stand at step %d", done)
		}
	})
}

func TestBadStarts(t *testing.T) {
	for _, test := range []struct {
		kind          *sim.Kind
		options, want string
	}{
		{predator.Kind(), "size=5", "A 5×5 grid has room for 25, not 105 Zoomies and Swoopies. Give a larger `size`, or fewer of them, such as `zoomies=3 swoopies=1`."},
		{predator.Kind(), "size=1", "`zoomies=1 swoopies=0`"},
		{predator.Kind(), "prey=896", "room for 900, not 901"},
		{predator.Kind(), "prey=5,000,000", "from 0 to 40,000"},
		{predator.Kind(), "size=201", "from 1 to 200"},
		{predator.Kind(), "starve=0", "from 1 to 1,000"},
		{vitality.Kind(), "wall-start=0.95", "add up to 1.01"},
		{vitality.Kind(), "plant-breed-above=101", "from 0 to 100"},
		{vitality.Kind(), "plant-eat-chance=1", "no option `plant-eat-chance`"},
	} {
		_, err := test.kind.New(gridtest.Settings("%s", test.options), sim.ChatLimits())
		wantRefusal(t, err, test.want)
	}
}

func TestSettingsStartTheSameWorld(t *testing.T) {
	for i, options := range []string{"size=9 prey=80 predators=1 starve=7", "rows=7 walls=30% animal-bite=0.123456"} {
		w := gridtest.New(t, kinds[i], "%s", options)
		status := w.Status()
		again, err := kinds[i].New(append(status.Settings, gridtest.Settings("seed=%d", status.Seed)...), sim.ChatLimits())
		if err != nil || !bytes.Equal(marshal(t, w), marshal(t, again)) {
			t.Errorf("%s: %v gave another world: %v", options, status.Settings, err)
		}
		if changed := gridtest.New(t, kinds[i], "seed=1").Status().Settings; changed != nil {
			t.Errorf("a default world has settings %v", changed)
		}
	}
}

func TestSet(t *testing.T) {
	set := func(w sim.World, options string) sim.World {
		t.Helper()
		if err := w.Set(gridtest.Settings("%s", options)); err != nil {
			t.Fatal(err)
		}
		return decode(t, predator.Kind(), marshal(t, w))
	}
	t.Run("a rule applies to those already alive", func(t *testing.T) {
		w := set(gridtest.Step(t, gridtest.Map(t, predator.Kind(), "x", "starve=9"), 4), "starve=2")
		if s := w.Status(); !s.Edited || !slices.Contains(s.Settings, sim.Setting{Key: "starve", Value: "2"}) {
			t.Errorf("status %+v", s)
		}
		if got := gridtest.Board(gridtest.Step(t, w, 1)); got != "." {
			t.Errorf("got %s", got)
		}
	})
	t.Run("only a seed restarts the generator", func(t *testing.T) {
		future := func(options string) string {
			return gridtest.History(t, set(gridtest.New(t, predator.Kind(), "seed=1"), options), 10)
		}
		untouched := gridtest.History(t, gridtest.New(t, predator.Kind(), "seed=1"), 10)
		if two := future("seed=2"); future("starve=3") != untouched || two == untouched || two != future("seed=2") || two == future("seed=3") {
			t.Error("the future does not follow the seed")
		}
	})
	t.Run("a refusal changes nothing", func(t *testing.T) {
		w := gridtest.New(t, predator.Kind(), "seed=1")
		before := marshal(t, w)
		wantRefusal(t, w.Set(gridtest.Settings("seed=2 starve=5 size=9")), "`size` only shapes how a world starts")
		wantRefusal(t, w.Set(gridtest.Settings("starve=x")), "whole number")
		if !bytes.Equal(before, marshal(t, w)) {
			t.Error("the world changed")
		}
	})
}

func TestView(t *testing.T) {
	for _, test := range []struct {
		name, board string
		window      sim.Window
		want        string
		density     []uint8
	}{
		{"off the grid is empty", "ox/xo", sim.Window{Row: -1, Col: 1, Rows: 3, Cols: 2, Zoom: 1}, "../x./o.", []uint8{0, 0, 255, 0, 255, 0}},
		{"a rare species stays visible", "ooooo/oxo..", sim.Window{Rows: 1, Cols: 3, Zoom: 2}, "xoo", []uint8{255, 191, 127}},
		{"walls show where nothing lives", "###./P,..", sim.Window{Rows: 1, Cols: 2, Zoom: 2}, "p#", []uint8{255, 63}},
		{"a vast zoom", "o.", sim.Window{Row: -1 << 62, Rows: 3, Cols: 3, Zoom: 1 << 62}, ".../o../...", []uint8{0, 0, 0, 127, 0, 0, 0, 0, 0}},
	} {
		view := gridtest.Map(t, kindOf(test.board), test.board, "").View(test.window)
		var density []uint8
		for _, c := range view.Cells {
			density = append(density, c.Density)
		}
		if got := gridtest.Draw(view); got != test.want || !slices.Equal(density, test.density) {
			t.Errorf("%s: got %s %v, want %s %v", test.name, got, density, test.want, test.density)
		}
	}
}

// BenchmarkStep shows that a step's cost follows the area: 95×95 is ten times
// 30×30, and 300×300 a hundred times.
func BenchmarkStep(b *testing.B) {
	for _, kind := range kinds {
		for _, side := range []int{30, 95, 300} {
			b.Run(fmt.Sprint(kind.Name, "/", side), func(b *testing.B) {
				settings := gridtest.Settings("seed=2 size=%d", side)
				if kind == predator.Kind() {
					settings = append(settings, gridtest.Settings("prey=%d predators=%d", side*side/9, side*side/180)...)
				}
				w, err := kind.New(settings, sim.CommandLineLimits())
				if err != nil {
					b.Fatal(err)
				}
				gridtest.Step(b, w, 200)
				b.ResetTimer()
				// In time a small grid loses its predators, and a full one is cheap to step.
				for left := int64(b.N); left > 0; left -= 300 {
					gridtest.Step(b, w.Clone(), min(left, 300))
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*side*side), "ns/cell")
			})
		}
	}
}

// BenchmarkPress is the world's part in one press of Step.
func BenchmarkPress(b *testing.B) {
	for _, kind := range kinds {
		b.Run(kind.Name, func(b *testing.B) {
			data := marshal(b, gridtest.Step(b, gridtest.New(b, kind, "seed=2"), 100))
			for b.Loop() {
				w := gridtest.Step(b, decode(b, kind, data), 1)
				w.View(sim.Window{Rows: 30, Cols: 30, Zoom: 1})
				marshal(b, w)
			}
			b.ReportMetric(float64(len(data)), "stored-bytes")
		})
	}
}
