package species

import (
	"context"
	"slices"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/design"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

// parseChange reads a `species` command that describes, renames or removes one, as a
// host or a ballot may. What it describes belongs to nobody.
func parseChange(args string) (channel.Action, error) {
	word, rest := design.CutKeyword(args)
	switch {
	case word == "rename":
		from, to, err := design.ParseRename(rest)
		return whatIf("species rename "+from+" "+to, func(w sim.Designable) (string, error) { return w.Rename(from, to) }), err
	case word == "remove" && rest == "":
		return channel.Action{}, sim.Errorf("Say which species to take out of the world, as in `/eco species remove foxes`.")
	case word == "remove":
		name := strings.ReplaceAll(rest, " ", "-")
		return whatIf("species remove "+name, func(w sim.Designable) (string, error) { return w.Delete(name) }), nil
	case slices.Contains(keywords(), word), !strings.ContainsAny(args, "=:"):
		return channel.Action{}, sim.Errorf("A choice must change the world, as `species hawks eats=rabbits` does.")
	}
	return describe("species")(args)
}

// describe makes the parser of a line that starts with the word "species", "disease" or "gene".
func describe(word string) func(string) (channel.Action, error) {
	return func(args string) (channel.Action, error) {
		if !strings.ContainsAny(args, "=:") {
			return channel.Action{}, sim.Errorf("Give a name and its options. `/eco help %s` has an example.", word)
		}
		d, err := design.Parse(args)
		return whatIf(syntax.Spell(word+" "+d.Name, d.Settings), func(w sim.Designable) (string, error) { return sim.Describe(w, word, d) }), err
	}
}

func whatIf(text string, do func(sim.Designable) (string, error)) channel.Action {
	return channel.WhatIf(text, func(_ context.Context, w sim.World) (string, error) {
		designable, err := design.World(w)
		if err != nil {
			return "", err
		}
		return do(designable)
	})
}

func change(c *channel.Call, args string) error {
	a, err := parseChange(args)
	if err != nil {
		return err
	}
	if err = c.Act(a); access.IsForMembersOnly(err) {
		return reply.Refusal{Reason: access.NotForMembers("%s\nTo replace your own, press Design.", err), Buttons: []chat.Button{design.Button(0)}}
	}
	return err
}
