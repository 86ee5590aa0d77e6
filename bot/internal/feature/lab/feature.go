// Package lab has the rounds in which everybody acts on the world, and eco pools what they did.
package lab

import (
	"fmt"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/round"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

var labs = []anyLab{tryLab, quadratsLab, recaptureLab, huntLab, harvestLab}

// New returns the feature.
func New(core *command.Core) command.Feature {
	f := command.Feature{
		Commands: []command.Command{{
			Command:  chat.Command{Name: "lab", Usage: "try|quadrats|recapture|hunt|harvest … [for=60s], mine, result", Summary: "Open a lab, in which everybody acts and eco pools the results"},
			Details:  "Hosts open labs, and `lab` alone says what each is. `mine` privately shows your part in the open one, and `result` how you did in your last.",
			Examples: []string{"try sun", "quadrats", "recapture", "hunt moths", "harvest rounds=5"},
			Suggest:  suggest,
			Run:      func(c *channel.Call, args string) error { return answer(core.Rounds, c, args) },
			Check:    check,
		}},
		Buttons: []command.Button{
			{Verb: dealVerb, Line: "lab", Answers: true, Press: command.WithNumber(deal)},
			{Verb: resultVerb, Line: "lab result"},
		},
		Intercepts: []command.Intercept{{Command: "vote", Run: func(c *channel.Call, args string, next func() error) error {
			return voteForQuota(core.Rounds, c, args, next)
		}}},
		Tables: []record.Schema{notes},
	}
	for _, l := range labs {
		f.Rounds = append(f.Rounds, l)
	}
	return f
}

// The verbs of the buttons.
const (
	dealVerb   reply.Verb = "deal" // round
	resultVerb reply.Verb = "note"
)

func answer(rounds *round.Rounds, c *channel.Call, args string) error {
	switch strings.ToLower(args) {
	case "", "list":
		return list(c)
	case "mine":
		return deal(c, 0)
	case "result":
		return tellResult(c)
	}
	l, p, err := parse(args)
	if err != nil {
		return err
	}
	return l.open(rounds, c, p)
}

func check(args string, _ sim.World) error {
	_, _, err := parse(args)
	return err
}

// parse reads a lab's word, and what follows it.
func parse(args string) (l anyLab, p plan, err error) {
	typed, rest := syntax.CutWord(args)
	var words []string
	for _, l := range labs {
		about := l.about()
		if words = append(words, about.word); strings.TrimSuffix(typed, "s") == strings.TrimSuffix(about.word, "s") {
			p, words, err = about.options.Parse(rest)
			p.words = words
			return l, p, err
		}
	}
	return nil, p, sim.Errorf("There is no lab %s.%s Choose %s.", sim.Quote(typed), sim.DidYouMean(typed, words), syntax.ListOf(words, "lab "))
}

func list(c *channel.Call) error {
	lines := []string{"In a lab everybody acts, and eco pools what they did. A host opens one:"}
	for _, l := range labs {
		lines = append(lines, fmt.Sprintf("`/eco lab %s %s`\n%s.", l.about().word, l.about().usage, l.about().summary))
	}
	return c.Reply(chat.Message{Text: strings.Join(lines, "\n") + "\nEach has a lesson of its name, such as `/eco lesson hunt`, which sets up a world for it.", Private: true})
}

func suggest(s command.Typing) (next []command.Suggestion) {
	if len(s.Words) == 0 {
		for _, l := range labs {
			next = append(next, command.Suggestion{Word: l.about().word, Hint: l.about().summary})
		}
		return append(next, command.Plain([]string{"mine", "result"})...)
	}
	l, _, err := parse(s.Words[0])
	switch {
	case err != nil:
		return nil
	case len(s.Words) == 1 && l == tryLab && s.Kind != nil:
		next = command.Plain(variables(s.Options()))
	case len(s.Words) == 1 && s.World != nil:
		next = command.Plain(command.SpeciesKeys(s.World))
	}
	return append(next, s.Offer(l.about().options.Options())...)
}
