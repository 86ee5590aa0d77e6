package ecosystem

import (
	"testing"

	"ecobot/sim"
)

func TestQuantitiesAsPeopleTypeThem(t *testing.T) {
	w := open(t, "%s", geneSample)
	for want, spellings := range map[string][]string{
		"Moths 40":               {"moths", "Moth"},
		"Colour p 0.10":          {"colour", "Colour p", "colour_p", "p of colour"},
		"Wings p 0.25":           {"wings"},
		"Moths, mean speed 1.25": {"moths speed", "moths_speed", "Moths, mean speed", "mean speed of moths", "speed"},
	} {
		for _, typed := range spellings {
			q, err := sim.FindQuantity(w, typed)
			if err != nil {
				t.Fatalf("%s: %v", typed, err)
			}
			if value, _ := q.In(w); q.Name+" "+q.Format(value) != want {
				t.Errorf("%s is %s %s, want %s", typed, q.Name, q.Format(value), want)
			}
		}
	}
	for typed, want := range map[string]string{
		"p":           "`p` could mean several things here. Choose `colour` or `wings`.",
		"birds shade": "no `birds shade`. Choose `grass`, `moths`, `birds`, `colour`, `wings`, `moths speed` or `moths shade`.",
	} {
		_, err := sim.FindQuantity(w, typed)
		t.Run(typed, func(t *testing.T) { expectRefusal(t, err, want) })
	}
}

func TestOnlyThePopulationOfTheExtinctHasAValue(t *testing.T) {
	w := open(t, flock)
	mustDo(t, w, "remove moths")
	for _, q := range sim.QuantitiesOf(w) {
		if _, err := q.In(w); (err == nil) != (q.Key == "grass" || q.Key == "moths") {
			t.Errorf("whether %s has a value: %v", q.Key, err)
		}
	}
}

func TestGuessesAsPeopleTypeThem(t *testing.T) {
	const refused = -1
	w := open(t, "%s", geneSample)
	for name, cases := range map[string]map[string]int64{
		"moths":  {"1,200": 1200, "7.": 7, "0.5": refused, "-1": refused},
		"colour": {"0.62": 62, ".6": 60, "0,625": 63, "62%": 62, "62": 62, "p = 0.3.": 30, "1": 100, "1%": 1, "0": 0, "1.5": refused, "101": refused, "half": refused},
		"speed":  {"2": 200, "1.25": 125, "1,5": 150, "50%": refused, "1e9": refused},
	} {
		q, _ := sim.FindQuantity(w, name)
		for typed, want := range cases {
			if got, ok := q.Parse(typed); ok != (want != refused) || ok && got != want {
				t.Errorf("for %s, %q is %d (%v), want %d", name, typed, got, ok, want)
			}
		}
	}
}
