// Package species answers the `species` command and its buttons: the standings, a
// member's own species, and the changes that hosts and ballots make to anybody's.
// A contest is a round, so package round runs that.
package species

import (
	"strings"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/round"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

// maxDesignBytes bounds the line that describes a species.
const maxDesignBytes = 500

// Answer routes what follows the word `species`.
func Answer(c *channel.Call, rounds *round.Rounds, args string) error {
	word, rest := cutKeyword(args)
	switch {
	case args == "":
		return list(c)
	case word == "mine" && rest == "":
		return Mine(c)
	case word == "contest":
		return rounds.OpenContest(c, rest)
	case word == "design":
		return design(c, rounds, rest)
	case word == "rename", word == "remove":
		return change(c, args)
	case !strings.ContainsAny(args, "=:"):
		return report(c, args)
	}
	ch, err := c.Load()
	if err != nil {
		return err
	}
	if c.Actor(ch).Host && (ch.Round == nil || ch.Round.Contest == nil) {
		return change(c, args)
	}
	return design(c, rounds, args)
}

// cutKeyword splits at a space alone, so that "design-a" can be a species' name.
func cutKeyword(args string) (word, rest string) {
	word, rest, _ = strings.Cut(strings.Join(strings.Fields(args), " "), " ")
	return strings.ToLower(word), rest
}

// parseDesign reads a name and its options.
func parseDesign(line string) (sim.Design, error) {
	if len(line) > maxDesignBytes {
		return sim.Design{}, sim.Errorf("A species' line can be up to %d characters long. Leave some options out.", maxDesignBytes)
	}
	return sim.ParseDesign(syntax.Unquote(line))
}

// Keywords are the words that can follow `species` in place of a name.
func Keywords() []string { return []string{"mine", "design", "contest", "rename", "remove"} }
