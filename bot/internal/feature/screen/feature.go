// Package screen gives out, replaces and ends the link to a channel's live screen.
package screen

import (
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/command"
)

// New returns the feature.
func New(core *command.Core) command.Feature {
	return command.Feature{
		Topic:    command.Looking,
		Synonyms: []command.Synonym{{Means: "show screen", Phrases: "screen, projector, show screen"}},
		Commands: []command.Command{{
			Command: chat.Command{Name: "show screen", Usage: "[new|off]", Summary: "Link to the channel's live screen", Private: true},
			Details: "`screen` privately gives the link to a live page for a projector. A host makes it, and can replace it with `new` or end it with `off`.",
			Run:     func(c *channel.Call, args string) error { return show(c, core.ScreenURL, strings.ToLower(args)) },
		}},
	}
}
