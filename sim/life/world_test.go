package life

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

func settingsOf(line string) []sim.Setting {
	_, settings := sim.SplitWords(line)
	return settings
}

func worldOf(t testing.TB, line string, steps int64) sim.World {
	t.Helper()
	w, err := Kind().New(settingsOf(line), sim.ChatLimits())
	if err == nil {
		_, err = w.Advance(t.Context(), steps)
	}
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func bytesOf(t testing.TB, w sim.World) []byte {
	t.Helper()
	data, err := w.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestASeedAlwaysGivesTheSameSoup(t *testing.T) {
	s := worldOf(t, "seed=1", 0).Status()
	if s.Frame != (sim.Rect{Rows: 30, Cols: 30}) || !s.Seeded {
		t.Errorf("a new soup has the status %+v", s)
	}
	if got := worldOf(t, "seed=1", 4442).Populations()[0]; got != 658 {
		t.Errorf("seed 1 ends with %d cells", got)
	}
}

func TestAStoredWorldGoesOnTheSame(t *testing.T) {
	for _, line := range []string{"seed=7", "seed=7 density=0", "seed=7 size=60 rule=B36/S23:T50,41", "pattern=gosper-gun"} {
		w := worldOf(t, line, 0)
		for _, n := range []int64{1, 5, 300} {
			restored, err := Kind().Decode(bytesOf(t, w), sim.ChatLimits())
			if err != nil {
				t.Fatal(err)
			}
			w = restored.Clone()
			if _, err := w.Advance(t.Context(), n); err != nil {
				t.Fatal(err)
			}
		}
		if !bytes.Equal(bytesOf(t, w), bytesOf(t, worldOf(t, line, 306))) {
			t.Errorf("%s differs after restarts", line)
		}
	}
}

func TestAHugePatternIsStoredAndDrawnFromItsTree(t *testing.T) {
	w := worldOf(t, "pattern=gosper-gun", 1e15)
	if size := len(bytesOf(t, w)); size > 20_000 {
		t.Errorf("it is stored in %d bytes", size)
	}
	v := w.View(sim.Fit(w.Status().Frame, 30, 30))
	for i, c := range v.Cells {
		if across := i/v.Window.Cols - i%v.Window.Cols; across == 0 && c.Density != 1 || (across > 1 || across < -1) && c != (sim.Cell{}) {
			t.Fatalf("square %d of a diagonal stream is %+v", i, c)
		}
	}
}

func TestAViewGivesEachSquaresDensity(t *testing.T) {
	v := worldOf(t, "pattern=glider", 0).View(sim.Window{Row: -2, Col: 0, Rows: 3, Cols: 2, Zoom: 2})
	for i, want := range []uint8{0, 0, 64, 64, 128, 64} {
		if v.Cells[i].Density != want {
			t.Errorf("square %d is %+v, want density %d", i, v.Cells[i], want)
		}
	}
}

func TestAHomeworkIsFramedByItsGridAndThenItsCells(t *testing.T) {
	grid := sim.Rect{Rows: 4, Cols: 5}
	w, err := newWorld(t.Context(), &pattern.Pattern{Rule: pattern.Conway(), Blocks: []pattern.Block{{Bits: 7}}}, origin{declared: grid}, sim.ChatLimits())
	if err != nil {
		t.Fatal(err)
	}
	for step, want := range []sim.Rect{grid, {Row: -2, Rows: 5, Cols: 3}} {
		if s := w.Status(); s.Frame != want || s.Empty != '#' || s.Species[0].Glyphs != "x" {
			t.Errorf("step %d: %+v", step, s)
		}
		if _, err := w.Advance(t.Context(), 1); err != nil {
			t.Fatal(err)
		}
	}
}

func TestEdits(t *testing.T) {
	const tiny = "pattern=block rule=B3/S23:P3,3"
	for _, c := range []struct {
		world string
		edit  sim.Edit
		alive int64
		says  string
	}{
		{"pattern=block", sim.Edit{What: "glider", Count: 3}, 19, "Added 3 copies"},
		{"pattern=block", sim.Edit{What: "gosper-gun", Count: 100}, 3604, "Added 100 copies"},
		{"pattern=block", sim.Edit{What: "glider", At: &sim.Point{Row: -9, Col: 5}}, 9, "Added `glider` at -9 5."},
		{"pattern=block", sim.Edit{What: "cell", At: &sim.Point{}}, 4, "alive already"},
		{"pattern=block", sim.Edit{What: "cell", At: &sim.Point{Row: 7}}, 5, "Added the cell at 7 0."},
		{"pattern=block", sim.Edit{What: "cells", Count: 10_000}, 10_004, "Added 10,000 cells."},
		{"pattern=block", sim.Edit{Remove: true, What: "cell", At: &sim.Point{Row: 1, Col: 1}}, 3, "Removed the cell at 1 1."},
		{"pattern=block", sim.Edit{Remove: true, What: "cells", Count: 3}, 1, "Removed 3 cells."},
		{"pattern=block", sim.Edit{Remove: true, What: "cells", Count: 9}, 0, "every live cell, 4 in all"},
		{"pattern=block", sim.Edit{Remove: true, What: "cells"}, 0, "every live cell, 4 in all"},
		{"pattern=block", sim.Edit{Remove: true, What: "all the live cells"}, 0, "every live cell, 4 in all"},
		{"pattern=block", sim.Edit{Remove: true, What: "all"}, 0, "every live cell, 4 in all"},
		{"pattern=block", sim.Edit{Remove: true, What: "a cell"}, 3, "Removed the cell at"},
		{"pattern=block", sim.Edit{What: "cells"}, 9, "Added 5 cells."},
		{"pattern=block", sim.Edit{What: "a glider"}, 9, "Added `glider` at"},
		{"pattern=block", sim.Edit{What: "the r pentomino"}, 9, "Added `r pentomino` at"},
		{"pattern=block", sim.Edit{Remove: true, What: "block", At: &sim.Point{Col: 1}}, 2, "Removed 2 of the 4"},
		{"pattern=block", sim.Edit{What: "glidr"}, 4, "Did you mean `glider`?"},
		{"pattern=block", sim.Edit{What: "cell", At: &sim.Point{Row: 1 << 62}}, 4, "does not fit"},
		{"density=0 seed=1", sim.Edit{Remove: true, What: "cells"}, 0, "no live cells"},
		{tiny, sim.Edit{What: "cells", Count: 9}, 9, "Added 5 of 9 cells"},
		{tiny, sim.Edit{What: "glider"}, 4, "no clear space"},
		{tiny, sim.Edit{What: "pulsar"}, 4, "does not fit"},
	} {
		w := worldOf(t, c.world, 0)
		twin, before := w.Clone(), w.Populations()[0]
		said, err := w.Edit(t.Context(), c.edit)
		if refusal, ok := errors.AsType[*sim.UserError](err); ok {
			said = refusal.Message
		}
		if s := w.Status(); s.Species[0].Count != c.alive || s.Edited != (c.alive != before) || !strings.Contains(said, c.says) {
			t.Errorf("%+v: %d cells, %q, %v", c.edit, s.Species[0].Count, said, err)
		}
		if _, _ = twin.Edit(t.Context(), c.edit); !bytes.Equal(bytesOf(t, w), bytesOf(t, twin)) {
			t.Errorf("%+v did something else the second time", c.edit)
		}
	}
}

func TestSetChangesTheRuleOrNothing(t *testing.T) {
	w := worldOf(t, "pattern=gosper-gun", 1e6) // HashLife now remembers the old rule
	before := bytesOf(t, w)
	for line, refused := range map[string]bool{"seed=5": false, "rule=B3/S23:T9,9": true, "size=9": true, "rule=B9/S": true} {
		if err := w.Set(settingsOf(line)); (err != nil) != refused || !bytes.Equal(bytesOf(t, w), before) {
			t.Errorf("set %s: %v", line, err)
		}
	}
	if err := w.Set(settingsOf("rule=B8/S")); err != nil {
		t.Fatal(err)
	}
	if _, err := w.Advance(t.Context(), 1e6); err != nil || w.Populations()[0] != 0 {
		t.Errorf("%d cells survive a rule that lets none: %v", w.Populations()[0], err)
	}
}

func TestStepsStopAtTheLimit(t *testing.T) {
	w := worldOf(t, "pattern=blinker", lastStep-1)
	if done, err := w.Advance(t.Context(), 5); done != 1 || err == nil || w.Status().Step != lastStep {
		t.Errorf("took %d steps: %v", done, err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(bytesOf(f, worldOf(f, "seed=1 size=9 rule=B36/S23:T20,9", 3)))
	f.Add(bytesOf(f, worldOf(f, "pattern=gosper-gun", 1000)))
	f.Add(bytesOf(f, worldOf(f, "rule=WireWorld:K40*,30", 3)))
	f.Add(bytesOf(f, worldOf(f, "seed=1 size=9 rule=B03/S23", 3)))
	f.Fuzz(func(t *testing.T, data []byte) {
		w, err := Kind().Decode(data, sim.Limits{Memory: 1 << 20})
		if err != nil {
			return
		}
		if !bytes.Equal(bytesOf(t, w), data) {
			t.Fatal("it accepted a second encoding of a world")
		}
		w.View(sim.Fit(w.Status().Frame, 8, 8))
		_, _ = w.Advance(t.Context(), 2) // a limit may refuse it
		if _, err := Kind().Decode(bytesOf(t, w), sim.ChatLimits()); err != nil {
			t.Fatal(err)
		}
	})
}
