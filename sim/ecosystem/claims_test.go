package ecosystem

import (
	"flag"
	"math"
	"slices"
	"testing"

	"ecobot/sim"
)

var (
	seedCount = flag.Int("seeds", 0, "measure each claim and its control over this many seeds; docs/ecosystem.md has the figures for 200")
	firstSeed = flag.Int("first-seed", 1_000_001, "the first of those seeds; tune on others than the default")
)

// A claim is what a lesson tells a class. It must hold in nine runs of ten, and in
// no more than one of ten under its control.
type claim struct {
	name, settings, control string
	holds                   func(t *testing.T, w *world, isControl bool) bool
}

var claims = []claim{
	{"meadow", "scenario=meadow", "sun=0", func(t *testing.T, w *world, _ bool) bool {
		s := advance(t, w, 1000).Status().Species
		grass, rabbits, foxes := s[0], s[1], s[2]
		return foxes.Count > 0 && rabbits.Count > foxes.Count && grass.Count > 0 &&
			grass.Intake > rabbits.Intake && rabbits.Intake > foxes.Intake &&
			grass.Energy > rabbits.Energy && rabbits.Energy > foxes.Energy
	}},
	{"capacity", "scenario=capacity", "sun=50", func(t *testing.T, w *world, _ bool) bool {
		n := history(t, w, "limpets", 600)
		growth := func(from int) int64 { return n[from+25] - n[from] }
		fastest := max(growth(50), growth(75), growth(100))
		level, later := mean(n[300:450]), mean(n[450:])
		return fastest > 2*growth(0) && fastest > 2*growth(200) && level > 120 && later > 0.85*level && later < 1.15*level
	}},
	{"cascade", "scenario=cascade", "", func(t *testing.T, w *world, isControl bool) bool {
		before := mean(history(t, w, "kelp", 200)[100:])
		if !isControl && population(w, "otters") > 0 {
			change(t, w, sim.Edit{Remove: true, What: "otters"})
		}
		return mean(history(t, w, "kelp", 200)[100:]) < before/2
	}},
	{"rivals", "scenario=rivals", "clover-start=400 hares-eats=clover", func(t *testing.T, w *world, _ bool) bool {
		advance(t, w, 800)
		return (population(w, "rabbits") == 0) != (population(w, "hares") == 0)
	}},
	{"invasion", "scenario=invasion", "owls-eats=voles,toads", func(t *testing.T, w *world, _ bool) bool {
		advance(t, w, 400)
		return population(w, "voles") == 0 && population(w, "toads") > 0
	}},
	{"moths", "scenario=moths", "birds-start=0", func(t *testing.T, w *world, _ bool) bool {
		before := reading(advance(t, w, 100), "moths", sim.TraitMean)
		set(t, w, "ground=90")
		return reading(advance(t, w, 1000), "moths", sim.TraitMean) >= before+20
	}},
	{"drift", "scenario=drift", "", func(t *testing.T, w *world, isControl bool) bool {
		snails := "islanders"
		if isControl {
			snails = "mainlanders"
		}
		before := reading(w, snails, sim.TraitSpread)
		return reading(advance(t, w, 3000), snails, sim.TraitSpread) < before/4 && population(w, snails) > 0
	}},
	{"outbreak", "scenario=outbreak flu-immune=90%", "flu-immune=0", func(t *testing.T, w *world, _ bool) bool {
		peak := 0.0
		for range 100 {
			peak = max(peak, reading(advance(t, w, 1), "flu", sim.NumberIll))
		}
		return peak <= 15 && reading(w, "flu", sim.NumberIll) == 0
	}},
	{"islands", "scenario=islands", "corridors=3", func(t *testing.T, w *world, _ bool) bool {
		advance(t, w, 800)
		return population(w, "foxes") == 0 && population(w, "rabbits") > 0
	}},
	{"field", "scenario=field", "", func(t *testing.T, w *world, isControl bool) bool {
		species := w.speciesIndex("clover")
		if isControl {
			species = w.speciesIndex("snails")
		}
		// Counts of things that are scattered at random have a variance no greater than their mean.
		var sum, squares float64
		for i := range int64(144) {
			n := float64(len(advance(t, w, 50-w.step).Sample(species, sim.Rect{Row: i / 12 * 5, Col: i % 12 * 5, Rows: 5, Cols: 5})))
			sum, squares = sum+n, squares+n*n
		}
		return squares-sum*sum/144 > 2*sum
	}},
	{"fishery", "scenario=fishery", "", func(t *testing.T, w *world, isControl bool) bool {
		share := int64(25)
		if isControl {
			share = 75
		}
		for range 8 {
			change(t, w, sim.Edit{Remove: true, What: "fish", Count: max(population(w, "fish")*share/100, 1)})
			if population(advance(t, w, 12), "fish") == 0 {
				break
			}
		}
		return population(w, "fish") > 600
	}},
	{"hardy-weinberg", "scenario=hardy-weinberg", "colour-survive=100%/100%/0", func(t *testing.T, w *world, _ bool) bool {
		colour := pool(advance(t, w, 300), "colour")
		return math.Abs(colour.P()-0.5) < 0.1 && math.Abs(float64(colour[sim.OneA])/colour.Expected()[sim.OneA]-1) < 0.15
	}},
	{"inbreeding", "scenario=hardy-weinberg patches=6 beetles-mates=near", "beetles-mates=anywhere", func(t *testing.T, w *world, _ bool) bool {
		colour := pool(advance(t, w, 1000), "colour")
		return float64(colour[sim.OneA]) < 0.8*colour.Expected()[sim.OneA] && colour.ChiSquare() > sim.ChiSquareLimit
	}},
	{"bottleneck", "scenario=bottleneck", "", func(t *testing.T, w *world, isControl bool) bool {
		before := population(advance(t, w, 100), "snails")
		if !isControl {
			mustDo(t, w, "remove all but 5 snails")
		}
		advance(t, w, 200)
		return population(w, "snails") >= before*8/10 && slices.ContainsFunc(w.genes, func(g gene) bool { return pool(w, g.key).CopiesOfA() == 0 })
	}},
	{"peppered", "scenario=peppered", "birds-start=0", func(t *testing.T, w *world, _ bool) bool {
		colour := pool(advance(t, w, 600), "colour")
		return colour.P() > 0.6 && colour[sim.OneA] > 2*colour[sim.NoA]
	}},
	{"sickle", "scenario=sickle", "malaria-start=0", func(t *testing.T, w *world, _ bool) bool {
		return pool(advance(t, w, 1000), "sickle").P() > 0.15
	}},
	// This is the second half of the law that defaults work. The first half is meadow's claim.
	{"camouflage", "ground=90 rabbits-evolves=shade", "foxes-start=0", func(t *testing.T, w *world, _ bool) bool {
		return reading(advance(t, w, 1000), "rabbits", sim.TraitMean) >= 60
	}},
}

