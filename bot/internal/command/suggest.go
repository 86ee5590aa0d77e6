package command

import (
	"slices"
	"strconv"
	"strings"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/feature/species"
	"ecobot/sim"
	"ecobot/sim/catalog"
	"ecobot/sim/experiment"
)

func plain(words []string) []suggestion {
	var suggestions []suggestion
	for _, word := range words {
		suggestions = append(suggestions, suggestion{word: word})
	}
	return suggestions
}

func suggestNew(s typing) []suggestion {
	if len(s.words) == 0 {
		var kinds []suggestion
		for _, kind := range catalog.Kinds() {
			kinds = append(kinds, suggestion{kind.Name, kind.Help})
		}
		return kinds
	}
	kind, err := catalog.Find(s.words[0])
	if err != nil {
		return nil
	}
	return suggestOptions(s, kind.Options)
}

func suggestSet(s typing) []suggestion {
	if s.kind == nil {
		return nil
	}
	return suggestOptions(s, slices.DeleteFunc(slices.Clone(s.options()), func(o sim.Option) bool { return o.Fixed }))
}

func suggestExperiment(s typing) []suggestion {
	if s.kind == nil {
		return suggestOptions(s, experiment.Options())
	}
	if len(s.words) > 0 {
		change := s
		change.words = s.words[1:]
		switch s.words[0] {
		case "add", "remove":
			return append(suggestThings(change), suggestOptions(s, experiment.Options())...)
		case "set":
			return append(suggestSet(change), suggestOptions(s, experiment.Options())...)
		}
	}
	options := suggestOptions(s, slices.Concat(experiment.Options(), s.options()))
	if len(s.words) > 0 || !s.kind.Random {
		return options
	}
	const whatIf = "a what-if, against a control"
	return append([]suggestion{{"add", whatIf}, {"remove", whatIf}, {"set", whatIf}, {"board", "start each run from this board"}}, options...)
}

// suggestOptions offers each option with its range or, once one is chosen, its values.
func suggestOptions(s typing, options []sim.Option) []suggestion {
	key, _, chosen := strings.Cut(s.partial, "=")
	var suggestions []suggestion
	for _, o := range options {
		about := o.Range(sim.ChatLimits()) + ": " + o.Help
		switch {
		case !chosen:
			suggestions = append(suggestions, suggestion{o.Name + "=" + o.Default, about})
		case key != o.Name:
		case o.Type != sim.Word:
			return []suggestion{{s.partial, about}}
		default:
			choices := o.Choices
			if o.MoreChoices != nil {
				choices = slices.Concat(choices, o.MoreChoices(s.limits))
			}
			for _, choice := range choices {
				suggestions = append(suggestions, suggestion{word: o.Name + "=" + choice})
			}
		}
	}
	return suggestions
}

func suggestThings(s typing) []suggestion {
	switch {
	case s.kind == nil || slices.Contains(s.words, "at") || slices.Contains(s.words, "from"):
		return nil
	case len(s.words) == 0:
		return plain(s.things())
	case len(s.words) == 1:
		return []suggestion{{"5", "how many"}, {"at 0 0", "row, then column"}, {"from 0 0 to 9 9", "a line"}}
	}
	return []suggestion{{"at 0 0", "row, then column"}}
}

var lengthSuggestion = suggestion{"for=60s", "2s to 7d"}

func suggestVote(s typing) []suggestion {
	if s.round == nil {
		suggestions := []suggestion{lengthSuggestion, {"rounds=3", "a number, or forever"}, {"then=20", "steps after a winning what-if"}}
		return append(suggestions, suggestion{"step 5 | step 50", "your own choices"})
	}
	var suggestions []suggestion
	if b := s.round.Ballot; b != nil {
		for i, choice := range b.Choices {
			if b.Question != "" {
				suggestions = append(suggestions, suggestion{word: choice})
				continue
			}
			suggestions = append(suggestions, suggestion{strconv.Itoa(i + 1), choice})
		}
	}
	return append(suggestions, suggestion{"close", "count the answers now"}, suggestion{"cancel", "end it with no result"})
}

func suggestPredict(s typing) []suggestion {
	if len(s.words) == 0 {
		return []suggestion{{"10", "steps ahead"}, {"50", "steps ahead"}, lengthSuggestion}
	}
	var keys []string
	if s.world != nil && len(s.words) == 1 {
		keys = speciesKeys(s.world)
	} else if s.kind != nil && len(s.words) == 1 {
		if w, err := s.kind.New(nil, sim.ChatLimits()); err == nil {
			keys = speciesKeys(w)
		}
	}
	return append(plain(keys), lengthSuggestion, suggestion{"rounds=3", "a number, or forever"})
}

func speciesKeys(w sim.World) []string {
	var keys []string
	for _, one := range w.Status().Species {
		keys = append(keys, one.Key)
	}
	return keys
}

func suggestSpecies(s typing) []suggestion {
	switch {
	case s.world == nil:
		return nil
	case len(s.words) == 0:
		return plain(append(species.Keywords(), speciesKeys(s.world)...))
	case s.words[0] == "contest":
		return []suggestion{{"for=3m", "2s to 7d"}, {"steps=500", "that the designs then run for"}}
	case len(s.words) == 1 && (s.words[0] == "rename" || s.words[0] == "remove"):
		return plain(speciesKeys(s.world))
	case slices.Contains(species.Keywords(), s.words[0]) && (s.words[0] != "design" || len(s.words) == 1):
		return nil
	case strings.HasPrefix(s.partial, "eats="):
		var foods []suggestion
		for _, food := range append([]string{"plants", "animals"}, speciesKeys(s.world)...) {
			foods = append(foods, suggestion{word: "eats=" + food})
		}
		return foods
	}
	return suggestOptions(s, s.world.DesignOptions())
}

func (t *Table) suggestHelp(s typing) []suggestion {
	if len(s.words) > 0 {
		if kind, err := catalog.Find(s.words[0]); err == nil {
			return plain(speciesIn(optionsOf(kind)))
		}
	}
	return plain(append(t.names(), channel.KindNames()...))
}
