package ecosystem

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"ecobot/sim"
	"ecobot/sim/internal/grid/gridtest"
)

func standingOf(w *world, key string) sim.Standing {
	standings := w.Standings()
	return standings[slices.IndexFunc(standings, func(s sim.Standing) bool { return s.Species.Key == key })]
}

func TestEveryReleaseBringsTheSameEnergy(t *testing.T) {
	for _, eats := range diets {
		for size := 1; size <= 4; size++ {
			for _, evolves := range []string{"nothing", "size"} {
				w := create(t, "size=12 seed=1")
				release(t, w, designBy(t, "ann", fmt.Sprintf("Fluffles eats=%s size=%d evolves=%s", eats, size, evolves)))
				if s := standingOf(w, "fluffles").Species; s.Energy != releaseEnergy || s.Count < 2 || audit(w) != nil {
					t.Errorf("%s: %d animals hold %d; %v", s.Design, s.Count, s.Energy, audit(w))
				}
			}
		}
	}
}

func TestADesignHasNothingThatIsFree(t *testing.T) {
	w := create(t, "seed=1")
	before := marshal(t, w)
	for line, want := range map[string]string{
		"Weeds eats=sun":                   "Your species is an animal",
		"Ghosts speed=2":                   "Your species is an animal",
		"Horde eats=grass start=500":       "There is no option `start`",
		"Plague infects=rabbits":           "There is no option `infects`",
		"Flash eats=grass speed=5":         "from 0 to 4",
		"Mimic eats=grass glyph=r":         "There is no option `glyph`",
		"Rabbits eats=grass":               "The name `rabbits` is taken",
		"Animals eats=grass":               "a whole group of species",
		"Picky eats=gras":                  "Did you mean `grass`?",
		"Fluffle\u0455 eats=grass":         "one alphabet",
		"<@123> eats=grass":                "cannot be a name",
		"Supercalifragilistics eats=grass": "too long",
	} {
		_, err := w.Release(designBy(t, "bob", "Fine eats=grass"), designBy(t, "ann", line))
		expectRefusal(t, err, want)
	}
	if !bytes.Equal(marshal(t, w), before) {
		t.Error("a refused release changed the world")
	}
}

func TestARedesignTakesThePlaceOfItsOwnersSpecies(t *testing.T) {
	w := create(t, "seed=1")
	release(t, w, designBy(t, "ann", "Fluffles eats=grass"))
	release(t, w, designBy(t, "bob", "Fangs eats=Fluffles"))
	advance(t, w, 5)

	release(t, w, designBy(t, "ann", "Fluffles eats=grass speed=2"))
	if s := standingOf(w, "fluffles"); s.Species.Since != 5 || s.Species.Energy != releaseEnergy || s.Born != 0 {
		t.Errorf("the redesign has a past: %+v", s)
	}
	if got := standingOf(w, "fangs").Species.Design; got != "eats=fluffles" {
		t.Errorf("the hunter of a redesign with the same name has %s", got)
	}

	release(t, w, designBy(t, "ann", "Puffles eats=grass"))
	if got := standingOf(w, "fangs").Species.Design; got != "eats=nothing" || w.speciesIndex("fluffles") >= 0 {
		t.Errorf("the hunter of a species that has left has %s, among %v", got, w.keys())
	}
	_, err := w.Release(designBy(t, "bob", "puffles eats=grass"))
	expectRefusal(t, err, "is taken")
}

func TestSecretDesignsMayShareAName(t *testing.T) {
	w := create(t, "scenario=arena")
	release(t, w, designBy(t, "ann", "Rex eats=plants"), designBy(t, "bob", "rex eats=plants"), designBy(t, "cat", "Rex eats=animals"))
	if got, want := w.keys(), []string{"grass", "rex", "rex-2", "rex-3"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheLongestExtinctGiveUpTheirPlaces(t *testing.T) {
	w := open(t, "ecosystem size=60 seed=1 / species grass eats=sun / species dodos eats=grass start=0")
	enter := func(n int) error {
		_, err := w.Release(designBy(t, fmt.Sprint(n), fmt.Sprintf("entry%d eats=plants", n)))
		return err
	}
	for n := range maxSpecies - 2 {
		if err := enter(n); err != nil {
			t.Fatal(err)
		}
	}
	change(t, advance(t, w, 1), sim.Edit{Remove: true, What: "entry9"})
	change(t, advance(t, w, 1), sim.Edit{Remove: true, What: "entry3"})
	for i, leaver := range []string{"entry9", "entry3", "dodos"} {
		if err := enter(100 + i); err != nil || w.speciesIndex(leaver) >= 0 || len(w.species) != maxSpecies {
			t.Fatalf("%s should have made room: %v among %v", leaver, err, w.keys())
		}
	}
	expectRefusal(t, enter(200), "too few have died out")
	if err := enter(0); err != nil {
		t.Errorf("a redesign needs no new place, but got %v", err)
	}
}

func TestAReleaseNeedsRoom(t *testing.T) {
	_, err := create(t, "size=4").Release(designBy(t, "ann", "Fluffles eats=grass"))
	expectRefusal(t, err, "no room for so many animals")
}

func TestAnExtinctionHasItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"species voles eats=nothing start=3":                                                                      "all starved",
		"species voles eats=nothing start=0":                                                                      "there never were any",
		"species voles eats=nothing start=3 / disease flu infects=voles kills=1 lasts=1":                          "all died of disease",
		"species voles eats=nothing start=1 speed=0 / species owls eats=voles size=4 start=8":                     "all were eaten by Owls",
		"species voles eats=nothing start=3 speed=0 / disease flu infects=voles kills=1 lasts=1 start=2 spread=0": "most died of disease",
	} {
		s := standingOf(advance(t, open(t, "ecosystem size=3 seed=1 / %s", text), 100), "voles")
		if s.Cause != want || (s.DiedOut == 0) != (want == "there never were any") {
			t.Errorf("%s: at step %d %q, want %q", text, s.DiedOut, s.Cause, want)
		}
	}
}

