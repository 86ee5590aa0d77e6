package rulefile_test

import (
	"errors"
	"fmt"
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/life/internal/automaton"
	"ecobot/sim/life/internal/rulefile"
)

const memory = 256 << 20

func table(states int, neighbourhood, symmetries string, lines ...string) string {
	return fmt.Sprintf("@RULE Test\n@TABLE\nn_states:%d\nneighborhood:%s\nsymmetries:%s\n%s\n", states, neighbourhood, symmetries, strings.Join(lines, "\n"))
}

func variables(names, states string) string {
	var lines []string
	for _, name := range names {
		lines = append(lines, fmt.Sprintf("var %c={%s}", name, states))
	}
	return strings.Join(lines, "\n")
}

var wires = table(4, "Moore", "permute", variables("abcdefgh", "0,1,2,3"), variables("ijklmno", "0,2,3"),
	"1,a,b,c,d,e,f,g,h,2 # a head becomes a tail", "2,a,b,c,d,e,f,g,h,3", "3,1,i,j,k,l,m,n,o,1", "3,1,1,i,j,k,l,m,n,1")

// In this tree a cell takes the state of the one to its west.
const drift = "@RULE Drift\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=8\n1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 5\n5 6 6\n"

func next(a *automaton.Automaton, b automaton.Block) uint8 {
	return a.Next(func(p sim.Point) uint8 { return b[3*(p.Row+1)+p.Col+1] }, sim.Point{}, false)
}

func TestFilesGiveTheFunctionThatTheyDescribe(t *testing.T) {
	for text, want := range map[string]func(automaton.Block) uint8{
		wires: func(b automaton.Block) uint8 { return next(automaton.WireWorld(), b) },
		drift: func(b automaton.Block) uint8 { return b[automaton.W] },
		// A variable that stands twice has one value, and a cell that nothing fits stays.
		table(3, "oneDimensional", "none", "var a={1,2}", "0,a,a,a"): func(b automaton.Block) uint8 {
			if b[automaton.Centre] == 0 && b[automaton.W] == b[automaton.E] {
				return b[automaton.W]
			}
			return b[automaton.Centre]
		},
		table(2, "vonNeumann", "rotate4", "010001"): func(b automaton.Block) uint8 {
			if b[automaton.N]+b[automaton.E]+b[automaton.S]+b[automaton.W] == 1 {
				return 1
			}
			return b[automaton.Centre]
		},
	} {
		a, err := rulefile.Read(text, 1, memory)
		if err != nil {
			t.Fatal(err)
		}
		random := rand.New(rand.NewPCG(1, 2))
		for range 2000 {
			var b automaton.Block
			for i := range b {
				b[i] = uint8(random.IntN(a.States))
			}
			if got := next(a, b); got != want(b) {
				t.Fatalf("%s\ntakes %v to %d, not %d", text, b, got, want(b))
			}
		}
	}
}

// explosive has 16^8 transitions, once its variables are written out.
var explosive = table(16, "Moore", "none", variables("abcdefgh", "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15"), "1,a,a,b,b,c,c,d,d,1", "h,e,e,f,f,g,g,h,a,a")

var faults = map[string]string{
	"@RULE\n":                                                             "Line 1: after `@RULE` comes a name",
	"@RULE ../x\n":                                                        "Line 1: after `@RULE` comes a name",
	"@RULE Test @TABLE n_states:2":                                        "Line 1:",
	"@RULE Test\n@COLORS\n1 255 0 0\n":                                    "Line 1: the rule has no `@TABLE` or `@TREE`",
	"@RULE Test\n@TABLE\n0,0,0,1\n":                                       "Line 3: a table starts with",
	table(257, "Moore", "none"):                                           "Line 3: `n_states` must be a number from 2 to 256",
	table(2, "Margolus", "none"):                                          "Line 4: `neighborhood` must be",
	table(2, "hexagonal", "rotate4"):                                      "Line 5: with this neighborhood",
	table(2, "vonNeumann", "none", "0,1,0"):                               "Line 6: a transition is 6 states",
	table(2, "vonNeumann", "none", "000002"):                              "Line 6: `2` is neither a state",
	table(2, "vonNeumann", "none", "000001"):                              "would fill all of space",
	table(2, "vonNeumann", "none", "var a={0,1}", "1,0,0,0,0,a"):          "Line 7: the next state `a` is a variable",
	table(2, "vonNeumann", "none", strings.Repeat("var a={0,1}\n", 2001)): "Line 2006: a table has at most 2,000 variables",
	explosive:                                      "Line 15: with its variables and symmetries written out",
	strings.TrimSuffix(drift, "5 6 6\n"):           "Line 2: the tree has 7 nodes",
	strings.Replace(drift, "4 4 5", "4 4 7", 1):    "Line 12: `7` is not the number of an earlier node",
	drift + strings.Repeat("#", rulefile.MaxBytes): "at most 1 MiB",
}

