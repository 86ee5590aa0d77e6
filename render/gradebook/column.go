package gradebook

import (
	"regexp"
	"slices"
	"strings"

	"ecobot/sim"
)

// usualPoints is what Moodle marks out of unless it is told otherwise. Its gradebook's
// file does not say.
const usualPoints = 100

// A Choice is what a teacher has said about the column to fill in.
type Choice struct {
	Column string  // may be "" if the gradebook has only one assignment
	Points float64 // are those of a right answer, or 0 for the gradebook's own

	// These show how to say each where the teacher is typing, such as "--column NAME".
	HowToName, HowToScale string
}

// A Column is the place for one assignment's grades in a [Book].
type Column struct {
	book    *Book
	index   int
	heading string
	points  float64
	advice  string // says how to change points that are only the usual ones
}

var (
	canvasAssignment = regexp.MustCompile(`\(\d+\)$`)
	// These are what an LMS puts round an assignment's name: "Life (123)" and "Assignment: Life (Real)".
	headingSuffix = regexp.MustCompile(`\s*(?:\([^()]*\)|\[.*)$`)
	headingPrefix = regexp.MustCompile(`^[^:]*:`)
	besideGrade   = regexp.MustCompile(`^(.*)\((?:Percentage|Letter|Feedback)\)$`)
	// statedPoints matches the points in a heading of Blackboard's.
	statedPoints = regexp.MustCompile(`\[Total Pts: ([\d.,]+)`)
)

// Column finds the column that a teacher means, and what it is marked out of.
func (b *Book) Column(choice Choice) (Column, error) {
	index, err := b.findColumn(choice)
	if err != nil {
		return Column{}, err
	}
	c := Column{book: b, index: index, heading: cell(b.rows[b.header], index), points: choice.Points}
	switch stated, ok := parseNumber(b.pointsPossible(index)); {
	case c.points > 0:
	case ok && stated > 0:
		c.points = stated
	case b.lms == "":
		c.points, c.advice = usualPoints, choice.HowToScale
	default:
		return c, sim.Errorf("The gradebook does not say how many points %s is worth. Add `%s`.", sim.Quote(c.heading), choice.HowToScale)
	}
	return c, nil
}

func (b *Book) findColumn(choice Choice) (int, error) {
	if b.grade != none {
		return b.grade, nil
	}
	headings, assignments := b.rows[b.header], b.assignments()
	if choice.Column == "" && len(assignments) == 1 {
		return assignments[0], nil
	}
	whole := func(heading string) string { return heading }
	bare := func(heading string) string { return headingSuffix.ReplaceAllString(heading, "") }
	barest := func(heading string) string { return headingPrefix.ReplaceAllString(bare(heading), "") }
	for _, nameIn := range []func(string) string{whole, bare, barest} {
		var found []int
		for c := range headings {
			if name := plain(nameIn(cell(headings, c))); name != "" && name == plain(choice.Column) && b.takesGrades(c) {
				found = append(found, c)
			}
		}
		if len(found) == 1 {
			return found[0], nil
		} else if len(found) > 1 {
			return 0, sim.Errorf("More than one column is called %s. Give the whole heading: %s.", sim.Quote(choice.Column), b.listHeadings(found))
		}
	}
	switch {
	case len(assignments) == 0:
		return 0, sim.Errorf("The gradebook has no column for an assignment. Create the assignment in your LMS, and download the gradebook again.")
	case choice.Column == "":
		return 0, sim.Errorf("Say which column to fill in, with `%s`. The gradebook has %s.", choice.HowToName, b.listHeadings(assignments))
	}
	return 0, sim.Errorf("The gradebook has no assignment called %s. It has %s.", sim.Quote(choice.Column), b.listHeadings(assignments))
}

// takesGrades reports whether a column neither says who a student is nor is worked out by the LMS.
func (b *Book) takesGrades(c int) bool {
	return c != b.id && !slices.Contains(b.names, c) && !slices.Contains(b.logins, c) && b.pointsPossible(c) != "(read only)" && !b.restatesGrade(c) &&
		!slices.Contains([]string{"", "sis user id", "integration id", "root account", "section", "user id", "institution", "department", "course total real", "last downloaded from this course"}, plain(cell(b.rows[b.header], c)))
}

// restatesGrade reports whether a column is one that Moodle exports beside an assignment's points.
func (b *Book) restatesGrade(c int) bool {
	headings := b.rows[b.header]
	m := besideGrade.FindStringSubmatch(cell(headings, c))
	return m != nil && slices.Contains(headings, m[1]+"(Real)")
}

// assignments lists the columns that may be an assignment's.
func (b *Book) assignments() (columns []int) {
	for c := range b.rows[b.header] {
		isAssignment := b.lms != Canvas || canvasAssignment.MatchString(cell(b.rows[b.header], c)) || isNumber(b.pointsPossible(c))
		if isAssignment && b.takesGrades(c) {
			columns = append(columns, c)
		}
	}
	return columns
}

// pointsPossible returns what the gradebook says that a column is worth, or "".
func (b *Book) pointsPossible(column int) string {
	if b.maximum != none && len(b.students) > 0 {
		return cell(b.rows[b.students[0].row], b.maximum)
	}
	if m := statedPoints.FindStringSubmatch(cell(b.rows[b.header], column)); m != nil {
		return m[1]
	}
	return cell(b.pointsRow, column)
}

// listHeadings gives the last few, where the newest assignments are.
func (b *Book) listHeadings(columns []int) string {
	const most = 12
	var names []string
	for _, c := range columns[max(0, len(columns)-most):] {
		names = append(names, sim.Quote(cell(b.rows[b.header], c)))
	}
	if len(columns) > most {
		names = append(names, "and "+sim.Commas(int64(len(columns)-most))+" more")
	}
	return strings.Join(names, ", ")
}
