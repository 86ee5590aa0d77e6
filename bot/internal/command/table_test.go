package command_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"ecobot/bot"
	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/rig/bottest"
	"ecobot/bot/internal/syntax"
)

const teacher = bottest.Teacher

// table can parse and describe commands, though it has no store to run them on.
var table = func() *command.Core {
	core := command.NewCore(channel.Config{}, nil, nil)
	for _, feature := range bot.Features() {
		core.Add(feature(core))
	}
	return core
}()

func TestCommandsAreReadAsPeopleTypeThem(t *testing.T) {
	t.Parallel()
	for want, spellings := range map[string][]string{
		"step 5":    {"step 5", "  STEP   5 ", "/eco step 5", "eco step 5", "`/eco step 5`", "step5", "step:5", "Step 5.", "step\u00a05", "/step 5"},
		"step 1000": {"step 1,000"},
		"step 1":    {"step"},
		"new predator size=20 seed=1": {
			"new Predator size=20 seed=1", "new predator size:20 SEED = 1", "new size=20 predator seed=1",
			"new predator size=20, seed=1", "new predator size=20 ‹2 to 200: the side› seed=1",
		},
		"new life pattern=acorn":        {"new life acorn"},
		"new life rule=B3/S23:T9,9":     {"new life rule:B3/S23:T9,9"},
		"add swoopies 5":                {"add 5 Swoopies", "ADD swoopies  5"},
		"add glider at -3 4":            {"add glider at -3 4", "add glider at (-3, 4)", "add glider at -3,4", "add glider at −3 4", "add glider at –3 4"},
		"add glider 2 at 1000 2000":     {"add glider at 1,000 2,000 2", "add 2 glider at 1000 , 2000"},
		"set starve=4 zoomie-breed=2":   {"set starve : 4 Zoomie-Breed=2"},
		"undo host":                     {"Undo Host"},
		"undo":                          {"undo 1"},
		"load x = 3, y = 1 3o!":         {"load x = 3, y = 1 3o!"},
		"remove gosper gun at 0 0":      {"remove Gosper Gun at 0 0"},
		"add swoopies 1000 at 100 1000": {"add swoopies 1,000 at 100 1,000"},
	} {
		for _, typed := range spellings {
			if a, err := table.ParseAction(typed); err != nil || a.Text != want {
				t.Errorf("%q is read as %q, %v; want %q", typed, a.Text, err, want)
			}
		}
	}
}

func TestBadInputIsAnsweredAndLosesNothing(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		for _, line := range []string{"step", "show", "undo", "vote", "stats", "add swoopies", "predict", "export csv"} {
			s.Say(teacher, line).Privately("no world yet", "/eco new predator")
		}
		s.Say(teacher, "new predator seed=1").Has("step 0")
		before := s.World()
		for line, want := range map[string]string{
			"stpe 5":                    "Did you mean `step`?",
			"predator":                  "Did you mean `new predator`?",
			"dance":                     "/eco help",
			"step 0":                    "from 1",
			"step -1":                   "from 1",
			"step five":                 "Try `/eco step 5`",
			"step 99999999999999999999": "10^18",
			"new":                       "`/eco new life`",
			"new preditor":              "`predator`",
			"new predator starv=4":      "Did you mean `starve`?",
			"new predator size=201":     "200",
			"new predator big":          "key=value",
			"add":                       "Say what to add",
			"add swoopies at 3":         "a row and then a column",
			"add swoopie 3 4":           "`add swoopie at 3 4`",
			"add wall 15 0 15 29":       "`add walls from 15 0 to 15 29`",
			"set breed=2":               "`zoomie-breed` or `swoopie-breed`",
			"add dragons":               "`dragons`",
			"set size=40":               "`new`",
			"set starve":                "key=value",
			"undo":                      "nothing to undo",
			"redo":                      "nothing to redo",
			"show zoom":                 "/eco show zoom 4",
			"show pictur":               "Did you mean `picture`?",
			"export pdf":                "`world`",
			"export rle":                "Life",
			"identify":                  "is for Life",
			"check":                     "Attach it.",
			"load":                      "Attach it.",
			"load dataset=2":            "Send the file again",
			"load 4 5\n9 9\n-1":         "ine 2",
			"vote 2":                    "No ballot is open",
			"vote close":                "No ballot is open",
			"vote show | step":          "must change the world",
			"vote add dragons":          "cannot go on the ballot",
			"vote round=3":              "Did you mean `rounds`?",
			"vote set seed=1111111111 seed=1111111111 seed=1111111111 seed=1 starve=1": "60 characters",
			"vote for=1s":                   "from 2 s to 7 days",
			"guess 5":                       "No prediction is open",
			"predict 50 dragons":            "`zoomies` or `swoopies`",
			"experiment starve=0,1":         "`starve`",
			"room":                          "`scores`",
			"room mode anarchy":             "`open`, `vote` or `host`",
			"room host add sam":             "mention",
			"room host remove @sam":         "was not named",
			"vote " + tenChoices():          "up to 9",
			"```@everyone <!channel>``` hi": "`'''@everyone`",
		} {
			s.Say(teacher, line).Privately(want)
		}
		if s.World() != before || s.Channel().Round != nil {
			t.Error("bad input changed the channel")
		}
	})
}

