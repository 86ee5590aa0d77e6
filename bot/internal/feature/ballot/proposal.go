package ballot

import (
	"errors"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
	"ecobot/sim/option"
)

const (
	maxChoices     = 9
	maxChoiceBytes = 1000
	maxChoiceShown = 60 // as sim.Quote shows
	waitChoice     = "wait"
)

var options = syntax.NewOptions(
	syntax.Length("60s", func(p *proposal) *time.Duration { return &p.length }),
	syntax.Rounds(func(p *proposal) *int { return &p.rounds }),
	option.Whole(sim.Option{Name: "then", Default: "0", Max: 1_000_000_000, Help: "steps after a winning what-if"}, func(p *proposal) *int64 { return &p.then }),
)

// A proposal is a ballot that has been asked for.
type proposal struct {
	choices  []channel.Action // none for the usual ones
	also     *channel.Action  // to go with the usual ones
	question *ballot          // in place of choices
	length   time.Duration
	rounds   int // 0 for ever
	then     int64
}

func (bs *ballots) parseProposal(args string) (proposal, error) {
	p, choices, err := options.Cut(args)
	if err != nil {
		return p, err
	}
	if wantsWords(choices) {
		return p, sim.Errorf("Yes and No do not answer that. A host can have it answered in writing: %s\nOr give answers to pick from, as in %s.", reply.LongQuote("/eco ask "+choices), questionExample)
	}
	if isQuestion(choices) {
		if p.then > 0 || p.rounds != 1 {
			return p, sim.Errorf("A question is asked once and changes no world, so leave out `then=` and `rounds=`.")
		}
		p.question, err = parseQuestion(choices)
		return p, err
	}
	for text := range strings.SplitSeq(choices, "|") {
		if text = syntax.Unquote(strings.TrimSpace(text)); text == "" || strings.EqualFold(text, waitChoice) {
			continue
		}
		a, err := bs.parseChoice(text)
		if err != nil {
			return p, badChoice(text, err)
		}
		if utf8.RuneCountInString(a.Text) > maxChoiceShown && !strings.HasPrefix(a.Text, "load ") {
			return p, badChoice(text, sim.Errorf("Voters must see all of a choice, so keep it to %d characters.", maxChoiceShown))
		}
		if p.choices = withChoice(p.choices, a); len(p.choices) > maxChoices {
			return p, sim.Errorf("A ballot takes up to %d choices. Leave some out.", maxChoices)
		}
	}
	return p, nil
}

// check finds what is wrong with a vote that is to open or end a round.
func (bs *ballots) check(args string, _ sim.World) (err error) {
	if !strings.EqualFold(args, "close") && !strings.EqualFold(args, "cancel") {
		_, err = bs.parseProposal(args)
	}
	return err
}

func (bs *ballots) parseChoice(text string) (channel.Action, error) {
	if len(text) > maxChoiceBytes {
		return channel.Action{}, sim.Errorf("A choice can be up to %s characters long.", sim.Commas(maxChoiceBytes))
	}
	a, err := bs.core.ParseAction(text)
	if words, stray := sim.SplitWords(text); err != nil && len(words) == 0 && len(stray) > 0 {
		err = errors.Join(syntax.Pick(stray[0].Key, "vote", []string{"for", "rounds", "then"}), err)
	}
	return a, err
}

func badChoice(text string, err error) error {
	if theirs, ok := errors.AsType[*sim.UserError](err); ok {
		if errors.Is(err, syntax.ErrNoCommand) {
			return sim.Errorf("%s cannot go on the ballot. %s To poll the class instead, put a question first, as in %s.", sim.Quote(text), theirs.Message, questionExample)
		}
		return sim.Errorf("%s cannot go on the ballot. %s", sim.Quote(text), theirs.Message)
	}
	return err
}

func withChoice(choices []channel.Action, a channel.Action) []channel.Action {
	if slices.ContainsFunc(choices, func(b channel.Action) bool { return a.Text == b.Text }) {
		return choices
	}
	return append(choices, a)
}
