package sim

import (
	"context"
	"errors"
	"io"
)

// This file has the types of a [Kind]'s optional hooks: what a kind may do with
// files and homework, beyond being a [World].

// ErrUnknownFormat is the error of a hook that is given somebody else's text.
var ErrUnknownFormat = errors.New("unknown format")

// ReadOptions say how to read a file.
type ReadOptions struct {
	Limits Limits
	// Dropped is set for a file that nobody asked us to read. A reader then claims
	// it only if the format is unmistakable, whether or not the file has faults.
	Dropped bool
}

// A File is what a file holds: a world, an assignment's input, or what a
// student's program printed.
type File struct {
	Kind     *Kind
	World    World
	History  *Series // the past of World, if the file has it
	Input    Input
	IsOutput bool // [Assignment.Check] can mark it
	IsRule   bool // it has only a rule, so World is empty
}

// An Input is the input of an [Assignment]: one or more datasets, each the start
// of a world. It is safe for concurrent use.
type Input interface {
	// Datasets counts the datasets. There is at least one.
	Datasets() int
	// World starts a world from dataset k, counted from 1.
	World(ctx context.Context, k int) (World, error)
	// Report writes the right output: so many generations of every dataset.
	Report(ctx context.Context, w io.Writer, generations int) error
	// Overlaps reports whether a file's world, or any of its datasets, is a picture of the
	// right output for so many generations, or the usual number if that is 0. It does not
	// matter how the file was typed, nor where its cells lie.
	Overlaps(ctx context.Context, f File, generations int) (bool, error)
}

// An Export is a format of a kind's own in which its worlds can be written.
type Export struct {
	Name  string // as typed after `export`
	File  string // the file's name
	About string // a sentence to go with the file
	// Write leaves the world as it is.
	Write func(context.Context, io.Writer, World) error
}

// A Repeater is a [World] that can tell whether it repeats, so that an animation of it
// can loop.
type Repeater interface {
	// Repeats reports whether the world, which it leaves as it is, comes back to its
	// present state within so many steps, in the same place or another.
	Repeats(ctx context.Context, within int64) (Cycle, bool)
}

// A Cycle is a period, and how far down and across a world has moved after it.
type Cycle struct{ Period, Rows, Cols int64 }

// An Assignment is the programming homework that is set on a kind of world.
type Assignment struct {
	// Check marks what a program printed, given as text whose lines end in "\n".
	// The error is [ErrUnknownFormat], the context's, or a [UserError] that says
	// why the text cannot be read or needs more memory.
	Check func(ctx context.Context, printed string, t Task) (Verdict, error)
	// Recognises reports whether a text looks like the output of such a program, right
	// or wrong. The kinds are asked in the catalog's order, and the first to say so has it.
	Recognises func(ctx context.Context, printed string, l Limits) bool
	// Options are what a task's Settings may set. There may be none.
	Options []Option
	// Validate returns a [UserError] if a task's Settings cannot be used.
	Validate func(Task) error
	// Describe says in a few sentences what a student's program must print. The task must be valid.
	Describe func(Task) string
	// MakeInput returns an input file, the same for the same seed, on which each
	// mistake that Check can name shows. It is nil if the assignment has no input.
	MakeInput func(seed uint64, datasets int) []byte
}

// A Task is what a program was asked to do.
type Task struct {
	Kind        *Kind // whose assignment was set, or nil if the output must show that
	Input       Input // nil if it is not known, or the assignment has none
	Generations int   // how many the output must show, or 0 for the usual number
	// Settings are values for the [Assignment.Options] of Kind.
	Settings []Setting
	Limits   Limits
	// Secret is set while the right output must not be given away. The verdict
	// then shows no more of it than it takes to explain one mistake.
	Secret bool
}

// A Verdict is what [Assignment.Check] finds.
type Verdict struct {
	Result Result
	Text   string // for the student, in at most 1,800 characters
	// Kind is what the output was marked as. It is nil if the task named no kind and
	// the file showed none.
	Kind *Kind

	// Datasets counts those that were judged, and RightDatasets those of them that are
	// right and whole. They are equal and above 0 only for a right output. A random run
	// is one dataset, and both are 0 for a file that is unreadable.
	Datasets, RightDatasets int
	// Run is a fingerprint of a random run, which is the same in any symbols and layout,
	// and in any process and release. It is 0 where equal outputs are to be expected.
	Run uint64

	// Dataset and Generation say where the output first goes wrong or stops short.
	// Dataset counts from 1, and is 0 if there is no such place. Generation is the
	// number of the picture, as the output counts them.
	Dataset, Generation int
	// Mistake names the fault in a few words, such as "wraps round at the edges".
	// It never quotes the output, so that a class's mistakes can be counted. It is
	// empty for a right output.
	Mistake string
}

// Score is the share of the datasets that are right, from 0 to 1.
func (v Verdict) Score() float64 { return float64(v.RightDatasets) / float64(max(v.Datasets, 1)) }

// UnreadableVerdict is the verdict on a file that cannot be checked, for the reason given.
func UnreadableVerdict(why string) Verdict {
	return Verdict{Result: Unreadable, Text: why, Mistake: "cannot be read"}
}

// A Result is a verdict in one word.
type Result string

// The results.
const (
	Right      Result = "right"
	Wrong      Result = "wrong"
	Incomplete Result = "incomplete"
	Unreadable Result = "unreadable"
)
