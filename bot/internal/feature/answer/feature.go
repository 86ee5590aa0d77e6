// Package answer has the command and the buttons by which people take part in a round, and end it,
// whatever its kind.
package answer

import (
	"math"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/round"
)

// New returns the feature.
func New(core *command.Core) command.Feature {
	rounds := core.Rounds
	return command.Feature{
		Commands: []command.Command{{
			Command:  chat.Command{Name: "answer", Usage: "TEXT", Summary: "Take part in the open round, privately", NeedsText: true, Private: true},
			Details:  "Give a choice or its number, a guess, a design, or your own words: whatever the round asks for. You may change your answer until it closes.",
			Examples: []string{"2"},
			Suggest:  command.SuggestChoices,
			Run:      func(c *channel.Call, args string) error { return rounds.Answer(c, 0, round.Input{Text: args}) },
			Answers:  true,
		}},
		Buttons: []command.Button{
			{Verb: reply.ChooseVerb, Line: "answer", Answers: true, Press: func(c *channel.Call, n reply.Numbers) error {
				return rounds.Answer(c, n[0], round.Input{Choice: int(min(n[1], math.MaxInt16)) + 1})
			}},
			{Verb: reply.AnswerVerb, Line: "answer", Answers: true, Press: command.WithNumber(rounds.OpenForm), Submit: command.WithNumber(rounds.Submit)},
			{Verb: reply.CloseVerb, Line: "vote", Press: command.WithNumber(rounds.End)},
			{Verb: reply.CancelVerb, Line: "vote", Press: command.WithNumber(rounds.Cancel)},
		},
	}
}
