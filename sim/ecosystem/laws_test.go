package ecosystem

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/internal/grid/gridtest"
)

// audit counts everything afresh, and compares that with the world's own books.
func audit(w *world) error {
	var held int64
	counts := map[*species]int64{}
	for _, l := range w.layers() {
		for _, c := range creaturesIn(w, l) {
			if held += int64(c.energy); c.energy <= 0 {
				return fmt.Errorf("one of the %s lives on %d energy", c.of.key, c.energy)
			}
			counts[c.of]++
		}
	}
	if l := w.ledger; l.Sun+l.Released-l.Spent-l.Wasted != held {
		return fmt.Errorf("the living hold %d, but the ledger is %+v", held, l)
	}
	for i := range w.species {
		if s := &w.species[i]; counts[s] != w.counts[i] {
			return fmt.Errorf("there are %d %s, and the world counts %d", counts[s], s.key, w.counts[i])
		}
	}
	return nil
}

func TestEnergyComesFromTheSunAlone(t *testing.T) {
	t.Parallel()
	forRandomWebs(t, 60, func(web randomWeb) {
		w := web.open(t)
		for step := range 100 {
			if step%10 == 9 {
				if did, _ := meddle(t, w, web.dice); audit(w) != nil {
					t.Fatalf("after %s: %v in\n%s", did, audit(w), web)
				}
			}
			before, plants := w.ledger, len(creaturesIn(w, &w.plants))
			if err := audit(advance(t, w, 1)); err != nil {
				t.Fatalf("step %d: %v in\n%s", w.step, err, web)
			}
			now := w.ledger
			if now.Released != before.Released || now.Sun-before.Sun > int64(plants*w.light()) || now.Spent < before.Spent || now.Wasted < before.Wasted {
				t.Fatalf("step %d took the ledger from %+v to %+v, with %d plants in\n%s", w.step, before, now, plants, web)
			}
		}
	})
}

func TestInTheDarkEverythingDies(t *testing.T) {
	t.Parallel()
	forRandomWebs(t, 100, func(web randomWeb) {
		w := advance(t, web.open(t), 30)
		set(t, w, "sun=0")
		if left := advance(t, w, 1000).Populations(); slices.Max(left) > 0 {
			t.Fatalf("%v outlived 1,000 dark steps in\n%s", left, web)
		}
	})
}

func TestNothingIsRespawnedOrShielded(t *testing.T) {
	t.Parallel()
	forRandomWebs(t, 100, func(web randomWeb) {
		w := web.open(t)
		founders := slices.Clone(w.counts)
		for range 150 {
			before := slices.Clone(w.counts)
			advance(t, w, 1)
			for i, r := range w.records {
				var eatenByAll int64
				for eater, n := range r.eatenBy[:len(w.species)] {
					if eatenByAll += n; n > 0 && !eats(&w.species[eater], &w.species[i]) {
						t.Fatalf("%s ate %s in\n%s", w.species[eater].key, w.species[i].key, web)
					}
				}
				accounted := founders[i] + r.fates[born] - eatenByAll - r.fates[starved] - r.fates[diseased] - r.fates[aged]
				if w.counts[i] != accounted || before[i] == 0 && w.counts[i] > 0 {
					t.Fatalf("step %d: %s went from %d to %d, and births and deaths leave %d in\n%s", w.step, w.species[i].key, before[i], w.counts[i], accounted, web)
				}
			}
		}
	})
}

func TestTheOrderOfAFilesLinesChangesNothing(t *testing.T) {
	t.Parallel()
	forRandomWebs(t, 100, func(web randomWeb) {
		shuffled := web
		shuffled.lines = gridtest.Shuffled(web.dice, web.lines)
		a, b := advance(t, web.open(t), 100), advance(t, shuffled.open(t), 100)
		same := func(a, b *creature) bool { return a.of.key == b.of.key && a.energy == b.energy && a.traits == b.traits }
		for i, l := range a.layers() {
			if !maps.EqualFunc(creaturesIn(a, l), creaturesIn(b, b.layers()[i]), same) {
				t.Fatalf("these differ after 100 steps:\n%s\n%s", web, shuffled)
			}
		}
	})
}

