package grid_test

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/internal/grid/gridtest"
	"ecobot/sim/predator"
)

// edit reads "add WHAT [N] [at ROW COL [to ROW COL]]", or the same with "remove".
func edit(command string) sim.Edit {
	command, position, placed := strings.Cut(command, " at ")
	var verb string
	var e sim.Edit
	_, _ = fmt.Sscan(command, &verb, &e.What, &e.Count)
	e.Remove = verb == "remove"
	if placed {
		e.At = new(sim.Point)
		_, _ = fmt.Sscan(position, &e.At.Row, &e.At.Col)
	}
	if _, end, isLine := strings.Cut(position, " to "); isLine {
		e.To = new(sim.Point)
		_, _ = fmt.Sscan(end, &e.To.Row, &e.To.Col)
	}
	return e
}

func TestEdits(t *testing.T) {
	for _, test := range []struct{ board, command, want, said string }{
		{"o../...", "add swoopie at 1 2", "o../..x", "Added 1 Swoopie at row 1, column 2."},
		{"o../...", "add swoopies at 0 0", "ox./...", "Added 1 Swoopie at row 0, column 1, as near as could be to row 0, column 0."},
		{".../.x./...", "add prey 4 at 1 1", ".o./oxo/.o.", "Added 4 Zoomies around row 1, column 1."},
		{"o.", "add predator", "ox", "Added 1 Swoopie at row 0, column 1."},
		{"o.....", "add predators", "oxxxxx", "Added 5 Swoopies."},
		{"o..", "add swoopies", "oxx", "Added 2 Swoopies."},
		{"o..", fmt.Sprint("add swoopies ", int64(math.MaxInt64)), "oxx", "Added 2 Swoopies, not 9,223,372,036,854,775,807: there was no room for more."},
		{"ooo", "add swoopies 2 at 0 0", "xxo", "Added 2 Swoopies around row 0, column 0. The grid was full, so 2 Zoomies made way."},
		{"xox", "remove swoopies", ".o.", "Removed 2 Swoopies."},
		{"xox", "remove swoopies 3", ".o.", "Removed 2 Swoopies, not 3: there were no more."},
		{"xox", "remove swoopies at 0 2", "xo.", "Removed 1 Swoopie at row 0, column 2."},
		{"p../...", "add walls 3 at 0 2", "p##/..#", "Added 3 walls around row 0, column 2."},
		{"o../.x./...", "add walls at 1 2 to 1 0", "o../###/...", "Added 3 walls from row 1, column 2 to row 1, column 0. They replaced 1 living thing."},
		{"p#./.../...", "add wall at 0 1 to 2 1", "p#./.#./.#.", "Added 2 walls from row 0, column 1 to row 2, column 1."},
		{"##p#", "remove walls at 0 1 to 0 3", "#.p.", "Removed 2 walls from row 0, column 1 to row 0, column 3."},
		{"#p/p#", "remove walls", ".p/p.", "Removed 2 walls."},
		{"p.", "add herbivore", "pA", "Added 1 animal at row 0, column 1."},
		{"pa#", "add carnivores", "pC#", "Added 1 carnivore at row 0, column 1. The grid was full, so 1 animal made way."},
		{"aa#", "add plant at 0 0", "Pa#", "Added 1 plant at row 0, column 0. The grid was full, so 1 animal made way."},
		{"##", "add plant at 0 1", "#P", "Added 1 plant at row 0, column 1. The grid was full, so 1 wall made way."},
	} {
		t.Run(test.board+" "+test.command, func(t *testing.T) {
			kind := kindOf(test.board)
			w := gridtest.Map(t, kind, test.board, "")
			said, err := w.Edit(t.Context(), edit(test.command))
			if got := gridtest.Board(w); err != nil || got != test.want || said != test.said {
				t.Fatalf("got %s, %q, %v; want %s, %q", got, said, err, test.want, test.said)
			}
			if stored := decode(t, kind, marshal(t, w)); !stored.Status().Edited || !slices.Equal(stored.Populations(), w.Populations()) {
				t.Errorf("stored as %+v", stored.Status())
			}
		})
	}
}

func TestEditsInPlainEnglish(t *testing.T) {
	for _, test := range []struct {
		edit sim.Edit
		want string
	}{
		{sim.Edit{What: "a swoopie"}, "Added 1 Swoopie at"},
		{sim.Edit{Remove: true, What: "all the swoopies"}, "Removed 2 Swoopies."},
		{sim.Edit{Remove: true, What: "swoopie all"}, "Removed 2 Swoopies."},
		{sim.Edit{What: "all swoopies"}, "nothing called `all swoopies`"},
		{sim.Edit{Remove: true, What: "all"}, "nothing called `all`"},
	} {
		said, err := gridtest.Map(t, predator.Kind(), "xox...", "").Edit(t.Context(), test.edit)
		if got := fmt.Sprint(said, err); !strings.Contains(got, test.want) {
			t.Errorf("%+v: got %q, want %q", test.edit, got, test.want)
		}
	}
}

