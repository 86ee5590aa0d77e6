package screen

import (
	"math"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"ecobot/render"
	"ecobot/sim"
)

func TestCellsArriveAsTheyWereSketched(t *testing.T) {
	var o outlines
	for _, words := range []string{"predator seed=1", "vitality seed=1", "life seed=1", "ecosystem scenario=moths seed=1"} {
		world := worldScene(t, words, 20).World
		want, got := render.NewSketch(world.Views[0]), o.world(world).Field.Layers[0]
		for i, r := range []rune(got.Cells) {
			look, cell := got.Looks[r-firstLook], world.Views[0].Cells[i]
			same := slices.EqualFunc(look.Shapes, want.Looks[want.Cells[i]], func(p paint, s render.Shape) bool {
				return o.paths[p.Outline] == s.Path && p.colors == newColors(s.Color, s.Dark)
			})
			if !same || cell.Content != sim.Content(look.Species)+sim.FirstSpecies {
				t.Fatalf("%s: cell %d is %+v, and looks like %+v", words, i, cell, look)
			}
		}
	}
}

func TestAChartCoversTheRunSoFarAndKeepsItsPeaks(t *testing.T) {
	st := worldScene(t, "life seed=1", 0).World.Status()
	var series sim.Series
	for step := range int64(3000) {
		if step == 777 {
			series.Note(step, []int64{1_000_000})
			series.Mark("add glider")
		} else {
			series.Note(step, []int64{step + step%7})
		}
	}
	for _, st.Step = range []int64{0, 40, 777, 2401} {
		g := graphs(st, &series)[0]
		line, past := g.Lines[0], series.Counts[0][:st.Step+1]
		if line.X[0] != 0 || slices.Max(line.X) != float64(st.Step) || slices.Max(line.Y) != float64(slices.Max(past)) ||
			float64(len(line.X)) > 2*math.Sqrt2*lineSpans+2 || (len(g.Marks) == 1) != (st.Step >= 777) {
			t.Errorf("at step %d: %+v", st.Step, g)
		}
	}
}

func TestOutlinesAreSentOnlyWhenThereAreNewOnes(t *testing.T) {
	life, predator := worldScene(t, "life seed=1", 0), worldScene(t, "predator seed=1", 0)
	synctest.Test(t, func(t *testing.T) {
		st, h := newFakeHub(life)
		v := watch(t, h, goodToken, nil)
		for i, next := range []Display{life, predator, life, predator} {
			synctest.Wait()
			st.Set(next)
			if got := strings.Count(v.received(), "event: outlines"); got != min(i+1, 2) {
				t.Errorf("after change %d they have been sent %d times", i, got)
			}
		}
	})
}

func TestTheFirstLoadIsSmall(t *testing.T) {
	_, h := newFakeHub(Display{})
	files, _ := static.ReadDir("static")
	var e encoder
	first := e.encode(worldScene(t, "ecosystem seed=1", 500))
	size := len(first.frame.deflated) + len(first.outlines.deflated)
	for _, file := range files {
		w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, Path+file.Name(), nil)
		r.Header.Set("Accept-Encoding", "gzip, br")
		if h.handler().ServeHTTP(w, r); w.Code != http.StatusOK {
			t.Errorf("%s: status %d", file.Name(), w.Code)
		}
		size += w.Body.Len()
	}
	if t.Logf("%d files and a frame are %d bytes", len(files), size); size > 60_000 {
		t.Error("that is more than 60 kB")
	}
}