// expectEvens fails if a contest that should be fair is more than three standard
// errors from it. The seeds are fixed, so it cannot be flaky.
func expectEvens(t *testing.T, what string, outcomes []float64) {
	t.Helper()
	var lead, decided float64
	for _, x := range outcomes {
		if x != 0 {
			lead, decided = lead+math.Copysign(1, x), decided+1
		}
	}
	if decided < float64(len(outcomes))/4 || math.Abs(lead) > 3*math.Sqrt(decided) {
		t.Errorf("%s: one side leads by %v in the %v of %d runs that were no draw", what, lead, decided, len(outcomes))
	}
}

func TestTwinsAreEquals(t *testing.T) {
	t.Parallel()
	for _, twin := range []string{"eats=sun start=4", "eats=plants start=3", "eats=plants,animals size=2 start=3"} {
		var leads []float64
		forRandomWebs(t, 300, func(web randomWeb) {
			web.lines = append([]string{"species aaa " + twin}, append(web.lines, "species zzz "+twin)...)
			web.heading += " rows=12 cols=12"
			w := advance(t, web.open(t), 25)
			leads = append(leads, float64(population(w, "aaa")-population(w, "zzz")))
		})
		expectEvens(t, twin, leads)
	}
}

func TestATraitThatMakesNoDifferenceDrifts(t *testing.T) {
	t.Parallel()
	// Nothing hunts the rabbits, so the black ground must not draw their shade to it.
	var moves []float64
	for seed := range 60 {
		w := create(t, "size=12 ground=100 foxes-start=0 rabbits-evolves=shade seed=%d", seed)
		before := reading(w, "rabbits", sim.TraitMean)
		if population(advance(t, w, 200), "rabbits") > 0 {
			moves = append(moves, reading(w, "rabbits", sim.TraitMean)-before)
		}
	}
	expectEvens(t, "shade without hunters", moves)
}

func TestWithoutMutationEveryTraitIsAFounders(t *testing.T) {
	t.Parallel()
	type heritage struct {
		species string
		traits  [traitCount]uint16
	}
	forRandomWebs(t, 60, func(web randomWeb) {
		web.heading += " mutation=0"
		// Genes recombine.
		web.lines = slices.DeleteFunc(web.lines, func(line string) bool { return strings.HasPrefix(line, geneWord) })
		w, founders := web.open(t), map[heritage]bool{}
		for _, c := range creaturesIn(w, &w.animals) {
			founders[heritage{c.of.key, c.traits}] = true
		}
		for _, c := range creaturesIn(advance(t, w, 100), &w.animals) {
			if !founders[heritage{c.of.key, c.traits}] {
				t.Fatalf("no founder of the %s had the traits %v in\n%s", c.of.key, c.traits, web)
			}
		}
	})
}

func TestAWorldGoesOnTheSameHoweverItIsSplitClonedOrStored(t *testing.T) {
	t.Parallel()
	forRandomWebs(t, 40, func(web randomWeb) {
		w := web.open(t)
		for range 10 {
			before, clone := marshal(t, w), w.copy()
			did, err := meddle(t, w, web.dice)
			if _, friendly := errors.AsType[*sim.UserError](err); err != nil && (!friendly || !bytes.Equal(marshal(t, w), before)) {
				t.Fatalf("%s failed with %q, and must say why and change nothing, in\n%s", did, err, web)
			}
			stored, err := kind.Decode(marshal(t, w), sim.ChatLimits())
			if err != nil {
				t.Fatalf("after %s: %v in\n%s", did, err, web)
			}
			gridtest.Step(t, gridtest.Step(t, stored, 3), 4)
			if !bytes.Equal(marshal(t, advance(t, w, 7)), marshal(t, stored)) {
				t.Fatalf("after %s, the stored world goes on differently in\n%s", did, web)
			}
			if !bytes.Equal(marshal(t, clone), before) {
				t.Fatalf("%s changed a clone of\n%s", did, web)
			}
		}
	})
}
