package command

import (
	"slices"
	"strconv"
	"strings"

	"ecobot/bot/internal/session"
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
	return suggestOptions(s, slices.DeleteFunc(slices.Clone(s.kind.Options), func(o sim.Option) bool { return o.Fixed }))
}

func suggestExperiment(s typing) []suggestion {
	if s.kind == nil {
		return suggestOptions(s, experiment.Options())
	}
	return suggestOptions(s, slices.Concat(experiment.Options(), s.kind.Options))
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
			for _, choice := range o.Choices {
				suggestions = append(suggestions, suggestion{word: o.Name + "=" + choice})
			}
		}
	}
	return suggestions
}

func suggestThings(s typing) []suggestion {
	switch {
	case s.kind == nil || slices.Contains(s.words, "at"):
		return nil
	case len(s.words) == 0:
		return plain(s.kind.Things)
	case len(s.words) == 1:
		return []suggestion{{"5", "how many"}, {"at 0 0", "row, then column"}}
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
			suggestions = append(suggestions, suggestion{strconv.Itoa(i + 1), choice})
		}
	}
	return append(suggestions, suggestion{"close", "count the answers now"}, suggestion{"cancel", "end it with no result"})
}

func suggestPredict(s typing) []suggestion {
	if len(s.words) == 0 {
		return []suggestion{{"10", "steps ahead"}, {"50", "steps ahead"}, lengthSuggestion}
	}
	var species []string
	if s.kind != nil && len(s.words) == 1 {
		if w, err := s.kind.New(nil, sim.ChatLimits()); err == nil {
			for _, one := range w.Status().Species {
				species = append(species, one.Key)
			}
		}
	}
	return append(plain(species), lengthSuggestion)
}

func (t *Table) suggestHelp(typing) []suggestion {
	return plain(append(t.names(), session.KindNames()...))
}
