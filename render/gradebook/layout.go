package gradebook

import (
	"regexp"
	"slices"
	"strings"
)

// An LMS is a learning management system. Each numbers its students in its own way.
type LMS string

// The systems whose ids a gradebook can have.
const (
	Canvas LMS = "Canvas"
	// Moodle's ids are those of one assignment's participants. They are in its zip
	// and its grading worksheet, but not in the course's gradebook.
	Moodle LMS = "Moodle"
)

const (
	none = -1 // stands for a column that a gradebook lacks
	// headerRows is how far down the headings may be, under a title that somebody typed.
	headerRows = 10
)

// A layout says where things are in a gradebook.
type layout struct {
	header int   // is the row of the headings
	lms    LMS   // is whose ids the id column has, or "" if there is no such column
	id     int   // is a column, as are the rest
	names  []int // together give a student's name
	logins []int // each have a username or an e-mail address

	grade, maximum int // are a worksheet's, which has only one assignment
}

// findLayout looks for the headings of each kind of gradebook.
func findLayout(rows [][]string) (layout, bool) {
	for i, headings := range rows[:min(len(rows), headerRows)] {
		l := layout{
			header: i, id: none, grade: none, maximum: none,
			names:  columnsCalled(headings, "student", "full name", "name", "student name"),
			logins: columnsCalled(headings, "sis login id", "username", "email address", "email", "e mail", "id number"),
		}
		if parts := columnsCalled(headings, "first name", "firstname", "last name", "lastname", "surname"); len(parts) > 1 {
			l.names = parts
		} else {
			l.names = l.names[:min(len(l.names), 1)]
		}
		below := slices.DeleteFunc(slices.Clone(rows[i+1:]), isBlank)
		if countFilled(headings) > 1 && len(below) > 0 && (l.isCanvas(headings) || l.isWorksheet(headings, below) || l.isList(headings, below)) {
			return l, true
		}
	}
	return layout{}, false
}

func (l *layout) isCanvas(headings []string) bool {
	id := columnsCalled(headings, "id")
	if len(id) == 0 || len(l.names) == 0 || len(columnsCalled(headings, "student", "section")) == 0 {
		return false
	}
	l.lms, l.id = Canvas, id[0]
	return true
}

// participant matches "Participant 55", and "Teilnehmer/in55".
var participant = regexp.MustCompile(`^\D+(\d+)$`)

// isWorksheet knows Moodle's grading worksheet by its headings or, in another language,
// by its shape: participants first, and later the grade, a maximum that is the same for
// everybody, and a word that says whether the grade can be changed.
func (l *layout) isWorksheet(headings []string, below [][]string) bool {
	if id, grade := columnsCalled(headings, "identifier"), columnsCalled(headings, "grade"); len(id) > 0 && len(grade) > 0 {
		l.lms, l.id, l.grade = Moodle, id[0], grade[0]
		if maximum := columnsCalled(headings, "maximum grade"); len(maximum) > 0 {
			l.maximum = maximum[0]
		}
		return true
	}
	if participant.MatchString(cell(headings, 0)) || !every(below, 0, participant.MatchString) {
		return false
	}
	isWord := func(text string) bool { return !isUngraded(text) && !strings.ContainsAny(text, "0123456789") }
	for c := len(headings) - 2; c > 1; c-- {
		first := cell(below[0], c)
		if isNumber(first) && every(below, c, func(text string) bool { return text == first }) && every(below, c-1, isGrade) && every(below, c+1, isWord) {
			l.lms, l.id, l.names, l.grade, l.maximum = Moodle, 0, []int{1}, c-1, c
			return true
		}
	}
	return false
}

// isList knows a gradebook that has no ids of a zip's, such as Moodle's. In any language
// that one starts with the two halves of a name, and has the e-mail address later.
func (l *layout) isList(headings []string, below [][]string) bool {
	for c := 2; c < len(headings) && len(l.names) == 0; c++ {
		if heading := cell(headings, c); heading != "" && !isAddress(heading) && isAddress(cell(below[0], c)) {
			l.names, l.logins = []int{0, 1}, append(l.logins, c)
		}
	}
	return len(l.names)+len(l.logins) > 0
}

func isAddress(text string) bool { return strings.Contains(text, "@") }

// columnsCalled finds the columns that have any of some headings, given in lower case.
func columnsCalled(headings []string, names ...string) (columns []int) {
	for c, heading := range headings {
		if slices.Contains(names, plain(heading)) {
			columns = append(columns, c)
		}
	}
	return columns
}

func every(rows [][]string, column int, is func(string) bool) bool {
	return !slices.ContainsFunc(rows, func(row []string) bool { return !is(cell(row, column)) })
}

func isBlank(row []string) bool { return countFilled(row) == 0 }

func countFilled(row []string) (n int) {
	for c := range row {
		if cell(row, c) != "" {
			n++
		}
	}
	return n
}
