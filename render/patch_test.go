package render

import (
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/ecosystem"
	"ecobot/sim/predator"
)

func TestAPatchNamesItsSquares(t *testing.T) {
	t.Parallel()
	w := fromMap(t, predator.Kind(), "....", "...o", ".x.o", "....")
	p, err := Patch("Count them", w.View(sim.Window{Row: 1, Col: 1, Rows: 2, Cols: 3, Zoom: 1}))
	if want := "A patch of the field, from A1 to C2. Swoopies: A2. Zoomies: C1, C2."; err != nil || p.Alt != want {
		t.Errorf("got %q, %v; want %q", p.Alt, err, want)
	}
}

func TestAPatchIsTheSameWhateverTheTotals(t *testing.T) {
	t.Parallel()
	v := begin(t, ecosystem.Kind(), "seed=1").View(sim.Window{Rows: 8, Cols: 8, Zoom: 1})
	before, err := Patch("Count them", v)
	for i := range v.Status.Species {
		v.Status.Species[i].Count += 1000
	}
	after, _ := Patch("Count them", v)
	if err != nil || string(before.Data) != string(after.Data) || before.Alt != after.Alt || !strings.Contains(after.Alt, "Rabbits: ") {
		t.Errorf("the patch was %q, and with other totals is %q (%v)", before.Alt, after.Alt, err)
	}
}

func TestNothingButShadeGivesAnAnimalAway(t *testing.T) {
	t.Parallel()
	const rabbits = 1
	v := begin(t, ecosystem.Kind(), "seed=1").View(sim.Window{Rows: 10, Cols: 10, Zoom: 1})
	draw := func(cells []sim.Cell) Picture {
		v.Cells = cells
		p, _, err := Camouflage("Find one", v, rabbits)
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
	// The rabbits are of the ground's shade, and there are grass and foxes too.
	crowded, bare := v.Cells, make([]sim.Cell, len(v.Cells))
	crowded[0] = sim.Cell{Content: sim.FirstSpecies + rabbits, Under: sim.FirstSpecies, Shade: sim.MidShade, Ill: true}
	crowded[1] = sim.Cell{Content: sim.FirstSpecies + rabbits + 1}
	hidden, empty := draw(crowded), draw(bare)
	if string(hidden.Data) != string(empty.Data) || hidden.Alt != empty.Alt {
		t.Errorf("animals of the ground's shade can be told from none: %q", hidden.Alt)
	}
	crowded[0].Shade += 10
	if seen := draw(crowded); string(seen.Data) == string(empty.Data) || seen.Alt != empty.Alt {
		t.Errorf("a darker animal is not drawn, or is described: %q", seen.Alt)
	}
}
