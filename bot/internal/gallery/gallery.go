// Package gallery shows the ready-made worlds, for a host to pick from by eye.
package gallery

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"sync"

	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/render"
	"ecobot/sim"
	"ecobot/sim/catalog"
)

// A World is one that a command starts.
type World struct {
	Line    string `json:"line"` // that command
	Title   string `json:"title"`
	About   string `json:"about"`
	Picture []byte `json:"picture"` // a PNG, with a pixel for each cell
}

// Worlds lists each kind of world or, of a kind that has them, each scenario. They are drawn once.
var Worlds = sync.OnceValues(func() (all []World, err error) {
	for _, kind := range catalog.Kinds() {
		starts := [][]sim.Setting{nil}
		if i, err := sim.FindOption(kind.Options, "scenario"); err == nil {
			starts = nil
			for _, name := range kind.Options[i].Choices {
				starts = append(starts, []sim.Setting{{Key: "scenario", Value: name}})
			}
		}
		for _, settings := range starts {
			w, err := sample(kind, settings)
			if err != nil {
				return nil, err
			}
			all = append(all, w)
		}
	}
	return all, nil
})

func sample(kind *sim.Kind, settings []sim.Setting) (World, error) {
	const (
		steps = 8 // by when a world has its own look, and none has filled up
		side  = 60
	)
	w, err := kind.New(append(settings, sim.Setting{Key: "seed", Value: "1"}), sim.ChatLimits())
	if err != nil {
		return World{}, err
	}
	title := w.Status().Title
	shown := World{Line: syntax.Spell("new "+kind.Name, settings), Title: title.Name, About: title.About}
	if settings == nil {
		shown.Title, shown.About = kind.Title, reply.Capitalised(kind.Help)
	}
	if _, err := w.Advance(context.Background(), steps); err != nil {
		return World{}, err
	}
	shown.Picture, err = thumbnail(w.View(sim.Fit(w.Status().Frame, side, side)))
	return shown, err
}

func thumbnail(v sim.View) ([]byte, error) {
	sketch, cols := render.NewSketch(v), v.Window.Cols
	picture := image.NewNRGBA(image.Rect(0, 0, cols, v.Window.Rows))
	for i, look := range sketch.Cells {
		color := sketch.Ground
		if look > 0 {
			color = sketch.Dots[look].Color
		}
		picture.SetNRGBA(i%cols, i/cols, color)
	}
	var data bytes.Buffer
	err := png.Encode(&data, picture)
	return data.Bytes(), err
}
