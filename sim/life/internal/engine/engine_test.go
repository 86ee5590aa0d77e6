package engine

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/life/internal/automaton"
	"ecobot/sim/life/internal/format"
	"ecobot/sim/life/internal/kernel"
	"ecobot/sim/life/internal/naive"
	"ecobot/sim/life/internal/pattern"
)

const plenty = 256 << 20

func universe(t testing.TB, rule pattern.Rule, blocks []pattern.Block, memory int64) *Universe {
	t.Helper()
	u, err := New(t.Context(), &pattern.Pattern{Rule: rule, Blocks: blocks}, memory)
	if err != nil {
		t.Fatal(err)
	}
	return u
}

func named(t testing.TB, name string, memory int64) *Universe {
	t.Helper()
	p, err := format.Named(name)
	if err != nil {
		t.Fatal(err)
	}
	return universe(t, p.Rule, p.Blocks, memory)
}

func advance(t testing.TB, u *Universe, n int64) {
	t.Helper()
	if done, err := u.Advance(t.Context(), n); done != n || err != nil {
		t.Fatalf("took %d of %d steps: %v", done, n, err)
	}
}

func encoded(t testing.TB, u *Universe) []byte {
	t.Helper()
	data, err := u.Append(nil)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// These force the policy's hand until they are next called.
func onTiles(u *Universe) { u.stake, u.backoff = 0, math.MaxInt64/4 }
func onHashLife(u *Universe) {
	if u.updateTree() != nil {
		panic("no memory for the tree")
	}
	u.field = nil
	u.bet(math.MaxInt64 / 16)
}

func agree(t *testing.T, seed uint64, u *Universe, want naive.Cells) {
	t.Helper()
	population, bounds := u.Population(), u.Bounds()
	blocks, err := u.Blocks(t.Context(), math.MaxInt)
	if err != nil || !maps.Equal(naive.Of(blocks), want) {
		t.Fatalf("seed %d, %v: the cells differ from the naive model's (%v)", seed, u.rule, err)
	}
	if wantBounds := pattern.BoundsOf(slices.Collect(maps.Keys(want))); population != int64(len(want)) || bounds != wantBounds {
		t.Fatalf("seed %d, %v: %d cells in %v, want %d in %v", seed, u.rule, population, bounds, len(want), wantBounds)
	}
}

func TestEnginesFollowTheNaiveModelOnThePlane(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 2))
		rule := naive.Rule(random)
		if seed%6 == 0 {
			table := automaton.NewTable(func(b *automaton.Block) bool { return bytes.Count(b[:], []byte{1}) > 1 && random.IntN(4) == 0 })
			rule = pattern.Rule{Automaton: automaton.Generations("table", table, 2)}
		}
		far := []int64{0, 0, -1 << 40, 1 << 58}[random.IntN(4)]
		want := naive.Soup(random, sim.Rect{Row: far + random.Int64N(60) - 40, Col: random.Int64N(60) - 40 - far, Rows: 1 + random.Int64N(30), Cols: 1 + random.Int64N(30)})
		var all []*Universe
		for i := range 6 {
			all = append(all, universe(t, rule, want.Blocks(), plenty))
			if i >= 3 {
				all[i].kernel = kernel.Portable(rule)
			}
		}
		for range 12 {
			if len(want) > 1200 {
				break
			}
			n := 1 + random.Int64N([]int64{3, 9, 40}[random.IntN(3)])
			want = want.After(rule, n)
			for i, u := range all {
				[]func(*Universe){onTiles, onHashLife}[[]int{0, 1, random.IntN(2)}[i%3]](u)
				advance(t, u, n)
				agree(t, seed, u, want)
			}
		}
	}
}

func TestBoundedSurfacesFollowTheNaiveModel(t *testing.T) {
	sides := []int64{1, 2, 3, 4, 7, 24, 47, 48, 49, 50, 51, 100, 1 << 40}
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 3))
		rule := naive.Rule(random)
		rule.Surface = pattern.Torus + pattern.Surface(random.IntN(2))
		rule.Height, rule.Width = sides[random.IntN(len(sides))], sides[random.IntN(len(sides))]
		area := rule.Grid() // one of its corners
		rows, cols := min(area.Rows, 10), min(area.Cols, 10)
		area = sim.Rect{Row: area.Row + random.Int64N(2)*(area.Rows-rows), Col: area.Col + random.Int64N(2)*(area.Cols-cols), Rows: rows, Cols: cols}
		want := naive.Soup(random, area)
		u := universe(t, rule, want.Blocks(), plenty)
		if seed%2 == 0 {
			u.kernel = kernel.Portable(rule)
		}
		for i := 0; i < 10 && len(want) < 500; i++ {
			n := 1 + random.Int64N(12)
			want = want.After(rule, n)
			advance(t, u, n)
			agree(t, seed, u, want)
		}
	}
}

