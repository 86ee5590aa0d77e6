package command

import (
	"slices"
	"strings"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

// addCommand adds a row. A word that is added to a command joins that command's help, too.
func (core *Core) addCommand(cmd Command) {
	if name, word, ok := strings.Cut(cmd.Name, " "); ok {
		parent := core.named(name)
		parent.Usage += ", " + strings.TrimSpace(word+" "+cmd.Usage)
		parent.Details += " " + cmd.Details
		parent.TakesFile = parent.TakesFile || cmd.TakesFile
		parent.Examples = append(slices.Clip(parent.Examples), word)
		for _, example := range cmd.Examples {
			parent.Examples = append(parent.Examples, word+" "+example)
		}
	}
	cmd.TakesText = cmd.Usage != ""
	core.commands = append(core.commands, cmd)
}

func (core *Core) named(name string) *Command {
	if i := slices.IndexFunc(core.commands, func(cmd Command) bool { return cmd.Name == name }); i >= 0 {
		return &core.commands[i]
	}
	return nil
}

// Commands lists the commands of one word.
func (core *Core) Commands() []Command {
	return slices.DeleteFunc(slices.Clone(core.commands), func(cmd Command) bool { return strings.Contains(cmd.Name, " ") })
}

// Names lists the names of [Core.Commands].
func (core *Core) Names() (names []string) {
	for _, cmd := range core.Commands() {
		names = append(names, cmd.Name)
	}
	return names
}

// WordsAdded lists the words that other features have added to a command.
func (core *Core) WordsAdded(name string) (words []string) {
	for _, cmd := range core.commands {
		if word, ok := strings.CutPrefix(cmd.Name, name+" "); ok {
			words = append(words, word)
		}
	}
	return words
}

// Find splits a line into its command and that command's arguments.
func (core *Core) Find(line string) (*Command, string, error) {
	name, args := syntax.CutWord(core.translate(line))
	cmd := core.named(name)
	if cmd == nil {
		return nil, "", core.unknown(name)
	}
	if words := strings.Fields(args); len(words) > 0 {
		if added := core.named(name + " " + strings.ToLower(strings.TrimSuffix(words[0], "."))); added != nil {
			cmd, args = added, strings.TrimSpace(args[len(words[0]):])
		}
	}
	if !cmd.TakesFile {
		args = strings.TrimSuffix(args, ".") // Phones add a full stop, but in a pasted map it is a cell.
	}
	return cmd, cmd.withoutFillers(args), nil
}

// ParseAction reads a command that changes the world, as a ballot's choice must.
func (core *Core) ParseAction(line string) (channel.Action, error) {
	cmd, args, err := core.Find(syntax.Tidy(line))
	if err != nil {
		return channel.Action{}, err
	}
	if cmd.Parse == nil {
		return channel.Action{}, sim.Errorf("A choice must change the world, as `step`, `add`, `remove`, `set`, `new` and `undo` do.")
	}
	return cmd.Parse(args)
}

// Buttons lists the features' buttons.
func (core *Core) Buttons() []Button { return core.buttons }
