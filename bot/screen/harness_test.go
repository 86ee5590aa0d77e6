package screen

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"ecobot/sim"
	"ecobot/sim/catalog"
)

const goodToken = "good"

// A FakeSource is one whose display the test sets. Tokens that start with
// goodToken are right, until it is ended.
type FakeSource struct {
	follows atomic.Int32 // calls of Follow that are under way
	shown   atomic.Int32 // displays that have been encoded

	mu      sync.Mutex
	display Display
	ended   bool
	changed chan struct{}
}

func NewFakeSource(s Display) *FakeSource {
	return &FakeSource{display: s, changed: make(chan struct{})}
}

func newFakeHub(s Display) (*FakeSource, *hub) {
	st := NewFakeSource(s)
	return st, newHub(st, slog.New(slog.DiscardHandler))
}

func (st *FakeSource) Set(s Display) { st.change(func() { st.display = s }) }
func (st *FakeSource) end()          { st.change(func() { st.ended = true }) }

func (st *FakeSource) change(f func()) {
	st.mu.Lock()
	defer st.mu.Unlock()
	f()
	close(st.changed)
	st.changed = make(chan struct{})
}

func (st *FakeSource) Follow(ctx context.Context, token string, show func(Display)) error {
	st.follows.Add(1)
	defer st.follows.Add(-1)
	for {
		st.mu.Lock()
		display, ended, changed := st.display, st.ended, st.changed
		st.mu.Unlock()
		if ended || !strings.HasPrefix(token, goodToken) {
			return ErrNoScreen
		}
		st.shown.Add(1)
		show(display)
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// CloseUp has only the display's own view of the whole world to give.
func (st *FakeSource) CloseUp(_ context.Context, token string, _ sim.Rect, _ int64) (sim.View, error) {
	st.mu.Lock()
	defer st.mu.Unlock()
	if !strings.HasPrefix(token, goodToken) {
		return sim.View{}, ErrNoScreen
	}
	return st.display.World.Views[0], nil
}

// worldScene shows the world that `new WORDS` makes, after so many steps.
func worldScene(t testing.TB, words string, steps int64) Display {
	t.Helper()
	names, settings := sim.SplitWords(words)
	kind, err := catalog.Find(names[0])
	if err != nil {
		t.Fatal(err)
	}
	w, err := kind.New(settings, sim.ChatLimits())
	if err != nil {
		t.Fatal(err)
	}
	series := new(sim.Series)
	series.Record(w)
	if err := series.Advance(t.Context(), w, sim.NewRun(w), steps); err != nil {
		t.Fatal(err)
	}
	return Display{World: &World{Views: []sim.View{w.View(sim.Fit(w.Status().Frame, ViewCells, ViewCells))}, Focus: w.Status().Frame, Series: series}}
}
