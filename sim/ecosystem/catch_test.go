package ecosystem

import (
	"bytes"
	"testing"

	"ecobot/sim"
)

func placesOf(w *world, species int, wanted func(sim.Individual) bool) (at []sim.Point) {
	for _, one := range w.Sample(species, sim.Rect{Row: -5, Col: -5, Rows: 99, Cols: 99}) {
		if wanted(one) {
			at = append(at, one.At)
		}
	}
	return at
}

func TestAMarkStaysWithItsBearerAndChangesNothing(t *testing.T) {
	w := advance(t, create(t, "seed=1"), 20)
	twin, rabbits := w.copy(), w.speciesIndex("rabbits")
	all := placesOf(w, rabbits, func(sim.Individual) bool { return true })
	if int64(len(all)) != population(w, "rabbits") {
		t.Fatalf("the sample has %d of the %d rabbits", len(all), population(w, "rabbits"))
	}
	w.Mark(rabbits, all)
	bornBefore := w.records[rabbits].fates[born]
	young := placesOf(advance(t, w, 1), rabbits, func(one sim.Individual) bool { return !one.Marked })
	if births := w.records[rabbits].fates[born] - bornBefore; births == 0 || int64(len(young)) != births {
		t.Errorf("%d have no mark, after %d births", len(young), births)
	}
	if !bytes.Equal(marshal(t, advance(t, w, 50)), marshal(t, advance(t, twin, 51))) {
		t.Error("marks changed the world's history")
	}
}

func TestACatchGoesThroughTheLedger(t *testing.T) {
	w := advance(t, create(t, "seed=1"), 20)
	for species := range w.species {
		at, before := placesOf(w, species, func(sim.Individual) bool { return true })[:3], w.counts[species]
		w.Catch(species, append(at, at[0], sim.Point{Row: -1}, sim.Point{Col: 1 << 40}))
		if err := audit(w); err != nil || w.counts[species] != before-3 || w.records[species].fates[removed] != 3 {
			t.Errorf("catching 3 of %d left %d (%v)", before, w.counts[species], err)
		}
	}
}
