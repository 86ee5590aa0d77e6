package ecosystem

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/internal/grid/gridtest"
)

func describe(t testing.TB, w *world) string {
	t.Helper()
	var text strings.Builder
	if err := kind.Exports[0].Write(t.Context(), &text, w); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// expectSameDescription reads a world's description back, and compares every option
// of its species and diseases, and its walls.
func expectSameDescription(t *testing.T, w *world) {
	t.Helper()
	text := describe(t, w)
	again := open(t, "%s", text)
	options := func(w *world) (all []string) {
		for _, o := range w.options() {
			if o.Of != "" && o.Name != o.Of+"-glyph" && o.Name != o.Of+"-start" {
				all = append(all, o.Name+"="+o.Default)
			}
		}
		return all
	}
	if got, want := options(again), options(w); !slices.Equal(got, want) {
		t.Fatalf("the options are %v, want %v, from\n%s", got, want, text)
	}
	if again.rows != w.rows || !slices.Equal(again.find(again.isWall), w.find(w.isWall)) || describe(t, again) != text {
		t.Fatalf("this comes back with other walls, or as another text:\n%s\n%s", text, describe(t, again))
	}
}

func TestADescriptionStartsTheSameWorld(t *testing.T) {
	t.Parallel()
	same := func(w *world) {
		text := describe(t, w)
		if got, want := gridtest.History(t, open(t, "%s", text), 10), gridtest.History(t, w, 10); got != want {
			t.Errorf("got %s, want %s, from\n%s", got, want, text)
		}
	}
	for _, name := range scenarioNames {
		same(create(t, "scenario=%s", name))
	}
	forRandomWebs(t, 50, func(web randomWeb) { same(web.open(t)) })
}

func TestADescriptionHasEveryChange(t *testing.T) {
	t.Parallel()
	forRandomWebs(t, 60, func(web randomWeb) {
		w := web.open(t)
		for range 8 {
			if _, err := meddle(t, w, web.dice); err == nil {
				expectSameDescription(t, w)
			}
		}
	})
}

func TestADescriptionSaysOnlyWhatIsNotUsual(t *testing.T) {
	w := create(t, "seed=7 rows=2 cols=4 foxes-speed=2")
	change(t, w, sim.Edit{What: "walls", At: &sim.Point{Col: 1}, To: &sim.Point{Row: 1, Col: 1}})
	const want = "ecosystem seed=7\nspecies grass eats=sun\nspecies rabbits eats=grass\nspecies foxes eats=rabbits speed=2\n.#..\n.#..\n"
	if got := describe(t, w); got != want {
		t.Errorf("got\n%s", got)
	}
}

// Members and walls can fill a world with more founders than it could start with.
func TestACrowdedWorldsDescriptionReadsBack(t *testing.T) {
	t.Parallel()
	names := []string{"eats", "infects", "start", "glyph", "İ", "Ωmega", "x", "grass-start", "Species-2", "rows-of", "y" + strings.Repeat("-z", 9)}
	forRandomWebs(t, 60, func(web randomWeb) {
		w, d := web.open(t), web.dice
		if d.Below(2) == 0 {
			w = create(t, "scenario=arena size=%d seed=%d", 6+d.Below(10), d.Below(1000))
		}
		for turn := range 16 {
			var err error
			switch thing := oneOf(d, w.Things()...); d.Below(7) {
			case 0:
				_, err = meddle(t, w, d)
			case 1:
				_, err = w.Edit(t.Context(), sim.Edit{What: wallsName, Count: int64(d.Below(w.rows * w.cols))})
			case 2:
				glyph := oneOf(d, []byte(plantGlyphs+"*%$!?0a")...)
				_, err = w.Define(thing, []sim.Setting{{Key: "glyph", Value: formatGlyph(glyph)}})
			case 3:
				_, err = w.Rename(thing, oneOf(d, names...))
			default:
				for _, key := range w.keys() { // This makes room for the next member.
					_, _ = w.Edit(t.Context(), sim.Edit{What: key, Remove: true})
				}
				_, err = w.Release(designBy(t, fmt.Sprint("member", turn), fmt.Sprintf("design%d eats=plants size=%d", turn, 1+d.Below(2))))
			}
			if err == nil {
				expectSameDescription(t, w)
			}
		}
	})
}

func TestEverySpeciesOfACrowdedArenaStartsAgain(t *testing.T) {
	w := create(t, "scenario=arena size=12 seed=1")
	for i := range 7 {
		release(t, w, designBy(t, fmt.Sprint("member", i), fmt.Sprintf("design%d eats=plants", i)))
		change(t, w, sim.Edit{What: fmt.Sprint("design", i), Remove: true})
	}
	text := describe(t, w)
	if again := open(t, "%s", text); slices.Contains(again.counts, 0) {
		t.Errorf("the populations are %v, from\n%s", again.counts, text)
	}
}
