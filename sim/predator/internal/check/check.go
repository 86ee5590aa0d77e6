// Package check marks the boards that a student's predator program printed.
//
// The programs draw on chance, so there is no answer to compare with. Instead it asks
// of each pair of boards whether the rules could have led from one to the other. That
// is a matching problem: each critter of the later board must be a different critter
// of the earlier one, or its offspring, and each critter that cannot have died must be
// found again. Ages and hunger are not printed, so each critter carries the set of
// those that it may have (fate.go, step.go).
//
// When a step is impossible, the same question is asked under rules that have a
// common mistake built in, and one that alone explains the boards is named (mistakes.go).
package check

import (
	"context"
	"fmt"
	"hash/fnv"
	"slices"

	"ecobot/sim"
	"ecobot/sim/predator/internal/transcript"
)

// Steps is how many the assignment usually asks for.
const Steps = 50

// A Task is what a program was asked to do.
type Task struct {
	transcript.Size                   // The boards' own stands in for a side that is 0.
	Steps                             int
	Zoomies, Swoopies                 int // at the start
	ZoomieBreed, SwoopieBreed, Starve int // each from 1 to [MaxWait]
}

func (t Task) rules() rules {
	return rules{zoomieWait: t.ZoomieBreed, swoopieWait: t.SwoopieBreed, starve: t.Starve}
}

// A run is the boards of a transcript that follow each other a step apart.
type run struct {
	Task
	ctx     context.Context
	printed transcript.Transcript
	boards  []*transcript.Board
	second  *transcript.Board // the start of another run below, if there is one
	tracker *tracker
}

// An attempt says how far some rules follow a run.
type attempt struct {
	start   int // the steps that are taken to come before the first board
	reached int // how many boards the rules account for
}

// Transcript marks a transcript. The only error is the context's.
func Transcript(ctx context.Context, printed transcript.Transcript, t Task) (sim.Verdict, error) {
	asked := t.Size
	t.Size, t.Steps = printed.Size, min(t.Steps, transcript.MaxBoards-1)
	r := t.likeliestRun(ctx, printed)
	var v sim.Verdict
	if size := asked.Or(printed.Size); size != printed.Size {
		v = sim.Verdict{Result: sim.Wrong, Mistake: "has a board of another size", Text: fmt.Sprintf(
			"**Wrong at the start.** The board at line %s is %s, and the task asks for %s, rows first.", lineOf(r.boards[0]), printed.Size, size)}
	} else if v = r.verdict(); asked != size {
		v.Text += fmt.Sprintf("\nThe task leaves the size open, so I used your boards' own, %s.", size)
	}
	if r.second != nil {
		v.Text += fmt.Sprintf("\nA second run starts at line %s, and was not checked.", lineOf(r.second))
	}
	switch v.Run = r.fingerprint(); v.Result {
	case sim.Right:
		v.Datasets, v.RightDatasets = 1, 1
	case sim.Wrong, sim.Incomplete:
		v.Datasets, v.Dataset = 1, 1
	}
	return v, ctx.Err()
}

func lineOf(b *transcript.Board) string { return sim.Commas(int64(b.Line)) }

func (r *run) verdict() sim.Verdict {
	if !r.isNearStart(r.boards[0]) {
		return r.strangeStart()
	}
	best := r.bestAttempt(r.rules())
	if best.reached < len(r.boards) && r.startsAfresh(best.reached) {
		r.boards, r.second = r.boards[:best.reached], r.boards[best.reached]
	}
	shown := len(r.boards)
	if best.reached == shown-1 && r.isReprint(shown-1) {
		r.boards = r.boards[:shown-1]
	}
	if best.reached < len(r.boards) {
		if r.attempt(r.rules(), 2, r.boards).reached == len(r.boards) && len(r.boards) > 2*r.ZoomieBreed {
			return r.strangeStart()
		}
		return r.wrong(best)
	}
	switch {
	case !r.startsAsAsked(r.boards[0], best.start > 0 || shown < r.ZoomieBreed):
		return sim.Verdict{
			Result: sim.Wrong, Generation: best.start, Mistake: "starts with other numbers",
			Text: fmt.Sprintf("**Wrong at the start.** %s When you place a critter, draw again if its cell is taken.", r.describeStart()),
		}
	case shown < r.Steps && !r.diesOut(best.start):
		return sim.Verdict{
			Result: sim.Incomplete, Generation: best.start + shown, Mistake: "stops too soon",
			Text: fmt.Sprintf("**Incomplete.** I found %s, and the task asks for one after each of %s. No rule was seen broken so far.", sim.Count(shown, "whole board"), sim.Count(r.Steps, "step")),
		}
	}
	return sim.Verdict{Result: sim.Right, Text: r.praise(shown)}
}

