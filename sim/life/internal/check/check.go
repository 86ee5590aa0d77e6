// Package check judges the output of a student's Life program, and makes inputs
// for one. It steps small dense grids of its own, since it must also be able to
// step them wrongly, the ways that students do. It imports only sim, format and pattern.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"ecobot/sim"
	"ecobot/sim/life/internal/format"
)

// UsualGenerations is how many generations of each dataset the assignment asks for.
const UsualGenerations = 5

// maxSkip bounds the generations between two pictures.
const maxSkip = 1000

// A Task is what the program was asked to do.
type Task struct {
	Input       []format.Dataset // If it is nil, each dataset's first picture is taken on trust.
	Generations int              // It is 0 for the usual number.
	Secret      bool             // A verdict may then correct only one cell.
	Memory      int64
}

// Output marks a program's output. The error is the context's, or a
// [sim.UserError] that says why the output cannot be read.
func Output(ctx context.Context, out *format.Output, t Task) (sim.Verdict, error) {
	t.Generations = cmp.Or(t.Generations, UsualGenerations)
	v, err := judge{t, out, out.Runs, out.Glyphs}.verdict(ctx)
	if limit, _ := errors.AsType[*sim.UserError](err); out.Crash.Line == 0 || ctx.Err() != nil || limit != nil && limit.Memory {
		return v, err
	}
	v.Text = fmt.Sprintf("Your program crashed: line %d says %s. Mend that first, and check again.", out.Crash.Line, sim.Quote(out.Crash.Text))
	if v.Result == sim.Right || v.Result == sim.Incomplete {
		v.Text += " The pictures before it are right."
	}
	if v.Mistake = crashes; v.Result != sim.Wrong {
		v.Result = sim.Incomplete
	}
	return v, nil
}

// A judge holds one way of reading an output.
type judge struct {
	Task
	out    *format.Output
	runs   []format.Run
	glyphs format.Glyphs
}

func (j judge) verdict(ctx context.Context) (sim.Verdict, error) {
	if err := j.checkSkips(); err != nil {
		return sim.Verdict{}, err
	}
	j, slip, err := j.compare(ctx, correct)
	for _, glyphs := range j.out.Glyphs.Alternatives() { // The slip may be ours, in reading the pictures.
		if slip == nil && (err == nil || !j.out.Unheaded) {
			break
		}
		again := j
		again.glyphs = glyphs
		if again, other, failed := again.compare(ctx, correct); failed == nil && other == nil && again.hasLife() {
			j, slip, err = again, nil, nil
		}
	}
	switch {
	case err != nil:
		return sim.Verdict{}, err
	case slip != nil:
		return j.explain(ctx, slip)
	case j.Input == nil && !j.hasLife():
		return sim.Verdict{}, sim.Errorf("There is nothing to check: every dataset starts with no live cell. Print the input as the first generation.")
	}
	return j.completeness(ctx)
}

func (j judge) checkSkips() error {
	for _, run := range j.runs {
		previous := run.Generations[0].Number
		if j.Input != nil {
			previous = 1
		}
		for _, g := range run.Generations {
			if g.Number-previous > maxSkip {
				return sim.Errorf("Line %d jumps to generation %s. I check at most %s generations from one picture to the next.",
					g.Line, sim.Commas(int64(g.Number)), sim.Commas(maxSkip))
			}
			previous = g.Number
		}
	}
	return nil
}

// hasLife reports whether any dataset starts with a live cell, or might.
func (j judge) hasLife() bool {
	for _, run := range j.runs {
		if b, err := j.read(run.Generations[0]); err != nil || !b.isEmpty() {
			return true
		}
	}
	return false
}

// read returns the picture under a heading.
func (j judge) read(g format.Generation) (board, error) {
	p, err := j.glyphs.Picture(g)
	grid := sim.Rect{Rows: p.Rows, Cols: p.Cols}
	if err = cmp.Or(err, j.fits(grid, 0)); err != nil {
		return board{}, err
	}
	return newBoard(grid, p.Alive), nil
}

// start returns the input's dataset k, counted from 1.
func (j judge) start(k int) (board, error) {
	d := j.Input[k-1]
	if err := j.fits(sim.Rect{Rows: d.Rows, Cols: d.Cols}, 0); err != nil {
		return board{}, err
	}
	return fromDataset(d), nil
}

// fits refuses a grid if, after growing for so many steps, the copies of it that
// a check holds at once would pass the memory limit.
func (j judge) fits(grid sim.Rect, steps int) error {
	const copies = 8
	if growth := int64(2 * (steps + roomy)); (grid.Rows+growth)*(grid.Cols+growth)*copies > j.Memory {
		return &sim.UserError{Memory: true, Message: "The pictures are too large to check within the memory limit."}
	}
	return nil
}

// A slip is the first picture that a program would not have printed.
type slip struct {
	run          format.Run
	index        int   // It counts the run's generations.
	before       board // The program had this one picture earlier, or as its input.
	want, got    board
	stepsBetween int
}

// compare runs a program beside the output. It also returns the judge that has
// the output's pictures sorted into that program's runs.
func (j judge) compare(ctx context.Context, p program) (_ judge, s *slip, err error) {
	if j.out.Unheaded {
		if j.runs, err = j.sortPictures(ctx, p); err != nil {
			return j, nil, err
		}
	}
	for _, run := range j.runs {
		if j.Input != nil && run.Dataset > len(j.Input) {
			break
		}
		if s, err = j.follow(ctx, run, p); s != nil || err != nil {
			break
		}
	}
	return j, s, err
}

// follow runs a program beside one dataset's pictures.
func (j judge) follow(ctx context.Context, run format.Run, p program) (*slip, error) {
	var state board
	for i, g := range run.Generations {
		got, err := j.read(g)
		steps := 0
		switch {
		case err != nil:
		case i > 0:
			steps = g.Number - run.Generations[i-1].Number
		case j.Input != nil: // The input is generation 1, or 0 to those who count from there.
			steps = max(g.Number-1, 0)
			state, err = j.start(run.Dataset)
		default:
			state = got
		}
		if err = cmp.Or(err, j.fits(state.Rect, steps)); err != nil {
			return nil, err
		}
		want, err := p.advance(ctx, state, steps)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		if !want.looksLike(got) {
			return &slip{run, i, state, want, got, steps}, nil
		}
		state = want
	}
	return nil, nil
}
