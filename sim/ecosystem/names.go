package ecosystem

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ecobot/sim"
)

// These words may stand in a list of species. If a species is itself called
// "plants" or "animals", the word means that species alone.
const (
	sunName     = "sun"
	plantsName  = "plants"
	animalsName = "animals"
	nothingName = "nothing"
)

const (
	wallsName     = "walls"
	maxNameLength = 20 // in characters, so that a name and a number fit a phone's line
)

// reservedNames mean something else in a file, a command or a CSV heading. So do
// the names of the world's own options.
var reservedNames = []string{
	nothingName, "none", wallsName, "wall", kindName, speciesWord, diseaseWord,
	"a", "an", "the", "all", "and", "at", "from", "to", "contest", "design", "mine", "rename", "remove", "delete",
	"step", "steps", "run", "runs",
}

func keyOf(name string) string { return strings.ToLower(name) }

// checkName admits only names that are safe to show without quoting: they can hold
// no markup, link, mention or formula.
func checkName(name string) error {
	first, _ := utf8.DecodeRuneInString(name)
	odd := func(r rune) bool {
		invisible := unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
		return invisible || r != '-' && !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit)
	}
	_, err := sim.FindOption(worldOptions.Options(), keyOf(name))
	switch {
	case !unicode.IsLetter(first) || strings.ContainsFunc(name, odd) || strings.HasSuffix(name, "-"):
		return sim.Errorf("%s cannot be a name. Start with a letter, and use only letters, digits and hyphens between them.", sim.Quote(name))
	case alphabets(name) > 1:
		return sim.Errorf("%s mixes Latin, Greek or Cyrillic letters, so it could pass for another name. Keep to one alphabet.", sim.Quote(name))
	case utf8.RuneCountInString(name) > maxNameLength:
		return sim.Errorf("%s is too long for a name. The limit is %d characters.", sim.Quote(name), maxNameLength)
	case err == nil || slices.Contains(reservedNames, keyOf(name)):
		return sim.Errorf("%s already means something here, so it cannot be a name. Choose another.", sim.Quote(name))
	}
	return nil
}

// alphabets counts those that a name draws on, of the three that share letters' shapes.
func alphabets(name string) (n int) {
	for _, script := range []*unicode.RangeTable{unicode.Latin, unicode.Greek, unicode.Cyrillic} {
		if strings.ContainsFunc(name, func(r rune) bool { return unicode.Is(script, r) }) {
			n++
		}
	}
	return n
}

func nameTaken(by *identity) error {
	return sim.Errorf("The name %s is taken. Choose another.", sim.Quote(by.name))
}

// title returns the name as it starts a sentence or labels a chart.
func (id identity) title() string {
	first, width := utf8.DecodeRuneInString(id.name)
	return string(unicode.ToTitle(first)) + id.name[width:]
}

// number writes so many of a species. Its singular is not known.
func (id identity) number(n int) string {
	if n == 1 {
		return "1 of the " + id.name
	}
	return sim.Commas(int64(n)) + " " + id.name
}

// advise names the near miss of a word, or else some of the words that would do.
func advise(typed string, words []string) string {
	if advice := sim.DidYouMean(typed, words); advice != "" {
		return advice
	}
	const most = 10
	if len(words) > most {
		return fmt.Sprintf(" There are `%s` and %d more.", strings.Join(words[:most], "`, `"), len(words)-most)
	}
	return " You can name " + codeList(words, "or") + "."
}

// codeList writes one or more words as "`a`, `b` or `c`".
func codeList(words []string, conjunction string) string {
	last := len(words) - 1
	if last == 0 {
		return "`" + words[0] + "`"
	}
	return "`" + strings.Join(words[:last], "`, `") + "` " + conjunction + " `" + words[last] + "`"
}
