package world

import (
	"context"
	"strings"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

// parseAdd reads `add`.
func parseAdd(args string) (channel.Action, error) { return parseEdit("add", args) }

// parseRemove reads `remove`.
func parseRemove(args string) (channel.Action, error) { return parseEdit("remove", args) }

func parseEdit(verb, args string) (channel.Action, error) {
	e, err := sim.ParseEdit(verb, args)
	return channel.WhatIf(e.String(), func(ctx context.Context, w sim.World) (string, error) { return w.Edit(ctx, e) }), err
}

// parseSet reads `set key=value …`.
func parseSet(args string) (channel.Action, error) {
	words, settings := sim.SplitWords(args)
	if len(words) > 0 || len(settings) == 0 {
		return channel.Action{}, sim.Errorf("Write each change as `key=value`, such as `/eco set starve=4`. `/eco help set` says which there are.")
	}
	return channel.WhatIf(syntax.Spell("set", settings), func(_ context.Context, w sim.World) (string, error) {
		return "Now " + sim.Quote(strings.TrimSpace(syntax.Spell("", settings))) + ".", w.Set(settings)
	}), nil
}

// parseStep reads `step [N]`.
func parseStep(args string) (channel.Action, error) {
	n, err := syntax.ParseCount(args, "step", 1)
	return channel.Step(n), err
}
