package predator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"slices"

	"ecobot/sim"
	"ecobot/sim/predator/internal/check"
	"ecobot/sim/predator/internal/transcript"
)

const kindName = "predator"

// newAssignment takes the world's options, but for the seed: each program draws on its own chance.
func newAssignment(k *sim.Kind) *sim.Assignment {
	options := slices.DeleteFunc(slices.Clone(k.Options), func(o sim.Option) bool { return o.Type == sim.Seed })
	return &sim.Assignment{
		Check: checkOutput, Describe: describeTask, Options: options,
		Recognises: func(_ context.Context, printed string, _ sim.Limits) bool {
			return isTranscript(transcript.Read(printed))
		},
		Validate: func(t sim.Task) error {
			for _, s := range t.Settings {
				if _, err := sim.FindOption(options, s.Key); err != nil {
					return err
				}
			}
			_, err := k.New(t.Settings, sim.ChatLimits())
			return err
		},
	}
}

// isOutput recognises what a student's program printed. It leaves a text with a
// single board, or a dropped one that starts in the middle of a run, to other readers.
func isOutput(text string, o sim.ReadOptions) bool {
	t, err := transcript.Read(text)
	return isTranscript(t, err) && (!o.Dropped || check.IsNearStart(&t.Boards[0]))
}

func isTranscript(t transcript.Transcript, err error) bool {
	return len(t.Boards) > 1 || len(t.Boards) == 1 && err != nil
}

func checkOutput(ctx context.Context, printed string, task sim.Task) (sim.Verdict, error) {
	isSet := task.Kind != nil && task.Kind.Name == kindName
	if !isSet && (task.Kind != nil || task.Input != nil) {
		return sim.Verdict{}, sim.ErrUnknownFormat
	}
	t, err := transcript.Read(printed)
	switch {
	case !isSet && !isTranscript(t, err):
		return sim.Verdict{}, sim.ErrUnknownFormat
	case errors.Is(err, sim.ErrUnknownFormat):
		return sim.Verdict{}, sim.Errorf("I found no board of %d rows and %[1]d columns. Print each row on a line of its own, with one symbol for a Zoomie, another for a Swoopie and a third for an empty cell.", transcript.Side)
	case err != nil:
		return sim.Verdict{}, err
	}
	v, err := check.Transcript(ctx, t, task.Generations)
	if v.Datasets = 1; v.Result == sim.Right {
		v.RightDatasets = 1
	}
	hash := fnv.New64a()
	for _, b := range t.Boards[:min(len(t.Boards), 1)] {
		fmt.Fprint(hash, b.Cells)
	}
	v.Run = hash.Sum64()
	return v, err
}

func describeTask(t sim.Task) string {
	return fmt.Sprintf("Run the predator world on a %d×%[1]d board, from %d Zoomies and %d Swoopies on random cells, and print the board after each of %s. "+
		"Use any three symbols, one row a line; headings and borders are fine.",
		transcript.Side, check.Zoomies, check.Swoopies, sim.Count(cmp.Or(t.Generations, check.Steps), "step"))
}
