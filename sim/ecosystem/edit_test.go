package ecosystem

import (
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/internal/grid/gridtest"
)

const pen = "ecosystem seed=1 / species grass eats=sun / species voles eats=grass / disease flu infects=voles start=0 / v.,# / v..,"

func TestEdits(t *testing.T) {
	for _, c := range []struct {
		edit        sim.Edit
		said, board string
	}{
		{sim.Edit{What: "vole", Count: 1, At: &sim.Point{Row: 1, Col: 2}}, "Added 1 of the voles at row 1, column 2.", "v.,#/v.v,"},
		{sim.Edit{What: "voles", Count: 9}, "Added 5 voles, not 9: there was no room for more.", "vvv#/vvvv"},
		{sim.Edit{What: "voles", Remove: true}, "Removed 2 voles.", "..,#/...,"},
		{sim.Edit{What: "walls", Remove: true}, "Removed 1 wall at row 0, column 3.", "v.,./v..,"},
		{sim.Edit{What: "flu", Count: 5}, "Infected 2 with flu, not 5: no more can catch it.", "v.,#/v..,"},
	} {
		w := open(t, pen)
		if said := change(t, w, c.edit); said != c.said || gridtest.Board(w) != c.board {
			t.Errorf("got %q and %s, want %q and %s", said, gridtest.Board(w), c.said, c.board)
		}
	}
}

func TestRefusedEdits(t *testing.T) {
	for want, e := range map[string]sim.Edit{
		"Did you mean `voles`?":    {What: "moles"},
		"Nothing is ill with flu.": {What: "flu", Remove: true},
		"walls":                    {What: "voles", At: &sim.Point{}, To: &sim.Point{Col: 1}},
	} {
		_, err := open(t, pen).Edit(t.Context(), e)
		expectRefusal(t, err, want)
	}
}

func TestAddingWhatIsUnknownSaysHowToDescribeIt(t *testing.T) {
	_, err := create(t, "seed=1").Edit(t.Context(), sim.Edit{What: "disease"})
	expectRefusal(t, err, "`species NAME infects=animals`")
}

func TestAScenarioAsksItsQuestionUntilSomethingChanges(t *testing.T) {
	question := func(w *world) string { return w.Status().Habitat.Question }
	for _, name := range scenarioNames {
		w := create(t, "scenario=%s seed=1", name)
		before, varied := question(w), question(create(t, "scenario=%s sun=7", name))
		if after := question(advance(t, w, 1)); !strings.HasSuffix(before, "?") || after != "" || varied != "" {
			t.Errorf("%s asks %q, after a step %q, and with another option %q", name, before, after, varied)
		}
	}
}

func TestANewPlantFindsRoomOnFullGround(t *testing.T) {
	w := create(t, "scenario=arena size=10 grass-start=100")
	if _, err := w.Define("clover", gridtest.Settings("eats=sun start=30")); err != nil || population(w, "clover") != 30 || population(w, "grass") != 70 {
		t.Errorf("got %v, %v", w.counts, err)
	}
}

func TestSettingATraitChangesTheLiving(t *testing.T) {
	w := create(t, "seed=1 rabbits-evolves=shade")
	set(t, w, "rabbits-shade=80")
	if got := reading(w, "rabbits", sim.TraitMean); got < 75 || got > 85 {
		t.Errorf("the mean shade is %v", got)
	}
	expectRefusal(t, w.Set(gridtest.Settings("rabbits-start=9")), "only shapes how a world starts")
	expectRefusal(t, w.Set(gridtest.Settings("rabbits-eats=sun")), "A plant cannot become an animal")
}

func TestSettingTheImmuneShareVaccinates(t *testing.T) {
	w := create(t, "scenario=outbreak deer-start=100 seed=1")
	set(t, w, "flu-immune=60%")
	if ill, immune := reading(w, "flu", sim.NumberIll), reading(w, "flu", sim.NumberImmune); ill != 3 || immune != 60 {
		t.Errorf("%v are ill and %v immune", ill, immune)
	}
}

func TestPatchesAndCorridors(t *testing.T) {
	for corridors, want := range []string{
		"...#.../...#.../...#.../#######/...#.../...#.../...#...",
		"...#.../......./...#.../#.###.#/...#.../......./...#...",
	} {
		if got := gridtest.Board(create(t, "scenario=arena size=7 grass-start=0 patches=2 corridors=%d", corridors)); got != want {
			t.Errorf("corridors=%d gives %s", corridors, got)
		}
	}
}
