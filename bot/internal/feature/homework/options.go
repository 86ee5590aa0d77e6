package homework

import (
	"slices"
	"strings"
	"time"

	"ecobot/bot/internal/syntax"
	"ecobot/sim"
	"ecobot/sim/catalog"
	"ecobot/sim/option"
)

// kinds names the kinds of world that have an assignment. The first is the usual one.
func kinds() (names []string) {
	for _, kind := range catalog.Kinds() {
		switch a := kind.Assignment; {
		case a != nil && a.MakeInput != nil:
			names = slices.Insert(names, 0, kind.Name)
		case a != nil:
			names = append(names, kind.Name)
		}
	}
	return names
}

var setOptions = syntax.NewOptions(
	option.Whole(sim.Option{Name: "generations", Aliases: []string{"steps"}, Min: 2, Max: maxGenerations, Help: "that the output must show"}, func(h *Homework) *int { return &h.Generations }),
	option.Whole(sim.Option{Name: "datasets", Min: 1, Max: maxDatasets, Help: "in the input that eco makes"}, func(h *Homework) *int { return &h.Datasets }),
)

// parseSet reads the words after `homework set`. Datasets is 0 unless it was typed.
func parseSet(args string, now time.Time, zone *time.Location) (h Homework, kind *sim.Kind, err error) {
	var own, others []sim.Setting
	words, settings := sim.SplitWords(strings.ToLower(dueOption.ReplaceAllString(args, "")))
	for _, s := range settings {
		if _, err := sim.FindOption(setOptions.Options(), s.Key); err == nil {
			own = append(own, s)
		} else {
			others = append(others, s)
		}
	}
	if h, err = setOptions.New(own, sim.ChatLimits()); err != nil {
		return h, nil, err
	}
	h.Kind, h.Settings, h.Due = kinds()[0], others, now.Add(usualTime).Truncate(time.Second)
	for _, m := range dueOption.FindAllStringSubmatch(args, -1) {
		if h.Due, err = parseDue(m[1], now, zone); err != nil {
			return h, nil, err
		} else if !h.Due.After(now) {
			return h, nil, sim.Errorf("A new homework's deadline must be still to come, and %s is not. Try `due=7d`.", sim.Quote(m[1]))
		}
	}
	for _, word := range words {
		switch word = strings.Trim(word, ","); {
		case word == "each":
			h.Each = true
		case slices.Contains(kinds(), word):
			h.Kind = word
		case word != "":
			return h, nil, errNoOption(word)
		}
	}
	if kind, err = catalog.Find(h.Kind); err != nil {
		return h, nil, err
	}
	if len(others) > 0 && len(kind.Assignment.Options) == 0 {
		return h, nil, errNoOption(others[0].Key)
	}
	return h, kind, kind.Assignment.Validate(h.asTask(kind))
}

func errNoOption(word string) error {
	return sim.Errorf("`homework set` has no option %s. It takes %s, and `due=7d`, `generations=5`, `datasets=3` and `each`. `predator` takes its world's options, such as `size=20 starve=4`.",
		sim.Quote(word), syntax.ListOf(kinds(), ""))
}
