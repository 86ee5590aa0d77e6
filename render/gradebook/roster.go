package gradebook

import (
	"cmp"
	"slices"
	"strings"
)

// A Person is whoever handed work in, as far as a zip or a chat says.
type Person struct {
	Name string // may be a username
	LMS  LMS    // is whose id the ID is
	ID   string
}

// A student is a row of a gradebook.
type student struct {
	row  int
	name string
}

// A roster finds a gradebook's students. Its maps give places in its list of them.
type roster struct {
	students              []student
	byID, byName, byLogin map[string][]int
	pointsRow             []string // is Canvas's "Points Possible", if there is one
}

func (b *Book) listStudents() roster {
	r := roster{byID: map[string][]int{}, byName: map[string][]int{}, byLogin: map[string][]int{}}
	for i := b.header + 1; i < len(b.rows); i++ {
		row := b.rows[i]
		var parts []string
		for _, c := range b.names {
			parts = append(parts, cell(row, c))
		}
		name, id := strings.TrimSpace(strings.Join(parts, " ")), unformatted(cell(row, b.id))
		hasLogin := slices.ContainsFunc(b.logins, func(c int) bool { return cell(row, c) != "" })
		if b.lms != "" && id == "" && !hasLogin || plain(name) == "points possible" { // It is no student, but a total or the like.
			if len(r.students) == 0 && name != "" {
				r.pointsRow = row
			}
			continue
		}
		label := cmp.Or(name, id)
		add := func(index map[string][]int, key string) {
			if key != "" {
				index[key] = append(index[key], len(r.students))
			}
		}
		if m := participant.FindStringSubmatch(id); m != nil && b.lms == Moodle {
			id = m[1]
		}
		add(r.byID, id)
		for _, key := range looseSpellings(name) {
			add(r.byName, key)
		}
		for _, c := range b.logins {
			add(r.byLogin, loginKey(unformatted(cell(row, c))))
			label = cmp.Or(label, cell(row, c))
		}
		if label != "" {
			r.students = append(r.students, student{i, label})
		}
	}
	return r
}

// Knows reports whether a student has a person's name, and their id too if both have one.
func (b *Book) Knows(p Person) bool {
	return slices.ContainsFunc(b.named(p.Name), func(s int) bool { return !b.hasIDOf(p) || slices.Contains(b.byID[p.ID], s) })
}

func (b *Book) hasIDOf(p Person) bool { return p.ID != "" && p.LMS == b.lms && b.lms != "" }

// candidates lists the students whom a person may be. An id outranks a name, which
// people change, unless that name is another student's.
func (b *Book) candidates(p Person) []int {
	named := b.named(p.Name)
	if !b.hasIDOf(p) {
		return named
	}
	numbered := b.byID[p.ID]
	if len(numbered) == 1 && !slices.Contains(named, numbered[0]) {
		return slices.Concat(numbered, named)
	}
	return numbered
}

// named lists the students with a name. Accents tell Zoë from Zoé, but "Zoe" may be either.
func (b *Book) named(name string) []int {
	const mostNamesakes = 16 // bounds the work for a file that is one name over and over
	found := slices.Clone(b.byLogin[loginKey(name)])
	for _, key := range looseSpellings(name) {
		found = append(found, b.byName[key]...)
	}
	slices.Sort(found)
	if found = slices.Compact(found); len(found) < 2 || len(found) > mostNamesakes || unaccented(plain(name)) == plain(name) {
		return found
	}
	if exact := slices.DeleteFunc(slices.Clone(found), func(s int) bool { return !agree(name, b.students[s].name) }); len(exact) > 0 {
		return exact
	}
	return found
}
