package discord_test

import (
	"slices"
	"strings"
	"testing"

	"ecobot/bot"
	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/fake/fakediscord"
)

var twoDatasets = fake.File{Name: "input.txt", Data: []byte("3 3\n1 0\n1 1\n1 2\n-1\n4 4\n1 1\n1 2\n2 1\n2 2\n-1\n")}

func TestTypedWordsArrive(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		c.AfterMention("ann", "class", "load", "Life world", twoDatasets)
		c.AfterSlash("ann", "class", "load dataset=2", "ataset 2")
		c.AfterSlash("ann", "class", "identify xq4_153", "spaceship")
		c.After("ataset 2", func() { c.SlashWith("bob", "lab", "load dataset=2", twoDatasets) })
		c.After("ataset 2", func() { c.SlashWith("bob", "hall", "file dataset=2", twoDatasets) })
		c.After("spaceship", func() { c.SlashWith("bob", "lab", "identify", glider) })
	})
}

func TestCommandsInAnEarlierShapeAreAnswered(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		c.After("ataset 2", func() { c.SlashStale("ann", "class", "load", "dataset=2", twoDatasets) })
		c.After("spaceship", func() { c.SlashStale("ann", "class", "identify", "", glider) })
		if m := c.After("/eco file", func() { c.SlashStale("ann", "class", "check", "") }); m.Only != "ann" {
			t.Errorf("got %+v", m)
		}
	})
}

func TestTheFileSubcommandOffersTheCommandsThatTakeFiles(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		offered := c.Autocomplete("ann", "class", "file ")
		for _, command := range bot.Commands() {
			if got := slices.ContainsFunc(offered, func(c fakediscord.Choice) bool { return c.Value == command.Name }); got != command.TakesFile {
				t.Errorf("%s is offered: %v", command.Name, got)
			}
		}
		got := c.Autocomplete("ann", "class", "file load generations=")
		if !slices.ContainsFunc(got, func(c fakediscord.Choice) bool { return c.Value == "load generations=10" }) {
			t.Errorf("got %+v", got)
		}
	})
}

// The fake refuses a list of more than 25, as Discord does.
func TestEveryCommandCanBeReached(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		c := open(t)
		for _, command := range bot.Commands() {
			switch name := command.Name; {
			case command.Unlisted:
				plain := c.After("", func() { c.Say(name, name, fakediscord.Post{Text: "/eco " + name}) })
				if mentioned := c.AfterMention(name, name, name, ""); plain.Text != mentioned.Text || strings.Contains(plain.Text, "no command") {
					t.Errorf("%s gets %q as a plain line, and %q by a mention", name, plain.Text, mentioned.Text)
				}
			case command.NeedsFile:
				c.After("", func() { c.SlashWith(name, name, name, glider) })
			case command.NeedsText:
				c.After("", func() { c.SlashWith(name, name, name+" 1") })
			default:
				c.After("", func() { c.SlashWith(name, name, name) })
			}
		}
	})
}
