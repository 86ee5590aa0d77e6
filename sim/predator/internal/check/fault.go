package check

import (
	"fmt"
	"slices"
	"strings"

	"ecobot/sim"
	"ecobot/sim/predator/internal/transcript"
)

// A fault is what makes one step impossible.
type fault struct {
	kind    faultKind
	species transcript.Cell
	at      place
	// group is how many critters it could equally be said of, at among them. The boards
	// show only that one of these is too many, or is missing.
	group int
}

type faultKind int

const (
	passesUpMeal faultKind = iota
	standsStill
	vanishes
	doesNotBreed
	outlivesHunger
	appears
)

// fault says why the last step failed. Of several faults it picks the one that takes
// the fewest critters to see.
func (t *tracker) fault() fault {
	var best fault
	for _, c := range t.unmet {
		if group := t.matching.rivals(c); best.group == 0 || group < best.group {
			best = fault{t.whyUnmet(c), t.species, c.from, group}
		}
	}
	if t.matching.waiting > 0 {
		if at, group := t.matching.smallestSurplus(); best.group == 0 || group < best.group {
			best = fault{t.whyUnclaimed(at), t.species, at, group}
		}
	}
	return best
}

func (t *tracker) whyUnmet(c claim) faultKind {
	switch {
	case c.offspring:
		return doesNotBreed
	case t.species == swoopie && len(c.cells) == 0 && !t.mayGoHungry(c.from):
		return passesUpMeal
	case t.later.Cells[c.from] == t.species && !t.mayStay(c.from):
		return standsStill
	}
	return vanishes
}

func (t *tracker) whyUnclaimed(at place) faultKind {
	if t.species == swoopie && t.earlier.Cells[at] != zoomie && slices.ContainsFunc(t.moves[at], func(from place) bool {
		alive, starves := t.states[from].unfed(t.starve)
		return t.earlier.Cells[from] == swoopie && starves && alive.isEmpty()
	}) {
		return outlivesHunger
	}
	return appears
}

func (f fault) speciesName() string {
	if f.species == swoopie {
		return "Swoopie"
	}
	return "Zoomie"
}

// name says in a few words what the boards show, without guessing at its cause.
func (f fault) name() string {
	return "a " + f.speciesName() + " " + [...]string{
		passesUpMeal:   "passes up a meal",
		standsStill:    "does not move",
		vanishes:       "vanishes",
		doesNotBreed:   "does not breed on time",
		outlivesHunger: "does not starve on time",
		appears:        "appears from nowhere",
	}[f.kind]
}

// sentences say what happened, and then the rule that it breaks.
func (f fault) sentences(t Task) string {
	name, wait := f.speciesName(), t.ZoomieBreed
	dies := "and dies only if a Swoopie takes its cell"
	if f.species == swoopie {
		wait, dies = t.SwoopieBreed, fmt.Sprintf("and dies only after %s without food", sim.Count(t.Starve, "step"))
	}
	where := fmt.Sprintf("row %d, column %d", int(f.at)/t.Cols, int(f.at)%t.Cols)
	who := fmt.Sprintf("The %s at %s", name, where)
	const oneMove = "moves at most one cell up, down, left or right"
	switch f.kind {
	case passesUpMeal:
		return who + " had a Zoomie beside it, and did not take its cell.\nThe rule: Swoopies move first, and one with a Zoomie beside it eats it."
	case standsStill:
		return who + " had four empty cells round it, and stayed.\nThe rule: in every step it picks a direction, and moves if that cell is empty."
	case outlivesHunger:
		return fmt.Sprintf("%s has gone %s without food, and is still there.\nThe rule: it starves at the end of that step.", who, sim.Count(t.Starve, "step"))
	case doesNotBreed:
		return fmt.Sprintf("%s was due to breed and had room, but there are too few %ss for that.\nThe rule: a %[2]s breeds every %d steps, into an empty cell beside it.", who, name, wait)
	case vanishes:
		what := who + " is gone."
		if f.group > 1 {
			what = fmt.Sprintf("Round %s there were %s, and only %d can be found again.", where, sim.Count(f.group, name), f.group-1)
		}
		return fmt.Sprintf("%s\nThe rule: a %s %s, %s.", what, name, oneMove, dies)
	}
	what := who + " cannot have got there."
	if f.group > 1 {
		what = fmt.Sprintf("Round %s there are %s, and only %d can have got there.", where, sim.Count(f.group, name), f.group-1)
	}
	return fmt.Sprintf("%s\nThe rule: a %s %s, and breeds only every %d steps.", what, name, oneMove, wait)
}

// window draws the cells round the fault on both boards, side by side, in a code block
// that fits a phone. It uses eco's symbols, since a student's could end the block.
func (f fault) window(size transcript.Size, earlier, later *transcript.Board) string {
	rows, cols := min(7, size.Rows), 5
	atRow, atCol := int(f.at)/size.Cols, int(f.at)%size.Cols
	top, left := min(max(atRow-rows/2, 0), size.Rows-rows), min(max(atCol-cols/2, 0), size.Cols-cols)
	var b strings.Builder
	b.WriteString("```\n    before       after\n")
	for row := top; row < top+rows; row++ {
		line := fmt.Appendf(nil, "%2d", row)
		for _, board := range []*transcript.Board{earlier, later} {
			start := len(line) + 1
			line = append(line, ' ')
			for _, c := range board.Cells[row*size.Cols+left:][:cols] {
				line = append(line, ' ', ".ox"[c])
			}
			line = append(line, "  "...)
			if row == atRow {
				mark := start + 2*(atCol-left)
				line[mark], line[mark+2] = '[', ']'
			}
		}
		b.WriteString(strings.TrimRight(string(line), " ") + "\n")
	}
	fmt.Fprintf(&b, "```\nColumns %d to %d, counted from 0 as the rows are. `o` is a Zoomie and `x` a Swoopie.", left, left+cols-1)
	return b.String()
}
