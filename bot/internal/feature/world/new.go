package world

import (
	"context"
	"slices"
	"strings"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
	"ecobot/sim/catalog"
)

// parseNew reads `new KIND [key=value …]`.
func parseNew(args string) (channel.Action, error) {
	words, settings := sim.SplitWords(args)
	if len(words) == 0 {
		return channel.Action{}, sim.Errorf("Say which world to start: %s.", syntax.ListOf(channel.KindNames(), "/eco new "))
	}
	kind, err := catalog.Find(words[0])
	if err != nil {
		return channel.Action{}, err
	}
	if len(words) > 1 {
		s, err := bareChoice(kind, words[1:])
		if err != nil {
			return channel.Action{}, err
		}
		settings = append(settings, s)
	}
	return channel.Action{Text: syntax.Spell("new "+kind.Name, settings), Effect: channel.Replaces, Apply: func(change *channel.Change) error {
		screened := len(settings) == 0 && kind.Screen > 0
		var w sim.World
		err := change.Job.Do(func(ctx context.Context) (err error) {
			w, err = kind.New(settings, change.Job.Limits())
			for err == nil && screened && !lasts(w.Clone(), kind.Screen) {
				if err = ctx.Err(); err == nil {
					w, err = kind.New(nil, change.Job.Limits())
				}
			}
			return err
		})
		if err != nil {
			return err
		}
		if screened {
			change.Note("This seed was picked because every species lasts at least %d steps. Not all seeds do.", kind.Screen)
		}
		change.Replace(w)
		return nil
	}}, nil
}

// lasts says whether every species is still alive after some steps.
func lasts(w sim.World, steps int64) bool {
	_, err := w.Advance(context.Background(), steps)
	return err == nil && !slices.Contains(w.Populations(), 0)
}

// bareChoice reads "gosper gun" as "pattern=gosper-gun".
func bareChoice(kind *sim.Kind, words []string) (sim.Setting, error) {
	value := strings.Join(words, "-")
	for _, o := range kind.Options {
		if slices.Contains(o.Choices, value) {
			return sim.Setting{Key: o.Name, Value: value}, nil
		}
	}
	return sim.Setting{}, sim.Errorf("%s is not an option. Write each as `key=value`, with no space in the value; `/eco help %s` lists them.", sim.Quote(strings.Join(words, " ")), kind.Name)
}
