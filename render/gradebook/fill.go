package gradebook

import (
	"fmt"
	"strings"

	"ecobot/sim"
)

// A Mark is how one person did.
type Mark struct {
	Person
	Score float64 // from 0 to 1
	// Withheld is set for work that could not be read. It may be right, so it gets no grade.
	Withheld bool
}

// A Report says what [Column.Fill] did, and lists whom the teacher must see to.
type Report struct {
	column Column
	Filled int

	// These are students of the gradebook, whose cells were left as they were.
	Missing    []string // handed in nothing
	Unreadable []string
	Ambiguous  []string // may be the same person as another, or have work from two
	Excused    []string // have a word in their cell, such as Canvas's EX

	Unmatched []string // handed work in, but are not in the gradebook
	Changed   []Change
}

// A Change is a grade that took the place of another.
type Change struct{ Student, From, To string }

// Fill writes each mark into its student's cell, and changes no other cell.
func (c Column) Fill(marks []Mark) Report {
	b, r := c.book, Report{column: c}
	claims, doubtful := make([][]Mark, len(b.students)), make([]bool, len(b.students))
	for _, m := range marks {
		candidates := b.candidates(m.Person)
		if len(candidates) == 0 {
			r.Unmatched = append(r.Unmatched, m.Name)
		}
		for _, s := range candidates {
			doubtful[s] = doubtful[s] || len(candidates) > 1 || len(claims[s]) > 0
			claims[s] = append(claims[s][:0], m)
		}
	}
	decimalMark := b.decimalMark()
	for i, s := range b.students {
		switch old := cell(b.rows[s.row], c.index); {
		case len(claims[i]) == 0:
			r.Missing = append(r.Missing, s.name)
		case doubtful[i]:
			r.Ambiguous = append(r.Ambiguous, s.name)
		case claims[i][0].Withheld:
			r.Unreadable = append(r.Unreadable, s.name)
		case !isGrade(old):
			r.Excused = append(r.Excused, s.name)
		default:
			points := formatPoints(claims[i][0].Score * c.points)
			grade := strings.Replace(points, ".", decimalMark, 1)
			if was, ok := parseNumber(old); !isUngraded(old) && (!ok || formatPoints(was) != points) {
				r.Changed = append(r.Changed, Change{s.name, old, grade})
			}
			for len(b.rows[s.row]) <= c.index { // Some programs leave out a row's last empty cells.
				b.rows[s.row] = append(b.rows[s.row], "")
			}
			b.rows[s.row][c.index] = grade
			r.Filled++
		}
	}
	return r
}

// Summary says in a sentence or two what was filled in.
func (r Report) Summary() string {
	c := r.column
	text := fmt.Sprintf("I filled in %s for %s of %s, out of %s points.", sim.Quote(c.heading),
		sim.Commas(int64(r.Filled)), sim.Count(len(c.book.students), "student"), formatPoints(c.points))
	if c.advice != "" {
		text += " The file does not say what the assignment is worth: if it is not that, add `" + c.advice + "`."
	}
	return text
}

// Lists returns a line for each sort of person whom the teacher must see to. Every name
// goes through quote, which makes it safe where the lines are shown.
func (r Report) Lists(quote func(string) string) (lines []string) {
	add := func(what string, entries []string) {
		if len(entries) > 0 {
			lines = append(lines, fmt.Sprintf("%s (%d): %s", what, len(entries), strings.Join(entries, "; ")))
		}
	}
	quoted := func(names []string) (entries []string) {
		for _, name := range names {
			entries = append(entries, quote(name))
		}
		return entries
	}
	add("Not filled in, since I could not read their work. Mark it yourself", quoted(r.Unreadable))
	add("Not filled in, since I cannot tell which work is theirs", quoted(r.Ambiguous))
	add("Not filled in, since their cell holds a word, such as EX", quoted(r.Excused))
	add("Not filled in, since I found no work of theirs", quoted(r.Missing))
	add("Handed in, but not found in the gradebook", quoted(r.Unmatched))
	var changes []string
	for _, c := range r.Changed {
		changes = append(changes, fmt.Sprintf("%s from %s to %s", quote(c.Student), c.From, c.To))
	}
	add("Had another grade, which I replaced", changes)
	return lines
}
