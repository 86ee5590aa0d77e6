package world

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
	"ecobot/sim/catalog"
)

var bareSize = regexp.MustCompile(`(?i)\s(\d+) ?(?:x|×|by) ?(\d+)\b`)

// spellSize writes " 20x30" as options.
func spellSize(text string) string {
	m := bareSize.FindStringSubmatch(text)
	if m[1] == m[2] {
		return " size=" + m[1]
	}
	return " rows=" + m[1] + " cols=" + m[2]
}

// parseNew reads `new KIND [key=value …]`. Without a kind it offers a button for each.
func parseNew(args string, offers []chat.Button) (channel.Action, error) {
	words, settings := sim.SplitWords(bareSize.ReplaceAllStringFunc(args, spellSize))
	if len(words) == 0 {
		reason := sim.Errorf("Say which world to start: %s. It takes the place of any that is here, which `/eco undo` brings back.", syntax.ListOf(channel.KindNames(), "/eco new "))
		return channel.Action{}, reply.Refusal{Reason: reason, Buttons: offers}
	}
	kind, words, err := catalog.Named(words)
	if err != nil {
		return channel.Action{}, err
	}
	if len(words) > 0 {
		s, err := bareChoice(kind, words)
		if err != nil {
			return channel.Action{}, err
		}
		settings = append(settings, s)
	}
	return channel.Action{Text: syntax.Spell("new "+kind.Name, settings), Effect: channel.Replaces, Apply: func(change *channel.Change) error {
		return start(change, kind, settings)
	}}, nil
}

// start replaces the channel's world. A line with a seed must give the world that it always has,
// so its numbers are rescaled only if they do not fit.
func start(change *channel.Change, kind *sim.Kind, settings []sim.Setting) error {
	screened, forgone := len(settings) == 0 && kind.Screen > 0, kind.Rescaling(settings, change.Job.Limits())
	if !slices.ContainsFunc(settings, func(s sim.Setting) bool { return s.Key == "seed" }) {
		settings, forgone = slices.Concat(settings, forgone), nil
	}
	var w sim.World
	err := change.Job.Do(func(ctx context.Context) (err error) {
		if w, err = kind.New(settings, change.Job.Limits()); err != nil && forgone != nil {
			w, err = kind.New(slices.Concat(settings, forgone), change.Job.Limits())
			forgone = nil
		}
		for err == nil && screened && !lasts(w.Clone(), kind.Screen) {
			if err = ctx.Err(); err == nil {
				w, err = kind.New(nil, change.Job.Limits())
			}
		}
		return err
	})
	switch {
	case err != nil:
		return err
	case screened:
		change.Note("This seed was picked because every species lasts at least %d steps. Not all seeds do.", kind.Screen)
	case forgone != nil:
		change.Note("With a seed, the starting numbers do not follow the size. To keep the world as crowded as usual, add %s.", reply.LongQuote(syntax.Spell("", forgone)))
	}
	change.Replace(w)
	return nil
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
