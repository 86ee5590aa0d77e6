package field

import (
	"ecobot/render/internal/canvas"
	"ecobot/render/internal/legend"
	"ecobot/sim"
	"ecobot/sim/ecosystem"
	"image/color"
	"slices"
	"testing"
)

func TestTheKeyOfAFieldOfDotsHasTheirColoursAndNoShapes(t *testing.T) {
	_, settings := sim.SplitWords("scenario=outbreak size=150 seed=1")
	w, err := ecosystem.Kind().New(settings, sim.ChatLimits())
	if err != nil {
		t.Fatal(err)
	}
	for side, wantDots := range map[int]bool{30: false, 150: true} {
		v := w.View(sim.Window{Rows: side, Cols: side, Zoom: 1})
		s := New([]sim.View{v}, legend.All(v.Status), 1200).style
		const deer = sim.FirstSpecies + 1
		looks := []canvas.Look{s.Species(1), s.Marks()[0].Look, s.Marks()[1].Look}
		for i, c := range []sim.Cell{{Content: deer}, {Content: deer, Ill: true}, {Content: deer, Immune: true}} {
			if isDot := slices.Equal(looks[i], canvas.Solid(canvas.Tile, s.Dot(c))); isDot != wantDots {
				t.Errorf("at %d cells a side, the key to %+v is a dot: %v", side, c, isDot)
			}
		}
	}
}

func TestAKeyListsOnlyTheEndsOfALongFade(t *testing.T) {
	st := sim.Status{Species: []sim.Species{{Name: "Cells", Glyphs: "#"}}, States: []sim.State{{}, {Name: "alive"}}}
	for i := range uint8(6) {
		st.States = append(st.States, sim.State{Name: "dying", Color: color.RGBA{R: 40 * i, A: 0xFF}})
	}
	var names []string
	for _, e := range NewStyle([]sim.View{{Status: st, Window: sim.Window{Zoom: 1}}}, legend.All(st)).Marks() {
		names = append(names, e.Text)
	}
	if want := []string{"alive", "dying 2", "dying 7"}; !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
}
