package life

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"strings"
	"testing"

	"ecobot/sim"
)

func fateOf(t *testing.T, w sim.World) Fate {
	t.Helper()
	before := bytesOf(t, w)
	f, err := Identify(t.Context(), w)
	if err != nil || !bytes.Equal(bytesOf(t, w), before) {
		t.Fatalf("Identify failed or changed the world: %v", err)
	}
	return f
}

func TestIdentifyGivesTheKnownAnswers(t *testing.T) {
	for _, c := range []struct{ world, want, says string }{
		// The fate, when it settles, its period and shift, and its gliders.
		{"pattern=r-pentomino", "emits 1103 2 0 0 6", "8 block\n6 glider\n4 blinker\n4 beehive\n1 boat\n1 ship\n1 loaf"},
		{"pattern=acorn", "emits 5206 2 0 0 13", "633 cells and 13 gliders"},
		{"pattern=diehard", "dies 130 0 0 0 0", "dies out at step 130"},
		{"pattern=row-of-ten", "oscillator 2 15 0 0 0", "1 pentadecathlon"},
		{"pattern=t-tetromino", "oscillator 9 2 0 0 0", "4 blinker"},
		{"pattern=herschel", "emits 128 1 0 0 2", "What stays is still"},
		{"pattern=block", "still 0 1 0 0 0", "1 block"},
		{"pattern=weekender", "spaceship 0 7 -2 0 0", "2c/7"},
		{"pattern=gosper-gun", "grows 0 30 0 0 0", "adds 5 cells every 30 steps"},
		{"pattern=simkin-gun", "grows 0 120 0 0 0", "1 glider"},
		{"pattern=infinite-growth", "grows 1483 288 0 0 0", "2 puffers add 64 cells every 288 steps"},
		{"pattern=glider rule=B3/S23:T30,20", "oscillator 0 240 0 0 0", "period 240"},
		{"density=0", "dies 0 0 0 0 0", "no live cells"},
	} {
		f := fateOf(t, worldOf(t, c.world, 0))
		got := fmt.Sprint(f.Fate+" ", f.Settles, f.Period, f.ShiftRows, f.ShiftCols, f.Gliders)
		if got != c.want || !strings.Contains(f.String(), c.says) {
			t.Errorf("%s: got %s, want %s\n%s", c.world, got, c.want, f)
		}
	}
}

const blinkerPuffer = "...o/.o...o/o/o....o/ooooo////.oo/oo.ooo/.oooo/..oo//.....oo/...o....o/..o/..o.....o/..oooooo"

