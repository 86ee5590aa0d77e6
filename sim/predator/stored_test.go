package predator

import (
	"os"
	"slices"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/internal/grid"
	"ecobot/sim/internal/grid/gridtest"
	"ecobot/sim/option"
)

// laterKind is the predator world of some later release, which has put a new
// option and a new event ahead of the others. It cannot step.
func laterKind() *sim.Kind {
	type laterConfig struct {
		config
		litter int
	}
	later := grid.Rules[laterConfig]{
		Kind: rules.Kind, Species: rules.Species, Possible: rules.Possible, Version1: rules.Version1,
		Events:  append([]string{"drowned"}, rules.Events...),
		Shape:   func(c *laterConfig) *grid.Shape { return &c.Shape },
		Options: option.Table[laterConfig]{option.Whole(steps("litter", "1", "", longest), func(c *laterConfig) *int { return &c.litter })},
	}
	for _, row := range rules.Options {
		later.Options = append(later.Options, option.Row[laterConfig]{
			Option: row.Option,
			Set:    func(c *laterConfig, value string, l sim.Limits) error { return row.Set(&c.config, value, l) },
			Get:    func(c *laterConfig) string { return row.Get(&c.config) },
		})
	}
	return grid.NewKind(later)
}

func TestStoredWorldsSurviveANewOptionAndEvent(t *testing.T) {
	reopen := func(kind *sim.Kind, data []byte, err error) sim.World {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		w, err := kind.Decode(data, sim.ChatLimits())
		if err != nil {
			t.Fatal(err)
		}
		return w
	}
	for _, version := range []string{"v1", "v2"} {
		data, err := os.ReadFile("../internal/grid/testdata/predator." + version)
		now, later := reopen(kind, data, err), reopen(laterKind(), data, err)
		if gridtest.Board(later) != gridtest.Board(now) || gridtest.Summary(later) != gridtest.Summary(now) ||
			!slices.Equal(later.Status().Settings, now.Status().Settings) {
			t.Errorf("%s: %+v opened as %+v", version, now.Status(), later.Status())
		}

		if err := later.Set(gridtest.Settings("litter=4")); err != nil {
			t.Fatal(err)
		}
		data, err = later.MarshalBinary()
		if got := reopen(laterKind(), data, err).Status().Settings; !slices.Contains(got, sim.Setting{Key: "litter", Value: "4"}) {
			t.Errorf("%s: the new option was lost from %v", version, got)
		}
		if _, err := kind.Decode(data, sim.ChatLimits()); err == nil || !strings.Contains(err.Error(), "newer eco") {
			t.Errorf("%s: today's eco says of the later world: %v", version, err)
		}
	}
}