func TestFaultsNameTheirLine(t *testing.T) {
	for text, want := range faults {
		if _, err := rulefile.Read(text, 1, memory); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.200s\ngives %v, want %s", text, err, want)
		}
	}
}

func TestATableKeepsToTheMemoryLimit(t *testing.T) {
	_, err := rulefile.Read(explosive, 1, 1<<20)
	if limit, ok := errors.AsType[*sim.UserError](err); !ok || !limit.Memory {
		t.Errorf("got %v", err)
	}
}

// FuzzRead checks that a rule keeps to its states, and that the text which a world stores
// gives the same rule again.
func FuzzRead(f *testing.F) {
	f.Add(wires+"@NAMES\n1 head\n@ICONS\nXPM\n", uint64(1))
	f.Add(drift, uint64(2))
	for text := range faults {
		f.Add(text[:min(len(text), 1000)], uint64(3))
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		a, err := rulefile.Read(text, 1, 4<<20)
		if err != nil {
			if !errors.As(err, new(*sim.UserError)) {
				t.Fatalf("%v is not for users", err)
			}
			return
		}
		again, err := rulefile.Read(a.Source, 1, 4<<20)
		if err != nil || again.Source != a.Source || again.Name != a.Name {
			t.Fatalf("%q is not read back: %v", a.Source, err)
		}
		random := rand.New(rand.NewPCG(seed, 0))
		for range 50 {
			var b automaton.Block
			for i := range b {
				b[i] = uint8(random.IntN(a.States))
			}
			if got := next(a, b); int(got) >= a.States || got != next(again, b) {
				t.Fatalf("%v goes to %d, and once stored to %d", b, got, next(again, b))
			}
		}
	})
}

func TestANameMayBeAsLongAsAFiles(t *testing.T) {
	longest := strings.Repeat("x", 255-len(".rule"))
	if a, err := rulefile.Read(strings.Replace(drift, "Drift", longest, 1), 1, memory); err != nil || a.Name != longest {
		t.Errorf("the longest name gave %v", err)
	}
	if _, err := rulefile.Read(strings.Replace(drift, "Drift", longest+"x", 1), 1, memory); err == nil {
		t.Error("a longer name was read")
	}
}

func TestStatesTakeTheFilesColours(t *testing.T) {
	const rule = "@RULE Paint\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n@COLORS\n"
	for colors, want := range map[string][]color.RGBA{
		"0 48 48 48 dark grey\n1 0 128 255\n2 255 255 255 # tail\n3\t255\t128\t0\n": {{48, 48, 48, 255}, {0, 128, 255, 255}, {255, 255, 255, 255}, {255, 128, 0, 255}},
		"0 0 255  254 0 1 blue to red\n9 1 1 1\n2 300 0 0\n1 2\n":                   {{0, 0, 0, 255}, {0, 0, 255, 255}, {127, 0, 128, 255}, {254, 0, 1, 255}},
		"no colours here\n": {{}},
	} {
		a, err := rulefile.Read(rule+colors, 1, 1<<30)
		if err != nil {
			t.Fatal(err)
		}
		for state, c := range want {
			if got := a.Looks[state].Color; got != c {
				t.Errorf("%q gives state %d the colour %v, want %v", colors, state, got, c)
			}
		}
	}
}
