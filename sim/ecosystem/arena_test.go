package ecosystem

import (
	"cmp"
	"flag"
	"fmt"
	"slices"
	"testing"

	"ecobot/sim"
	"ecobot/sim/internal/grid/gridtest"
)

var roundCount = flag.Int("rounds", 0, "play this many rounds of the arena's round robin; docs/ecosystem.md has the figures for 200")

const (
	classSize    = 30
	contestSteps = 500

	grazer   = "plants"
	hunter   = "animals"
	omnivore = "plants,animals"
)

var diets = []string{grazer, hunter, omnivore}

// An entry is a design in a contest.
type entry struct {
	eats               string
	speed, sight, size int
}

func (e entry) String() string {
	return fmt.Sprintf("eats=%s speed=%d sight=%d size=%d", e.eats, e.speed, e.sight, e.size)
}

// A sensible design can move and see, and does not overpay for speed.
func (e entry) sensible() bool { return (e.speed == 1 || e.speed == 2) && e.sight > 0 }

// A careless design cannot move, or is blind, or takes all the speed that there is.
func (e entry) careless() bool { return e.speed == 0 || e.sight == 0 || e.speed == 4 }

// designGrid returns 60 designs for each diet.
func designGrid(diets ...string) (grid []entry) {
	for _, eats := range diets {
		for speed := range 5 {
			for _, sight := range []int{0, 1, 2, 4} {
				for _, size := range []int{1, 2, 4} {
					grid = append(grid, entry{eats, speed, sight, size})
				}
			}
		}
	}
	return grid
}

// contest returns the rank of each entry.
func contest(t testing.TB, seed int, field []entry) []int {
	w, designs := create(t, "scenario=arena seed=%d", seed), make([]sim.Design, len(field))
	for i, e := range field {
		designs[i] = designBy(t, fmt.Sprint(i), fmt.Sprintf("entry%d %s", i, e))
	}
	release(t, w, designs...)
	ranks := make([]int, len(field))
	for _, s := range advance(t, w, contestSteps).Standings() {
		if i := slices.IndexFunc(designs, func(d sim.Design) bool { return d.Owner == s.Species.Owner }); i >= 0 {
			ranks[i] = s.Rank
		}
	}
	return ranks
}

func percent(part, whole int) int { return (100*part + whole/2) / whole }

// In each round the whole grid is dealt into classes, so every design plays once.
func TestArenaRoundRobin(t *testing.T) {
	if *roundCount == 0 {
		t.Skip("give -rounds")
	}
	t.Parallel()
	grid, dice := designGrid(diets...), gridtest.NewDice(uint64(*firstSeed))
	wins, dietWins := map[entry]int{}, map[string]int{}
	var contests, meetings, sensibleAhead int
	for range *roundCount {
		for field := range slices.Chunk(gridtest.Shuffled(dice, grid), classSize) {
			ranks := contest(t, *firstSeed+contests, field)
			contests++
			dietWins[field[slices.Index(ranks, 1)].eats]++
			for i, e := range field {
				if ranks[i] == 1 {
					wins[e]++
				}
				for j, other := range field {
					if e.sensible() && other.careless() {
						if meetings++; ranks[i] < ranks[j] {
							sensibleAhead++
						}
					}
				}
			}
		}
	}
	slices.SortStableFunc(grid, func(a, b entry) int { return cmp.Compare(wins[b], wins[a]) })
	t.Logf("%d designs won at least one of the %d contests", len(wins), contests)
	for _, e := range grid[:5] {
		check(t, 2*wins[e] < *roundCount, "%s won %d%% of its contests", e, percent(wins[e], *roundCount))
	}
	for _, eats := range diets {
		check(t, 10*dietWins[eats] >= contests, "eats=%s won %d%% of all contests", eats, percent(dietWins[eats], contests))
	}
	check(t, 4*sensibleAhead >= 3*meetings, "a sensible design finished ahead of a careless one in %d%% of their meetings", percent(sensibleAhead, meetings))

	// Among weak designs a strong one is flattered, so the best also meet each other.
	clear(wins)
	for final := range *roundCount {
		wins[grid[slices.Index(contest(t, *firstSeed+contests+final, grid[:classSize]), 1)]]++
	}
	best := slices.MaxFunc(grid, func(a, b entry) int { return cmp.Compare(wins[a], wins[b]) })
	check(t, 2*wins[best] < *roundCount, "among the best %d, %s won most often: %d%%", classSize, best, percent(wins[best], *roundCount))
}

func TestTheBestDesignDependsOnTheCompany(t *testing.T) {
	if *roundCount == 0 {
		t.Skip("give -rounds")
	}
	t.Parallel()
	pair, contests := []entry{{grazer, 2, 2, 1}, {hunter, 2, 4, 2}}, *roundCount
	for company, favourite := range map[string]int{grazer: 1, hunter: 0} {
		dice, ahead := gridtest.NewDice(uint64(*firstSeed)), 0
		for i := range contests {
			others := gridtest.Shuffled(dice, designGrid(company))[:classSize-len(pair)]
			if ranks := contest(t, *firstSeed+i, slices.Concat(pair, others)); ranks[favourite] < ranks[1-favourite] {
				ahead++
			}
		}
		check(t, 2*ahead > contests, "where the others have eats=%s, %s beat %s in %d%%", company, pair[favourite], pair[1-favourite], percent(ahead, contests))
	}
}

func BenchmarkContest(b *testing.B) {
	field := gridtest.Shuffled(gridtest.NewDice(1), designGrid(diets...))[:classSize]
	for b.Loop() {
		contest(b, 1, field)
	}
}

// check reports a measurement, and fails the test if it is not good enough.
func check(t *testing.T, ok bool, format string, args ...any) {
	t.Helper()
	if ok {
		t.Logf(format, args...)
	} else {
		t.Errorf("FALLS SHORT: "+format, args...)
	}
}
