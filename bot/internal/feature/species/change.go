package species

import (
	"context"
	"slices"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/feature/world"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

// ParseChange reads a `species` command that describes, renames or removes one, as a
// host or a ballot may. What it describes belongs to nobody.
func ParseChange(args string) (channel.Action, error) {
	word, rest := cutKeyword(args)
	switch {
	case word == "rename":
		names := strings.Fields(rest)
		if len(names) == 3 && strings.EqualFold(names[1], "to") {
			names = slices.Delete(names, 1, 2)
		}
		if len(names) != 2 {
			return channel.Action{}, sim.Errorf("Give the old name and then the new, as in `/eco species rename rabbits hares`.")
		}
		rename := whatIf("species rename "+names[0]+" "+names[1], func(w sim.Designable) (string, error) { return w.Rename(names[0], names[1]) })
		return rename, nil
	case word == "remove" && rest == "":
		return channel.Action{}, sim.Errorf("Say which species to take out of the world, as in `/eco species remove foxes`.")
	case word == "remove":
		name := strings.ReplaceAll(rest, " ", "-")
		return whatIf("species remove "+name, func(w sim.Designable) (string, error) { return w.Delete(name) }), nil
	case slices.Contains(Keywords(), word), !strings.ContainsAny(args, "=:"):
		return channel.Action{}, sim.Errorf("A choice must change the world, as `species hawks eats=rabbits` does.")
	}
	d, err := parseDesign(args)
	if err != nil {
		return channel.Action{}, err
	}
	return whatIf(syntax.Spell("species "+d.Name, d.Settings), func(w sim.Designable) (string, error) { return w.Define(d.Name, d.Settings) }), nil
}

func whatIf(text string, do func(sim.Designable) (string, error)) channel.Action {
	return world.WhatIf(text, func(_ context.Context, w sim.World) (string, error) {
		designable, err := channel.Designable(w)
		if err != nil {
			return "", err
		}
		return do(designable)
	})
}

func change(c *channel.Call, args string) error {
	a, err := ParseChange(args)
	if err != nil {
		return err
	}
	if err = c.Act(a); access.IsForMembersOnly(err) {
		return reply.Refusal{Reason: access.NotForMembers("%s\nTo replace your own, press Design.", err), Buttons: []chat.Button{reply.DesignButton(0)}}
	}
	return err
}
