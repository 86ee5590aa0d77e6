package screen

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"fmt"
	"slices"
	"testing"

	"ecobot/render"
	"ecobot/sim"
)

func TestCellsArriveAsTheyWereSketched(t *testing.T) {
	var e encoder
	for _, words := range []string{"predator seed=1", "vitality seed=1", "life seed=1"} {
		s := worldScene(t, words, 20)
		want := render.NewSketch(s.Views[0])
		got := e.world(s).Field
		cells := make([]uint16, len(want.Cells))
		if err := binary.Read(flate.NewReader(bytes.NewReader(got.Layers[0].Cells)), binary.LittleEndian, cells); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(cells, want.Cells) {
			t.Errorf("%s: the cells differ", words)
		}
		for i, l := range want.Looks {
			for j, shape := range l {
				if p := got.Layers[0].Looks[i][j]; got.Paths[p.Path] != shape.Path || p.Color != cssColor(shape.Color) {
					t.Errorf("%s: look %d has %v in place of %v", words, i, p, shape)
				}
			}
		}
	}
}

func TestTheChartEndsAtTheStepThatIsShown(t *testing.T) {
	var series sim.Series
	for step := range int64(3000) {
		series.Note(step, []int64{2 * step})
		if step%1000 == 500 {
			series.Mark("add")
		}
	}
	for _, c := range []struct {
		step, first int64
		marks       []int64
	}{{0, 0, nil}, {40, 0, nil}, {1000, 0, []int64{500}}, {2401, 1401, []int64{99}}} {
		got := newChart(&series, c.step, []standing{{}})
		last := len(got.Steps) - 1
		if got.From != sim.Commas(c.first) || got.Steps[last] != c.step-c.first || got.Lines[0][last] != 2*c.step ||
			last > chartPoints+1 || !slices.Equal(got.Marks, c.marks) {
			t.Errorf("at step %d: %+v", c.step, got)
		}
	}
}

func TestMembersSpeciesAreRanked(t *testing.T) {
	st := sim.Status{Species: []sim.Species{{Name: "Grass", Count: 5000}}}
	var order []sim.Standing
	for i := range 30 {
		order = append(order, sim.Standing{Species: sim.Species{ID: 30 - i}})
		st.Species = append(st.Species, sim.Species{ID: i + 1, Name: fmt.Sprint("S", i), Count: int64(i), Level: 1, Owner: sim.Owner{ID: "1", Name: "Ada"}})
	}
	var w worldFrame
	w.rank(st, make([]render.Look, len(st.Species)), order)
	first := w.Standings[0]
	if !w.Ranked || len(w.Standings) != mostStandings || first.Name != "S29" || first.Note != "Ada" || w.Others != "22 more species 231 · Grass 5,000" {
		t.Errorf("%+v", w)
	}
}
