// Package check judges the output of a student's Life program, and makes inputs
// for one. It steps small dense grids of its own, since it must also be able to
// step them wrongly, the ways that students do. It imports only sim, format and pattern.
//
// Nothing here knows a layout. Each of the few readings of an output is tried, and the
// one that the input and the rules bear out best is marked. If none is, nothing is.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"ecobot/sim"
	"ecobot/sim/life/internal/format"
	"ecobot/sim/life/internal/pattern"
)

// UsualGenerations is how many generations of each dataset the assignment asks for.
const UsualGenerations = 5

// A Task is what the program was asked to do.
type Task struct {
	Input       []format.Dataset // If it is nil, each dataset's first picture is taken on trust.
	Generations int              // It is 0 for the usual number.
	Secret      bool             // A verdict may then correct only one cell.
	Memory      int64
	populations []int // of the input's datasets
}

// Output marks a program's output. The error is the context's, or a
// [sim.UserError] that says why the output cannot be read.
func Output(ctx context.Context, out *format.Output, t Task) (v sim.Verdict, err error) {
	t.Generations = cmp.Or(t.Generations, UsualGenerations)
	for _, d := range t.Input {
		t.populations = append(t.populations, len(slices.Collect(pattern.Cells(d.Blocks))))
	}
	best, err := t.choose(ctx, out)
	if err == nil {
		v, err = best.verdict()
	}
	if limit, _ := errors.AsType[*sim.UserError](err); out.Crash.Line == 0 || ctx.Err() != nil || limit != nil && limit.Memory {
		return v, cmp.Or(ctx.Err(), err)
	}
	v.Text = fmt.Sprintf("Your program crashed: line %d says %s. Mend that first, and check again.", out.Crash.Line, sim.Quote(out.Crash.Text))
	if v.Result == sim.Right || v.Result == sim.Incomplete {
		v.Text += " The pictures before it are right."
	}
	if v.Mistake = crashes; v.Result != sim.Wrong {
		v.Result, v.Datasets = sim.Incomplete, max(v.Datasets, len(t.Input), 1)
		v.RightDatasets = min(v.RightDatasets, v.Datasets-1)
	}
	return v, nil
}

// A trial is one reading of an output, with what the input and the rules make of it.
type trial struct {
	Task
	format.Reading
	ctx         context.Context
	isUnstacked bool // Nothing in the output shows where its pictures end.
	runs        []run
	culprits    []program // Each prints the whole output, if a right program does not.
	support     int       // counts the live cells that the input and the rules account for
}

// choose returns the trial of the first reading that is right, or else of the best borne out.
func (t Task) choose(ctx context.Context, out *format.Output) (best *trial, err error) {
	try := func(next *trial) (isRight bool) {
		next.runs = next.deal()
		for i, r := range next.runs {
			next.runs[i].progress = next.follow(r, correct)
			next.support += next.runs[i].support
		}
		if best == nil || !best.isExplained() {
			next.diagnose()
		}
		if best == nil || next.isRight() || next.outranks(best) {
			best = next
		}
		return next.isRight()
	}
	for reading := range out.Readings(ctx) {
		// Among spaces, the blank lines that seem to part pictures may be rows.
		isParted := best != nil && best.support > 0 && len(best.Pictures) > len(best.runs) && !reading.Glyphs.HasSpace()
		if try(&trial{Task: t, Reading: reading, ctx: ctx}) {
			return best, nil
		} else if isParted {
			continue
		}
		for reading.Pictures = range (&trial{Task: t, Reading: reading, ctx: ctx}).unstacked {
			if try(&trial{Task: t, Reading: reading, ctx: ctx, isUnstacked: true}) {
				return best, nil
			}
		}
	}
	if best.support == 0 && !best.isTidy() {
		err = errUndecided
	}
	return best, cmp.Or(best.Stray, best.Fault, err)
}

// isExplained reports whether a wrong program prints the whole output. Among so many
// readings and suspects, a single step may fit by chance.
func (t *trial) isExplained() bool { return t.culprits != nil && len(t.Pictures) > 2 }

// outranks prefers the reading with more support, and then the one that is plainer to see.
func (t *trial) outranks(other *trial) bool {
	return t.support > other.support || t.support == other.support && t.isTidy() && (!other.isTidy() || t.Stray == nil && other.Stray != nil)
}

// isTidy reports whether the pictures are plain to see with no help from the rules:
// each has a number, or they are several and of much the same height.
func (t *trial) isTidy() bool {
	for _, r := range t.runs {
		first := r.pictures[0].Rows
		isOdd := func(p format.Picture) bool { return len(p.Rows) < 3 || areUneven(p.Rows, first) }
		alive := int64(t.Glyphs.Population(first...))
		isCounted := !slices.ContainsFunc(r.pictures[min(1, len(r.pictures)-1):], isUnnumbered)
		if alive == 0 || alive == int64(len(first))*t.Glyphs.Width(first...) || !isCounted && (len(r.pictures) < 2 || t.isUnstacked || slices.ContainsFunc(r.pictures, isOdd)) {
			return false
		}
	}
	return len(t.runs) > 0
}

// areUneven reports whether one of two pictures is tall enough to be two of the other.
func areUneven(a, b []string) bool { return max(len(a), len(b)) >= 2*max(min(len(a), len(b)), 3) }

func isNumbered(p format.Picture) bool   { return !isUnnumbered(p) }
func isUnnumbered(p format.Picture) bool { return p.Number == format.Unnumbered }

// read returns a picture's cells, or none if there is a fault, which it records.
func (t *trial) read(p format.Picture) board {
	grid := sim.Rect{Rows: int64(len(p.Rows)), Cols: t.Glyphs.Width(p.Rows...)}
	if max(grid.Rows, grid.Cols) > format.MaxSide {
		t.Fault = cmp.Or(t.Fault, sim.Errorf("Line %d: the picture is too large: the limit is %s a side.", p.Line, sim.Commas(format.MaxSide)))
	}
	if !t.fits(grid, 0) {
		return board{}
	}
	return newBoard(grid, t.Glyphs.Alive(p.Rows))
}

// start is [trial.read] for the input's dataset k, counted from 1.
func (t *trial) start(k int) board {
	if d := t.Input[k-1]; t.fits(sim.Rect{Rows: d.Rows, Cols: d.Cols}, 0) {
		return fromDataset(d)
	}
	return board{}
}

// advance is [trial.read] for what a program makes of a board.
func (t *trial) advance(p program, b board, steps int) board {
	if !t.fits(b.Rect, steps) {
		return board{}
	}
	return p.advance(t.ctx, b, steps)
}

// fits reports whether the trial may go on to grow a grid for so many steps. The copies
// of it that a check holds at once must stay within the memory limit.
func (t *trial) fits(grid sim.Rect, steps int) bool {
	const copies = 8
	if growth := int64(2 * (steps + roomy)); t.Fault == nil && (grid.Rows+growth)*(grid.Cols+growth)*copies > t.Memory {
		t.Fault = format.ErrLargePictures
	}
	t.Fault = cmp.Or(t.Fault, t.ctx.Err())
	return t.Fault == nil
}
