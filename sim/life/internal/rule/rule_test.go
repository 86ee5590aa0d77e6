package rule_test

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"ecobot/sim"
	"ecobot/sim/life/internal/rule"
)

var spellings = map[string]string{
	"23/36":                        "B36/S23",
	"day & night":                  "B3678/S34678",
	"Brian's Brain":                "/2/3",
	"B2/S/C3":                      "/2/3",
	"g4b2s345":                     "345/2/4",
	"b2ceikn/s12":                  "B2-a/S12",
	"B2/S34h":                      "B2/S34H",
	"5,34,45,34,58":                "R5,C0,M1,S34..58,B34..45,NM",
	"HighLife:t40":                 "B36/S23:T40,40",
	"Life:T30+35,20":               "B3/S23:T30+5,20",
	"Life:K30,20":                  "B3/S23:K30,20*",
	"Life:T0,0":                    "B3/S23",
	"langton's ant:S9":             "Langtons-Ant:S9",
	"Bosco:T4,400":                 "R5,C0,M1,S34..58,B34..45,NM:T10,400",
	"JvN29":                        "von Neumann's self-replicating",
	"Nobili32":                     "`rule Nobili32`",
	"Hutton32":                     "`rule Hutton32`",
	"3D4..7/4":                     "three-dimensional",
	"Highlif":                      "Did you mean `highlife`?",
	"B39/S23":                      "I cannot run `rule B39/S23`",
	"R501,C2,S2,B3":                "500",
	"Life:S30,20":                  "sides must be equal",
	"Life:K0,20":                   "endless",
	"Bosco:K40*,40":                "only on the plane",
	"Life:T30+1,20+1":              "a shift goes after one side",
	"Life:T9999999999999999999999": "at most 2,000,000,000",
}

func TestSpellingsAndRefusals(t *testing.T) {
	for typed, want := range spellings {
		if r, err := rule.Parse(typed); err == nil && r.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v and error %v, want %s", typed, r, err, want)
		}
	}
	for _, name := range rule.Names() {
		if _, err := rule.Parse(name); err != nil {
			t.Error(err)
		}
	}
}

func TestAFolderOfRules(t *testing.T) {
	const table = "\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,2\n"
	file := func(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }
	library := rule.Library{Memory: 1 << 20, Folder: fstest.MapFS{
		"Buds.rule":       file("@RULE Buds" + table),
		"Windows.rule":    file("\ufeff" + strings.ReplaceAll("@RULE Windows"+table, "\n", "\r\n")),
		"Renamed.rule":    file("@RULE Buds" + table),
		"Faulty.rule":     file("@RULE Faulty" + table + "1,2\n"),
		"inner/Deep.rule": file("@RULE Deep" + table),
	}}
	for typed, want := range map[string]string{
		"buds:T9,9": "Buds:T9,9", "Windows": "Windows", "Renamed": "calls itself `Buds`", "Faulty": "`Faulty.rule` in the folder of rules was not read. Line 7",
		"inner/Deep": "I cannot run", "Budz": "Did you mean `buds`?",
	} {
		if r, err := library.Parse(typed); err == nil && r.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v and error %v, want %s", typed, r, err, want)
		}
	}
}

// FuzzParse checks that a rule reads back from the name under which it is stored.
func FuzzParse(f *testing.F) {
	for typed := range spellings {
		f.Add(typed)
	}
	f.Add("R2,C3,S2-5,7,B3,N@a5a5a5")
	f.Add("R1,C2,S3-8,B4-5,NW123405321")
	f.Add("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA/3")
	f.Add("B2-a/S12Super")
	f.Fuzz(func(t *testing.T, typed string) {
		r, err := rule.Parse(typed)
		if err != nil {
			if !errors.As(err, new(*sim.UserError)) {
				t.Fatalf("%v is not for users", err)
			}
			return
		}
		if again, err := rule.Parse(r.String()); err != nil || !again.Equal(r) || again.States() != r.States() {
			t.Fatalf("%v reads back as %v, with error %v", r, again, err)
		}
		if r.Automaton != nil && r.Automaton.Next(func(sim.Point) uint8 { return 0 }, sim.Point{}, false) != 0 {
			t.Fatalf("%v fills empty space", r)
		}
	})
}
