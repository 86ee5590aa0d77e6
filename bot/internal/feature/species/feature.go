// Package species has the `species` command and its buttons: the standings, a member's own
// species, and the changes that hosts and ballots make to anybody's.
package species

import (
	"slices"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/design"
	"ecobot/bot/internal/reply"
)

// New returns the feature.
func New(*command.Core) command.Feature {
	return command.Feature{
		Commands: []command.Command{{
			Command:  chat.Command{Name: "species", Usage: "[NAME [key=value …]], mine, design …, rename, remove", Summary: "Ecosystem: design a species of your own, see the standings, or hold a contest"},
			Details:  "A member's `species NAME key=value …` releases a species of their own, as `design` does for anybody. A host's, or a ballot's, adds or changes one of the world's. `mine` says how yours is doing, and why. `rename OLD NEW` and `remove NAME` change anybody's.",
			Examples: append([]string{"Fluffles eats=grass speed=2 sight=3", "mine"}, command.ExamplesOf("species")...),
			Suggest:  suggest,
			Parse:    parseChange,
			Run:      answer,
		}, {
			Command:  chat.Command{Name: "gene", Usage: "NAME key=value …", Summary: "Ecosystem: give a species a gene, or change one", Unlisted: true},
			Details:  "Its keys are `in`, `start`, `sets`, `values`, `survive`, `resists` and `mutation`. `species` takes the same line.",
			Examples: []string{"fur in=rabbits start=20% sets=shade values=90/90/20"},
			Parse:    describe("gene"),
		}, {
			Command:  chat.Command{Name: "disease", Usage: "NAME key=value …", Summary: "Ecosystem: start a disease, or change one", Unlisted: true},
			Details:  "`species` takes the same line.",
			Examples: []string{"mange infects=foxes spread=30% lasts=20 kills=10%"},
			Parse:    describe("disease"),
		}},
		Buttons: []command.Button{{Verb: design.Verb, Line: "species", Press: openForm, Submit: submit}, {Verb: design.MineVerb, Line: "species mine"}},
		BoardButtons: func(b reply.Board) []chat.Button {
			if !b.World.Status().Kind.Designable {
				return nil
			}
			return buttons()
		},
		Guard:  guard,
		Tables: []record.Schema{design.Releases},
	}
}

func buttons() []chat.Button { return []chat.Button{design.Button(0), design.MineButton()} }

func suggest(s command.Typing) []command.Suggestion {
	switch {
	case s.World == nil:
		return nil
	case len(s.Words) == 0:
		return command.Plain(append(keywords(), command.SpeciesKeys(s.World)...))
	case len(s.Words) == 1 && (s.Words[0] == "rename" || s.Words[0] == "remove"):
		return command.Plain(command.SpeciesKeys(s.World))
	case slices.Contains(keywords(), s.Words[0]) && (s.Words[0] != "design" || len(s.Words) == 1):
		return nil
	case strings.HasPrefix(s.Partial, "eats="):
		var foods []command.Suggestion
		for _, food := range append([]string{"plants", "animals"}, command.SpeciesKeys(s.World)...) {
			foods = append(foods, command.Suggestion{Word: "eats=" + food})
		}
		return foods
	}
	return s.Offer(s.World.DesignOptions())
}
