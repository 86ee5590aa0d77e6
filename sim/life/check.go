package life

import (
	"context"

	"ecobot/sim"
	"ecobot/sim/life/internal/check"
	"ecobot/sim/life/internal/format"
)

// An Output is what a student's program printed: pictures under headings such
// as "Generation 1:".
type Output struct{ printed *format.Output }

// A Verdict is what [Check] finds.
type Verdict struct {
	Right bool
	Text  string // for the student, in at most 1,800 characters
}

// Check compares a student's output with Conway's rules. It starts from the
// input or, if that is nil, from each dataset's first picture. An output is right
// only if it has five generations of every dataset that has not died out.
func Check(ctx context.Context, out *Output, input *Homework) (Verdict, error) {
	task := check.Task{Memory: sim.CommandLineLimits().Memory}
	if input != nil {
		task.Input = input.datasets
	}
	v, err := check.Output(ctx, out.printed, task)
	return Verdict{v.Result == sim.Right, v.Text}, err
}
