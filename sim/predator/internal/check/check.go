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
	"cmp"
	"context"
	"fmt"

	"ecobot/sim"
	"ecobot/sim/predator/internal/transcript"
)

// What the assignment asks for.
const (
	Steps    = 50
	Zoomies  = 100
	Swoopies = 5
)

// A run is the boards of a transcript that follow each other a step apart.
type run struct {
	ctx     context.Context
	boards  []*transcript.Board
	tracker tracker
}

// An attempt says how far some rules follow a run.
type attempt struct {
	start   int // the steps that are taken to come before the first board
	reached int // how many boards the rules account for
}

// Transcript marks a transcript that should show so many steps, or 0 for [Steps].
// The only error is the context's.
func Transcript(ctx context.Context, t transcript.Transcript, steps int) (sim.Verdict, error) {
	steps = min(cmp.Or(steps, Steps), transcript.MaxBoards-1)
	if !IsNearStart(&t.Boards[0]) {
		return lostStart(t), nil
	}
	r := &run{ctx: ctx, boards: withoutReprints(t.Boards)}
	v := r.verdict(t, steps)
	return v, ctx.Err()
}

func (r *run) verdict(t transcript.Transcript, steps int) sim.Verdict {
	best := r.bestAttempt(assignment, len(r.boards))
	if best.reached < len(r.boards) && !r.isEnd(best.reached) {
		if r.attempt(assignment, 2, len(r.boards)).reached == len(r.boards) && len(r.boards) > 2*assignment.zoomieWait {
			return lostStart(t)
		}
		return r.wrong(best)
	}
	first, shown := r.boards[0], best.reached
	if shown == len(r.boards)-1 && r.isReprint(shown) {
		shown++
	}
	switch last := best.start + shown - 1; {
	case !startsAsAsked(first, best.start, shown):
		return sim.Verdict{
			Result: sim.Wrong, Dataset: 1, Generation: best.start, Mistake: "starts with other numbers",
			Text: fmt.Sprintf("**Wrong at the start.** %s When you place a critter, draw again if its cell is taken.", describeStart(t)),
		}
	case shown < steps:
		return sim.Verdict{
			Result: sim.Incomplete, Dataset: 1, Generation: last + 1, Mistake: "stops too soon",
			Text: fmt.Sprintf("**Incomplete.** I found %s, and the task asks for one after each of %s. No rule was seen broken so far.", sim.Count(shown, "whole board"), sim.Count(steps, "step")),
		}
	}
	return sim.Verdict{
		Result: sim.Right,
		Text: fmt.Sprintf("**Right:** no rule was seen broken in %s. I read %s as a Zoomie and %s as a Swoopie. Boards cannot show whether your choices are fairly random.",
			sim.Count(shown, "board"), t.Name(zoomie), t.Name(swoopie)),
	}
}

func lostStart(t transcript.Transcript) sim.Verdict {
	return sim.Verdict{
		Result: sim.Incomplete, Dataset: 1, Mistake: "does not begin at the start",
		Text: fmt.Sprintf("**Incomplete.** This does not look like the start of a run. %s If the top of the output was lost, send it to a file, as in `./predator > output.txt`.", describeStart(t)),
	}
}

func (r *run) wrong(best attempt) sim.Verdict {
	m, start := r.diagnose(best)
	// This leaves the tracker at the step that fails.
	a := r.attempt(assignment, start, len(r.boards))
	if r.ctx.Err() != nil {
		return sim.Verdict{}
	}
	f, earlier, later := r.tracker.fault(), r.tracker.earlier, r.tracker.later
	v := sim.Verdict{Result: sim.Wrong, Dataset: 1, Generation: a.start + a.reached, Mistake: f.name()}
	v.Text = fmt.Sprintf("**Wrong in step %d,** between the boards at lines %s and %s.\n%s\n%s",
		v.Generation, sim.Commas(int64(earlier.Line)), sim.Commas(int64(later.Line)), f.sentences(), f.window(earlier, later))
	if m != nil {
		v.Mistake, v.Text = m.name, v.Text+"\n"+m.advice
	}
	return v
}

// bestAttempt follows the first boards of the run as far as any start allows. A program
// may print its first board before the first step or after it, under any heading.
func (r *run) bestAttempt(rules rules, boards int) attempt {
	best := r.attempt(rules, 0, boards)
	if best.reached < boards {
		if a := r.attempt(rules, 1, boards); a.reached > best.reached {
			return a
		}
	}
	return best
}

func (r *run) attempt(rules rules, start, boards int) attempt {
	a := attempt{start: start, reached: 1}
	r.tracker.start(rules, r.boards[0], start)
	for a.reached < boards && r.ctx.Err() == nil && r.tracker.step(r.boards[a.reached]) {
		a.reached++
	}
	return a
}

// isEnd reports whether a board that does not follow from the one before is no step at
// all: it is the last one printed again, or the start of a second run.
func (r *run) isEnd(i int) bool {
	return i == len(r.boards)-1 && r.isReprint(i) || IsNearStart(r.boards[i]) && r.boards[i-1].Count(zoomie) > 3*Zoomies
}

func (r *run) isReprint(i int) bool { return r.boards[i].Cells == r.boards[i-1].Cells }

// IsNearStart reports whether a board has about the numbers that a run starts with.
// It allows for a faulty first step, and for critters placed on top of each other.
func IsNearStart(b *transcript.Board) bool {
	zoomies, swoopies := b.Count(zoomie), b.Count(swoopie)
	return zoomies >= Zoomies*4/5 && zoomies <= Zoomies*3/2 && swoopies >= 1 && swoopies <= Swoopies
}

// startsAsAsked reports whether the first of so many boards has the assignment's
// numbers. After a step each Swoopie may have eaten, and until the first births there
// is no telling whether there was one.
func startsAsAsked(first *transcript.Board, start, boards int) bool {
	fewest := Zoomies
	if start > 0 || boards < assignment.zoomieWait {
		fewest -= Swoopies
	}
	zoomies := first.Count(zoomie)
	return first.Count(swoopie) == Swoopies && zoomies >= fewest && zoomies <= Zoomies
}

func describeStart(t transcript.Transcript) string {
	first := &t.Boards[0]
	return fmt.Sprintf("The first board, at line %s, has %d of %s and %d of %s. A run starts with %d Zoomies and %d Swoopies.",
		sim.Commas(int64(first.Line)), first.Count(zoomie), t.Name(zoomie), first.Count(swoopie), t.Name(swoopie), Zoomies, Swoopies)
}

// withoutReprints drops the second copy of a board that is printed twice, as the first
// often is. A crowded board can truly stay the same, so its copy is kept, unless the
// program has shown that it prints them all twice.
func withoutReprints(all []transcript.Board) []*transcript.Board {
	boards := []*transcript.Board{&all[0]}
	for i := 1; i < len(all); i++ {
		b, last := &all[i], boards[len(boards)-1]
		dropped := i - len(boards)
		if last != &all[i-1] || b.Cells != last.Cells || dropped < 2 && !isRestless(b) {
			boards = append(boards, b)
		}
	}
	return boards
}

// isRestless reports whether so many critters are free to move that the chance of none
// doing so is below one in a hundred million.
func isRestless(b *transcript.Board) bool {
	free := 0
	for p, c := range &b.Cells {
		if c != empty && holds(b, walled().beside(place(p)), empty) {
			free++
		}
	}
	return free >= 65
}
