package syntax

import (
	"regexp"
	"strings"

	"ecobot/sim"
)

// Options finds a command's own options in text that may hold others', such
// as a ballot's choices or a pasted file.
type Options struct{ pattern *regexp.Regexp }

// OptionsNamed returns the finder of the options with these keys.
func OptionsNamed(keys ...string) Options {
	return Options{regexp.MustCompile(`(?i)(?:^|\s)(` + strings.Join(keys, "|") + `)[ \t]*[=:][ \t]*([^\s|]*)`)}
}

// Cut takes the options out of text, and puts them in lower case.
func (o Options) Cut(text string) (rest string, settings []sim.Setting) {
	for _, m := range o.pattern.FindAllStringSubmatch(text, -1) {
		settings = append(settings, sim.Setting{Key: strings.ToLower(m[1]), Value: strings.ToLower(m[2])})
	}
	return strings.TrimSpace(o.pattern.ReplaceAllString(text, "")), settings
}

// Spell writes a command with its settings.
func Spell(command string, settings []sim.Setting) string {
	words := []string{command}
	for _, s := range settings {
		words = append(words, s.String())
	}
	return strings.Join(words, " ")
}
