package life

import (
	"context"
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/life/internal/naive"
	"ecobot/sim/life/internal/pattern"
	"ecobot/sim/life/internal/rule"
)

// families has a rule for each stepper, each way of summing a neighbourhood, and each surface.
var families = strings.Fields(`
	B2-a/S12 B2/S34H B13/S012V B2-a/S12:T21,17 B2-a/S12:P21,17 B0123478/S01234678 B03/S23 B017/S1:T20,18 W110
	345/2/4 12-a/3-k4/7 13/2/5H 2/13/255 /2/3:T40,9 /2/3:T5,3 345/2/4:P19,35
	LifeHistory LifeSuper B36/S23Super:T18,18 B3/S23Investigator WireWorld Langtons-Ant Langtons-Ant:T9,9
	R2,C0,M1,S5..9,B6..8,NM R3,C4,M0,S4..12,B6..9,NN:T20,18 R3,C0,M1,S10..25,B11..18,NC:P24,20 R2,C2,S3-9,B0-2,5:T16,16
	R2,C2,S4-8,B4-5,N2 R2,C3,S2-5,B3,NB R2,C2,S3-6,B3,ND R3,C2,S2-4,B3,N+ R3,C2,S2-4,B2,NX R2,C2,S3-7,B4,N* R3,C2,S6-12,B7-8,N#
	R2,C2,S4-8,B4-5,NH R2,C2,S2-5,B3,NA R3,C2,S1-3,B2,N3 R2,C2,S3-6,B3-4,NL R2,C2,S20-50,B25-35,NG R1,C2,S3-8,B4-5,NW123405321
	R16,C2,S40-400,B150-260,NC:P24,20
	B3/S23:T17+4,15 B3/S23:T16,19-7 B3/S23:T0,14 B3/S23:T14,0 B3/S23:P0,14 B3/S23:K17*,14 B3/S23:K14,16* B3/S23:K16*+1,14
	B3/S23:C17,14 B3/S23:S15 /2/3:S34 B2/S34H:C14,36`)

func TestEveryFamilyFollowsTheNaiveModel(t *testing.T) {
	t.Parallel()
	for i, name := range families {
		r, err := rule.Parse(name)
		if err != nil {
			t.Fatal(err)
		}
		random := rand.New(rand.NewPCG(uint64(i), 17))
		want := naive.SoupOfStates(random, pattern.Overlap(r.Grid(), sim.Rect{Row: -9, Col: -7, Rows: 15, Cols: 18}), r.States())
		var w sim.World
		if w, err = newWorld(t.Context(), want.Pattern(r), origin{}, sim.ChatLimits()); err != nil {
			t.Fatal(name, err)
		}
		// The long run is the one in which HashLife leaps. A wide rule has only tiles.
		runs := []int64{1, 3, 2, 19}
		if r.Automaton.Range > 1 {
			runs = runs[:3]
		}
		for _, n := range runs {
			for step := range n {
				want = want.Step(r, r.Automaton.Alternates && (w.Status().Step+step)%2 == 1)
			}
			if _, err := w.Advance(t.Context(), n); err != nil {
				t.Fatal(name, err)
			}
			if w, err = Kind().Decode(bytesOf(t, w), sim.ChatLimits()); err != nil {
				t.Fatal(name, err)
			}
			got, err := w.(*world).cells.Pattern(t.Context(), math.MaxInt)
			if err != nil || !maps.Equal(naive.StatesOf(got), want) || w.Populations()[0] != int64(len(want)) {
				t.Fatalf("%s, step %d: %d cells and error %v, where the model has %d", name, w.Status().Step, w.Populations()[0], err, len(want))
			}
		}
	}
}

func TestOtherRulesDoNotDependOnMemoryOrInterruptions(t *testing.T) {
	t.Parallel()
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for line, steps := range map[string]int64{
		"seed=1 rule=StarWars": 250, "seed=1 size=60 rule=LifeHistory": 600, "rule=Langtons-Ant": 20_000,
		"seed=1 size=90 density=0.5 rule=Bosco": 150, "seed=1 size=60 rule=B03/S23": 101, "seed=1 size=99 rule=Life:K99*,80": 300,
	} {
		w, err := Kind().New(settingsOf(line), sim.Limits{Side: 200, Memory: 3 << 20})
		for err == nil && w.Status().Step < steps {
			if _, err = w.Advance(ended, steps-w.Status().Step); errors.Is(err, context.Canceled) {
				err = nil
			}
		}
		if err != nil || string(bytesOf(t, w)) != string(bytesOf(t, worldOf(t, line, steps))) {
			t.Errorf("%s: it differs at step %d, with error %v", line, w.Status().Step, err)
		}
	}
}

