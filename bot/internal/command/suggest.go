package command

import (
	"slices"
	"strconv"
	"strings"

	"ecobot/sim"
	"ecobot/sim/catalog"
)

// Plain suggests some words, with no hints.
func Plain(words []string) []Suggestion {
	var suggestions []Suggestion
	for _, word := range words {
		suggestions = append(suggestions, Suggestion{Word: word})
	}
	return suggestions
}

// SuggestSet suggests the options that a running world can change.
func SuggestSet(s Typing) []Suggestion {
	if s.Kind == nil {
		return nil
	}
	return s.Offer(slices.DeleteFunc(slices.Clone(s.Options()), func(o sim.Option) bool { return o.Fixed }))
}

// Offer suggests each option with its range or, once one is chosen, its values.
func (s Typing) Offer(options []sim.Option) []Suggestion {
	key, _, chosen := strings.Cut(s.Partial, "=")
	var suggestions []Suggestion
	for _, o := range options {
		about := o.Range(sim.ChatLimits()) + ": " + o.Help
		switch {
		case !chosen:
			suggestions = append(suggestions, Suggestion{o.Name + "=" + o.Default, about})
		case key != o.Name:
		case o.Type != sim.Word:
			return []Suggestion{{s.Partial, about}}
		default:
			choices := o.Choices
			if o.MoreChoices != nil {
				choices = slices.Concat(choices, o.MoreChoices(s.limits))
			}
			for _, choice := range choices {
				suggestions = append(suggestions, Suggestion{Word: o.Name + "=" + choice})
			}
		}
	}
	return suggestions
}

// SuggestThings suggests what can be added to the world, and where.
func SuggestThings(s Typing) []Suggestion {
	switch {
	case s.Kind == nil || slices.Contains(s.Words, "at") || slices.Contains(s.Words, "from"):
		return nil
	case len(s.Words) == 0:
		return Plain(s.things())
	case len(s.Words) == 1:
		return []Suggestion{{"5", "how many"}, {"at 0 0", "row, then column"}, {"from 0 0 to 9 9", "a line"}}
	}
	return []Suggestion{{"at 0 0", "row, then column"}}
}

// SpeciesKeys lists a world's species, as they are typed.
func SpeciesKeys(w sim.World) []string {
	var keys []string
	for _, one := range w.Status().Species {
		keys = append(keys, one.Key)
	}
	return keys
}

// ExamplesOf returns the arguments of the kinds of world's examples of a command.
func ExamplesOf(command string, kinds ...*sim.Kind) (examples []string) {
	if kinds == nil {
		kinds = catalog.Kinds()
	}
	for _, kind := range kinds {
		if command == "new" {
			examples = append(examples, kind.Name)
		}
		for _, line := range kind.Examples {
			if args, ok := strings.CutPrefix(line, command+" "); ok {
				examples = append(examples, args)
			}
		}
	}
	return examples
}

// SuggestChoices suggests those of the open round. Any other example would sway the class.
func SuggestChoices(s Typing) (suggestions []Suggestion) {
	if s.Round == nil {
		return nil
	}
	for i, choice := range s.Round.View.Choices {
		if s.Round.View.Counted {
			suggestions = append(suggestions, Suggestion{strconv.Itoa(i + 1), choice.Text})
		} else {
			suggestions = append(suggestions, Suggestion{Word: choice.Text})
		}
	}
	return suggestions
}
