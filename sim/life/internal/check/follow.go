package check

import (
	"cmp"
	"slices"

	"ecobot/sim"
)

// maxSkip bounds the generations between two pictures.
const maxSkip = 1000

// progress is how far a program prints the pictures of a run.
type progress struct {
	slip    *slip
	support int  // counts the live cells that the program accounts for
	shown   int  // counts the generations in a row from the first
	last    int  // is the picture of the last of those
	late    bool // The first picture is some steps on from the input.
	skips   bool // Generations are left out after the last.
	diesOut bool // Nothing is left to draw after the last.
}

// A slip is the first picture that a program would not have printed.
type slip struct {
	index int // counts the run's pictures
	steps int // since the picture before, or the input
}

// follow runs a program beside one dataset's pictures. A right program goes on from
// the first few wrong ones, since any step that it explains bears out the reading.
func (t *trial) follow(r run, p program) (done progress) {
	state := t.read(r.pictures[0])
	if r.dataset <= len(t.Input) && (!p.asDrawn || !state.looksLike(t.start(r.dataset))) {
		state = t.start(r.dataset)
	}
	for i, slips := 0, 0; i < len(r.pictures) && t.Fault == nil && (slips == 0 || p == correct && slips < 3); i++ {
		got, choices := t.read(r.pictures[i]), t.stepsTo(r, i)
		steps, want := -1, got
		for _, n := range slices.Compact(choices) {
			if b := t.advance(p, state, n); b.looksLike(got) {
				steps, want = n, b
				break
			}
		}
		switch state = want; {
		case steps < 0:
			done.slip, slips = cmp.Or(done.slip, &slip{i, choices[0]}), slips+1
			continue
		case i == 0:
			done.shown, done.late = 1, steps > 0
		case steps == 1 && !done.skips:
			done.shown, done.last = done.shown+1, i
		case steps > 1:
			done.skips = true
		}
		if steps > 0 || i == 0 && r.dataset <= len(t.Input) {
			done.support += t.Glyphs.Population(r.pictures[i].Rows...)
		}
	}
	done.diesOut = p == correct && done.slip == nil && done.shown < t.Generations && t.advance(p, t.read(r.pictures[done.last]), 1).isEmpty()
	return done
}

// stepsTo lists how many steps may lead to a picture, the likeliest first. Programs
// count from 0 or from 1, and some print a picture twice.
func (t *trial) stepsTo(r run, i int) (choices []int) {
	p, before := r.pictures[i], r.pictures[max(i-1, 0)]
	switch {
	case i == 0 && p.Number > 1 && r.dataset <= len(t.Input):
		choices = []int{p.Number - 1, p.Number, 0}
	case i == 0:
		choices = []int{0}
	case isNumbered(p) && isNumbered(before):
		choices = []int{p.Number - before.Number, max(p.Number-before.Number, 1)}
	case i == 1 && p.Number > 1:
		choices = []int{p.Number - 1, p.Number}
	case !t.isUnstacked && (i == 1 || !slices.Equal(before.Rows, r.pictures[i-2].Rows)):
		choices = []int{1, 0}
	default:
		choices = []int{1}
	}
	if choices[0] > maxSkip {
		t.Fault = cmp.Or(t.Fault, sim.Errorf("Line %d jumps to generation %s. I check at most %s generations from one picture to the next.",
			p.Line, sim.Commas(int64(p.Number)), sim.Commas(maxSkip)))
	}
	return choices
}