func TestAnExplosionInAnyRuleStopsAtTheMemoryLimit(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"12345/2/5", "R2,C2,S3-9,B2-5", "B2/S:T0,900"} {
		w, err := Kind().New(settingsOf("seed=1 rule="+name), sim.Limits{Side: 200, Memory: 1 << 20})
		if err != nil {
			t.Fatal(err)
		}
		done, err := w.Advance(t.Context(), 1e9)
		if limit, ok := errors.AsType[*sim.UserError](err); !ok || !limit.Memory || w.Status().Step != done {
			t.Errorf("%s: step %d after %d steps, with error %v", name, w.Status().Step, done, err)
		}
	}
}

func TestEachBuiltInRuleHasAPatternThatShowsIt(t *testing.T) {
	fate, err := Identify(t.Context(), worldOf(t, "rule=WireWorld", 0))
	if err != nil || fate.Fate != "oscillator" || fate.Settles != 0 || fate.Period != 8 {
		t.Errorf("WireWorld: %v, with error %v", fate, err)
	}
	// The ant's highway gains 12 cells in each period of 104 steps.
	if before, after := worldOf(t, "rule=Langtons-Ant", 11_000).Populations()[0], worldOf(t, "pattern=ant", 11_000+1040).Populations()[0]; after-before != 120 {
		t.Errorf("the ant goes from %d cells to %d", before, after)
	}
	if w := worldOf(t, "pattern=brians-brain", 200); w.Populations()[0] < 500 || len(w.Status().States) != 3 {
		t.Errorf("Brian's Brain has %d cells in %d states", w.Populations()[0], len(w.Status().States))
	}
}

func TestAFrameLetsShipsLeave(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		line        string
		steps       int64
		least, most int64 // of its longer side
	}{
		{"pattern=acorn", 5206, 210, 240},
		{"pattern=acorn", 1e9, 210, 240},
		{"pattern=gosper-gun", 3000, 36, 64},
		{"pattern=glider", 1e6, 3, 16},
	} {
		if f := worldOf(t, c.line, c.steps).Status().Frame; max(f.Rows, f.Cols) < c.least || max(f.Rows, f.Cols) > c.most {
			t.Errorf("%s, step %d: the frame is %+v", c.line, c.steps, f)
		}
	}
	// This has too many cells to be searched for ships.
	w, err := Kind().New(settingsOf("seed=1 size=800"), sim.CommandLineLimits())
	if err == nil {
		_, err = w.Advance(t.Context(), 20_000)
	}
	if s := w.Status(); err != nil || !pattern.Holds(s.Frame, sim.Rect{Rows: 800, Cols: 800}) || s.Frame.Rows > 2000 || s.Bounds.Rows < 9000 {
		t.Errorf("a large soup's frame is %+v within %+v, with error %v", s.Frame, s.Bounds, err)
	}
}

func TestAddTurnsAndFlips(t *testing.T) {
	for typed, want := range map[string]string{
		"3o$o!":                          "3o$o!",
		"3o$o! turn right":               "2o$bo$bo!",
		"3o$o! rotate 270":               "o$o$2o!",
		"3o$o! turn around":              "2bo$3o!",
		"3o$o! flip":                     "3o$2bo!",
		"3o$o! flip down":                "o$3o!",
		"3o$o! flip and turn left":       "2o$o$o!",
		"x = 3, y = 2, rule = Life 3o$o": "3o$o!",
		"glider turn 180":                "3o$o$bo!",
		"3o$o! spin":                     "I cannot `spin`",
		"AB$C!":                          "`B`",
	} {
		w := worldOf(t, "density=0", 0)
		e, err := sim.ParseEdit("add", typed)
		if err == nil {
			_, err = w.Edit(t.Context(), e)
		}
		var rle strings.Builder
		if err == nil {
			err = WriteRLE(t.Context(), &rle, w)
		}
		if err == nil && !strings.HasSuffix(rle.String(), "\n"+want+"\n") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("add %s: got %q and error %v, want %s", typed, &rle, err, want)
		}
	}
}
