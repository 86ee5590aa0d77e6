package lesson

import (
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"ecobot/bot/internal/channel/record"
	"ecobot/sim"
)

const clean = `# Moths
> Why don't "pale" moths last?

/eco new ecosystem scenario=moths
Count them.

/eco vote Who's left? Pale | Dark
> Soot falls.
`

func TestAFileAsTeachersSaveItIsTheSameLesson(t *testing.T) {
	t.Parallel()
	want := record.Lesson{Title: "Moths", Opening: record.Step{Said: []string{`Why don't "pale" moths last?`}}, Steps: []record.Step{
		{Command: "new ecosystem scenario=moths", Notes: []string{"Count them."}},
		{Command: "vote Who's left? Pale | Dark", Said: []string{"Soot falls."}},
	}}
	steps := func(form string) string { return regexp.MustCompile(`/eco .*`).ReplaceAllString(clean, form) }
	opening, _, _ := strings.Cut(clean, "/eco")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, file := range map[string]string{
		"clean":             clean,
		"CRLF":              strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                strings.ReplaceAll(clean, "\n", "\r"),
		"byte-order mark":   "\ufeff" + clean,
		"UTF-16":            wide,
		"curly quotes":      strings.NewReplacer(`"pale"`, "“pale”", "'", "’").Replace(clean),
		"no-break spaces":   strings.ReplaceAll(clean, " ", "\u00a0"),
		"escaped":           strings.NewReplacer("=", `\=`, ">", `\>`, "#", `\#`, "|", `\|`).Replace(clean),
		"capitals":          strings.ReplaceAll(clean, "/eco", "/Eco"),
		"mentions":          strings.ReplaceAll(clean, "/eco", "@eco"),
		"numbered":          steps("12. $0"),
		"Word's bullets":    steps("•\t$0"),
		"checklist":         steps("  - [ ] `$0`."),
		"bold":              steps("1) **$0**"),
		"bold code":         steps("**`$0`**"),
		"in quotes":         steps("“$0”"),
		"fenced":            steps("```text\n$0\n```"),
		"note on its line":  strings.Replace(steps("`$0`"), "`\nCount", "` — Count", 1),
		"table":             opening + "| Min | Type | Then |\n|---|:--|---|\n| 1 | `/eco new ecosystem scenario=moths` | Count them. |\n| 2 | /eco vote Who's left? Pale \\| Dark | > Soot falls. |",
		"table, notes left": opening + "Then | Type\n--- | ---\nCount them. | /eco new ecosystem scenario=moths\n> Soot falls. | `/eco vote Who's left? Pale | Dark`",
		"table from Word":   opening + "1\t/eco new ecosystem scenario=moths\tCount them.\n2\t/eco vote Who's left? Pale | Dark\t> Soot falls.",
	} {
		if got, err := read([]byte(file)); err != nil || !reflect.DeepEqual(got.Lesson, want) {
			t.Errorf("%s: got %+v, %v", name, got.Lesson, err)
		}
	}
}

func TestAHeadingLeadsUpToTheNextStep(t *testing.T) {
	t.Parallel()
	got, err := read([]byte("/eco step\nA `note`.\n## Part 2\nAn ``` odd one.\n/eco stats\n## Homework\n> /eco show"))
	want := []record.Step{
		{Command: "step", Notes: []string{"A `note`."}},
		{Command: "stats", Said: []string{"/eco show"}, Notes: []string{"Part 2", "An ''' odd one.", "Homework"}},
	}
	if err != nil || !reflect.DeepEqual(got.Steps, want) {
		t.Errorf("got %+v, %v", got.Steps, err)
	}
}

// FuzzRead holds that any file gives a user's error, or a lesson within its limits whose words
// are single lines with no open code span.
func FuzzRead(f *testing.F) {
	f.Add([]byte(clean))
	f.Add([]byte("a | b\n-|-\n1. `/eco step` | > **x**\n\t/eco\tshow"))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := read(data)
		if _, theirs := errors.AsType[*sim.UserError](err); theirs {
			return
		}
		if err != nil || len(s.Steps) == 0 || len(s.Steps) > maxSteps || len(s.lines) != len(s.Steps) {
			t.Fatalf("got %+v, %v", s, err)
		}
		for _, step := range append(s.Steps, s.Opening) {
			for _, words := range slices.Concat(step.Said, step.Notes, []string{s.Title}) {
				if words == "" || strings.ContainsAny(words, "\r\n") || strings.Count(words, "`")%2 == 1 || strings.Contains(words, "``") {
					t.Errorf("the words %q are not plain", words)
				}
			}
		}
	})
}
