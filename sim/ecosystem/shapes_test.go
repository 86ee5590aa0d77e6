package ecosystem

import (
	"strings"
	"testing"

	"ecobot/sim"
)

func TestAShapeIsChosenOrComesFromTheNameOrTheDiet(t *testing.T) {
	f, err := read(t.Context(), strings.Join([]string{
		"ecosystem seed=1", "species grass eats=sun", "species Voles eats=grass", "species blobs eats=grass", "species rabbits eats=grass",
		"species wolf-spiders eats=voles", "species zaps eats=voles", "species foxes eats=voles shape=Sharks",
	}, "\n"), sim.ReadOptions{Limits: sim.ChatLimits()})
	if err != nil {
		t.Fatal(err)
	}
	data, err := f.World.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	stored, err := decode(data, sim.ChatLimits())
	if err != nil {
		t.Fatal(err)
	}
	for _, w := range []sim.World{f.World, stored} {
		for i, want := range []sim.Shape{"", "mouse", "deer", "rabbit", "spider", "fox", "shark"} {
			if s := w.Status().Species[i]; s.Shape != want {
				t.Errorf("%s look like %q, want %q", s.Name, s.Shape, want)
			}
		}
	}
	if err := stored.Set([]sim.Setting{{Key: "zaps-shape", Value: "dragon"}}); err == nil || !strings.Contains(err.Error(), "`wolf`") {
		t.Errorf("an unknown shape gives %v", err)
	}
}
