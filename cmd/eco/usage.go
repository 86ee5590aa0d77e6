package main

import (
	"fmt"
	"slices"
	"strings"

	"ecobot/bot/chat"

	"github.com/alecthomas/kong"

	"ecobot/bot"
	"ecobot/sim"
	"ecobot/sim/catalog"
	"ecobot/sim/experiment"
)

// parse returns the command to run, or a usage error. For help it does not return.
func parse(args []string) (*kong.Context, error) {
	var kinds []string
	for _, kind := range catalog.Kinds() {
		kinds = append(kinds, kind.Name)
	}
	parser := kong.Must(new(commands),
		kong.Vars{"kinds": strings.Join(kinds, ", ")},
		kong.Name("eco"),
		kong.Description("Living worlds for a class, in chat and on the command line."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.WithHyphenPrefixedParameters(true), // so that "--steps -1" is told its range
	)
	var names []string
	for _, command := range parser.Model.Children {
		names = append(names, command.Name)
	}
	args = flagsLast(args)
	usage := "eco --help"
	switch {
	case len(args) == 0:
	case args[0] == "help":
		return parse(append(args[1:], "--help"))
	case args[0] == "--version":
		return parse([]string{"version"})
	case slices.Contains(names, args[0]):
		usage = "eco " + args[0] + " --help"
	case !strings.HasPrefix(args[0], "-"):
		return nil, unknownCommand(args[0], names)
	}
	command, err := parser.Parse(args)
	if err != nil {
		return nil, fmt.Errorf("%w%s\nFor the usage, run `%s`", err, respelling(args), usage)
	}
	return command, nil
}

func unknownCommand(typed string, names []string) error {
	if slices.ContainsFunc(bot.Commands(), func(c chat.Command) bool { return c.Name == typed }) {
		return sim.Errorf("`%s` is a chat command. Start `eco` with no arguments, and type it there.", typed)
	}
	return sim.Errorf("There is no command %s.%s `eco --help` lists them.", sim.Quote(typed), sim.DidYouMean(typed, names))
}

// respelling returns a line of advice if args have a flag where a key=value
// belongs, or the reverse. It is easy to forget which is which.
func respelling(args []string) string {
	if len(args) == 0 || args[0] != "run" && args[0] != "experiment" {
		return ""
	}
	var options []sim.Option
	if args[0] == "experiment" {
		options = experiment.Options()
	}
	for _, kind := range catalog.Kinds() {
		options = append(options, kind.Options...)
	}
	for _, arg := range args[1:] {
		key, _, _ := strings.Cut(arg, "=")
		if args[0] == "run" && key == "steps" {
			return "\nHere the steps are a flag: write `--steps N`."
		}
		if name, isFlag := strings.CutPrefix(key, "--"); isFlag {
			if _, err := sim.FindOption(options, name); err == nil {
				return fmt.Sprintf("\nThat option is not a flag: write `%s=VALUE`.", name)
			}
		}
	}
	return ""
}
