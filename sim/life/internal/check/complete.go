package check

import (
	"context"
	"fmt"

	"ecobot/sim"
	"ecobot/sim/life/internal/format"
)

// completeness gives the verdict on an output in which no picture is wrong.
func (j judge) completeness(ctx context.Context) (sim.Verdict, error) {
	due := 1 // It is the dataset that should come next.
	for _, run := range j.runs {
		if j.Input != nil && run.Dataset > due && due <= len(j.Input) {
			break
		}
		if j.Input != nil && run.Dataset > len(j.Input) {
			return sim.Verdict{Result: sim.Wrong, Dataset: run.Dataset, Generation: max(run.Generations[0].Number, 0), Mistake: extraDataset, Text: fmt.Sprintf(
				"Line %d starts dataset %d, but the input has only %d. Stop when reading a size fails, and check that this is the input that the program read.",
				run.Generations[0].Line, run.Dataset, len(j.Input))}, nil
		}
		if v, err := j.shortfall(ctx, run); v.Result != "" || err != nil {
			return v, err
		}
		due++
	}
	if due <= len(j.Input) {
		return incomplete(due, 1, missingDataset, "dataset %d of the input's %d is missing. Read datasets until the file ends.", due, len(j.Input)), nil
	}
	return sim.Verdict{Result: sim.Right, Text: j.praise()}, nil
}

// shortfall says which of the generations asked for a run lacks, or returns the zero verdict.
func (j judge) shortfall(ctx context.Context, run format.Run) (sim.Verdict, error) {
	first, shown := run.Generations[0], 1
	if j.Input != nil && first.Number > 1 {
		return incomplete(run.Dataset, 1, startsLate, "dataset %d starts at generation %d (line %d). Print the input itself first, before any step.",
			run.Dataset, first.Number, first.Line), nil
	}
	for shown < len(run.Generations) && run.Generations[shown].Number == run.Generations[shown-1].Number+1 {
		shown++
	}
	if shown >= j.Generations {
		return sim.Verdict{}, nil
	}
	last := run.Generations[shown-1]
	b, err := j.read(last)
	if err == nil {
		b, err = correct.advance(ctx, b, 1)
	}
	switch next := max(last.Number, 0) + 1; {
	case err != nil, b.isEmpty(): // A program may stop once nothing is left to draw.
		return sim.Verdict{}, err
	case shown < len(run.Generations):
		return incomplete(run.Dataset, next, skipsGenerations, "dataset %d has no generation %d (after line %d). Print each of the first %d.",
			run.Dataset, next, last.Line, j.Generations), nil
	default:
		return incomplete(run.Dataset, next, tooFewGenerations, "dataset %d stops after %s (line %d). Print at least %d, counting the input as the first.",
			run.Dataset, sim.Count(shown, "generation"), last.Line, j.Generations), nil
	}
}

func incomplete(dataset, generation int, mistake, format string, args ...any) sim.Verdict {
	return sim.Verdict{
		Result: sim.Incomplete, Dataset: dataset, Generation: generation, Mistake: mistake,
		Text: "Incomplete: I found no wrong cell, but " + fmt.Sprintf(format, args...),
	}
}

func (j judge) praise() string {
	total := 0
	for _, run := range j.runs {
		total += len(run.Generations)
	}
	text := "Right: I found no wrong cell in " + sim.Count(total, "generation")
	if len(j.runs) > 1 {
		text += " of " + sim.Count(len(j.runs), "dataset")
	}
	if j.Input == nil {
		text += ", starting from your first picture. With no input to compare, I did not check that this is the pattern that was set, the right way round, or that every dataset is here"
	}
	return text + "."
}
