package predator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"ecobot/sim"
	"ecobot/sim/option"
	"ecobot/sim/predator/internal/check"
	"ecobot/sim/predator/internal/transcript"
)

const kindName = "predator"

// usualSide is what the assignment suggests where a task leaves the size open.
const usualSide = 30

var assignment = &sim.Assignment{
	Check: checkOutput, Recognises: recognises, Describe: describeTask, Options: taskOptions.Options(),
	Validate: func(t sim.Task) error {
		_, err := newTask(t)
		return err
	},
}

// taskOptions are the world's options, within what the checker can follow. The size has no
// default, and there is no seed, since each program draws on its own chance.
var taskOptions = func() option.Table[config] {
	rows, cols := func(c *config) *int { return &c.Rows }, func(c *config) *int { return &c.Cols }
	side := func(name, help string, aliases ...string) sim.Option {
		return sim.Option{Name: name, Aliases: aliases, Help: help + ", or else the boards' own", Min: transcript.MinSide, Max: transcript.MaxSide}
	}
	return slices.Concat(option.Table[config]{
		option.Whole(side("size", "rows and columns at once"), rows, cols),
		option.Whole(side("rows", "the board's height", "height"), rows),
		option.Whole(side("cols", "the board's width", "columns", "width"), cols),
	}, options(check.MaxWait))
}()

func newTask(t sim.Task) (check.Task, error) {
	c, err := taskOptions.New(t.Settings, sim.Limits{Side: transcript.MaxSide})
	size := transcript.Size{Rows: c.Rows, Cols: c.Cols}
	room := size.Or(transcript.Size{Rows: transcript.MaxSide, Cols: transcript.MaxSide})
	switch {
	case err != nil:
	case c.zoomies == 0:
		err = sim.Errorf("With no Zoomies there is nothing to check. Give `zoomies=100`, say.")
	case c.zoomies+c.swoopies >= room.Rows*room.Cols:
		err = sim.Errorf("A %s board leaves %s Zoomies and Swoopies no room to move. Give a larger `size`, or fewer of them, such as `zoomies=%d swoopies=2`.",
			room, sim.Commas(int64(c.zoomies+c.swoopies)), room.Rows*room.Cols/4)
	}
	return check.Task{
		Size: size, Steps: cmp.Or(t.Generations, check.Steps), Zoomies: c.zoomies, Swoopies: c.swoopies,
		ZoomieBreed: c.zoomieBreed, SwoopieBreed: c.swoopieBreed, Starve: c.starve,
	}, err
}

// rleHeader wants a rule or a body, since a program may print its size in the same words.
var rleHeader = regexp.MustCompile(`^x ?= ?\d+, ?y ?= ?\d+(?:, ?rule|\n[\dbo$])`)

// isSavedPattern reports whether a text is a file of Golly's, whose lines of a few symbols can pass for boards.
func isSavedPattern(text string) bool {
	if strings.HasPrefix(text, "#Life 1.0") || strings.HasPrefix(text, "#MCell") || strings.HasPrefix(text, "[M2]") {
		return true
	}
	for strings.HasPrefix(text, "#") || strings.HasPrefix(text, "\n") {
		_, text, _ = strings.Cut(text, "\n")
	}
	return rleHeader.MatchString(text)
}

// readOutput returns a text's boards if they look like a predator program's.
func readOutput(text string) []transcript.Board {
	if isSavedPattern(text) {
		return nil
	}
	usual, _ := newTask(sim.Task{})                        // The defaults are valid.
	printed, _ := transcript.Read(text, transcript.Size{}) // The boards above a damaged one are enough.
	if !usual.Recognises(printed) {
		return nil
	}
	return printed.Boards
}

func recognises(_ context.Context, printed string, _ sim.Limits) bool {
	return readOutput(printed) != nil
}

// takeAsOutput returns nil if a file is a run. A single board may also be a pattern if it has no
// Swoopies, or else a map that is faulty or lacks its first line.
func takeAsOutput(text string, o sim.ReadOptions) error {
	switch boards := readOutput(text); {
	case len(boards) > 1:
		return nil
	case len(boards) == 0 || boards[0].Count(transcript.Swoopie) == 0 || strings.HasPrefix(text, kindName):
		return sim.ErrUnknownFormat
	case o.Dropped:
		return nil
	}
	return sim.Errorf("This looks like one board of a predator run. If a program printed it, use `check`. " +
		"To start a world from it, keep only its rows, with `.`, `o` for a Zoomie and `x` for a Swoopie, under a first line of `predator`.")
}

func checkOutput(ctx context.Context, text string, t sim.Task) (sim.Verdict, error) {
	task, err := newTask(t)
	if err != nil {
		return sim.Verdict{}, err
	}
	printed, err := transcript.Read(text, task.Size)
	switch {
	case errors.Is(err, sim.ErrUnknownFormat):
		return sim.Verdict{}, sim.Errorf("I found no board of %d to %d rows and columns. Print each row on a line of its own, with one symbol for a Zoomie, another for a Swoopie and a third for an empty cell.",
			transcript.MinSide, transcript.MaxSide)
	case err != nil:
		return sim.Verdict{}, err
	}
	v, err := check.Transcript(ctx, printed, task)
	if err == nil && v.Result != sim.Right && printed.Boards[0].Count(transcript.Swoopie) == 0 && !task.Recognises(printed) {
		return sim.Verdict{}, sim.Errorf("The first board, at line %d, has only two symbols, and does not look like the start of a predator run. "+
			"Print the run from its start, with one symbol for a Zoomie, another for a Swoopie and a third for an empty cell.", printed.Boards[0].Line)
	}
	return v, err
}

func describeTask(t sim.Task) string {
	task, _ := newTask(t) // It has been validated.
	board := fmt.Sprintf("a %s board", task.Or(transcript.Size{Rows: usualSide, Cols: usualSide}))
	switch {
	case task.Size == transcript.Size{}:
		board += ", or one of another size"
	case task.Rows == 0:
		board = fmt.Sprintf("a board of %d columns", task.Cols)
	case task.Cols == 0:
		board = fmt.Sprintf("a board of %d rows", task.Rows)
	}
	return fmt.Sprintf("Run the predator world on %s, from %s and %s on random cells, and print the board after each of %s. "+
		"A Zoomie breeds after %s and a Swoopie after %d, and a Swoopie starves after %d without food. Use any three symbols, one row a line; headings and borders are fine.",
		board, sim.Count(task.Zoomies, "Zoomie"), sim.Count(task.Swoopies, "Swoopie"), sim.Count(task.Steps, "step"),
		sim.Count(task.ZoomieBreed, "step"), task.SwoopieBreed, task.Starve)
}
