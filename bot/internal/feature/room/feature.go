// Package room answers the commands that run a channel: its mode, its hosts, its
// log and scores, and forgetting it all.
package room

import (
	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/reply"
)

// New returns the feature.
func New(core *command.Core) command.Feature {
	return command.Feature{
		Commands: []command.Command{{
			Command:  chat.Command{Name: "room", Usage: "mode open|vote|host, host add|remove USER, log, scores, forget", Summary: "Run the channel: its mode, hosts, log and scores", NeedsText: true},
			Details:  "Members may change the world in `open` mode, only by ballot in `vote` mode, and not at all in `host` mode. `mode`, `host` and `forget` are for hosts.",
			Examples: []string{"mode open", "mode vote", "mode host", "host add @name", "host remove @name", "log", "scores", "forget"},
			Run:      func(c *channel.Call, args string) error { return answer(core, c, args) },
		}},
		Buttons: []command.Button{{Verb: forgetVerb, Line: "room", Press: func(c *channel.Call, n reply.Numbers) error { return forget(c, core.Courier, n[0]) }}},
	}
}

const forgetVerb reply.Verb = "forget" // revision
