// Package help explains the other features' commands, from their table.
package help

import (
	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/command"
)

// New returns the feature.
func New(core *command.Core) command.Feature {
	return command.Feature{
		Commands: []command.Command{{
			Command:  chat.Command{Name: "help", Usage: "[COMMAND]", Summary: "List the commands, or explain one", Private: true},
			Examples: []string{"vote", channel.KindNames()[0]},
			Suggest:  func(s command.Typing) []command.Suggestion { return suggest(core, s) },
			Run:      func(c *channel.Call, args string) error { return help(core, c, args) },
		}},
	}
}