func TestClaims(t *testing.T) {
	// With a few seeds, one miss is no evidence against nine in ten.
	seeds, misses := 3, 1
	if *seedCount > 0 {
		seeds, misses = *seedCount, *seedCount/10
	} else if testing.Short() {
		t.Skip("the claims take seconds")
	}
	for _, c := range claims {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			held, heldInControl := 0, 0
			for seed := *firstSeed; seed < *firstSeed+seeds; seed++ {
				if c.holds(t, create(t, "%s seed=%d", c.settings, seed), false) {
					held++
				}
				if c.holds(t, create(t, "%s %s seed=%d", c.settings, c.control, seed), true) {
					heldInControl++
				}
			}
			t.Logf("%s holds for %d seeds of %d, and for %d in its control", c.name, held, seeds, heldInControl)
			if held < seeds-misses || heldInControl > misses {
				t.Fail()
			}
		})
	}
}

func TestEveryScenarioButTheArenaHasAClaim(t *testing.T) {
	for _, name := range scenarioNames {
		if name != "arena" && !slices.ContainsFunc(claims, func(c claim) bool { return c.name == name }) {
			t.Errorf("%s has no claim", name)
		}
	}
}

// history takes steps, and returns a species' number before the first and after each.
func history(t *testing.T, w *world, key string, steps int) []int64 {
	counts := []int64{population(w, key)}
	for range steps {
		counts = append(counts, population(advance(t, w, 1), key))
	}
	return counts
}

func mean(values []int64) float64 {
	var sum int64
	for _, v := range values {
		sum += v
	}
	return float64(sum) / float64(len(values))
}
