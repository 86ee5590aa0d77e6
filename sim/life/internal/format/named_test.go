package format

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

type cellSet map[sim.Point]bool

func setOf(blocks []pattern.Block) cellSet {
	set := cellSet{}
	for p := range pattern.Cells(blocks) {
		set[p] = true
	}
	return set
}

func (s cellSet) step() cellSet {
	near := map[sim.Point]int{}
	for p := range s {
		for i := range int64(9) {
			near[sim.Point{Row: p.Row + i/3 - 1, Col: p.Col + i%3 - 1}]++
		}
	}
	next := cellSet{}
	for p, n := range near { // n counts the cell itself
		if n == 3 || n == 4 && s[p] {
			next[p] = true
		}
	}
	return next
}

func (s cellSet) shifted(rows, cols int64) cellSet {
	moved := cellSet{}
	for p := range s {
		moved[sim.Point{Row: p.Row + rows, Col: p.Col + cols}] = true
	}
	return moved
}

func named(t *testing.T, name string) cellSet {
	t.Helper()
	p, err := Named(name)
	if err != nil {
		t.Fatal(err)
	}
	if box := pattern.Bounds(p.Blocks); box.Row != 0 || box.Col != 0 {
		t.Errorf("%s starts at %v", name, box)
	}
	return setOf(p.Blocks)
}

func TestClassicsBehaveAsPublished(t *testing.T) {
	t.Parallel()
	repeats := map[string]struct {
		alive, period int
		rows, cols    int64
	}{
		"block": {4, 1, 0, 0}, "beehive": {6, 1, 0, 0}, "loaf": {7, 1, 0, 0}, "boat": {5, 1, 0, 0},
		"ship": {6, 1, 0, 0}, "tub": {4, 1, 0, 0}, "pond": {8, 1, 0, 0}, "eater": {7, 1, 0, 0},
		"barge": {6, 1, 0, 0}, "snake": {6, 1, 0, 0},
		"blinker": {3, 2, 0, 0}, "toad": {6, 2, 0, 0}, "beacon": {8, 2, 0, 0}, "clock": {6, 2, 0, 0},
		"pulsar": {48, 3, 0, 0}, "octagon": {16, 5, 0, 0}, "figure-eight": {18, 8, 0, 0}, "galaxy": {48, 8, 0, 0},
		"tumbler": {16, 14, 0, 0}, "pentadecathlon": {12, 15, 0, 0}, "queen-bee-shuttle": {20, 30, 0, 0},
		"glider": {5, 4, 1, 1}, "lwss": {9, 4, 0, -2}, "mwss": {11, 4, 0, -2}, "hwss": {13, 4, 0, -2},
		"copperhead": {28, 10, -1, 0}, "loafer": {20, 7, 0, -1}, "weekender": {36, 7, -2, 0},
		"xq4_153": {5, 4, -1, 1}, "xs4_33": {4, 1, 0, 0}, "xp15_4r4z4r4": {12, 15, 0, 0},
		"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401": {72, 3, 0, 0},
		"xs16_33w33x33y133":                             {16, 1, 0, 0},
	}
	// The rest are known by their population at some step, as published or from bgolly.
	reaches := map[string]struct{ step, alive int }{
		"gosper-gun": {60, 46}, "simkin-gun": {120, 41}, "r-pentomino": {1103, 116}, "diehard": {130, 0},
		"acorn": {100, 76}, "rabbits": {100, 70}, "puffer-train": {100, 170}, "infinite-growth": {100, 142},
		"t-tetromino": {9, 12}, "b-heptomino": {148, 28}, "pi-heptomino": {173, 55}, "herschel": {128, 24},
		"thunderbird": {243, 46}, "row-of-ten": {14, 16},
	}
	for name, want := range repeats {
		start := named(t, name)
		if len(start) != want.alive {
			t.Errorf("%s has %d cells, want %d", name, len(start), want.alive)
		}
		now, end := start, start.shifted(want.rows, want.cols)
		for step := 1; step <= want.period; step++ {
			if now = now.step(); maps.Equal(now, end) != (step == want.period) {
				t.Errorf("%s is wrong at step %d of its period of %d", name, step, want.period)
			}
		}
	}
	for name, want := range reaches {
		now := named(t, name)
		for range want.step {
			now = now.step()
		}
		if len(now) != want.alive {
			t.Errorf("%s has %d cells at step %d, want %d", name, len(now), want.step, want.alive)
		}
	}
	tested := slices.AppendSeq(slices.Collect(maps.Keys(repeats)), maps.Keys(reaches))
	for _, c := range classics {
		if !slices.Contains(tested, c.name) {
			t.Errorf("%s has no test", c.name)
		}
	}
}

func TestNamesAreForgiving(t *testing.T) {
	for typed, name := range map[string]string{
		"Gosper gun": "gosper-gun", "gosper_glider_gun": "gosper-gun", "R pentomino": "r-pentomino",
		"gliders": "glider", "Kok’s galaxy": "galaxy", "die hard": "diehard", " XS4_33 ": "block",
	} {
		if !maps.Equal(named(t, typed), named(t, name)) {
			t.Errorf("%q is not %s", typed, name)
		}
	}
	for typed, want := range map[string]string{
		"glidr": "Did you mean `glider`?", "": "Try `glider`", "xq4_15y": "not a whole apgcode", "xq4_": "not a whole apgcode",
	} {
		if _, err := Named(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Named(%q) = %v, want %q", typed, err, want)
		}
	}
}
