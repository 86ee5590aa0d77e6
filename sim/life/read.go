package life

import (
	"context"
	"errors"

	"ecobot/sim"
	"ecobot/sim/life/internal/format"
)

// ErrNotLife means that a text is in none of Life's formats.
var ErrNotLife = errors.New("not a Life file")

// A File is what a file holds. Exactly one field is set.
type File struct {
	World    sim.World
	Homework *Homework
	IsOutput bool

	isRule bool // the world is an empty one, of a rule file
}

// ReadOptions say how to read a file.
type ReadOptions struct {
	Limits sim.Limits
	// Dropped is set for a file that nobody asked us to read. It must then be
	// plainly ours, faults or none.
	Dropped bool
}

// Read reads a pattern, a homework's input or a student's output, from text
// whose lines end in "\n". The error is [ErrNotLife], the context's, or a
// [sim.UserError] with the line and the cause. To open a file as it was saved,
// use package catalog.
func Read(ctx context.Context, text string, o ReadOptions) (File, error) {
	least := format.Possible
	if o.Dropped {
		least = format.Certain
	}
	f, err := format.Read(ctx, text, least, o.Limits)
	switch {
	case errors.Is(err, format.ErrUnknown):
		return File{}, ErrNotLife
	case err != nil:
		return File{}, err
	case f.Output != nil:
		return File{IsOutput: true}, nil
	case f.Pattern == nil:
		return File{Homework: &Homework{f.Datasets, o.Limits}}, nil
	}
	w, err := newWorld(ctx, f.Pattern, origin{name: f.Name}, o.Limits)
	if err != nil {
		return File{}, err
	}
	return File{World: w, isRule: f.IsRule}, nil
}