// praise says what a run with no fault shows, and what it cannot.
func (r *run) praise(shown int) string {
	text := fmt.Sprintf("**Right:** no rule was seen broken in %s. I read %s as a Zoomie", sim.Count(shown, "board"), r.printed.Name(zoomie))
	if r.Swoopies > 0 {
		text += fmt.Sprintf(" and %s as a Swoopie", r.printed.Name(swoopie))
	}
	text += ". Boards cannot show whether your choices are fairly random."
	for _, wait := range []int{r.SwoopieBreed - 1, r.SwoopieBreed + 1, r.SwoopieBreed + 2, 0} { // 0 is never.
		off := r.rules()
		if off.swoopieWait = wait; r.Swoopies > 0 && r.bestAttempt(off).reached == len(r.boards) {
			return text + " This run also does not show whether your Swoopies breed on time: it would fit a program whose timing is off. One in which they live longer would show that."
		}
	}
	return text
}

func (r *run) wrong(best attempt) sim.Verdict {
	m, start := r.diagnose(best)
	// This leaves the tracker at the step that fails.
	a := r.attempt(r.rules(), start, r.boards)
	if r.ctx.Err() != nil {
		return sim.Verdict{}
	}
	f, earlier, later := r.tracker.fault(), r.tracker.earlier, r.tracker.later
	v := sim.Verdict{Result: sim.Wrong, Generation: a.start + a.reached, Mistake: f.name()}
	v.Text = fmt.Sprintf("**Wrong in step %d,** between the boards at lines %s and %s.\n%s\n%s",
		v.Generation, lineOf(earlier), lineOf(later), f.sentences(r.Task), f.window(r.Size, earlier, later))
	if m.name != "" {
		v.Mistake, v.Text = m.name, v.Text+"\n"+m.advice
	}
	return v
}

// bestAttempt follows the run as far as any start allows. A program may print its first
// board before the first step or after it, under any heading.
func (r *run) bestAttempt(rules rules) attempt {
	best := r.attempt(rules, 0, r.boards)
	// If the first step changes the numbers, they show whether it came before the first board.
	stepped := !r.startsAsAsked(r.boards[0], false)
	if best.reached < len(r.boards) || stepped {
		if a := r.attempt(rules, 1, r.boards); a.reached > best.reached || a.reached == best.reached && stepped && r.startsAsAsked(r.boards[0], true) {
			return a
		}
	}
	return best
}

func (r *run) attempt(rules rules, start int, boards []*transcript.Board) attempt {
	a := attempt{start: start, reached: 1}
	r.tracker.start(rules, boards[0], start)
	for a.reached < len(boards) && r.ctx.Err() == nil && r.tracker.step(boards[a.reached]) {
		a.reached++
	}
	return a
}

// diesOut reports whether the last board may have been followed by empty ones, which
// cannot be told from the space round them.
func (r *run) diesOut(start int) bool {
	if last := r.boards[len(r.boards)-1]; last.Count(zoomie) > 0 {
		return false
	}
	boards := append(slices.Clip(r.boards), &transcript.Board{Cells: make([]transcript.Cell, r.Rows*r.Cols)})
	return r.attempt(r.rules(), start, boards).reached == len(boards)
}

// fingerprint hashes the first boards, so that a copy which is cut short still has the same.
// Marks store it, so it must never change.
func (r *run) fingerprint() uint64 {
	const boards = 5
	hash := fnv.New64a()
	for _, b := range r.boards[:min(boards, len(r.boards))] {
		cells := []byte{byte(r.Rows), byte(r.Cols)}
		for _, c := range b.Cells {
			cells = append(cells, byte(c))
		}
		hash.Write(cells)
	}
	return hash.Sum64()
}
