package sim_test

import (
	"errors"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"ecobot/sim"
)

var edits = map[string]string{
	"Swoopies":                                     "add swoopies",
	"5 swoopies at (3, 4)":                         "add swoopies 5 at 3 4",
	"gosper gun at 1,000 −5":                       "add gosper gun at 1000 -5",
	"walls from 15 0 to 15 29":                     "add walls from 15 0 to 15 29",
	"wall at 15 0 to 15 29":                        "add wall from 15 0 to 15 29",
	"walls from (15,0) to (15, 29)":                "add walls from 15 0 to 15 29",
	"to 15,29 from 15,0 walls":                     "add walls from 15 0 to 15 29",
	"walls from 15 0":                              "needs both its ends",
	"walls 15 0 to 15 29":                          "needs both its ends",
	"walls from 0 0 to 1 1 to 2 2":                 "needs both its ends",
	"walls 10 from 15 0 to 15 29":                  "leave out `10`",
	"walls from 15 to 15 29":                       "After `from`, give a row",
	"walls at 1 1 from 15 0 to 15 29":              "Give one position",
	"swoopies 3 4":                                 "`add swoopies at 3 4`",
	"from 15 0 to 15 29":                           "Say what to add",
	"2 .A$2.A$3A! Turn 90 at 3 4":                  "add .A$2.A$3A! turn=90 2 at 3 4",
	"at 3 4 `bo$2bo$3o!`":                          "add bo$2bo$3o! at 3 4",
	"```\n#C Look at 1 2!\nx = 3, y = 1\n3o!\n```": "add x = 3, y = 1 3o!",
	"swoopies 0":                                   "from 1 to",
	"swoopies at 99999999999999999999":             "After `at`",
}

func TestParseEdit(t *testing.T) {
	for typed, want := range edits {
		e, err := sim.ParseEdit("add", typed)
		if err == nil && e.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("add %s: got %q and error %v, want %q", typed, e, err, want)
		}
	}
}

// FuzzParseEdit checks that an edit reads back as itself, and that the command which a
// refusal suggests is accepted.
func FuzzParseEdit(f *testing.F) {
	for typed := range edits {
		f.Add(typed)
	}
	suggestion := regexp.MustCompile("(?:as in|such as) `remove ([^`…]*)`")
	f.Fuzz(func(t *testing.T, typed string) {
		e, err := sim.ParseEdit("remove", typed)
		if err == nil {
			if again, err := sim.ParseEdit("remove", strings.TrimPrefix(e.String(), "remove ")); err != nil || !reflect.DeepEqual(again, e) {
				t.Fatalf("%q reads back as %q, with error %v", e, again, err)
			}
			return
		}
		if !errors.As(err, new(*sim.UserError)) {
			t.Fatalf("%v is not for users", err)
		}
		if m := suggestion.FindStringSubmatch(err.Error()); m != nil {
			if _, refused := sim.ParseEdit("remove", m[1]); refused != nil {
				t.Fatalf("%q\nleads to %q", err, refused)
			}
		}
	})
}
