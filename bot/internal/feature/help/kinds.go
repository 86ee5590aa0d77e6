package help

import (
	"fmt"
	"slices"
	"strings"

	"ecobot/bot/internal/command"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

// This file has what help says about the kinds of world. It all comes from the catalog.

// describeKind explains a world's options. Those that belong to one species are many, so
// they have a page each, for which the topic is the species' name.
func describeKind(kind *sim.Kind, topic string) (string, error) {
	options := optionsOf(kind)
	topics := speciesIn(options)
	if i := slices.IndexFunc(topics, func(name string) bool { return strings.TrimSuffix(name, "s") == strings.TrimSuffix(topic, "s") }); i >= 0 {
		return fmt.Sprintf("%s: the options for `%s`, shown at their defaults. Give them to `/eco new %s`.\n%s",
			kind.Title, topics[i], kind.Name, listOptions(options, topics[i])), nil
	}
	if topic != "" && len(topics) > 0 {
		return "", syntax.Pick(topic, "help "+kind.Name, topics)
	}
	lines := []string{
		fmt.Sprintf("%s: %s. Start one with `/eco new %s`, and any of these options, shown at their defaults.", kind.Title, strings.TrimSuffix(kind.Help, "."), kind.Name),
		listOptions(options, ""),
	}
	if len(topics) > 0 {
		lines = append(lines, "Each species has options of its own. For those, type "+syntax.ListOf(topics, "/eco help "+kind.Name+" ")+".")
	}
	if examples := command.ExamplesOf("species", kind); len(examples) > 0 {
		lines = append(lines, "Add to a running world as in "+syntax.ListOf(examples, "/eco species ")+".")
	}
	return strings.Join(append(lines, "You can `add`: "+strings.Join(kind.Things, ", ")+"."), "\n"), nil
}

// listOptions gives a line to each option of one species or, if that is "", of the world.
func listOptions(options []sim.Option, species string) string {
	var lines []string
	for _, o := range options {
		if o.Of == species {
			lines = append(lines, fmt.Sprintf("`%s=%s` %s (%s)", o.Name, o.Default, o.Help, valuesOf(o)))
		}
	}
	return strings.Join(lines, "\n")
}

// valuesOf gives an option's range or, if it names one of a few ready-made starts, them all.
func valuesOf(o sim.Option) string {
	const few = 24
	if o.Type == sim.Word && o.Fixed && len(o.Choices) <= few {
		return strings.Join(o.Choices, ", ")
	}
	return o.Range(sim.ChatLimits())
}

// optionsOf returns a kind's options, with those of its default world's species.
func optionsOf(kind *sim.Kind) []sim.Option {
	if w, err := kind.New(nil, sim.ChatLimits()); err == nil {
		return sim.OptionsOf(w)
	}
	return kind.Options
}

// speciesIn lists the species that have options of their own.
func speciesIn(options []sim.Option) []string {
	var names []string
	for _, o := range options {
		if o.Of != "" && !slices.Contains(names, o.Of) {
			names = append(names, o.Of)
		}
	}
	return names
}
