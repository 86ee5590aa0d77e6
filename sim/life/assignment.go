package life

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"ecobot/sim"
	"ecobot/sim/internal/cells"
	"ecobot/sim/life/internal/check"
	"ecobot/sim/life/internal/format"
)

// assignment is the homework of writing a program that plays Life.
var assignment = &sim.Assignment{Check: checkOutput, Recognises: isOutput, Validate: validateTask, Describe: describeTask, MakeInput: check.MakeInput}

func readOutput(ctx context.Context, printed string, l sim.Limits) (*format.File, error) {
	return format.ReadOutput(ctx, cells.LinedUp(printed, "·"), l.Memory)
}

func isOutput(ctx context.Context, printed string, l sim.Limits) bool {
	f, err := readOutput(ctx, printed, l)
	return err == nil && f.Output != nil
}

func validateTask(t sim.Task) error {
	if len(t.Settings) > 0 {
		return sim.Errorf("The Life assignment has no options, so leave out %s. Its input gives the grids.", sim.Quote(t.Settings[0].String()))
	}
	return nil
}

func checkOutput(ctx context.Context, printed string, t sim.Task) (sim.Verdict, error) {
	f, err := readOutput(ctx, printed, t.Limits)
	switch {
	case errors.Is(err, format.ErrUnknown):
		return sim.Verdict{}, sim.ErrUnknownFormat
	case err != nil:
		return sim.Verdict{}, err
	case f.Output == nil:
		return sim.Verdict{}, sim.Errorf("This is not a program's output but an input or a pattern. Send what your program printed.")
	}
	task := check.Task{Generations: t.Generations, Secret: t.Secret, Memory: t.Limits.Memory}
	if input, ok := t.Input.(*Homework); ok {
		task.Input = input.datasets
	}
	return check.Output(ctx, f.Output, task)
}

func describeTask(t sim.Task) string {
	return fmt.Sprintf("Run your Life program on the input, and save what it prints. For every dataset it must print at least %s, "+
		"starting with the input itself. Draw the cells in any two characters. The world has no edge.",
		sim.Count(cmp.Or(t.Generations, check.UsualGenerations), "generation"))
}
