// Package help explains the other features' commands, from their table.
package help

import (
	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/command"
)

// New returns the feature.
func New(core *command.Core) command.Feature {
	buttons := []command.Button{command.Types("help")}
	for _, t := range topics {
		buttons = append(buttons, t.button())
	}
	return command.Feature{
		Topic: command.Hosting,
		Commands: []command.Command{{
			Command:  chat.Command{Name: "help", Usage: "[TOPIC|COMMAND]", Summary: "Say how to start, or explain a topic or a command", Private: true},
			Examples: []string{topics[0].name, "vote", channel.KindNames()[0]},
			Fillers:  []string{"a", "with", "on", "this", "work", "use", "eco", "bot"},
			Suggest:  func(s command.Typing) []command.Suggestion { return suggest(core, s) },
			Run:      func(c *channel.Call, args string) error { return help(core, c, args) },
		}},
		Synonyms: []command.Synonym{{
			Means:   "help",
			Phrases: "?, ??, hi, hello, commands, instructions, menu, info, show help, what can i do, what can you do, what is, how does, how do i, how do you, how to, how do i play, how do you play, how to play, how do i start",
		}},
		Buttons: buttons,
	}
}
