// Package room answers the commands that run a channel: its mode, its hosts, its
// log and scores, and forgetting it all.
package room

import (
	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/reply"
)

// New returns the feature.
func New(core *command.Core) command.Feature {
	return command.Feature{
		Commands: []command.Command{{
			Command:  chat.Command{Name: "room", Usage: "mode open|vote|host, host add|remove USER, log, scores, forget [USER]", Summary: "Run the channel: its mode, hosts, log and scores", NeedsText: true},
			Details:  "Members may change the world in `open` mode, only by ballot in `vote` mode, and not at all in `host` mode. `mode`, `host` and `forget` are for hosts. `forget` erases all that is stored of the channel or, with a mention, of one person.",
			Examples: []string{"mode open", "mode vote", "mode host", "host add @name", "host remove @name", "log", "scores", "forget", "forget @name"},
			Run:      func(c *channel.Call, args string) error { return answer(core, c, args) },
		}, zoneCommand},
		Buttons: []command.Button{
			{Verb: forgetVerb, Line: "room", Press: func(c *channel.Call, n reply.Numbers) error { return forget(c, core.Courier, n[0], n[1]) }},
			{Verb: eraseVerb, Line: "room", Press: func(c *channel.Call, n reply.Numbers) error { return erase(core, c, n[0]) }},
		},
		Tables: []record.Schema{erasing},
		Topic:  command.Hosting,
		Synonyms: []command.Synonym{
			{Means: "room scores", Phrases: "score, scores, points, leaderboard, scoreboard, show score, show scores, who is winning"},
			{Means: "room log", Phrases: "log, history"},
		},
	}
}
