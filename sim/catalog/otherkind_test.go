package catalog_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/catalog"
)

func TestAPredatorRunThatCannotBeReadIsNotCalledLife(t *testing.T) {
	t.Parallel()
	w := start(t, "predator size=20 seed=1")
	var output strings.Builder
	for step := range 6 {
		fmt.Fprintln(&output, "Step", step)
		view := w.View(sim.Fit(w.Status().Bounds, 20, 20))
		for row := range slices.Chunk(view.Cells, 20) {
			var cells []string
			for _, cell := range row {
				cells = append(cells, cmp.Or(map[sim.Content]string{sim.Nothing: "None", sim.FirstSpecies: "'o'"}[cell.Content], "'x'"))
			}
			fmt.Fprintf(&output, "[%s]\n", strings.Join(cells, ", "))
		}
		if _, err := w.Advance(t.Context(), 1); err != nil {
			t.Fatal(err)
		}
	}
	v, err := catalog.Check(t.Context(), []byte(output.String()), sim.Task{Kind: w.Status().Kind, Limits: sim.ChatLimits()})
	if err != nil || v.Result == sim.Wrong || strings.Contains(v.Text, "Life") {
		t.Errorf("got %+v, %v", v, err)
	}
}