// Long runs are where tiles sleep, wake and are swept, and the store is collected.
func TestLongRunsDoNotDependOnEngineMemoryOrInterruptions(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	const steps = 3001
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 4))
		soup := naive.Soup(random, sim.Rect{Row: -100, Col: -100, Rows: 200, Cols: 200})
		want := universe(t, pattern.Conway(), soup.Blocks(), plenty)
		onHashLife(want)
		advance(t, want, steps)

		cramped := universe(t, pattern.Conway(), soup.Blocks(), plenty)
		cramped.memory = 600 << 10
		onHashLife(cramped)
		advance(t, cramped, steps)

		tiled := universe(t, pattern.Conway(), soup.Blocks(), plenty)
		onTiles(tiled)
		for done := int64(0); done < steps; {
			n := min(1+random.Int64N(100), steps-done)
			advance(t, tiled, n)
			done += n
		}

		interrupted, calls := universe(t, pattern.Conway(), soup.Blocks(), plenty), 0
		if seed%2 == 0 {
			onHashLife(interrupted)
		}
		for done := int64(0); done < steps; calls++ {
			n, err := interrupted.Advance(cancelled, steps-done)
			if done += n; (done < steps) != errors.Is(err, context.Canceled) {
				t.Fatalf("seed %d: at step %d: %v", seed, done, err)
			}
		}
		if calls < 2 {
			t.Errorf("seed %d: never interrupted", seed)
		}

		for name, u := range map[string]*Universe{"cramped": cramped, "tiled": tiled, "interrupted": interrupted} {
			if !slices.Equal(encoded(t, u), encoded(t, want)) {
				t.Errorf("seed %d: the %s run differs", seed, name)
			}
		}
	}
}

func TestThePolicyPicksTheEngineThatSuits(t *testing.T) {
	gun := named(t, "gosper-gun", plenty)
	advance(t, gun, 1e9)
	if got := gun.Population(); got != 166_666_713 || gun.spent > 1e6 {
		t.Errorf("the gun has %d cells after %d units of work", got, gun.spent)
	}
	for range 1024 {
		advance(t, gun, 1)
	}
	if gun.spent > 5e6 {
		t.Errorf("single steps of a huge pattern brought the work to %d", gun.spent)
	}

	soup := universe(t, pattern.Conway(), naive.Soup(rand.New(rand.NewPCG(1, 1)), sim.Rect{Rows: 200, Cols: 200}).Blocks(), plenty)
	advance(t, soup, 1000)
	if soup.field == nil || soup.store.Work*nodeWork > soup.spent/4 {
		t.Errorf("a soup spent %d of %d units on its tree", soup.store.Work*nodeWork, soup.spent)
	}
}

func TestStillLifesDoNotMakeTilesLookCostly(t *testing.T) {
	var blocks []pattern.Block
	for i := range int64(3000) {
		blocks = append(blocks, pattern.Block{Row: i / 50 * 24, Col: i % 50 * 24, Bits: 0x0303})
	}
	u := universe(t, pattern.Conway(), blocks, plenty)
	if advance(t, u, 8); u.tileCost > 1 {
		t.Errorf("a step of still lifes is priced at %v tiles", u.tileCost)
	}
}

func TestAGliderGoesRoundATorusAnyNumberOfTimes(t *testing.T) {
	rule := pattern.Conway()
	rule.Surface, rule.Height, rule.Width = pattern.Torus, 30, 50
	u, err := named(t, "glider", plenty).WithRule(rule)
	if err != nil {
		t.Fatal(err)
	}
	start, _ := u.Blocks(t.Context(), 9)
	advance(t, u, 600e12+77) // it is home every 600 steps
	agree(t, 0, u, naive.Of(start).After(rule, 77))
}

func TestLimitsStopAtAWholeStep(t *testing.T) {
	replicator := pattern.Rule{Birth: 0b10101010, Survive: 0b10101010}
	solid := pattern.Rule{Birth: 0b111111110, Survive: 0b111111111}
	seeds := pattern.Rule{Birth: 1 << 2}
	walled := replicator
	walled.Surface, walled.Width, walled.Height = pattern.Walled, 1e6, 1e6
	for _, c := range []struct {
		name   string
		rule   pattern.Rule
		memory int64
		want   string
	}{
		{"glider", pattern.Conway(), plenty, "past row or column"},
		{"block", solid, plenty, "most that I can count"},
		{"gosper-gun", seeds, 200 << 10, "more memory"},
		{"block", walled, 200 << 10, "more memory"},
	} {
		start, _ := named(t, c.name, plenty).WithRule(c.rule)
		u := start.Clone()
		u.memory = c.memory
		done, err := u.Advance(t.Context(), math.MaxInt64)
		if _, user := errors.AsType[*sim.UserError](err); !user || !strings.Contains(err.Error(), c.want) {
			t.Fatalf("%s in %v: %v", c.name, c.rule, err)
		}
		if advance(t, start, done); done == 0 || !slices.Equal(encoded(t, start), encoded(t, u)) {
			t.Errorf("%s in %v does not stand at step %d", c.name, c.rule, done)
		}
		if side := 2 + 2*done; c.rule == solid && (u.Population() != side*side || (side+2)*(side+2) > 0) {
			t.Errorf("a square of side %d was the last, with %d cells", side, u.Population())
		}
	}
}
