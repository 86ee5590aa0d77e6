package render

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/life"
	"ecobot/sim/predator"
	"ecobot/sim/vitality"
)

func TestBoardShape(t *testing.T) {
	l := fromMap(t, predator.Kind(), "..o", ".x.")
	b := l.board()
	st := &b.Status
	st.Step, st.Seed, st.Settings = 3, 48213, nil
	st.Species[0].Count, st.Species[1].Count = 193, 3
	b.Series = seriesOf([]int64{100, 98, 97, 193}, []int64{5, 5, 5, 3})
	b.Run = &sim.Run{To: 3, Before: []int64{100, 5}, Events: []sim.Event{{Name: "born", Count: 98}, {Name: "eaten", Count: 5}}}
	b.Lead, b.Notes = "Above.", []string{"Below."}
	want := strings.ReplaceAll(`Above.
Predator world · step 3 · seed 48213
'''
..o
.x.
'''
Zoomies (o) 193 (+93) · Swoopies (x) 3 (-2) · born 98, eaten 5
'''
step  Zoomies  Swoopies
   1       98         5
   2       97         5
   3      193         3
'''
Below.`, "'", "`")
	if got := l.text(b); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestASquareGridHasASize(t *testing.T) {
	for typed, want := range map[string]string{
		"size=100 starve=4": "Options: `size=100 starve=4`",
		"rows=20 cols=40":   "Options: `rows=20 cols=40`",
		"rows=20":           "Options: `rows=20`",
	} {
		l := begin(t, predator.Kind(), typed)
		if got := l.text(l.board()); !strings.Contains(got, want) {
			t.Errorf("%s: want %s in\n%s", typed, want, got)
		}
	}
}

func TestTitle(t *testing.T) {
	st := plane{step: 2}.status()
	st.Homework, st.Edited, st.Name = true, true, "```\n@everyone"
	if got, want := title(st), "Life world · step 2 (Generation 3) · `''' @everyone` · edited"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOptionsReproduceTheBoard(t *testing.T) {
	l := begin(t, predator.Kind(), "seed=9 size=12 prey=20 starve=5")
	text := l.text(l.board())
	_, after, _ := strings.Cut(text, "Options: `")
	options, _, _ := strings.Cut(after, "`")
	again := begin(t, predator.Kind(), "seed=9 "+options)
	if got := again.text(again.board()); got != text {
		t.Errorf("%q gave\n%s\nnot\n%s", options, got, text)
	}
}

func TestDefaultWorldsAreWholeAndSuitAPhone(t *testing.T) {
	for _, kind := range []*sim.Kind{predator.Kind(), vitality.Kind()} {
		l := begin(t, kind, "seed=3")
		for _, n := range []int64{1, 10, 11, 100, 10} {
			blocks := fenced(t, l.text(l.step(t, n).board()))
			wantPhoneWidth(t, blocks)
			if len(blocks) != 2 || len(blocks[0]) != 30 || len(blocks[0][0]) != 30 {
				t.Fatalf("%s after step %d: want a 30×30 grid and the history, got %q", kind.Name, n, blocks)
			}
		}
	}
}

func TestTheDefaultSoupSuitsAPhoneAsItSpreads(t *testing.T) {
	l := begin(t, life.Kind(), "seed=1")
	for _, n := range []int64{0, 1, 10, 100} {
		wantPhoneWidth(t, fenced(t, l.text(l.step(t, n).board())))
	}
	b := begin(t, life.Kind(), "seed=1").step(t, 1).board()
	b.Zoom = 1
	if w := b.Window(); w.Zoom != 1 || overlap(extent(w), b.Status.Bounds) != b.Status.Bounds {
		t.Errorf("zoom 1 shows %v of %v", w, b.Status.Bounds)
	}
}

func TestVitalityHasALegendAndHealth(t *testing.T) {
	l := fromMap(t, vitality.Kind(), "Pp,#", "a.^.")
	wantIn(t, l.text(l.board()), "Pp,#\na.^.", "Animals (a) 1, health 50",
		"Vibrant `P A C` · well `p a c` · sickly `, ~ ^` · wall `#`")
}

func TestExtinctionIsAnnouncedWithARemedy(t *testing.T) {
	l := fromMap(t, predator.Kind(), "x"+strings.Repeat(".", 28)+"o").step(t, 5)
	wantIn(t, l.text(l.board()), "The Swoopies died out at step 3. Try `"+predator.Kind().Ideas(l.Status())[0]+"`.")
	wantIn(t, l.text(l.step(t, 1).board()), "There are no Swoopies. Try `")
}

func TestSparklineIsTrueToTheSteps(t *testing.T) {
	// A third of the run is in one record, and the last third in twenty.
	steps, counts := []int64{2, 20, 40}, []int64{0, 0, 0}
	for step := range int64(20) {
		steps, counts = append(steps, 41+step), append(counts, 8)
	}
	run := &sim.Run{To: 60, Before: []int64{0}, Min: []int64{0}, Max: []int64{8}}
	if got, want := sparkline(steps, counts, run, 0), strings.Repeat("▁", 20)+strings.Repeat("█", 10); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestShowAtAndZoomOnAGrid(t *testing.T) {
	l := begin(t, predator.Kind(), "seed=1 size=100")
	for _, c := range []struct {
		at   *sim.Point
		zoom int64
		want sim.Window
		says string
	}{
		{nil, 0, sim.Window{Rows: 25, Cols: 25, Zoom: 4}, "Zoomed out: each character is 4×4 cells. Look closer with `show at "},
		{nil, 1, sim.Window{Row: 35, Col: 35, Rows: 30, Cols: 30, Zoom: 1}, "Top left: row 35, column 35. This is part of the world"},
		{nil, 5, sim.Window{Rows: 13, Cols: 13, Zoom: 8}, "The nearest zoom to 5 that this world has is 8."},
		{nil, 1 << 62, sim.Window{Rows: 1, Cols: 1, Zoom: 128}, "that this world has is 128."},
		{&sim.Point{Row: 20, Col: 99}, 0, sim.Window{Row: 5, Col: 70, Rows: 30, Cols: 30, Zoom: 1}, "Top left: row 5, column 70."},
		{&sim.Point{Row: -4, Col: 1<<63 - 1}, 2, sim.Window{Col: 40, Rows: 30, Cols: 30, Zoom: 2}, "off the grid, which has rows 0 to 99 and columns 0 to 99"},
	} {
		b := l.board()
		b.At, b.Zoom = c.at, c.zoom
		if got := b.Window(); got != c.want {
			t.Errorf("at %v zoom %d: window %v, want %v", c.at, c.zoom, got, c.want)
		}
		wantIn(t, l.text(b), c.says)
	}
}

func TestAnEmptyWindowSaysWhereLifeIs(t *testing.T) {
	p := plane{cells: []sim.Point{{Row: -5, Col: 7}, {Row: -3, Col: 8}}}
	b := Board{Status: p.status(), At: &sim.Point{Row: 1000, Col: 1000}, Limit: 2000}
	wantIn(t, b.Text(p.view(b.Window())), "Top left: row 985, column 985.", "elsewhere, in rows -5 to -3 and columns 7 to 8")
}

func TestLookingCloserLeadsToALiveCell(t *testing.T) {
	p := plane{cells: []sim.Point{{Row: -1 << 60, Col: 12345}, {Row: 1 << 59, Col: -1<<58 + 77}}}
	b := Board{Status: p.status(), Limit: 2000}
	for b.Window().Zoom > 1 {
		text := b.Text(p.view(b.Window()))
		_, hint, _ := strings.Cut(text, "Look closer with ")
		b.At = &sim.Point{}
		if _, err := fmt.Sscanf(hint, "`show at %d %d zoom %d`", &b.At.Row, &b.At.Col, &b.Zoom); err != nil {
			t.Fatalf("%v in\n%s", err, text)
		}
	}
	grid := fenced(t, b.Text(p.view(b.Window())))[0]
	if !slices.ContainsFunc(grid, func(row string) bool { return strings.Contains(row, "o") }) {
		t.Errorf("the hints led to nothing: %q", grid)
	}
}

func BenchmarkBoard(b *testing.B) {
	l := begin(b, predator.Kind(), "seed=3").step(b, 5)
	board := l.board()
	v := l.View(board.Window())
	b.ReportAllocs()
	for b.Loop() {
		board.Window()
		board.Text(v)
	}
}

func TestASpeciesThatWasNeverThereIsNotMissed(t *testing.T) {
	l := begin(t, predator.Kind(), "seed=1 swoopies=0")
	for _, steps := range []int64{0, 5, 400} {
		said := l.text(l.step(t, steps).board()) + Viewer("").Stats(l.Status(), l.series)
		if strings.Contains(said, "add swoopies") || strings.Contains(said, "cycle") {
			t.Errorf("after %d more steps:\n%s", steps, said)
		}
	}
	if charts := Viewer("").WorldCharts(l.Status(), l.series); len(charts) != 1 {
		t.Errorf("one species has %d charts", len(charts))
	}
}
