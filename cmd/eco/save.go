package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"ecobot/render"
	"ecobot/sim"
	"ecobot/sim/catalog"
)

// A saver writes a world as it stands.
type saver func(context.Context, io.Writer, sim.World) error

// saverFor returns the saver that a file name's ending asks for, or nil if the
// kind has none. An export of the kind's own goes by its name, as in ".rle".
func saverFor(kind *sim.Kind, ending string) saver {
	switch ending {
	case ".png":
		return savePNG
	case ".json":
		return saveWorld
	}
	for _, export := range kind.Exports {
		if "."+export.Name == ending && filepath.Ext(export.File) == ending {
			return export.Write
		}
	}
	return nil
}

// kindThatSaves returns the first kind that has a saver for an ending, or nil.
func kindThatSaves(ending string) *sim.Kind {
	for _, kind := range catalog.Kinds() {
		if saverFor(kind, ending) != nil {
			return kind
		}
	}
	return nil
}

func savePNG(_ context.Context, out io.Writer, w sim.World) error {
	picture, err := render.PNG(w.View(render.Board{Status: w.Status()}.PictureWindow()))
	if err != nil {
		return err
	}
	_, err = out.Write(picture.Data)
	return err
}

func saveWorld(_ context.Context, out io.Writer, w sim.World) error {
	data, err := catalog.Export(w)
	if err != nil {
		return err
	}
	_, err = out.Write(data)
	return err
}

// saveGIF animates a world's next steps.
func saveGIF(ctx context.Context, out io.Writer, w sim.World, steps int64) error {
	const mostBytes = 32 << 20
	shot, err := sim.Animation{Steps: steps, Loop: true}.Plan(ctx, w)
	if err != nil {
		return err
	}
	frames, err := shot.Film(ctx, 0)
	if err != nil {
		return err
	}
	animation, err := render.Viewer("").Animate(ctx, frames, shot.Cycle, mostBytes)
	if err != nil {
		return err
	}
	if animation.Note != "" {
		fmt.Fprintln(os.Stderr, "eco:", animation.Note)
	}
	_, err = out.Write(animation.Data)
	return err
}
