package discord_test

import (
	"context"
	"slices"
	"testing"

	"ecobot/bot"
	"ecobot/bot/discord"
	"ecobot/bot/internal/adaptertest"
	"ecobot/bot/internal/fake"
	"ecobot/bot/internal/fake/fakediscord"
)

// A class is the real bot, store and library on a fake Discord.
type class struct {
	*fakediscord.Server
	*adaptertest.Rig
	t testing.TB
}

// newClass returns a class whose bot has not started.
func newClass(t testing.TB) *class { return newClassOn(t, fake.InMemory) }

func newClassOn(t testing.TB, network fake.Network) *class {
	server := fakediscord.New(t, network)
	return &class{server, adaptertest.New(t, server, fakediscord.Token, fakediscord.TokenPrefix), t}
}

// open returns a class whose bot is ready.
func open(t *testing.T) *class {
	c := newClass(t)
	c.start()
	c.AwaitBot()
	return c
}

func (c *class) start() {
	cfg := discord.Config{Token: fakediscord.Token, API: c.URL, Dial: c.Dial, Log: c.Logger, Ready: c.Ready.Store}
	c.Launch(func(ctx context.Context, b *bot.Bot) error { return discord.Run(ctx, b, cfg) })
}

// settle returns all that was shown, once the bot has finished and stopped.
func (c *class) settle() []fake.Message {
	c.t.Helper()
	c.AfterSlash("last", "elsewhere", "help", "step") // events come in order
	c.Stop()
	return slices.DeleteFunc(c.Log().Since(0), func(m fake.Message) bool { return m.Channel == "elsewhere" })
}

func count(messages []fake.Message, is func(fake.Message) bool) int {
	return len(slices.DeleteFunc(slices.Clone(messages), func(m fake.Message) bool { return !is(m) }))
}

var (
	glider = adaptertest.Glider
	faulty = fake.File{Name: "faulty.rle", Data: []byte("x = 3, y = 3, rule = nonsense\nbo$2bo$3o!\n")}
)
