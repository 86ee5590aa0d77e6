package slack_test

import (
	"context"
	"slices"
	"testing"

	"ecobot/bot"
	"ecobot/bot/internal/rig/adaptertest"
	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/fake/fakeslack"
	"ecobot/bot/slack"
)

// A school is the real adapter, bot and store, on a fake Slack.
type school struct {
	*fakeslack.Server
	*adaptertest.Rig
	t   *testing.T
	cfg slack.Config
}

// prepare makes a school whose bot has not started.
func prepare(t *testing.T) *school { return prepareOn(t, fake.InMemory) }

func prepareOn(t *testing.T, network fake.Network) *school {
	t.Helper()
	server := fakeslack.New(t, network)
	rig := adaptertest.New(t, server, "secret") // which is in each token and each secret URL
	return &school{server, rig, t, slack.Config{
		BotToken: fakeslack.BotToken, AppToken: fakeslack.AppToken, API: server.URL, Dial: server.Dial,
		Log: rig.Logger, Ready: rig.Ready.Store,
	}}
}

// open starts a school in which "class" has a world, and returns its board.
func open(t *testing.T) (*school, fake.Message) {
	t.Helper()
	s := prepare(t)
	s.start()
	return s, s.NewWorld("class")
}

func (s *school) launch() {
	s.Launch(func(ctx context.Context, b *bot.Bot) error { return slack.Run(ctx, b, s.cfg) })
}

func (s *school) start() {
	s.t.Helper()
	s.launch()
	s.Eventually("the bot is ready", s.Ready.Load)
}

func (s *school) stop() {
	s.t.Helper()
	s.Stop()
	s.DropSocket() // in case the fake has not yet noticed
}

// shared returns the message of the only file that the bot has shared.
func (s *school) shared() fake.Message {
	s.t.Helper()
	all := slices.DeleteFunc(s.Log().Since(0), func(m fake.Message) bool { return len(m.Files) == 0 })
	if len(all) != 1 || len(all[0].Files) != 1 {
		s.t.Fatalf("%d messages have files", len(all))
	}
	return all[0]
}

// seen checks where a message is, and who alone can see it.
func (s *school) seen(m fake.Message, channel, only string) {
	s.t.Helper()
	if m.Channel != channel || m.Only != only {
		s.t.Errorf("want a message in %s for %q; got one in %s for %q:\n%s", channel, only, m.Channel, m.Only, m.Text)
	}
}

var (
	student = adaptertest.Student
	glider  = adaptertest.Glider
)