func TestTheCauseOfAnExtinctionIsWhatKilledTheLast(t *testing.T) {
	w := advance(t, create(t, "seed=1"), 300)
	set(t, w, "sun=0")
	grass := standingOf(advance(t, w, 200), "grass")
	if grass.Eaten < grass.Starved || grass.Cause != "all of the last 20 starved" {
		t.Errorf("in the dark, after %d were eaten and %d starved: %q", grass.Eaten, grass.Starved, grass.Cause)
	}
}

func TestStandingsSayWhoAteWhom(t *testing.T) {
	w := advance(t, open(t, "ecosystem seed=1 / species grass eats=sun / species voles eats=grass / species owls eats=voles start=2 / species cats eats=voles start=20"), 50)
	s := standingOf(w, "voles")
	if len(s.EatenBy) != 2 || s.EatenBy[0].Name != "Cats" || s.EatenBy[0].Count+s.EatenBy[1].Count != s.Eaten {
		t.Fatalf("%d were eaten, by %v", s.Eaten, s.EatenBy)
	}
	if _, err := w.Rename("cats", "Lynxes"); err != nil {
		t.Fatal(err)
	}
	if _, err := w.Delete("owls"); err != nil {
		t.Fatal(err)
	}
	if got := standingOf(w, "voles"); !slices.Equal(got.EatenBy, []sim.Event{{Name: "Lynxes", Count: s.EatenBy[0].Count}}) || got.Eaten != s.Eaten {
		t.Errorf("after a renaming and a deletion, %d were eaten, by %v", got.Eaten, got.EatenBy)
	}
}

func TestRanks(t *testing.T) {
	w := open(t, `ecosystem seed=1
		species grass eats=sun
		species early eats=grass start=1
		species late eats=grass start=1
		species mice eats=grass start=8
		species deer eats=grass start=2 size=4
		species owls eats=mice start=1`)
	change(t, advance(t, w, 1), sim.Edit{Remove: true, What: "early"})
	change(t, advance(t, w, 1), sim.Edit{Remove: true, What: "late"})
	for key, n := range map[string]int64{"mice": 8, "deer": 2, "owls": 1} {
		change(t, w, sim.Edit{Remove: true, What: key})
		change(t, w, sim.Edit{What: key, Count: n})
	}
	expect := func(want ...string) {
		t.Helper()
		var got []string
		for _, s := range w.Standings() {
			got = append(got, fmt.Sprint(s.Rank, " ", s.Species.Key, " ", s.Score))
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	expect("1 mice 8", "2 deer 2", "3 owls 1", "4 late 0", "5 early 0", "0 grass 0") // Nobody competes.
	w.species[w.speciesIndex("deer")].owner = sim.Owner{ID: "ann"}
	expect(fmt.Sprint("1 owls ", sim.HunterWorth), "2 mice 8", "2 deer 8", "4 late 0", "5 early 0", "0 grass 0")
}

func TestARenamedSpeciesGoesOnAsItWould(t *testing.T) {
	w := advance(t, open(t, "%s", sample), 5)
	want := gridtest.History(t, w.copy(), 20)[:12] // the digest of the boards
	for from, to := range map[string]string{"rabbits": "Hares", "FOXES": "wolves", "mange": "itch"} {
		if _, err := w.Rename(from, to); err != nil {
			t.Fatal(err)
		}
	}
	if got := gridtest.History(t, w, 20)[:12]; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for to, want := range map[string]string{"Grass": "is taken", "plants": "a whole group", "a*b": "cannot be a name"} {
		_, err := w.Rename("hares", to)
		expectRefusal(t, err, want)
	}
	_, err := w.Rename("hare", "bunnies")
	expectRefusal(t, err, "Did you mean `hares`?")
}
