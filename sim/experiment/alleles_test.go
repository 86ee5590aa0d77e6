package experiment

import (
	"testing"

	"ecobot/sim"
	"ecobot/sim/ecosystem"
)

func TestEveryRunsAllelesAreFollowed(t *testing.T) {
	t.Parallel()
	_, settings := sim.SplitWords("scenario=hardy-weinberg size=6 beetles-start=10 colour-start=0,50%,100% runs=20 steps=800 seed=1")
	plan, err := NewPlan(ecosystem.Kind(), settings, sim.ChatLimits())
	if err != nil {
		t.Fatal(err)
	}
	r, err := plan.Run(t.Context(), 1, nil)
	if err != nil {
		t.Fatal(err)
	}
	for i, trial := range r.Trials {
		a, start := trial.Alleles[0], float64(i)/2
		if len(a.Paths) != 20 || a.Fixed+a.Lost+a.Mixed != trial.Species[1].Survived || (a.Fixed > 0) != (start > 0) || (a.Lost > 0) != (start < 1) {
			t.Fatalf("from %v: %d paths, and %d fixed, %d lost and %d mixed", start, len(a.Paths), a.Fixed, a.Lost, a.Mixed)
		}
		for j, path := range a.Paths {
			end := r.Measures[a.Measure].Value(trial.Runs[j].Readings[a.Measure])
			if path[0] != start || end >= 0 && (len(path) != len(r.PathSteps) || path[len(path)-1] != end) {
				t.Errorf("run %d goes from %v to %v, but its path is %v", j+1, start, end, path)
			}
		}
	}
}
