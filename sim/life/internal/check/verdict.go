package check

import (
	"fmt"
	"slices"

	"ecobot/sim"
)

// isWhole reports whether a run is right, and has all the generations asked for.
func (t *trial) isWhole(r run) bool {
	return r.slip == nil && !r.late && (r.shown >= t.Generations || r.diesOut && (t.Input != nil || len(r.pictures) > 1)) && !t.isExtra(r)
}

func (t *trial) isExtra(r run) bool { return t.Input != nil && r.dataset > len(t.Input) }

// missing lists the input's datasets that have no run. One with nothing alive needs none.
func (t *trial) missing() (datasets []int) {
	for i, d := range t.Input {
		if _, found := slices.BinarySearchFunc(t.runs, i+1, func(r run, k int) int { return r.dataset - k }); !found && len(d.Blocks) > 0 {
			datasets = append(datasets, i+1)
		}
	}
	return datasets
}

// isRight holds a trial that has no input to more: some step with life in it, and no doubtful line.
func (t *trial) isRight() bool {
	isSure := t.Input != nil || t.Stray == nil && (t.support > 0 || t.isTidy())
	return isSure && t.Fault == nil && len(t.runs) > 0 && t.missing() == nil && !slices.ContainsFunc(t.runs, func(r run) bool { return !t.isWhole(r) })
}

// verdict marks every dataset, and tells of the first wrong picture or else of the first that is lacking.
func (t *trial) verdict() (v sim.Verdict, err error) {
	missing := t.missing()
	faulty := slices.DeleteFunc(slices.Clone(t.runs), t.isWhole)
	for _, r := range faulty {
		if err := t.doubt(r, missing); err != nil {
			return v, err
		}
	}
	switch wrong := slices.IndexFunc(faulty, func(r run) bool { return r.slip != nil || t.isExtra(r) }); {
	case wrong >= 0 && t.isExtra(faulty[wrong]):
		r := faulty[wrong]
		v = sim.Verdict{Result: sim.Wrong, Dataset: r.dataset, Generation: r.generation(0), Mistake: extraDataset, Text: fmt.Sprintf(
			"Line %d starts dataset %d, but the input has only %d. Stop when reading a size fails, and check that this is the input that the program read.",
			r.pictures[0].Line, r.dataset, len(t.Input))}
	case wrong >= 0:
		v = t.explain(faulty[wrong])
	case missing != nil && (len(faulty) == 0 || missing[0] < faulty[0].dataset):
		v = incomplete(missing[0], 1, missingDataset, "dataset %d of the input's %d is missing. Read datasets until the file ends.", missing[0], len(t.Input))
	case len(faulty) > 0:
		v = t.shortfall(faulty[0])
	default:
		v = sim.Verdict{Result: sim.Right, Text: t.praise()}
	}
	v.Datasets = max(len(t.Input), t.runs[len(t.runs)-1].dataset)
	v.RightDatasets = v.Datasets - len(missing) - len(faulty)
	return v, t.Fault
}

// generation is the number of a picture as the output gives it, or else counted from 1.
func (r run) generation(i int) int {
	if isUnnumbered(r.pictures[i]) {
		return i + 1
	}
	return r.pictures[i].Number
}

// shortfall says which of the generations asked for a run lacks.
func (t *trial) shortfall(r run) sim.Verdict {
	switch next, line := r.generation(r.last)+1, r.pictures[r.last].Line; {
	case r.late:
		return incomplete(r.dataset, 1, startsLate, "dataset %d starts at generation %d (line %d). Print the input itself first, before any step.",
			r.dataset, r.generation(0), r.pictures[0].Line)
	case r.skips:
		return incomplete(r.dataset, next, skipsGenerations, "dataset %d has no generation %d (after line %d). Print each of the first %d.",
			r.dataset, next, line, t.Generations)
	default:
		return incomplete(r.dataset, next, tooFewGenerations, "dataset %d stops after %s (line %d). Print at least %d, counting the input as the first.",
			r.dataset, sim.Count(r.shown, "generation"), line, t.Generations)
	}
}

func incomplete(dataset, generation int, mistake, format string, args ...any) sim.Verdict {
	return sim.Verdict{
		Result: sim.Incomplete, Dataset: dataset, Generation: generation, Mistake: mistake,
		Text: "Incomplete: I found no wrong cell, but " + fmt.Sprintf(format, args...),
	}
}

func (t *trial) praise() string {
	total := 0
	for _, r := range t.runs {
		total += len(r.pictures)
	}
	text := "Right: I found no wrong cell in " + sim.Count(total, "generation")
	if len(t.runs) > 1 {
		text += " of " + sim.Count(len(t.runs), "dataset")
	}
	if t.Input == nil {
		text += ", starting from your first picture. With no input to compare, I did not check that this is the pattern that was set, the right way round, or that every dataset is here"
	}
	return text + "."
}
