package ballot

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestParseQuestion(t *testing.T) {
	t.Parallel()
	for text, want := range map[string][]string{
		"Which peaks first? Prey | Predators":   {"Which peaks first?", "Prey", "Predators"},
		"Which? | Prey | Predators |":           {"Which?", "Prey", "Predators"},
		`Which? "Prey" | “Predators” | prey`:    {"Which?", "Prey", "Predators"},
		"Ready?":                                {"Ready?", "Yes", "No"},
		"Why? Or why not? Luck | Rules":         {"Why? Or why not?", "Luck", "Rules"},
		"Who won? Foxes? | Hares?":              {"Who won?", "Foxes?", "Hares?"},
		"哪个先？猎物 | 捕食者":                          {"哪个先？", "猎物", "捕食者"},
		"What next? step 5 | new life":          {"What next?", "step 5", "new life"},
		"? a | b":                               nil,
		"Only? one":                             nil,
		"Many? 1|2|3|4|5|6|7|8|9|10":            nil,
		"Long? a | " + strings.Repeat("b", 61):  nil,
		strings.Repeat("very ", 50) + "? a | b": nil,
	} {
		var got []string
		if b, err := parseQuestion(text); err == nil {
			got = append([]string{b.Question}, b.Choices...)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzParseQuestion(f *testing.F) {
	f.Add("Which peaks first? Prey | Predators")
	f.Add(`"Why?" ？ | a? | ؟`)
	f.Fuzz(func(t *testing.T, text string) {
		b, err := parseQuestion(text)
		if err != nil {
			return
		}
		if n := len(b.Choices); n < 2 || n > maxChoices || len(b.Counts) != n || slices.Contains(b.Choices, "") ||
			b.Question == "" || utf8.RuneCountInString(b.Question) > maxQuestionRunes {
			t.Errorf("%q gave %+v", text, b)
		}
	})
}
