package sim

import (
	"fmt"
	"slices"
	"strings"
)

// An Option is one row of a kind's table of options.
type Option struct {
	Name     string
	Aliases  []string
	Help     string // a few words
	Type     OptionType
	Min, Max int64    // of a [Whole] or a [Side]
	Default  string   // as it would be typed; "" if there is none
	Choices  []string // examples of a [Word]
	Fixed    bool     // it shapes the start, so a running world cannot change it
	PerCell  bool     // a [Whole] that counts things on a grid, so the grid's area bounds it too
	// Percent is set for a whole number that may be typed with a percent sign.
	Percent bool
	// Of names the species that the option is about, where each species has many.
	// Help then lists them a species at a time.
	Of string
	// MoreChoices, unless it is nil, lists those that depend on the host, such as its rule files.
	MoreChoices func(Limits) []string
}

// OptionType says what an option's value looks like.
type OptionType uint8

// The types of option.
const (
	Whole  OptionType = iota // a whole number from Min to Max
	Side                     // a whole number from Min to the limit on a grid's side
	Chance                   // 0.35 or 35%
	Seed                     // any 64-bit number
	Word                     // a name, which the kind reads
)

// Range says in a few words what values the option takes.
func (o Option) Range(l Limits) string {
	switch o.Type {
	case Whole:
		if o.PerCell {
			return Commas(o.Min) + " to as many as there are cells"
		}
		return Commas(o.Min) + " to " + Commas(o.Max)
	case Side:
		return Commas(o.Min) + " to " + Commas(int64(l.Side))
	case Chance:
		return "0 to 1"
	case Seed:
		return "0 or more"
	default:
		return "such as " + strings.Join(o.Choices[:min(len(o.Choices), 3)], ", ")
	}
}

// FindOption returns the index of the option that key names.
func FindOption(options []Option, key string) (int, error) {
	key = strings.ReplaceAll(key, "_", "-")
	var names, spellings, endings []string
	for i, o := range options {
		if o.Name == key || slices.Contains(o.Aliases, key) {
			return i, nil
		}
		names = append(names, "`"+o.Name+"`")
		spellings = append(append(spellings, o.Name), o.Aliases...)
		if strings.HasSuffix(o.Name, "-"+key) { // the species was left out
			endings = append(endings, "`"+o.Name+"`")
		}
	}
	advice := DidYouMean(key, spellings)
	if len(endings) > 0 {
		advice = " Did you mean " + strings.Join(endings, " or ") + "?"
	}
	if advice == "" {
		const most = 12
		advice = " The options are " + strings.Join(names[:min(len(names), most)], ", ")
		if len(names) > most {
			advice += fmt.Sprintf(" and %d more", len(names)-most)
		}
		advice += "."
	}
	return 0, Errorf("There is no option %s.%s", Quote(key), advice)
}
