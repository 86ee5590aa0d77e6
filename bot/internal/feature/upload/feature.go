// Package upload answers the files and pasted text that people send: it reports on them, loads
// their worlds, and keeps them behind Load buttons.
package upload

import (
	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/reply"
	"ecobot/sim/catalog"
)

// New returns the feature.
func New(core *command.Core) command.Feature {
	u := uploads{core}
	return command.Feature{
		Topic:    command.Worlds,
		Synonyms: []command.Synonym{{Means: "load", Phrases: "upload, import"}},
		Commands: []command.Command{{
			Command:  chat.Command{Name: "load", Usage: "[dataset=K] [generations=5] [text]", Summary: "Start a world from a file or pasted text", TakesFile: true},
			Details:  "It reads " + catalog.Formats + ". With no file, `dataset=K` picks from your latest upload here.",
			Examples: []string{"dataset=2", "generations=10", "xq4_153"},
			Parse:    parseLoad,
			Run:      u.load,
		}},
		Buttons: []command.Button{{Verb: loadVerb, Line: "load", Press: func(c *channel.Call, n reply.Numbers) error { return pressLoad(c, uploadID(n[0]), int(n[1])) }}},
		Drop:    u.drop,
		Tables:  []record.Schema{files},
		Timers:  []channel.Timer{{Name: expiry, Run: dropExpired}},
	}
}

const loadVerb reply.Verb = "load" // upload, dataset

type uploads struct{ core *command.Core }
