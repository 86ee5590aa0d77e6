package catalog

import (
	"context"
	"errors"
	"strings"

	"ecobot/sim"
)

// Check marks what a program printed, by the assignment of the task's kind, or else
// by the first that knows its format. Any file gets a verdict, if only
// [sim.Unreadable]. The error is the context's, or says that more memory is needed.
func Check(ctx context.Context, data []byte, t sim.Task) (sim.Verdict, error) {
	v, err := check(ctx, data, t)
	if refusal, ok := errors.AsType[*sim.UserError](err); ok && !refusal.Memory {
		return sim.UnreadableVerdict(refusal.Message), nil
	}
	return v, err
}

func check(ctx context.Context, data []byte, t sim.Task) (sim.Verdict, error) {
	text, err := decode(ctx, data, t.Limits.Memory)
	if err != nil {
		return sim.Verdict{}, err
	}
	for _, kind := range Kinds() {
		if kind.Assignment == nil || t.Kind != nil && t.Kind != kind {
			continue
		}
		if v, err := kind.Assignment.Check(ctx, text, t); !errors.Is(err, sim.ErrUnknownFormat) {
			return v, err
		}
	}
	if strings.TrimSpace(text) == "" {
		return sim.Verdict{}, sim.Errorf("The file is empty. Save what your program prints, as in `./program > output.txt`.")
	}
	return sim.Verdict{}, sim.Errorf("This is not a program's output: I find no pictures in it. Send what your program printed, not its source, as plain text with a row of cells on each line.")
}
