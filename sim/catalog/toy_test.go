package catalog_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"ecobot/sim"
	"ecobot/sim/option"
)

// This file is a whole kind of world, and as small as one can be. In each step of it,
// some cell takes the content of the next.

const toySide = 8

var toyNames = []string{"ants", "bees", "cats", "dogs", "eels", "foxes", "gnus"}

type toyConfig struct {
	Seed uint64
	Pace int
}

var toyOptions = option.Table[toyConfig]{
	option.Seed(func(c *toyConfig) *uint64 { return &c.Seed }),
	option.Whole(sim.Option{Name: "pace", Help: "cells that change in a step", Max: 9, Default: "1"}, func(c *toyConfig) *int { return &c.Pace }),
}

// toyKind returns a kind with so many species, and none of the optional hooks.
func toyKind(species int) *sim.Kind {
	kind := &sim.Kind{Name: "toy", Title: "Toy", Help: "cells copy their neighbours", Options: toyOptions.Options(), Things: toyNames[:species], Random: true}
	kind.Ideas = func(sim.Status) []string { return []string{"add ants 3"} }
	kind.New = func(settings []sim.Setting, l sim.Limits) (_ sim.World, err error) {
		w := &toy{kind: kind}
		for i := range w.Cells {
			w.Cells[i] = i % (species + 1)
		}
		w.Config, err = toyOptions.New(settings, l)
		return w, err
	}
	kind.Decode = func(data []byte, _ sim.Limits) (sim.World, error) {
		w := &toy{kind: kind}
		return w, json.Unmarshal(data, w)
	}
	return kind
}

type toy struct {
	kind   *sim.Kind
	Config toyConfig
	Step   int64
	Cells  [toySide * toySide]int // Each is 0 if it is empty, or else 1 more than its species' index.
}

func (w *toy) MarshalBinary() ([]byte, error) { return json.Marshal(w) }
func (w *toy) Clone() sim.World               { return new(*w) }

func (w *toy) Populations() []int64 {
	counts := make([]int64, 1+len(w.kind.Things))
	for _, c := range w.Cells {
		counts[c]++
	}
	return counts[1:]
}

func (w *toy) Status() sim.Status {
	all := sim.Rect{Rows: toySide, Cols: toySide}
	st := sim.Status{Kind: w.kind, Step: w.Step, Seed: w.Config.Seed, Seeded: true, Settings: toyOptions.Changed(w.Config), Bounds: all, Frame: all, Empty: '.'}
	for i, n := range w.Populations() {
		key := toyNames[i]
		st.Species = append(st.Species, sim.Species{Key: key, Name: strings.ToUpper(key[:1]) + key[1:], Glyphs: key[:1], Count: n})
	}
	return st
}

func (w *toy) View(window sim.Window) sim.View {
	v := sim.View{Status: w.Status(), Window: window, Cells: make([]sim.Cell, window.Rows*window.Cols)}
	for i, c := range w.Cells {
		row, col := (int64(i/toySide)-window.Row)/window.Zoom, (int64(i%toySide)-window.Col)/window.Zoom
		if c > 0 && row >= 0 && col >= 0 && int(row) < window.Rows && int(col) < window.Cols {
			v.Cells[int(row)*window.Cols+int(col)] = sim.Cell{Content: sim.FirstSpecies + sim.Content(c-1), Density: 255}
		}
	}
	return v
}

func (w *toy) Advance(_ context.Context, n int64) (int64, error) {
	for range n {
		w.Step++
		dice := rand.New(rand.NewPCG(w.Config.Seed, uint64(w.Step)))
		for range w.Config.Pace {
			i := dice.IntN(len(w.Cells))
			w.Cells[i] = w.Cells[(i+1)%len(w.Cells)]
		}
	}
	return n, nil
}

func (w *toy) Edit(_ context.Context, e sim.Edit) (string, error) {
	from, to, done := 0, 1+slices.Index(w.kind.Things, e.What), int64(0)
	if to == 0 {
		return "", sim.Errorf("A toy world has no %s.", sim.Quote(e.What))
	}
	if e.Remove {
		from, to = to, from
	}
	for i, c := range w.Cells {
		if c == from && (done < e.Count || e.Count == 0) {
			w.Cells[i] = to
			done++
		}
	}
	return fmt.Sprintf("Changed %d cells.", done), nil
}

func (w *toy) Set(settings []sim.Setting) error {
	changed, err := toyOptions.Change(w.Config, settings, sim.Limits{})
	if err == nil {
		w.Config = changed
	}
	return err
}
