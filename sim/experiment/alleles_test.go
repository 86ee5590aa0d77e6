package experiment

import (
	"bytes"
	"encoding/csv"
	"slices"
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

func TestWhatIsChartedOverTimeIsInACSV(t *testing.T) {
	request, err := ParseRequest("scenario=hardy-weinberg size=6 beetles-start=10 colour-start=0 add beetles 10 AA runs=2 steps=3 seed=1")
	if err != nil {
		t.Fatal(err)
	}
	plan, err := request.PlanKind(t.Context(), ecosystem.Kind(), sim.ChatLimits())
	if err != nil {
		t.Fatal(err)
	}
	r, err := plan.Run(t.Context(), 1, nil)
	var out bytes.Buffer
	if err != nil || r.WriteStepsCSV(&out) != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(&out).ReadAll()
	if err != nil || len(rows) != 5 {
		t.Fatalf("%d rows for steps 0 to 3: %v", len(rows), err)
	}
	for heading, want := range map[string]string{"step": "0", "beetles_without": "10", "beetles_with_high": "20", "colour_p_without_run_1": "0", "colour_p_with_run_2": "0.5"} {
		if i := slices.Index(rows[0], heading); i < 0 || rows[1][i] != want {
			t.Errorf("%s should start at %s:\n%v\n%v", heading, want, rows[0], rows[1])
		}
	}
}
