package catalog

import (
	"context"

	"ecobot/sim"
	"ecobot/sim/life"
)

// A File is what [Open] finds in a file. Exactly one field is set.
type File struct {
	World    sim.World
	Homework *life.Homework
	IsOutput bool
}

// Open is [Read] for callers that want Life's homework in Life's own types.
func Open(ctx context.Context, data []byte, o Options) (*File, error) {
	f, err := Read(ctx, data, o)
	if err != nil {
		return nil, err
	}
	homework, _ := f.Input.(*life.Homework)
	return &File{World: f.World, Homework: homework, IsOutput: f.IsOutput}, nil
}
