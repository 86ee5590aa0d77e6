package round

import (
	"errors"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

const (
	maxChoices     = 9
	maxChoiceBytes = 1000
	maxChoiceShown = 60 // as sim.Quote shows
	waitChoice     = "wait"
)

var (
	voteKeys    = []string{"for", "rounds", "then"}
	voteOptions = syntax.OptionsNamed(voteKeys...)
)

// A proposal is a ballot that has been asked for.
type proposal struct {
	choices  []channel.Action // none for the usual ones
	also     *channel.Action  // to go with the usual ones
	question *record.Ballot   // in place of choices
	length   time.Duration
	rounds   int // 0 for ever
	then     int64
}

func (rs *Rounds) parseProposal(args string) (p proposal, err error) {
	p = proposal{length: defaultLength, rounds: 1}
	choices, settings := voteOptions.Cut(syntax.JoinUnit(args))
	for _, s := range settings {
		switch s.Key {
		case "for":
			p.length, err = syntax.ParseLength(s.Value)
		case "then":
			p.then, err = sim.ParseWhole("`then`", s.Value, 0, 1_000_000_000)
		default:
			p.rounds, err = parseRounds(s.Value)
		}
		if err != nil {
			return p, err
		}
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
		a, err := rs.parseChoice(text)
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

func (rs *Rounds) parseChoice(text string) (channel.Action, error) {
	if len(text) > maxChoiceBytes {
		return channel.Action{}, sim.Errorf("A choice can be up to %s characters long.", sim.Commas(maxChoiceBytes))
	}
	a, err := rs.parse(text)
	if words, stray := sim.SplitWords(text); err != nil && len(words) == 0 && len(stray) > 0 {
		err = errors.Join(syntax.Pick(stray[0].Key, "vote", voteKeys), err)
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
