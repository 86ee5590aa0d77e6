package grid_test

import (
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/internal/grid/gridtest"
)

func TestMapsAsTyped(t *testing.T) {
	for typed, want := range map[string]string{
		"Oo./Xx.":              "oo./xx.",
		"  o.x \t/x.o\u00a0\r": "o.x/x.o",
		"o…./….x":              "o..../....x",
		"/o.//.x/ /":           "o./.x",
		"o . x/. . .":          "o.x/...",
		"PpAaCc/,~^#..":        "PpAaCc/,~^#..",
		"Wwp/Zzp":              "##p/..p",
	} {
		if got := gridtest.Board(gridtest.Map(t, kindOf(typed), typed, "")); got != want {
			t.Errorf("%q: got %s, want %s", typed, got, want)
		}
	}
}

func TestMapsLoadAtThreeHealths(t *testing.T) {
	const want = "plants 1 at 90, animals 1 at 50, carnivores 1 at 15"
	if got := gridtest.Summary(gridtest.Map(t, kindOf("Pa^"), "Pa^", "")); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFaultyMaps(t *testing.T) {
	for _, test := range []struct{ options, board, want string }{
		{"", "o../.0.", "Line 3 has `0`, which means nothing on a predator map. Use `o`, `x`, `#` and `.`."},
		{"", "oz", "Line 2 has `z`"},
		{"", "p`", "Line 2 has `'`"},
		{"", "o. x", "Line 2 has a space"},
		{"", "o..//..", "Line 4 is 2 wide, but the rows above it are 3."},
		{"", " /", "The map has no rows."},
		{"", strings.Repeat("o", 201), "Line 2 makes the map too large: the limit is 200 cells a side."},
		{"", strings.Repeat("o/", 201), "Line 202 makes the map too large"},
		{"size=3", "o../...", "The first line says `size=3`, but the map, which is 2×3, shows otherwise."},
		{"prey=2", "o..", "`prey=2`"},
		{"starv=2", "o..", "Did you mean `starve`?"},
	} {
		_, err := kindOf(test.board).FromMap(gridtest.Settings("%s", test.options), strings.Split(test.board, "/"), 2, sim.ChatLimits())
		wantRefusal(t, err, test.want)
	}
}

func FuzzMap(f *testing.F) {
	f.Add("seed=1 size=2 prey=1", "o./.x")
	f.Add("plant-gain=100 animal-move-above=0", "P… /wz^a")
	f.Fuzz(func(t *testing.T, options, board string) {
		for _, kind := range kinds {
			w, err := kind.FromMap(gridtest.Settings("%s", options), strings.Split(board, "/"), 2, sim.ChatLimits())
			if err != nil {
				wantRefusal(t, err, ".")
				continue
			}
			if shown := gridtest.Board(w); gridtest.Board(gridtest.Map(t, kind, shown, "")) != shown {
				t.Errorf("the board %s does not load as itself", shown)
			}
			checkSound(t, w)
		}
	})
}
