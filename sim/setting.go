package sim

import (
	"regexp"
	"strconv"
	"strings"
)

// A Setting is one key=value as it was typed, with the key in lower case.
type Setting struct{ Key, Value string }

func (s Setting) String() string { return s.Key + "=" + s.Value }

var (
	// Only a word's first separator counts: "rule=B3/S23:T9,9" has one key.
	settingWord = regexp.MustCompile(`^(\pL[\pL\pM\pN_-]*)\s*[=:]\s*((?:[^\s,]|,(?:\s+[\d.])?)*)`)
	plainWord   = regexp.MustCompile(`^\S+`)
	thousands   = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(,\d{3})+$`)
)

// SplitWords separates a line's settings from its other words, which it puts in
// lower case. It takes "key:value" and "key = value" for "key=value", and
// "2, 3, 4" for "2,3,4".
func SplitWords(line string) (words []string, settings []Setting) {
	line = strings.Join(strings.Fields(line), " ") // phones type other spaces
	for line != "" {
		var word string
		if m := settingWord.FindStringSubmatch(line); m != nil {
			word = m[0]
			value := strings.TrimSuffix(strings.ReplaceAll(m[2], " ", ""), ",")
			settings = append(settings, Setting{strings.ToLower(m[1]), value})
		} else {
			word = plainWord.FindString(line)
			words = append(words, strings.ToLower(word))
		}
		line = strings.TrimPrefix(line[len(word):], " ")
	}
	return words, settings
}

// ParseWhole reads a whole number from least to most, with or without commas
// between its thousands. An error calls it by name.
func ParseWhole(name, text string, least, most int64) (int64, error) {
	digits := dashes.Replace(text)
	if thousands.MatchString(digits) {
		digits = strings.ReplaceAll(digits, ",", "")
	}
	n, err := strconv.ParseInt(digits, 10, 64)
	if err != nil || n < least || n > most {
		return 0, Errorf("%s must be a whole number from %s to %s, not %s.",
			name, Commas(least), Commas(most), Quote(text))
	}
	return n, nil
}

// dashes are what phones and word processors make of a minus.
var dashes = strings.NewReplacer("−", "-", "–", "-", "—", "-")
