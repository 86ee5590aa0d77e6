package world

import (
	"context"
	"strings"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

// ParseAdd reads `add`.
func ParseAdd(args string) (channel.Action, error) { return parseEdit("add", args) }

// ParseRemove reads `remove`.
func ParseRemove(args string) (channel.Action, error) { return parseEdit("remove", args) }

func parseEdit(verb, args string) (channel.Action, error) {
	e, err := sim.ParseEdit(verb, args)
	return WhatIf(e.String(), func(ctx context.Context, w sim.World) (string, error) { return w.Edit(ctx, e) }), err
}

// ParseSet reads `set key=value …`.
func ParseSet(args string) (channel.Action, error) {
	words, settings := sim.SplitWords(args)
	if len(words) > 0 || len(settings) == 0 {
		return channel.Action{}, sim.Errorf("Write each change as `key=value`, such as `/eco set starve=4`. `/eco help set` says which there are.")
	}
	return WhatIf(syntax.Spell("set", settings), func(_ context.Context, w sim.World) (string, error) {
		return "Now " + sim.Quote(strings.TrimSpace(syntax.Spell("", settings))) + ".", w.Set(settings)
	}), nil
}

// WhatIf makes an action of a change by hand, which charts will mark.
func WhatIf(text string, do func(context.Context, sim.World) (string, error)) channel.Action {
	return channel.Action{Text: text, Effect: channel.AltersSpecies, Apply: func(change *channel.Change) error {
		s, err := change.Edit()
		if err != nil {
			return err
		}
		var did string
		err = change.Job.Do(func(ctx context.Context) (err error) {
			did, err = do(ctx, s.World)
			return err
		})
		if err != nil {
			return err
		}
		change.Note("%s", did)
		s.Series.Record(s.World)
		s.Series.Mark(reply.Clip(text, 40))
		return nil
	}}
}