func TestEditsFallEvenly(t *testing.T) {
	gridtest.Odds(t, map[string]float64{"..o": 1. / 3, ".o.": 1. / 3, "o..": 1. / 3}, func(seed int) string {
		w := gridtest.Map(t, predator.Kind(), "ooo", "seed=%d", seed)
		if _, err := w.Edit(t.Context(), edit("remove zoomies 2")); err != nil {
			t.Fatal(err)
		}
		return gridtest.Board(w)
	})
}

func TestRefusedEditsChangeNothing(t *testing.T) {
	for _, test := range []struct{ board, command, want string }{
		{"o.", "add swopies", "Did you mean `swoopies`?"},
		{"o.", "add plants", "A predator world has nothing called `plants`. It has `zoomies`, `swoopies` and `walls`."},
		{"o.", "add walls at 0 0 to 0 2", "Row 0, column 2 is off the grid."},
		{"o.", "add zoomies at 0 0 to 0 1", "Only walls go in a line. Try `add zoomies 5 at 0 0`."},
		{"o#", "add walls at 0 1 to 0 1", "That line is all wall already."},
		{"o#", "remove walls at 0 0 to 0 0", "There are no walls on that line."},
		{"p.", "add `@everyone", "called `'@everyone`. It has `plants`, `animals`, `carnivores` and `walls`."},
		{"o.", "add swoopie at 0 2", "Row 0, column 2 is off the grid. Rows go from 0 to 0, and columns from 0 to 1."},
		{"o.", "remove zoomie at -1 0", "off the grid"},
		{"o.", "remove swoopies", "There are no Swoopies to remove."},
		{"oox", "add zoomies", "The grid is full. Make room first, as with `remove zoomies 10`."},
		{"##p", "add walls", "`remove walls 10`"},
	} {
		w := gridtest.Map(t, kindOf(test.board), test.board, "")
		before := marshal(t, w)
		_, err := w.Edit(t.Context(), edit(test.command))
		wantRefusal(t, err, test.want)
		if !bytes.Equal(before, marshal(t, w)) {
			t.Errorf("%s changed the world", test.command)
		}
	}
}

func TestNothingCrossesALineOfWalls(t *testing.T) {
	for board, line := range map[string]string{
		"PPP....../PP......./P......../........./.........": "4 0 to 0 4",
		"ooo....../oo......./o......../........./.........": "0 4 to 4 0",
	} {
		w := gridtest.Map(t, kindOf(board), board, "seed=1")
		if _, err := w.Edit(t.Context(), edit("add walls at "+line)); err != nil {
			t.Fatal(err)
		}
		after := gridtest.Board(gridtest.Step(t, w, 500))
		for row := range strings.SplitSeq(after, "/") {
			if beyond := row[strings.LastIndex(row, "#")+1:]; strings.Trim(beyond, ".") != "" || w.Populations()[0] == 0 {
				t.Fatalf("%s became %s", board, after)
			}
		}
	}
}

func TestCrowdedCritterBreedsOnceThereIsRoom(t *testing.T) {
	w := gridtest.Step(t, gridtest.Map(t, predator.Kind(), "oo", ""), 5000)
	if _, err := w.Edit(t.Context(), edit("remove zoomie")); err != nil {
		t.Fatal(err)
	}
	if got := gridtest.Board(gridtest.Step(t, decode(t, predator.Kind(), marshal(t, w)), 1)); got != "oo" {
		t.Errorf("got %s", got)
	}
}

func TestIdeasSuitTheWorld(t *testing.T) {
	for board, want := range map[string]string{
		"oooox.": "add swoopies 1 | remove zoomies 2",
		"oxxx.":  "remove swoopies 2 | remove zoomies 1",
		"ooo":    "add swoopies 1",
		"x.":     "add zoomies 1",
		"xxx":    "add zoomies 1",
		"pp#":    "add animals 1 | add carnivores 1",
		"..":     "add plants 1 | add animals 1",
	} {
		kind := kindOf(board)
		if got := strings.Join(kind.Ideas(gridtest.Map(t, kind, board, "").Status()), " | "); got != want {
			t.Errorf("%s: got %q, want %q", board, got, want)
		}
	}
}

func TestIdeasCanBeCarriedOut(t *testing.T) {
	dice := gridtest.NewDice(1)
	for _, glyphs := range []string{"o", "x", "ox", ".ox", ".", "p", "c", "ac", "pac", "#p.", "#pac.", "#", "#a", "#ac"} {
		for range 30 {
			board, kind := gridtest.RandomBoard(dice, glyphs), kindOf(glyphs)
			w := gridtest.Map(t, kind, board, "")
			for _, idea := range kind.Ideas(w.Status()) {
				if _, err := w.Clone().Edit(t.Context(), edit(idea)); err != nil {
					t.Errorf("%s on %s: %v", idea, board, err)
				}
			}
		}
	}
}
