package life

import (
	"context"
	"errors"
	"io"

	"ecobot/sim"
	"ecobot/sim/life/internal/fate"
)

// exports are the formats that only a Life world can be written in.
var exports = []sim.Export{
	{Name: "rle", File: "pattern.rle", About: "The pattern as RLE, which Golly and other Life programs read.", Write: WriteRLE},
	{Name: "input", File: "input.txt", About: "The pattern as a homework input file.", Write: WriteInput},
	{
		Name: "generations", File: "output.txt", About: "Five generations in the homework's output format, counting this one as the first.",
		Write: func(ctx context.Context, w io.Writer, from sim.World) error { return WriteGenerations(ctx, w, from, 5) },
	},
}

func readHook(ctx context.Context, text string, o sim.ReadOptions) (sim.File, error) {
	f, err := Read(ctx, text, ReadOptions(o))
	if errors.Is(err, ErrNotLife) {
		return sim.File{}, sim.ErrUnknownFormat
	}
	file := sim.File{Kind: Kind(), World: f.World, IsOutput: f.IsOutput, IsRule: f.isRule}
	if f.Homework != nil {
		file.Input = f.Homework
	}
	return file, err
}

// identifyHook reports a search that ran out of memory as an error, so that the
// caller can try again with more. The error still says how far the search went.
func identifyHook(ctx context.Context, w sim.World) (string, error) {
	f, err := Identify(ctx, w)
	if err != nil {
		return "", err
	}
	if errors.Is(f.result.Limit, fate.ErrMemory) {
		return "", &sim.UserError{Message: f.String(), Memory: true}
	}
	return f.String(), nil
}
