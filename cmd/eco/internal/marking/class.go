package marking

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"ecobot/render/gradebook"
	"ecobot/sim"
)

// A Row is one student's best attempt.
type Row struct {
	Attempt
	Student string // is the person's name, with their id if another has that name too
	Person  gradebook.Person
}

// A Class has exactly one row for everybody who handed anything in. A file whose owner is
// unclear counts as a student of its own.
type Class struct {
	Rows []Row
	// Scored is set if the teacher named the assignment. Otherwise right work for
	// another one could earn a score, so none is given.
	Scored bool
}

// Students picks each student's best attempt. The gradebook, which may be nil, shows
// which names of files and folders are people's.
func Students(attempts []Attempt, book *gradebook.Book) []Row {
	s := sorter{func(p gradebook.Person) bool { return book != nil && book.Knows(p) }, make([]owner, len(attempts))}
	s.sort(tree(attempts))
	var rows []Row
	rowOf, namesakes := map[owner]int{}, map[string]int{}
	for i, o := range s.owners {
		if r, seen := rowOf[o]; !seen {
			rowOf[o], rows = len(rows), append(rows, Row{attempts[i], o.Name, o.Person})
			namesakes[o.Name]++
		} else if compareAttempts(attempts[i], rows[r].Attempt) > 0 {
			rows[r].Attempt = attempts[i]
		}
	}
	for i, row := range rows {
		if row.Person.ID != "" && (namesakes[row.Student] > 1 || row.Student == "") {
			rows[i].Student = strings.TrimSpace(row.Student + " (" + row.Person.ID + ")")
		}
	}
	return rows
}

// compareAttempts orders attempts from worst to best. Of files that cannot be read, the
// one that was likeliest meant as the output has the most useful reason.
func compareAttempts(a, b Attempt) int {
	rank := func(a Attempt) int {
		switch {
		case a.isReadable():
			return 3
		case isReceipt(path.Base(a.File)):
			return 0
		case slices.Contains([]string{".txt", ".out", ".log", ".html"}, strings.ToLower(path.Ext(a.File))):
			return 2
		}
		return 1
	}
	return cmp.Or(cmp.Compare(a.Score(), b.Score()), cmp.Compare(rank(a), rank(b)))
}

// AllRight reports whether everybody's work is right.
func (c Class) AllRight() bool {
	return !slices.ContainsFunc(c.Rows, func(row Row) bool { return row.Result != sim.Right })
}

// SameRuns lists the groups of students who handed in the same random run.
func (c Class) SameRuns() (groups [][]string) {
	students := map[uint64][]string{}
	for _, row := range c.Rows {
		students[row.Run] = append(students[row.Run], row.Student)
	}
	for _, row := range c.Rows {
		if group := students[row.Run]; row.Run != 0 && len(group) > 1 {
			groups = append(groups, group)
			delete(students, row.Run)
		}
	}
	return groups
}

// Marks returns the rows as a gradebook takes them.
func (c Class) Marks() []gradebook.Mark {
	marks := make([]gradebook.Mark, len(c.Rows))
	for i, row := range c.Rows {
		marks[i] = gradebook.Mark{Person: row.Person, Score: row.Score(), Withheld: !row.isReadable()}
	}
	return marks
}

// score is a row's score as a table shows it, or "" if it is withheld.
func (c Class) score(row Row) string {
	if !c.Scored || !row.isReadable() {
		return ""
	}
	return gradebook.FormatScore(row.Score())
}
