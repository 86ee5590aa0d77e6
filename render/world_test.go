package render

import (
	"context"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"ecobot/sim"
	"ecobot/sim/life"
)

// failer is what testing.T and rapid.T have in common.
type failer interface {
	Helper()
	Fatal(...any)
}

// A lesson is a real world with its history, as a channel keeps it.
type lesson struct {
	sim.World
	series *sim.Series
	run    *sim.Run
}

func begin(t failer, kind *sim.Kind, options string) *lesson {
	t.Helper()
	_, settings := sim.SplitWords(options)
	w, err := kind.New(settings, sim.ChatLimits())
	if err != nil {
		t.Fatal(err)
	}
	return record(w)
}

func fromMap(t *testing.T, kind *sim.Kind, rows ...string) *lesson {
	t.Helper()
	w, err := kind.FromMap([]sim.Setting{{Key: "seed", Value: "1"}}, rows, 2, sim.ChatLimits())
	if err != nil {
		t.Fatal(err)
	}
	return record(w)
}

func record(w sim.World) *lesson {
	l := &lesson{World: w, series: &sim.Series{}}
	l.series.Record(w)
	return l
}

func (l *lesson) step(t failer, n int64) *lesson {
	t.Helper()
	l.run = sim.NewRun(l)
	if err := l.series.Advance(context.Background(), l.World, l.run, l.run.From+n); err != nil {
		t.Fatal(err)
	}
	return l
}

func (l *lesson) board() Board {
	return Board{Status: l.Status(), Run: l.run, Series: l.series, Limit: 2000}
}

func (l *lesson) text(b Board) string { return b.Text(l.View(b.Window())) }

// A plane is a few cells anywhere on an endless world, at any step and with any
// population: states that no test could wait for.
type plane struct {
	cells []sim.Point
	step  int64
	count int64
}

func (p plane) status() sim.Status {
	st := sim.Status{
		Kind: &sim.Kind{Name: "life", Title: "Life", Identify: life.Kind().Identify}, Step: p.step, Endless: true, Empty: '.',
		Species: []sim.Species{{Key: "alive", Name: "Alive", Glyphs: "o", Count: max(p.count, int64(len(p.cells)))}},
	}
	if len(p.cells) == 0 {
		st.Frame = sim.Rect{Rows: 1, Cols: 1}
		return st
	}
	low, high := p.cells[0], p.cells[0]
	for _, c := range p.cells {
		low = sim.Point{Row: min(low.Row, c.Row), Col: min(low.Col, c.Col)}
		high = sim.Point{Row: max(high.Row, c.Row), Col: max(high.Col, c.Col)}
	}
	st.Bounds = sim.Rect{Row: low.Row, Col: low.Col, Rows: high.Row - low.Row + 1, Cols: high.Col - low.Col + 1}
	st.Frame = sim.Rect{Row: low.Row - 1, Col: low.Col - 1, Rows: st.Bounds.Rows + 2, Cols: st.Bounds.Cols + 2}
	return st
}

func (p plane) view(w sim.Window) sim.View {
	v := sim.View{Status: p.status(), Window: w, Cells: make([]sim.Cell, w.Rows*w.Cols)}
	for _, c := range p.cells {
		row, col := (c.Row-w.Row)/w.Zoom, (c.Col-w.Col)/w.Zoom
		if c.Row >= w.Row && c.Col >= w.Col && row < int64(w.Rows) && col < int64(w.Cols) {
			v.Cells[int(row)*w.Cols+int(col)] = sim.Cell{Content: sim.FirstSpecies, Density: uint8(max(255/w.Zoom/w.Zoom, 1))}
		}
	}
	return v
}

// fenced returns the rows of each code block in text, and fails if one is left open.
func fenced(t failer, text string) [][]string {
	t.Helper()
	pieces := strings.Split(text, "```")
	if len(pieces)%2 == 0 {
		t.Fatal("a fence is open in\n", text)
	}
	var blocks [][]string
	for i := 1; i < len(pieces); i += 2 {
		blocks = append(blocks, strings.Split(strings.Trim(pieces[i], "\n"), "\n"))
	}
	return blocks
}

func wantPhoneWidth(t failer, blocks [][]string) {
	t.Helper()
	for _, row := range slices.Concat(blocks...) {
		if utf8.RuneCountInString(row) > 30 {
			t.Fatal("too wide for a phone: ", row)
		}
	}
}

func wantIn(t failer, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Fatal("no “", want, "” in\n", text)
		}
	}
}

// seriesOf records counts, which are by species, at steps 0, 1, 2…
func seriesOf(counts ...[]int64) *sim.Series {
	s := &sim.Series{Counts: counts}
	for step := range counts[0] {
		s.Steps = append(s.Steps, int64(step))
	}
	return s
}
