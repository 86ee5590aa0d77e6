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