// draw adds a picture's cells, mirrored if across is -1.
func draw(t *testing.T, w sim.World, picture string, across int64) {
	t.Helper()
	for row, line := range strings.Split(picture, "/") {
		for col, glyph := range line {
			if glyph != 'o' {
				continue
			}
			if _, err := w.Edit(t.Context(), sim.Edit{What: "cell", At: &sim.Point{Row: int64(row), Col: across * int64(col)}}); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestIdentifyFollowsAPuffer(t *testing.T) {
	w := worldOf(t, "density=0", 0)
	draw(t, w, blinkerPuffer, 1)
	if f := fateOf(t, w); f.Fate != "grows" || f.Period != 8 || f.ShiftCols != -4 || !strings.Contains(f.String(), "1 blinker") {
		t.Error(f)
	}
}

var long = flag.Bool("long", false, "run the slow tests of identify")

// The puffer train's population gains the same only every 420 steps.
func TestIdentifyFindsAPuffersLeastPeriod(t *testing.T) {
	if !*long {
		t.Skip("needs -long")
	}
	if f := fateOf(t, worldOf(t, "pattern=puffer-train", 0)); f.Fate != "grows" || f.Period != 140 || f.ShiftCols != 70 {
		t.Error(f)
	}
}

func TestAFateMarshalsToJSON(t *testing.T) {
	got, err := json.Marshal(fateOf(t, worldOf(t, "pattern=glider", 0)))
	if want := `{"fate":"spaceship","settles":0,"period":4,"shift_rows":1,"shift_cols":1,"gliders":0,` +
		`"apgcode":"xq4_153","speed":"c/4 diagonal","width":3,"height":3}`; string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestIdentifyWaitsForADistantCollision(t *testing.T) {
	withBlock := func(name string, row, col int64) sim.World {
		w := worldOf(t, "pattern="+name, 0)
		if _, err := w.Edit(t.Context(), sim.Edit{What: "block", At: &sim.Point{Row: row, Col: col}}); err != nil {
			t.Fatal(err)
		}
		return w
	}
	near, far := fateOf(t, withBlock("glider", 10, 10)), fateOf(t, withBlock("glider", 100_000_010, 100_000_010))
	if far.Fate != near.Fate || far.Settles != near.Settles+400_000_000 {
		t.Errorf("near: %s\nfar: %s", near, far)
	}
	if miss := fateOf(t, withBlock("glider", 100_000, 100_020)); miss.Fate != "emits" || miss.Settles != 0 {
		t.Errorf("a miss: %s", miss)
	}
	if gun := fateOf(t, withBlock("gosper-gun", 500, 514)); gun.Settles < 1900 {
		t.Errorf("a gun aimed at a block: %s", gun)
	}
}

func TestIdentifySaysUnknownAtALimit(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if f, err := Identify(ctx, worldOf(t, "pattern=acorn", 0)); err != nil || f.Fate != "unknown" || !strings.Contains(f.String(), "time ran out") {
		t.Errorf("%s, %v", f, err)
	}
	for _, rule := range []string{"B2/S", "B2/S:T20000,20000"} {
		w, err := Kind().New(settingsOf("seed=1 rule="+rule), sim.Limits{Side: 30, Memory: 1 << 18})
		if err != nil {
			t.Fatal(err)
		}
		if f := fateOf(t, w); f.Fate != "unknown" || f.Settles == 0 || !strings.Contains(f.String(), "too large") {
			t.Errorf("%s: %s", rule, f)
		}
	}
}

// A fuse is a context that ends at a given look.
type fuse struct {
	context.Context
	left *int
}

func (f fuse) Err() error {
	if *f.left--; *f.left < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestIdentifyCutShortAnywhereIsRightOrUnknown(t *testing.T) {
	for _, line := range []string{"pattern=herschel", "pattern=gosper-gun", "pattern=t-tetromino rule=B3/S23:T20,20"} {
		w, left := worldOf(t, line, 0), math.MaxInt
		want, _ := Identify(fuse{t.Context(), &left}, w)
		looks := math.MaxInt - left
		for at := 0; at < looks; at += 1 + looks/40 {
			left = at
			if got, err := Identify(fuse{t.Context(), &left}, w); err != nil || got.Fate != "unknown" && got.String() != want.String() {
				t.Errorf("%s, ended at look %d: %s, %v", line, at, got, err)
			}
		}
	}
}

func TestIdentifyTellsSourcesThatPartFromThoseThatCross(t *testing.T) {
	// The puffer goes right, and the gun's gliders down and right.
	with := func(gun sim.Point) sim.World {
		w := worldOf(t, "density=0", 0)
		draw(t, w, blinkerPuffer, -1)
		if _, err := w.Edit(t.Context(), sim.Edit{What: "gosper-gun", At: &gun}); err != nil {
			t.Fatal(err)
		}
		return w
	}
	left := math.MaxInt
	f, _ := Identify(fuse{t.Context(), &left}, with(sim.Point{Row: 300}))
	if f.Fate != "grows" || f.Period != 120 || !strings.Contains(f.String(), "1 gun and 1 puffer add 65 cells") {
		t.Error(f)
	}
	// Here the first gliders pass ahead of the puffer, which runs into later ones
	// after some 200,000 steps. The search gets a little longer than the first took.
	left = (math.MaxInt - left) * 5 / 4
	if f, _ := Identify(fuse{t.Context(), &left}, with(sim.Point{Row: -1000, Col: 100_000})); f.Fate != "unknown" {
		t.Error(f)
	}
}
