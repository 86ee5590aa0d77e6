package catalog_test

import (
	"reflect"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/catalog"
)

const evolving = "ecosystem rabbits-evolves=shade"

// withPast returns a world after some steps, and their series.
func withPast(t *testing.T, command string, steps int64) (sim.World, *sim.Series) {
	t.Helper()
	w, past := start(t, command), new(sim.Series)
	past.Record(w)
	past.Mark("add walls <5>")
	if err := past.Advance(t.Context(), w, sim.NewRun(w), steps); err != nil {
		t.Fatal(err)
	}
	return w, past
}

func exportWithHistory(t *testing.T, w sim.World, past *sim.Series) string {
	t.Helper()
	data, err := catalog.ExportWithHistory(w, past)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestAWorldFileKeepsItsHistory(t *testing.T) {
	for command, steps := range map[string]int64{
		"predator size=11": 3000, "life pattern=acorn": 1e6, "ecosystem": 20, evolving: 20,
	} {
		w, past := withPast(t, command, steps)
		f, err := catalog.Read(t.Context(), []byte(exportWithHistory(t, w, past)), catalog.Options{Limits: sim.ChatLimits(), Dropped: true})
		if err != nil {
			t.Fatalf("%s: %v", command, err)
		}
		if !reflect.DeepEqual(f.History, past) {
			t.Errorf("%s: the history came back as %+v", command, f.History)
		}
	}
}

func TestAHistoryMustBeItsWorlds(t *testing.T) {
	for name, spoil := range map[string]func(*sim.Series){
		"too short":       func(s *sim.Series) { *s = *s.Between(0, 3) },
		"empty":           func(s *sim.Series) { *s = sim.Series{} },
		"out of order":    func(s *sim.Series) { s.Steps[1] = 3 },
		"a species less":  func(s *sim.Series) { s.Counts = s.Counts[1:] },
		"a negative":      func(s *sim.Series) { s.Counts[0][1] = -1 },
		"another's count": func(s *sim.Series) { s.Counts[0][5]++ },
		"no measures":     func(s *sim.Series) { s.Measures, s.Readings = nil, nil },
		"no IDs":          func(s *sim.Series) { s.IDs = nil },
		"a late mark":     func(s *sim.Series) { s.Marks[0].Step = 6 },
	} {
		t.Run(name, func(t *testing.T) {
			w, past := withPast(t, evolving, 5)
			spoil(past)
			_, err := drop(t, exportWithHistory(t, w, past))
			refusal(t, err, "its history is not that of its world")
		})
	}
	w, past := withPast(t, "predator", 5)
	_, err := drop(t, strings.Replace(exportWithHistory(t, w, past), "add walls", "add balls", 1))
	refusal(t, err, "checksum")
}
