package sim_test

import (
	"context"
	"errors"
	"reflect"
	"testing"

	"ecobot/sim"
	"ecobot/sim/life"
	"ecobot/sim/predator"
)

func worldToFilm(t *testing.T, kind *sim.Kind, options string) sim.World {
	t.Helper()
	_, settings := sim.SplitWords(options)
	w, err := kind.New(settings, sim.ChatLimits())
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// filmed returns as many of the next steps as there was time for, through one window.
func filmed(t *testing.T, w sim.World, steps int64) ([]sim.View, error) {
	shot, err := sim.Animation{Steps: steps, Aim: func(st sim.Status) sim.Window { return sim.Fit(st.Frame, 200, 200) }}.Plan(t.Context(), w)
	if shot == nil {
		return nil, err
	}
	return shot.Film(t.Context(), 0)
}

// The model is a second run, looked at through the final window.
func TestFramesShowTheWholeRunThroughOneWindow(t *testing.T) {
	for _, c := range []struct {
		kind          *sim.Kind
		options       string
		steps, stride int64
	}{
		{predator.Kind(), "seed=1", 1, 1},
		{predator.Kind(), "seed=1", 200, 1},
		{predator.Kind(), "seed=1", 401, 3},
		{life.Kind(), "pattern=diehard", 140, 1},
		{life.Kind(), "pattern=glider", 1e9, 5e6},
	} {
		w := worldToFilm(t, c.kind, c.options)
		frames, err := filmed(t, w, c.steps)
		if err != nil || w.Status().Step != 0 || frames[len(frames)-1].Status.Step != c.steps {
			t.Fatalf("%s: %d frames, the world at step %d, error %v", c.options, len(frames), w.Status().Step, err)
		}
		window := frames[0].Window
		for i, got := range frames {
			want := w.View(window)
			if got.Window != window || !reflect.DeepEqual(got.Status, want.Status) {
				t.Fatalf("%s, frame %d: step %d through %v", c.options, i, got.Status.Step, got.Window)
			}
			if b := got.Status.Bounds; b.Rows > 0 && (b.Row < window.Row || b.Row+b.Rows > window.Row+int64(window.Rows)*window.Zoom ||
				b.Col < window.Col || b.Col+b.Cols > window.Col+int64(window.Cols)*window.Zoom) {
				t.Fatalf("%s, frame %d: %v is not all in %v", c.options, i, b, window)
			}
			for j, cell := range want.Cells {
				// Merged densities are rounded twice.
				if off := int(got.Cells[j].Density) - int(cell.Density); got.Cells[j].Content != cell.Content || off*off > 4 {
					t.Fatalf("%s, frame %d, cell %d: got %v, want %v", c.options, i, j, got.Cells[j], cell)
				}
			}
			if _, err := w.Advance(t.Context(), min(c.stride, c.steps-got.Status.Step)); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// A tiring world runs out of time at a given step.
type tiring struct {
	sim.World
	last int64
}

func (w tiring) Clone() sim.World { return tiring{w.World.Clone(), w.last} }

func (w tiring) Advance(ctx context.Context, n int64) (int64, error) {
	done, err := w.World.Advance(ctx, min(n, w.last-w.Status().Step))
	if done < n {
		err = context.DeadlineExceeded
	}
	return done, err
}

func TestFramesKeepTheStepsThatFinished(t *testing.T) {
	w := worldToFilm(t, predator.Kind(), "seed=1")
	frames, err := filmed(t, tiring{w, 12}, 1000)
	if len(frames) != 4 || frames[3].Status.Step != 12 {
		t.Errorf("%d frames, error %v; want steps 0, 5, 10 and 12", len(frames), err)
	}
	if _, err := filmed(t, tiring{w, 0}, 1000); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("with no step finished: %v", err)
	}
}

func film(t *testing.T, a sim.Animation, w sim.World) ([]sim.View, sim.Cycle) {
	t.Helper()
	shot, err := a.Plan(t.Context(), w)
	if err != nil {
		t.Fatal(err)
	}
	frames, err := shot.Film(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	return frames, shot.Cycle
}

func TestAnAnimationFramesTheAction(t *testing.T) {
	frames, _ := film(t, sim.Animation{Steps: 5206}, worldToFilm(t, life.Kind(), "pattern=acorn"))
	last := frames[len(frames)-1]
	if side := int64(last.Window.Rows) * last.Window.Zoom; side < 215 || side > 260 || last.Status.Bounds.Rows < 2000 {
		t.Errorf("the window is %+v, within %+v", last.Window, last.Status.Bounds)
	}
}

func TestAnAnimationKeepsAShipInView(t *testing.T) {
	for name, want := range map[string]sim.Cycle{"glider": {Period: 4, Rows: 1, Cols: 1}, "weekender": {Period: 7, Rows: -2}, "pulsar": {Period: 3}} {
		frames, cycle := film(t, sim.Animation{Steps: 50, Loop: true}, worldToFilm(t, life.Kind(), "pattern="+name))
		if cycle != want || int64(len(frames)) != want.Period {
			t.Fatalf("%s: %d frames of %+v", name, len(frames), cycle)
		}
		for _, v := range frames {
			living := int64(0)
			for _, c := range v.Cells {
				living += int64(c.Content / sim.FirstSpecies)
			}
			if living != v.Status.Species[0].Count || v.Window.Cols > 24 {
				t.Errorf("%s, step %d: %d cells in %+v", name, v.Status.Step, living, v.Window)
			}
		}
	}
}
