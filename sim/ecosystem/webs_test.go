package ecosystem

import (
	"fmt"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/internal/grid/gridtest"
)

// A randomWeb is the file of a small world with any food web: omnivores, rivals,
// cannibals and cycles, among walls, seasons, diseases and genes.
type randomWeb struct {
	heading string
	lines   []string
	dice    gridtest.Dice // for whatever else a test leaves to chance
}

func (r randomWeb) String() string { return r.heading + "\n" + strings.Join(r.lines, "\n") + "\n" }

func (r randomWeb) open(t testing.TB) *world {
	t.Helper()
	return open(t, "%s", r)
}

// forRandomWebs tests so many webs, or a fifth as many with -short.
func forRandomWebs(t *testing.T, n int, test func(randomWeb)) {
	t.Helper()
	if testing.Short() {
		n /= 5
	}
	for seed := range n {
		test(newRandomWeb(uint64(seed)))
	}
}

func oneOf[T any](d gridtest.Dice, choices ...T) T { return choices[d.Below(len(choices))] }

func someOf(d gridtest.Dice, choices ...string) string {
	return strings.Join(gridtest.Shuffled(d, choices)[:1+d.Below(min(len(choices), 3))], ",")
}

func newRandomWeb(seed uint64) randomWeb {
	d := gridtest.NewDice(seed)
	r := randomWeb{dice: d, heading: fmt.Sprintf("ecosystem seed=%d rows=%d cols=%d sun=%d season=%d ground=%d mutation=%d%% patches=%d corridors=%d",
		seed, 7+d.Below(8), 7+d.Below(8), 50+d.Below(250), oneOf(d, 0, 1+d.Below(60)), d.Below(101), oneOf(d, 0, 5, 100), oneOf(d, 1, 1, 2, 3), d.Below(3))}
	plants, animals := []string{"grass", "moss", "fern"}[:1+d.Below(3)], []string{"ants", "bats", "cats", "dogs", "elk"}[:1+d.Below(5)]
	all := append(append([]string{"plants", "animals"}, plants...), animals...)
	for _, name := range plants {
		r.lines = append(r.lines, fmt.Sprintf("species %s eats=sun roots=%d%%", name, d.Below(101)))
	}
	diseases := []string{"flu", "rot"}[:d.Below(3)]
	for _, name := range animals {
		traits := gridtest.Shuffled(d, []trait{speed, sight, size, shade})
		evolving := oneOf(d, 0, 1+d.Below(3))
		var evolves traitSet
		for _, t := range traits[:evolving] {
			evolves |= 1 << t
		}
		for _, t := range traits[evolving:][:oneOf(d, 0, d.Below(min(4, 5-evolving)))] {
			r.lines = append(r.lines, randomGene(d, name, t, diseases))
		}
		r.lines = append(r.lines, fmt.Sprintf("species %s eats=%s start=%d speed=%d sight=%d size=%d shade=%d evolves=%s mates=%s",
			name, oneOf(d, someOf(d, plants...), someOf(d, all...)), 1+d.Below(5), oneOf(d, 1, 1, d.Below(5)), d.Below(6), 1+d.Below(4), d.Below(101),
			evolves, oneOf(d, "anywhere", "near")))
	}
	for _, name := range diseases {
		r.lines = append(r.lines, fmt.Sprintf("disease %s infects=%s spread=%d%% lasts=%d kills=%d%% immune=%d%%",
			name, someOf(d, all...), d.Below(101), 1+d.Below(20), d.Below(101), d.Below(60)))
	}
	r.lines = gridtest.Shuffled(d, r.lines)
	return r
}

func randomGene(d gridtest.Dice, species string, t trait, diseases []string) string {
	least, most := t.bounds()
	value := func() int { return least + d.Below(most-least+1) }
	chance := func() int { return oneOf(d, 100, 100, d.Below(101)) }
	sets := fmt.Sprintf("sets=%s values=%s", traitTable[t].name, formatValues([]int{value(), value(), value()}))
	return fmt.Sprintf("gene %s-%d in=%[1]s start=%[3]d%% %s survive=%d%%/%d%%/%d%% resists=%s mutation=%d%%",
		species, t, d.Below(101), oneOf(d, sets, sets, ""), chance(), chance(), chance(), oneOf(d, append(diseases, "nothing")...), oneOf(d, 0, 20))
}

// meddle does one of the things that users can do to a running world. It returns what
// that was, and the error if it was refused.
func meddle(t testing.TB, w *world, d gridtest.Dice) (did string, err error) {
	thing, other := oneOf(d, append(w.keys(), wallsName)...), oneOf(d, w.Things()...)
	name := fmt.Sprint("new", d.Below(4))
	somewhere := func() *sim.Point { return &sim.Point{Row: int64(d.Below(w.rows)), Col: int64(d.Below(w.cols))} }
	define := func(name, settings string) (string, error) {
		_, err := w.Define(name, gridtest.Settings("%s", settings))
		return "species " + name + " " + settings, err
	}
	edit := func(e sim.Edit) (string, error) {
		_, err := w.Edit(t.Context(), e)
		return fmt.Sprintf("%+v", e), err
	}
	switch d.Below(9) {
	case 0, 1:
		return edit(sim.Edit{What: thing + oneOf(d, "", "", " Aa"), Remove: d.Below(2) == 0, Count: int64(d.Below(30)), At: oneOf(d, nil, somewhere())})
	case 2:
		return edit(sim.Edit{What: "walls", Remove: d.Below(2) == 0, At: somewhere(), To: somewhere()})
	case 3:
		return define(name, oneOf(d, "eats=sun", "eats="+other, "infects="+other, "in="+other, "in="+other+" sets=size values=1/2/3"))
	case 4:
		return define(thing, oneOf(d, "eats="+other, "size=4", "evolves=nothing", "evolves=speed,size", "roots=0", "glyph=a", "immune=50%", "lasts=2", "infects="+other,
			"in="+other, "sets=nothing", "resists="+other, "mates=near"))
	case 5:
		_, err = w.Rename(thing, name)
		return "rename " + thing + " " + name, err
	case 6:
		_, err = w.Delete(thing)
		return "delete " + thing, err
	case 7:
		line := fmt.Sprintf("%s eats=%s size=%d", name, oneOf(d, "plants", "animals", other), 1+d.Below(4))
		_, err = w.Release(designBy(t, oneOf(d, "ann", "bob"), line))
		return "release " + line, err
	default:
		setting := oneOf(d, "sun=0", "sun=300", "ground=0", "season=7", "mutation=50%", "seed=1", "size=9")
		return "set " + setting, w.Set(gridtest.Settings("%s", setting))
	}
}
