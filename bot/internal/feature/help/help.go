package help

import (
	"strings"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/syntax"
	"ecobot/sim/catalog"
)

func help(core *command.Core, c *channel.Call, args string) error {
	if args == "" {
		lines := []string{"eco gives this channel a living world. Start with " + channel.StartCommand() + ", then `/eco step 5`, or drop a homework or a pattern file here."}
		for _, cmd := range core.Commands() {
			lines = append(lines, "`"+cmd.Name+"` "+cmd.Summary)
		}
		return c.Say("%s\n`/eco help vote`, for example, says more about one.", strings.Join(lines, "\n"))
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
		return err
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
	return command.Plain(append(core.Names(), channel.KindNames()...))
}
