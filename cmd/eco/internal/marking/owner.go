package marking

import (
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ecobot/render/gradebook"
)

// An owner is whose a file is. Files are one student's only if their owners are equal.
type owner struct {
	gradebook.Person
	// place tells people apart who have no id: it says where their work was found.
	place string
}

// An entry is a file, a folder or a zip, with the attempts in it.
type entry struct {
	name, path string
	inZip      bool
	attempts   []int // are places in the list of all attempts
	readable   int   // counts those of them that are outputs
	children   []*entry
}

func (e *entry) isFile() bool { return len(e.children) == 0 }

// stem is the name without an ending such as ".txt".
func (e *entry) stem() string {
	if e.isFile() || isZip(e.name) {
		return strings.TrimSuffix(e.name, path.Ext(e.name))
	}
	return e.name
}

// mayBeAClass is true of a download such as hw_1_2026_submissions.zip, whatever its name suggests.
func (e *entry) mayBeAClass() bool { return !e.isFile() && !e.inZip && e.readable > 1 }

// tree puts the attempts back into their folders and zips.
func tree(attempts []Attempt) *entry {
	root := new(entry)
	containers := map[string]*entry{}
	for i, a := range attempts {
		parent, names := root, strings.Split(filepath.ToSlash(a.File), "/")
		names = names[:min(len(names), deepest)]
		for depth, name := range names {
			at := parent.path + "/" + name
			e, isFile := containers[at], depth == len(names)-1
			if e == nil || isFile { // A zip may hold two files of one name.
				e = &entry{name: name, path: at, inZip: parent.inZip || isZip(parent.name)}
				if parent.children = append(parent.children, e); !isFile {
					containers[at] = e
				}
			}
			if e.attempts = append(e.attempts, i); a.isReadable() {
				e.readable++
			}
			parent = e
		}
	}
	return root
}

// deepest bounds the work for a name in a zip that is nothing but folders.
const deepest = 64

// A sorter works out whose each attempt is.
type sorter struct {
	isStudent func(gradebook.Person) bool
	owners    []owner // parallel to the attempts
}

// sort finds the owner of everything in a folder or zip.
func (s *sorter) sort(parent *entry) {
	around := survey(parent.children)
	for _, e := range parent.children {
		o, ok := s.ownerOf(e, around)
		if !ok {
			s.sort(e)
			continue
		}
		for _, i := range e.attempts {
			s.owners[i] = o
		}
	}
}

// neighbours is what the entries of one folder or zip show about each other.
type neighbours struct {
	fromCanvas      bool
	blackboardTitle string
	containers      int            // counts the folders and zips
	holding         map[string]int // counts those of them that hold something of each name
}

func survey(entries []*entry) neighbours {
	n := neighbours{fromCanvas: areFromCanvas(entries), blackboardTitle: blackboardTitle(entries), holding: map[string]int{}}
	for _, e := range entries {
		if !e.isFile() {
			n.containers++
		}
		for _, child := range e.children {
			n.holding[child.name]++
		}
	}
	return n
}

// ownerOf returns whose an entry is, or false for a folder or zip that may be several people's.
func (s *sorter) ownerOf(e *entry, around neighbours) (owner, bool) {
	if p, _, ok := canvasOwner(e.name); ok && (around.fromCanvas && !e.mayBeAClass() || s.isStudent(p)) {
		return owner{Person: p}, true
	}
	if p, ok := moodleOwner(e.name); ok {
		return owner{Person: p}, true
	}
	if name, ok := blackboardOwner(e.name); ok {
		return owner{gradebook.Person{Name: strings.TrimPrefix(name, around.blackboardTitle)}, name}, true
	}
	named := owner{gradebook.Person{Name: e.stem()}, e.path}
	switch {
	case (e.isFile() || e.inZip || around.containers > 1) && s.isStudent(named.Person):
		named.place = path.Dir(e.path) // So "Ann Lee.txt" and "Ann Lee.cpp" go together.
		return named, true
	case e.isFile():
		named.place = strconv.Itoa(e.attempts[0])
		return named, true
	}
	return named, around.isOnePersons(e) && !s.holdsAStudent(e)
}

// isOnePersons reports whether a folder or zip is one student's. With two outputs in it,
// it could as well be a section's.
func (n neighbours) isOnePersons(e *entry) bool {
	if isZip(e.name) && (e.inZip || n.containers > 1) && (e.readable == 1 || len(e.attempts) == 1) {
		return true
	}
	isLikeTheOthers := slices.ContainsFunc(e.children, func(child *entry) bool { return n.holding[child.name] > 1 })
	return e.readable <= 1 && n.containers > 1 && isLikeTheOthers
}

// holdsAStudent reports whether something in a folder or zip is named after a student,
// which is better evidence than its shape.
func (s *sorter) holdsAStudent(e *entry) bool {
	return slices.ContainsFunc(e.children, func(child *entry) bool {
		_, fromMoodle := moodleOwner(child.name)
		_, fromBlackboard := blackboardOwner(child.name)
		return fromMoodle || fromBlackboard || s.isStudent(gradebook.Person{Name: child.stem()})
	}) || areFromCanvas(e.children)
}
