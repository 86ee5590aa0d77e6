package homework

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"ecobot/bot/internal/syntax"
	"ecobot/sim"
	"ecobot/sim/catalog"
	"ecobot/sim/option"
)

const (
	day           = 24 * time.Hour
	usualTime     = 7 * day
	longestTime   = 366 * day
	usualDatasets = 3
)

// dueOption takes in the second word of "due=2 weeks" and of "due=2030-01-15 17:00".
var dueOption = regexp.MustCompile(`(?i)(?:^|\s)due(?:\s*[=:]\s*|\s+)(\S+ \d\d?:\d\d\S*|[\d.]+ (?:min|hour|day|week)s?\b|\S*)`)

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
func parseSet(args string, now time.Time) (Homework, error) {
	h, words, err := setOptions.Parse(dueOption.ReplaceAllString(args, ""))
	if err != nil {
		return h, err
	}
	h.Kind, h.Due = kinds()[0], now.Add(usualTime).Truncate(time.Second)
	for _, m := range dueOption.FindAllStringSubmatch(args, -1) {
		if h.Due, err = parseDue(m[1], now); err != nil {
			return h, err
		}
	}
	for _, word := range words {
		switch word = strings.Trim(word, ","); {
		case word == "each":
			h.Each = true
		case slices.Contains(kinds(), word):
			h.Kind = word
		case word != "":
			return h, sim.Errorf("`homework set` has no option %s. It takes %s, and `due=7d`, `generations=5`, `datasets=3` and `each`.", sim.Quote(word), syntax.ListOf(kinds(), ""))
		}
	}
	return h, nil
}

// parseDue reads a deadline: a time from now, or a date. With no zone a date is in UTC,
// and with no hour it lasts to the end of its day.
func parseDue(text string, now time.Time) (time.Time, error) {
	text = strings.TrimRight(text, ",.")
	var due time.Time
	if d, ok := syntax.ParseDuration(strings.ToLower(strings.ReplaceAll(text, " ", ""))); ok && !syntax.IsNumber(text) {
		due = now.Add(d).Truncate(time.Second)
	} else if date, err := time.Parse(time.DateOnly, text); err == nil {
		due = date.Add(day - time.Second)
	}
	for _, layout := range []string{"2006-01-02T15:04", "2006-01-02T15:04Z07:00"} {
		if at, err := time.Parse(layout, strings.ToUpper(strings.Replace(text, " ", "T", 1))); err == nil {
			due = at.Add(time.Minute - time.Second).UTC() // Work that is due at 23:59 may come during that minute.
		}
	}
	switch {
	case due.IsZero():
		return due, sim.Errorf("`due` takes a time from now, such as `due=45m`, `due=3d` or `due=2w`, or a date, such as `due=%s` in UTC or `due=%[1]sT17:00-05:00` with your zone. It cannot read %s.",
			now.Add(usualTime).Format(time.DateOnly), sim.Quote(text))
	case !due.After(now) || due.Sub(now) > longestTime:
		return due, sim.Errorf("A deadline must lie within the next year, and %s does not. Try `due=7d`.", sim.Quote(text))
	}
	return due, nil
}