func tenChoices() string {
	return "step 1|step 2|step 3|step 4|step 5|step 6|step 7|step 8|step 9|step 10"
}

func TestHelpCoversEverything(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		welcome, pages := s.Say("ann", "").Privately("/eco new predator", "/eco step 5", "/eco vote", "file"), ""
		if n := strings.Count(welcome.Text, "\n") + 1; n > 11 {
			t.Errorf("help has %d lines", n)
		}
		for _, topic := range welcome.Labels() {
			pages += s.Press("ann", welcome, topic).Privately().Text
		}
		for _, cmd := range table.Commands() {
			if !strings.Contains(pages, "`"+cmd.Name+"` "+cmd.Summary) {
				t.Errorf("no topic has %s", cmd.Name)
			}
			s.Say("ann", "help "+cmd.Name).Privately("/eco "+cmd.Name, cmd.Usage)
			if n := utf8.RuneCountInString(cmd.Summary); n > 100 {
				t.Errorf("the summary of %s is %d characters", cmd.Name, n)
			}
		}
		s.Say("ann", "help predator").Privately("`starve=3`")
		s.Say("ann", "help new life").Privately("`rule=")
		s.Say("ann", "help vitality").Lacks("animal-breed").Privately("`wall-start=0.1`", "`/eco help vitality animal`")
		s.Say("ann", "help Vitality animals").Lacks("plant-").Privately("`animal-breed-above=62`")
		s.Say("ann", "help vitality animl").Privately("Did you mean `animal`?")
		s.Say("ann", "help ecosystem").Privately("fishery, arena", "`/eco species mange infects=foxes")
		s.Say("ann", "help ecosystem foxes").Privately("`foxes-speed=")
		s.Say("ann", "help predator").Lacks("4,000,000")
	})
}

func TestTheManualListsEveryCommand(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../../../docs/commands.md")
	if err != nil {
		t.Fatal(err)
	}
	var names, listed []string
	for _, cmd := range table.Commands() {
		names = append(names, cmd.Name)
	}
	for _, m := range regexp.MustCompile("(?m)^\\| `([a-z]+)[ `]").FindAllStringSubmatch(strings.Split(string(page), "\n## ")[0], -1) {
		listed = append(listed, m[1])
	}
	slices.Sort(names)
	if listed = slices.Compact(slices.Sorted(slices.Values(listed))); !slices.Equal(listed, names) {
		t.Errorf("the manual lists %v, want %v", listed, names)
	}
}

func TestAutocomplete(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		offers := func(command, typed, want string) {
			t.Helper()
			got := s.Port.Complete(bottest.Class, command, typed)
			for _, o := range got {
				if syntax.Tidy(o.Label) != o.Value || utf8.RuneCountInString(o.Label) > 100 || len(got) > 25 {
					t.Errorf("%s %q: bad offer %+v of %d", command, typed, o, len(got))
				}
			}
			if typed := strings.TrimSpace(typed); typed != "" && got[0].Value != typed {
				t.Errorf("%s: Enter would turn %q into %q", command, typed, got[0].Value)
			}
			if !slices.ContainsFunc(got, func(o chat.Completion) bool { return strings.Contains(o.Label, want) }) {
				t.Errorf("%s %q offers %+v, want %q", command, typed, got, want)
			}
		}
		offers("new", "", "vitality")
		offers("new", "pre", "predator")
		offers("new", "predator si", "predator size=30 ‹1 to 200")
		offers("new", "life pattern=ac", "life pattern=acorn")
		offers("new", "vitality ", "vitality size=")
		offers("step", "5", "50")
		offers("room", "mode v", "mode vote")
		s.Say(teacher, "new predator")
		offers("add", "sw", "swoopies")
		offers("set", "st", "starve=3")
		offers("experiment", "ru", "runs=100")
		offers("predict", "20 ", "20 swoopies")
		offers("experiment", "rem", "remove")
		offers("experiment", "remove sw", "remove swoopies")
		offers("help", "vitality a", "vitality animal")
		s.Say(teacher, "load ecosystem\nspecies kelp eats=sun\nspecies urchins eats=kelp").Has("step 0")
		offers("add", "ur", "urchins")
		offers("set", "urchins-sp", "urchins-speed=")
		offers("predict", "20 ", "20 kelp")
		s.Say(teacher, "vote")
		offers("vote", "", "2 ‹step 5›")
	})
}

// FuzzParse holds that no line panics a parser, and that a choice as it is
// stored on a ballot reads back as itself when it wins.
func FuzzParse(f *testing.F) {
	for _, cmd := range table.Commands() {
		for _, example := range cmd.Examples {
			f.Add(cmd.Name + " " + example)
		}
	}
	f.Fuzz(func(t *testing.T, line string) {
		a, err := table.ParseAction(line)
		if err != nil {
			return
		}
		if again, err := table.ParseAction(a.Text); err == nil && (again.Steps != a.Steps || again.Effect != a.Effect) {
			t.Errorf("%q is stored as %q, which reads back as %q", line, a.Text, again.Text)
		}
	})
}
