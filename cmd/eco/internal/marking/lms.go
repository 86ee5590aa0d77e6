package marking

import (
	"regexp"
	"strings"

	"ecobot/render/gradebook"
)

// These match the names that an LMS gives to what a student handed in. Each takes the
// shortest start that fits, since the rest of the name is the student's to choose.
var (
	// "leeann_LATE_12_901_out.txt", "leeann_12_text.html" or "LATE_anon_a1B2c_901_out.txt"
	canvasName = regexp.MustCompile(`^(?:(?:LATE_)?(anon)_([[:alnum:]]+)|([^_]*(?:_[^_\d]+)*?)_(?:(?i:late)_)?([1-9]\d*))_(?:([1-9]\d*)_|(?:text|link)\.html$)`)
	// "Ann Lee_55_assignsubmission_file_"
	moodleName = regexp.MustCompile(`^(.*?)_(\d+)_assignsubmission_`)
	// "Life_alee_attempt_2030-01-14-16-00-00_out.txt", or a receipt, which ends in ".txt" after the time
	blackboardName = regexp.MustCompile(`^(.+?_.+?)_attempt_\d{4}(?:-\d\d){5}(_|\.txt$)`)
)

const anonymous = "anon_"

// IsAnonymous reports whether a student's name is only one that Canvas made up.
func IsAnonymous(student string) bool { return strings.HasPrefix(student, anonymous) }

// canvasOwner returns whom a name would belong to if Canvas had made it, and the file's id.
func canvasOwner(name string) (p gradebook.Person, fileID string, ok bool) {
	m := canvasName.FindStringSubmatch(name)
	switch {
	case m == nil:
		return p, "", false
	case m[1] != "":
		return gradebook.Person{Name: anonymous + m[2], LMS: gradebook.Canvas, ID: m[2]}, m[5], true
	}
	return gradebook.Person{Name: m[3], LMS: gradebook.Canvas, ID: m[4]}, m[5], true
}

// areFromCanvas reports whether Canvas named the entries that look as if it had. People
// make such names too, as in hw_1_101_ann.txt and hw_1_102_bob.txt, and to believe those
// would make one student of two.
func areFromCanvas(entries []*entry) bool {
	nameOf, names, fileIDs := map[string]string{}, map[string]bool{}, map[string]bool{}
	var repeatsFileID, joinsFiles bool
	for _, e := range entries {
		p, fileID, ok := canvasOwner(e.name)
		if !ok || e.mayBeAClass() {
			continue
		}
		name, seen := nameOf[p.ID]
		if seen && name != p.Name {
			return false
		}
		repeatsFileID = repeatsFileID || fileID != "" && fileIDs[fileID]
		joinsFiles = joinsFiles || seen || len(e.attempts) > 1
		nameOf[p.ID], names[p.Name], fileIDs[fileID] = p.Name, true, true
	}
	return len(names) > 1 && (!repeatsFileID || !joinsFiles)
}

func moodleOwner(name string) (p gradebook.Person, ok bool) {
	if m := moodleName.FindStringSubmatch(name); m != nil && !blackboardName.MatchString(m[0]) {
		return gradebook.Person{Name: m[1], LMS: gradebook.Moodle, ID: m[2]}, true
	}
	return p, false
}

// blackboardOwner returns the assignment's title and the username, joined by an underscore.
func blackboardOwner(name string) (titleAndUser string, ok bool) {
	if m := blackboardName.FindStringSubmatch(name); m != nil {
		return m[1], true
	}
	return "", false
}

func isReceipt(name string) bool {
	m := blackboardName.FindStringSubmatch(name)
	return m != nil && m[2] != "_"
}

// blackboardTitle returns the start that all of Blackboard's names share, to its last
// underscore. Nothing else shows where a title ends, since a username may have underscores too.
func blackboardTitle(entries []*entry) string {
	var shared string
	var found bool
	for _, e := range entries {
		name, ok := blackboardOwner(e.name)
		if ok && !found {
			shared, found = name, true
		}
		for ok && !strings.HasPrefix(name, shared) {
			shared = shared[:len(shared)-1]
		}
	}
	return shared[:strings.LastIndex(shared, "_")+1]
}
