package discord_test

import (
	"context"
	"slices"
	"testing"

	"ecobot/bot"
	"ecobot/bot/discord"
	"ecobot/bot/internal/rig/adaptertest"
	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/fake/fakediscord"
)

// A class is the real bot, store and library on a fake Discord.
type class struct {
	*fakediscord.Server
	*adaptertest.Rig
	t       testing.TB
	servers []string // the operator's list
}

// newClass returns a class whose bot has not started.
func newClass(t testing.TB) *class { return newClassOn(t, fake.InMemory) }

func newClassOn(t testing.TB, network fake.Network) *class {
	server := fakediscord.New(t, network)
	return &class{Server: server, Rig: adaptertest.New(t, server, fakediscord.Token, fakediscord.TokenPrefix), t: t}
}

// open returns a class whose bot is ready.
func open(t *testing.T) *class {
	c := newClass(t)
	c.start()
	c.AwaitBot()
	return c
}

func (c *class) start() { c.startOn(c.Rig) }

// startPeer starts another process on the same store.
func (c *class) startPeer() *adaptertest.Rig {
	peer := c.Peer()
	c.startOn(peer)
	return peer
}

func (c *class) startOn(r *adaptertest.Rig) {
	cfg := discord.Config{Token: fakediscord.Token, API: c.URL, Dial: c.Dial, Log: r.Logger, Ready: r.Ready.Store, Servers: c.servers}
	r.Launch(func(ctx context.Context, b *bot.Bot) error { return discord.Run(ctx, b, cfg) })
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
