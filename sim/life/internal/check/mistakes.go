package check

import (
	"slices"
	"strings"
)

// roomy is a margin for a grid much larger than its pattern. Only updating in
// place can tell it from a margin of 1, since its births set off further births.
const roomy = 16

// The usual wrong programs: those with one mistake, then those with two.
var suspects = [][]program{
	{{inPlace: true, margin: 1}, {inPlace: true, margin: roomy}, {countsSelf: true, margin: 1}, {}, {wraps: true}},
	{
		{inPlace: true}, {inPlace: true, wraps: true}, {countsSelf: true}, {countsSelf: true, wraps: true},
		{inPlace: true, countsSelf: true, margin: 1},
	},
}

// The names of the mistakes that need no wrong program to show them.
const (
	wrongCells        = "has wrong cells"
	otherStart        = "starts from another pattern"
	swapped           = "swaps rows and columns"
	startsLate        = "starts a generation late"
	tooFewGenerations = "prints too few generations"
	skipsGenerations  = "skips generations"
	missingDataset    = "leaves out a dataset"
	extraDataset      = "prints a dataset too many"
	cutOff            = "is cut off"
	crashes           = "crashes"
)

// diagnose finds the programs with the fewest mistakes that print every picture of the output.
func (t *trial) diagnose() {
	// A border that is taken for a picture is a still life to some wrong programs.
	mayBeBorder := t.Input == nil && len(t.Pictures) > 0 && len(t.Pictures[0].Rows) == 1
	if mayBeBorder || !slices.ContainsFunc(t.runs, func(r run) bool { return r.slip != nil }) {
		return
	}
	for _, programs := range suspects {
		for _, p := range programs {
			drawn := p
			drawn.asDrawn = true
			if t.isPrintedBy(p) || p.margin == 0 && t.Input != nil && t.isPrintedBy(drawn) {
				t.culprits = append(t.culprits, p)
			}
		}
		if t.culprits != nil {
			return
		}
	}
}

// isPrintedBy reports whether a program prints the whole output, which then supports the reading.
func (t *trial) isPrintedBy(p program) bool {
	support, again := 0, *t // A suspect that grows past a limit is no fault of the output.
	for _, r := range t.runs {
		done := again.follow(r, p)
		if support += done.support; done.slip != nil || again.Fault != nil {
			return false
		}
	}
	if len(t.Pictures) > 2 { // Among so many readings and suspects, one step may fit by chance.
		t.support = max(t.support, support)
	}
	return true
}

// describe says what each of the programs does wrong, and how to mend it.
func describe(programs []program) cause {
	var faults, remedies []string
	for _, p := range programs {
		var its []string
		for _, m := range p.mistakes() {
			its = append(its, m.fault)
			if !slices.Contains(remedies, m.remedy) {
				remedies = append(remedies, m.remedy)
			}
		}
		faults = append(faults, strings.Join(its, " and "))
	}
	faults = slices.Compact(faults)
	return cause{
		name: strings.Join(faults, " or "),
		text: "Your output is exactly that of a program that " + strings.Join(faults, ", or one that ") + ". " + strings.Join(remedies, " "),
	}
}

type mistake struct{ fault, remedy string }

func (p program) mistakes() (found []mistake) {
	const grow = "The world has no edge: before each step, make sure of an empty row and column all round the live cells."
	if p.inPlace {
		found = append(found, mistake{"updates its cells in place",
			"Count neighbours in the old grid, and write the next generation into a second one."})
	}
	if p.countsSelf {
		found = append(found, mistake{"counts the cell itself as a neighbour",
			"Skip the middle of the 3×3 square when you count."})
	}
	switch {
	case p.wraps:
		found = append(found, mistake{"wraps round at the edges", grow})
	case p.margin == 0:
		found = append(found, mistake{"keeps a grid that does not grow", grow})
	}
	return found
}
