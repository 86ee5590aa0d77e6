package help

import (
	"slices"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/sim/catalog"
)

type topic struct {
	command.Topic
	name, about string
}

var topics = []topic{
	{command.Worlds, "worlds", "start, change and play a world"},
	{command.Looking, "looking", "pictures, charts, files and a live screen"},
	{command.Teaching, "teaching", "lessons, votes, guesses and contests"},
	{command.Marking, "marking", "programming homework"},
	{command.Hosting, "hosting", "who may do what"},
}

func (t topic) button() command.Button { return command.Types("help " + t.name) }

func welcome(c *channel.Call) error {
	lines := []string{
		"eco gives this channel a living world.",
		channel.StartCommand() + " starts one.",
		"`/eco step 5` moves it on.",
		"`/eco vote` lets everybody choose what happens next.",
		"Drop a Game of Life file here to run it.",
		"For more, press a button or type a topic, as in `/eco help " + topics[0].name + "`:",
	}
	var buttons []chat.Button
	for _, t := range topics {
		lines = append(lines, "`"+t.name+"` "+t.about)
		buttons = append(buttons, reply.Button(reply.Capitalised(t.name), t.button().Verb))
	}
	return c.Reply(chat.Message{Text: strings.Join(lines, "\n"), Buttons: buttons})
}

func (t topic) page(core *command.Core) string {
	var lines, names []string
	for _, cmd := range core.Commands() {
		if cmd.Topic == t.Topic {
			lines, names = append(lines, "`"+cmd.Name+"` "+cmd.Summary), append(names, cmd.Name)
		}
	}
	return strings.Join(lines, "\n") + "\n`/eco help " + names[0] + "`, for example, says more about one."
}

func help(core *command.Core, c *channel.Call, args string) error {
	if args = strings.TrimRight(args, "?!"); args == "" {
		return welcome(c)
	}
	if i := slices.IndexFunc(topics, func(t topic) bool { return strings.EqualFold(t.name, args) }); i >= 0 {
		return c.Say("%s", topics[i].page(core))
	}
	words := strings.Fields(strings.ToLower(syntax.Tidy(args)))
	for i, word := range words[:min(len(words), 2)] { // The kind comes second in "help new life".
		if kind, err := catalog.Find(word); err == nil {
			page, err := describeKind(kind, strings.Join(words[i+1:], " "))
			if err != nil {
				return err
			}
			return c.Say("%s", page)
		}
	}
	cmd, _, err := core.Find(syntax.Tidy(args))
	if err != nil {
		return welcome(c) // Somebody who asks for help in other words most likely needs that.
	}
	lines := []string{"`" + strings.TrimSpace("/eco "+cmd.Name+" "+cmd.Usage) + "`", strings.TrimSpace(cmd.Summary + ". " + cmd.Details)}
	if cmd.TakesFile {
		lines = append(lines, c.Limits.FileAdvice)
	}
	if len(cmd.Examples) > 0 {
		lines = append(lines, "For example:")
	}
	for _, example := range cmd.Examples {
		lines = append(lines, "`/eco "+cmd.Name+" "+example+"`")
	}
	return c.Say("%s", strings.Join(lines, "\n"))
}

func suggest(core *command.Core, s command.Typing) []command.Suggestion {
	if len(s.Words) > 0 {
		if kind, err := catalog.Find(s.Words[0]); err == nil {
			return command.Plain(speciesIn(optionsOf(kind)))
		}
	}
	var names []string
	for _, t := range topics {
		names = append(names, t.name)
	}
	return command.Plain(slices.Concat(names, core.Names(), channel.KindNames()))
}
