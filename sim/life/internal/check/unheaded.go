package check

import (
	"cmp"
	"context"
	"slices"

	"ecobot/sim"
	"ecobot/sim/life/internal/format"
)

// maxFirstRows bounds the search for the end of the first picture, in an output
// that has no input and nothing between its pictures.
const maxFirstRows = 100

// sortPictures makes runs of an output that has no headings, by finding in it
// what a program would have printed. It stops at the first picture that is not that.
func (j judge) sortPictures(ctx context.Context, p program) ([]format.Run, error) {
	if j.Input != nil || len(j.out.Runs[0].Generations) > 1 {
		s := sorter{judge: j, program: p}
		return s.sort(ctx, j.out.Runs)
	}
	// Only the next picture shows where the first one ends, so each height is tried.
	var best []format.Run
	for rows := range int64(maxFirstRows) {
		top, rest, more := j.glyphs.Cut(j.out.Runs[0].Generations[0], rows+1)
		if !more {
			break
		}
		s := sorter{judge: j, program: p, cutting: true}
		runs, err := s.sort(ctx, slices.Concat([]format.Run{{Generations: []format.Generation{top, rest}}}, j.out.Runs[1:]))
		if err != nil || !s.lost {
			return runs, err
		}
		if len(runs[0].Generations) > 2 && best == nil {
			best = runs
		}
	}
	if best == nil {
		return nil, sim.Errorf("I cannot tell where the first picture ends and the next begins. Print a line such as `Generation 1:` above each.")
	}
	return best, nil
}

// A sorter deals an output's pictures to its datasets.
type sorter struct {
	judge
	program program
	sorted  []format.Run
	state   board // The program had this at the last picture.
	cutting bool  // The output has nothing between its pictures.
	lost    bool  // The last picture is not one that the program would have printed.
}

func (s *sorter) sort(ctx context.Context, runs []format.Run) ([]format.Run, error) {
	for _, run := range runs {
		s.cutting = s.cutting || len(run.Generations) == 1 && s.Input != nil
		for i, text := range run.Generations {
			for fresh, more := i == 0, true; more; fresh = false {
				var err error
				if text, more, err = s.take(ctx, text, fresh, len(run.Generations)-i); err != nil || s.lost {
					return s.sorted, err
				}
			}
		}
	}
	return s.sorted, nil
}

// take deals the first picture of a text, and returns any rest. Fresh is set if the
// picture must start a dataset. So many texts are left in the run, counting this one.
func (s *sorter) take(ctx context.Context, text format.Generation, fresh bool, left int) (rest format.Generation, more bool, err error) {
	choices, err := s.choices(ctx, fresh)
	if err != nil {
		return rest, false, err
	}
	for _, c := range choices {
		top, rest, more := s.glyphs.Cut(text, c.want.box().Rows)
		got, err := s.read(top)
		if err != nil {
			return rest, false, err
		}
		// An empty picture cuts nothing off, and so could be found any number of times.
		if got.looksLike(c.want) && (c.starts || !more || !got.isEmpty()) {
			if !more {
				top = text
			}
			return rest, more, s.add(top, c)
		}
	}
	c := choice{starts: fresh || s.hasEnough() && (len(s.sorted) < len(s.Input) || s.Input == nil && left >= s.Generations)}
	if c.starts && s.Input == nil {
		if c.want, err = s.read(text); err != nil {
			return rest, false, err
		}
		return rest, false, s.add(text, c)
	}
	if i := slices.IndexFunc(choices, func(other choice) bool { return other.starts == c.starts }); s.cutting && i >= 0 {
		text, _, _ = s.glyphs.Cut(text, max(choices[i].want.box().Rows, 1))
	}
	s.lost = true
	return rest, false, s.add(text, c)
}

// A choice is a picture that may come next.
type choice struct {
	want   board
	starts bool // It starts a dataset.
}

// choices lists what may come next, with the likelier first.
func (s *sorter) choices(ctx context.Context, fresh bool) (choices []choice, err error) {
	if !fresh {
		next, err := s.program.advance(ctx, s.state, 1)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		choices = append(choices, choice{want: next})
	}
	if len(s.sorted) < len(s.Input) {
		start, err := s.start(len(s.sorted) + 1)
		if err != nil {
			return nil, err
		}
		if choices = append(choices, choice{start, true}); s.hasEnough() {
			slices.Reverse(choices)
		}
	}
	return choices, nil
}

// hasEnough reports whether the last dataset has all the generations asked for.
func (s *sorter) hasEnough() bool {
	return len(s.sorted) > 0 && (len(s.sorted[len(s.sorted)-1].Generations) >= s.Generations || s.state.isEmpty())
}

func (s *sorter) add(picture format.Generation, c choice) error {
	if c.starts {
		s.sorted = append(s.sorted, format.Run{Dataset: len(s.sorted) + 1})
	}
	run := &s.sorted[len(s.sorted)-1]
	picture.Number = len(run.Generations) + 1
	run.Generations, s.state = append(run.Generations, picture), c.want
	if picture.Number > format.MaxGenerations {
		return sim.Errorf("Line %d starts one generation too many: the limit is %s.", picture.Line+1, sim.Commas(format.MaxGenerations))
	}
	return nil
}
