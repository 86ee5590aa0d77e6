// Package syntax reads the words of a command as people really type them: copied
// from a worksheet, on a phone, in any letter case. Its errors are for users.
package syntax

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ecobot/sim"
)

// MaxSteps is the most steps, and the furthest position, that can be typed.
const MaxSteps = 1_000_000_000_000_000_000

var (
	// Discord sends a suggestion's label, hint and all, once it has been edited.
	hint      = regexp.MustCompile(` ?‹[^‹›\n]*›`)
	ownName   = regexp.MustCompile(`(?i)^/?eco(\s+|$)`)
	firstWord = regexp.MustCompile(`^/?(\pL+)[=:]?`)
	number    = regexp.MustCompile(`^[-+−–—]?\d[\d,.]*$`)
)

// ErrNoCommand is joined to the error for a line whose first word is not a command.
var ErrNoCommand = errors.New("no such command")

// WithoutHints removes the hints that completion put in its labels.
func WithoutHints(text string) string { return hint.ReplaceAllString(text, "") }

// Unquote removes the quotation marks round a text, straight or as phones curl them.
func Unquote(text string) string {
	const marks = "\"'`“”„‘’«»"
	first, _ := utf8.DecodeRuneInString(text)
	last, _ := utf8.DecodeLastRuneInString(text)
	if !strings.ContainsRune(marks, first) || !strings.ContainsRune(marks, last) {
		return text
	}
	return strings.TrimSpace(strings.Trim(text, marks))
}

// Tidy removes what comes along when a command is copied from a worksheet.
func Tidy(text string) string {
	text = strings.TrimSpace(WithoutHints(text))
	if inner, ok := strings.CutPrefix(text, "`"); ok && strings.Index(inner, "`") == len(inner)-1 {
		text = strings.TrimSpace(strings.TrimSuffix(inner, "`"))
	}
	return ownName.ReplaceAllString(text, "")
}

// CutWord splits off the first word, in lower case. "step5" is "step" and "5".
func CutWord(text string) (word, rest string) {
	if m := firstWord.FindStringSubmatch(text); m != nil {
		return strings.ToLower(m[1]), strings.TrimSpace(text[len(m[0]):])
	}
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}

// IsNumber says whether a word looks like a number, though it may not parse as one.
func IsNumber(word string) bool { return number.MatchString(word) }

// ParseCount reads the optional N of a command.
func ParseCount(args, command string, usual int64) (int64, error) {
	if args == "" {
		return usual, nil
	}
	n, err := sim.ParseWhole("", args, 1, MaxSteps)
	if err != nil {
		return 0, sim.Errorf("`%s` takes a whole number from 1 to 10^18, not %s. Try `/eco %[1]s 5`.", command, sim.Quote(args))
	}
	return n, nil
}

// NoMore refuses words after a command that takes none.
func NoMore(args, command string) error {
	if args == "" {
		return nil
	}
	return sim.Errorf("`%s` takes nothing after it, but got %s. Type just `/eco %[1]s`.", command, sim.Quote(args))
}

// Pick finds a word among those that can follow a command.
func Pick(word, command string, choices []string) error {
	if slices.Contains(choices, word) {
		return nil
	}
	if near := sim.DidYouMean(word, choices); near != "" {
		return sim.Errorf("`%s` has no %s.%s", command, sim.Quote(word), near)
	}
	return sim.Errorf("After `/eco %s`, type %s.", command, ListOf(choices, ""))
}

// ListOf writes our own words as code spans: `a`, `b` or `c`.
func ListOf(words []string, prefix string) string {
	last := len(words) - 1
	if last == 0 {
		return "`" + prefix + words[0] + "`"
	}
	return "`" + prefix + strings.Join(words[:last], "`, `"+prefix) + "` or `" + prefix + words[last] + "`"
}
