// Package predict has a class guess a population, a gene's p or a trait's mean, and then steps the world to see.
package predict

import (
	"strings"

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
	rounds := core.Rounds
	return command.Feature{
		Commands: []command.Command{{
			Command:  chat.Command{Name: "predict", Usage: "[N] [SPECIES|GENE|TRAIT] [for=60s] [rounds=1]", Summary: "Ask everybody to guess a population N steps ahead"},
			Details:  "At the deadline the world takes those steps, and in a host's prediction the closest three guesses score 3, 2 and 1.",
			Examples: append([]string{"50", "10 rounds=5"}, command.ExamplesOf("predict")...),
			Suggest:  suggest,
			Run:      func(c *channel.Call, args string) error { return open(rounds, c, args) },
			Check:    check,
		}, {
			Command: chat.Command{Name: "predict result", Summary: "See how your last guess did"},
			Details: "`result` privately gives your distance and place in the last one.",
			Run:     func(c *channel.Call, _ string) error { return tellResult(c, 0) },
		}, {
			Command:  chat.Command{Name: "guess", Usage: "N|result", Summary: "Answer the open prediction, privately", NeedsText: true, Private: true, Unlisted: true},
			Details:  "It does what `answer N` and `predict result` do.",
			Examples: []string{"400"},
			Suggest:  func(command.Typing) []command.Suggestion { return nil }, // An example would sway the class.
			Run: func(c *channel.Call, args string) error {
				if strings.EqualFold(args, "result") {
					return tellResult(c, 0)
				}
				return typeGuess(rounds, c, args)
			},
			Answers: true,
		}},
		Buttons: []command.Button{
			{Verb: guessVerb, Line: "guess", Answers: true, Press: command.WithNumber(rounds.OpenForm), Submit: command.WithNumber(rounds.Submit)},
			{Verb: resultVerb, Line: "predict result", Press: command.WithNumber(tellResult)},
		},
		Rounds: []round.Plugin{kind},
		Tables: []record.Schema{outcomes},
	}
}

// The verbs of the buttons, which the round's id follows.
const (
	guessVerb  reply.Verb = "guess"
	resultVerb reply.Verb = "result"
)

var kind = &round.Kind[prediction, guess]{
	Name: "prediction", Noun: "guess", Tally: "predictions",
	Deserted: "Nobody has guessed in three predictions in a row, so the series has ended. A host can start another with `/eco predict rounds=5`.",
	View:     view, Form: form, Accept: accept, Confirm: confirm, Settle: settle, Next: next, Row: row,
}

func suggest(s command.Typing) []command.Suggestion {
	if len(s.Words) == 0 {
		return []command.Suggestion{{Word: "10", Hint: "steps ahead"}, {Word: "50", Hint: "steps ahead"}}
	}
	var keys []string
	if s.World != nil && len(s.Words) == 1 {
		for _, q := range sim.QuantitiesOf(s.World) {
			keys = append(keys, q.Key)
		}
	} else if s.Kind != nil && len(s.Words) == 1 {
		if w, err := s.Kind.New(nil, sim.ChatLimits()); err == nil {
			keys = command.SpeciesKeys(w)
		}
	}
	return append(command.Plain(keys), s.Offer(options.Options())...)
}
