package syntax

import (
	"regexp"
	"strings"
	"time"

	"ecobot/sim"
	"ecobot/sim/option"
)

// Options are a command's table of options, which fill in a C. They are read by the
// same parser as a world's.
type Options[C any] struct {
	option.Table[C]
	own *regexp.Regexp
}

// NewOptions returns a command's table of options.
func NewOptions[C any](rows ...option.Row[C]) Options[C] {
	var keys []string
	for _, row := range rows {
		keys = append(append(keys, row.Name), row.Aliases...)
	}
	return Options[C]{rows, regexp.MustCompile(`(?i)(?:^|\s)(` + strings.Join(keys, "|") + `)[ \t]*[=:][ \t]*([^\s|]*)`)}
}

// Parse reads a command's text, in which every key=value must be one of the options.
// It returns the other words, in lower case.
func (o Options[C]) Parse(text string) (c C, words []string, err error) {
	words, settings := sim.SplitWords(strings.ToLower(joinUnit(text)))
	c, err = o.New(settings, sim.ChatLimits())
	return c, words, err
}

// Cut takes the options out of a text that may hold others, such as a ballot's choices
// or a pasted file, and leaves the rest as it is.
func (o Options[C]) Cut(text string) (c C, rest string, err error) {
	var settings []sim.Setting
	text = joinUnit(text)
	for _, m := range o.own.FindAllStringSubmatch(text, -1) {
		settings = append(settings, sim.Setting{Key: strings.ToLower(m[1]), Value: strings.ToLower(m[2])})
	}
	c, err = o.New(settings, sim.ChatLimits())
	return c, strings.TrimSpace(o.own.ReplaceAllString(text, "")), err
}

// Length is the option `for` of a round.
func Length[C any](usual string, field func(*C) *time.Duration) option.Row[C] {
	return option.Parsed(sim.Option{Name: "for", Default: usual, Help: "how long it is open, from 2s to 7d", Choices: []string{"30s", "3m", "1d"}}, ParseLength, field)
}

// Rounds is the option `rounds`, which gives 0 for ever.
func Rounds[C any](field func(*C) *int) option.Row[C] {
	return option.Parsed(sim.Option{Name: "rounds", Default: "1", Help: "how many in a row", Choices: []string{"3", "forever"}}, func(text string) (int, error) {
		if text == "forever" {
			return 0, nil
		}
		n, err := sim.ParseWhole("`rounds`, unless it is `forever`,", text, 1, 1_000_000)
		return int(n), err
	}, field)
}

// Spell writes a command with its settings.
func Spell(command string, settings []sim.Setting) string {
	words := []string{command}
	for _, s := range settings {
		words = append(words, s.String())
	}
	return strings.Join(words, " ")
}
