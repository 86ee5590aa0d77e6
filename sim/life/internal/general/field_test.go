package general

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"ecobot/sim"
	"ecobot/sim/life/internal/automaton"
	"ecobot/sim/life/internal/naive"
	"ecobot/sim/life/internal/pattern"
	"ecobot/sim/life/internal/rule"
)

func universeOf(t *testing.T, name string, cells naive.States) *Universe {
	t.Helper()
	r, err := rule.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	u, err := New(t.Context(), cells.Pattern(r), 256<<20)
	if err != nil {
		t.Fatal(err)
	}
	return u
}

// after takes some steps, and returns the cells as they are stored.
func after(t *testing.T, u *Universe, steps int64) []byte {
	t.Helper()
	_, stepErr := u.Advance(t.Context(), steps)
	data, err := u.Append(nil)
	if err := errors.Join(stepErr, err); err != nil {
		t.Fatal(err)
	}
	return data
}

// boxes returns a few solid boxes that lie across the corner at which four tiles meet.
func boxes(random *rand.Rand) naive.States {
	cells := naive.States{}
	for range 4 {
		top, left, rows, cols := random.Int64N(20)-20, random.Int64N(20)-20, 1+random.Int64N(20), 1+random.Int64N(20)
		for i := range rows * cols {
			cells[sim.Point{Row: top + i/cols, Col: left + i%cols}] = 1
		}
	}
	return cells
}

// The naive model is too slow for a wide range. It checks the dense steppers, and they check this.
func TestCountingFromRunsAgreesWithCountingEveryCell(t *testing.T) {
	for i, name := range []string{
		"R16,C0,M1,S150..500,B140..260,NM", "R16,C4,M0,S60..300,B90..200,NM", "R20,C2,S100-500,B1-9,150-300,NC",
		"R17,C2,S30-200,B60-150,NN:P50,44", "R16,C2,S5-30,B12-20,N*:T41,300", "R30,C2,S300-2000,B700-1200,NH:T64,70",
		"R16,C2,S0-100,B0-150", "R16,C2,S900-1088,B0-3,800-1088,NM:T90,80",
	} {
		for seed := range uint64(4) {
			cells := boxes(rand.New(rand.NewPCG(seed, uint64(i))))
			byRuns, dense := universeOf(t, name, cells), universeOf(t, name, cells)
			s, ok := dense.rule.Automaton.NewStepper().(*automaton.RunStepper)
			if !ok {
				t.Fatalf("%s is not counted from runs", name)
			}
			dense.stepper = struct{ automaton.Stepper }{s}
			for _, steps := range []int64{1, 1, 4} {
				if !bytes.Equal(after(t, byRuns, steps), after(t, dense, steps)) {
					t.Fatalf("%s, seed %d: %d cells from runs, and %d otherwise", name, seed, byRuns.Population(), dense.Population())
				}
			}
		}
	}
}

func TestAnInterruptedCountFromRunsLosesNothing(t *testing.T) {
	const name = "R200,C2,S1-900,B300-400,NC"
	cells := naive.SoupOfStates(rand.New(rand.NewPCG(1, 2)), sim.Rect{Rows: 40, Cols: 40}, 2)
	whole, interrupted := universeOf(t, name, cells), universeOf(t, name, cells)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if done, err := interrupted.Advance(ended, 1); done != 0 || !errors.Is(err, context.Canceled) {
		t.Fatalf("%d steps, with error %v", done, err)
	}
	if !bytes.Equal(after(t, interrupted, 1), after(t, whole, 1)) {
		t.Errorf("%d cells, want %d", interrupted.Population(), whole.Population())
	}
}

func TestOneCellBringsAWideCircleToLife(t *testing.T) {
	const reach = 500
	u := universeOf(t, "R500,C2,S0,B1,N2", naive.States{{Row: 7, Col: -3}: 1})
	if _, err := u.Advance(t.Context(), 1); err != nil {
		t.Fatal(err)
	}
	// Gauss's circle problem: this many points of the grid lie within 500 of one of them.
	const points = 785_349
	if want := pattern.Widen(pattern.CellAt(sim.Point{Row: 7, Col: -3}), reach); u.Population() != points || u.Bounds() != want {
		t.Errorf("%d cells in %+v, want %d in %+v", u.Population(), u.Bounds(), points, want)
	}
}
