// Package contest has everybody design a species in secret, and then releases them all together.
package contest

import (
	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/round"
	"ecobot/sim"
)

// New returns the feature.
func New(core *command.Core) command.Feature {
	return command.Feature{
		Commands: []command.Command{{
			Command:  chat.Command{Name: "species contest", Usage: "[here] [for=3m] [steps=500] [key=value …]", Summary: "Hold a contest of species"},
			Details:  "In a `contest` everybody designs one in secret, for a fresh arena with those options or, if a host says `here`, for the world as it is.",
			Examples: []string{"for=3m steps=500"},
			Suggest:  func(s command.Typing) []command.Suggestion { return s.Offer(options.Options()) },
			Run:      func(c *channel.Call, args string) error { return open(core.Rounds, c, args) },
			Check:    func(args string, _ sim.World) error { _, _, err := options.Cut(args); return err },
		}},
		Buttons: []command.Button{{Verb: entriesVerb, Line: "species contest", Press: command.WithNumber(listEntries)}},
		Intercepts: []command.Intercept{{Command: "species", Run: func(c *channel.Call, args string, next func() error) error {
			return intercept(core.Rounds, c, args, next)
		}}},
		Rounds: []round.Plugin{kind},
		Tables: []record.Schema{stages},
	}
}

const (
	name        record.RoundKind = "contest"
	entriesVerb reply.Verb       = "entries" // round
)

var kind = &round.Kind[contest, entry]{
	Name: name, Noun: "design", Tally: "contests",
	View: view, Form: form, Accept: accept, Confirm: confirm, Settle: settle, Withdraw: withdraw,
}
