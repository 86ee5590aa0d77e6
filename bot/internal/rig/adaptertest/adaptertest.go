// Package adaptertest runs an adapter, with the real bot and store, against a
// fake platform. It is for tests, and may import bot, fake and persist.
package adaptertest

import (
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"ecobot/bot/chat"

	"ecobot/bot"
	"ecobot/bot/internal/rig/fake"
	"ecobot/persist"
)

// Glider is a small file that the bot loads.
var Glider = fake.File{Name: "glider.rle", Data: []byte("x = 3, y = 3\nbo$2bo$3o!\n")}

// A Rig is a bot that a test can start, talk to and stop.
type Rig struct {
	Store   *persist.Store
	Logger  *slog.Logger     // for the adapter, as well as the bot
	Ready   atomic.Bool      // for the adapter to set
	Observe func(chat.Event) // given to the bot when it is launched

	t       testing.TB
	service fake.Service
	journal *fake.Journal
	cancel  func()
	done    chan error // nil unless an adapter is running
}

// New returns a Rig whose bot has not started. Whatever the test does, it fails
// if one of the secrets reaches the log.
func New(t testing.TB, service fake.Service, secrets ...string) *Rig {
	t.Helper()
	store, err := persist.Open(filepath.Join(t.TempDir(), "eco.db"))
	if err != nil {
		t.Fatal(err)
	}
	r := &Rig{Store: store, t: t, service: service, journal: new(fake.Journal)}
	r.Logger = slog.New(slog.NewTextHandler(r.journal, &slog.HandlerOptions{Level: slog.LevelDebug}))
	t.Cleanup(func() {
		r.Stop()
		if err := store.Close(); err != nil {
			t.Error(err)
		}
		if slices.ContainsFunc(secrets, r.Logged) {
			t.Error("a secret reached the log")
		}
		if t.Failed() {
			t.Log(r.journal.String())
		}
	})
	return r
}

// Peer returns a Rig for a second bot on the same store and log, as another process would be.
func (r *Rig) Peer() *Rig {
	peer := &Rig{Store: r.Store, Logger: r.Logger, t: r.t, service: r.service, journal: r.journal}
	r.t.Cleanup(peer.Stop)
	return peer
}

// Launch gives a new bot to an adapter's Run.
func (r *Rig) Launch(run func(context.Context, *bot.Bot) error) {
	b := bot.New(r.Store, bot.Config{Log: r.Logger, Observe: r.Observe, ScreenURL: func() (string, error) { return "https://eco.example", nil }})
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error, 1)
	r.cancel, r.done = cancel, done
	go func() { done <- run(ctx, b) }()
}

// Ended waits for Run's result.
func (r *Rig) Ended() error {
	r.t.Helper()
	defer func() { r.cancel(); r.done = nil }()
	select {
	case err := <-r.done:
		return err
	case <-time.After(r.service.Log().Network.Timeout()):
		r.t.Fatal("Run has not returned")
		return nil
	}
}

// Stop returns once all that was accepted has been answered, so that a test can
// count the answers.
func (r *Rig) Stop() {
	r.t.Helper()
	if r.done == nil {
		return
	}
	r.cancel()
	if err := r.Ended(); err != nil {
		r.t.Errorf("Run: %v", err)
	}
}

// Eventually waits for a condition, and fails the test if it never holds.
func (r *Rig) Eventually(what string, condition func() bool) {
	r.t.Helper()
	if !fake.Eventually(r.service.Log().Network.Timeout(), condition) {
		r.t.Fatalf("gave up waiting: %s; shown: %+v", what, r.service.Log().Since(0))
	}
}

// Logged says whether the log holds a text.
func (r *Rig) Logged(text string) bool { return strings.Contains(r.journal.String(), text) }

// AwaitLog waits until the log holds a text.
func (r *Rig) AwaitLog(text string) {
	r.t.Helper()
	r.Eventually("the log says "+text, func() bool { return r.Logged(text) })
}

// After does something, and returns the first new message that says want.
func (r *Rig) After(want string, do func()) fake.Message {
	r.t.Helper()
	n := r.service.Log().Len()
	do()
	return r.service.Log().Await(r.t, n, want)
}

// AfterSlash is After a slash command.
func (r *Rig) AfterSlash(user, channel, text, want string) fake.Message {
	r.t.Helper()
	return r.After(want, func() { r.service.Slash(user, channel, text) })
}

// AfterMention is After a mention.
func (r *Rig) AfterMention(user, channel, text, want string, files ...fake.File) fake.Message {
	r.t.Helper()
	return r.After(want, func() { r.service.Mention(user, channel, text, files...) })
}

// AfterPress is After a press on the button with a label.
func (r *Rig) AfterPress(user string, m fake.Message, label, want string) fake.Message {
	r.t.Helper()
	return r.After(want, func() { r.service.Press(user, m, r.Button(m, label)) })
}

// Button returns a message's button with a label.
func (r *Rig) Button(m fake.Message, label string) fake.Button {
	r.t.Helper()
	i := slices.IndexFunc(m.Buttons, func(b fake.Button) bool { return b.Label == label })
	if i < 0 {
		r.t.Fatalf("no button %q on %+v", label, m)
	}
	return m.Buttons[i]
}

// NewWorld starts a predator world, and returns its board.
func (r *Rig) NewWorld(channel string) fake.Message {
	r.t.Helper()
	return r.AfterSlash("teacher", channel, "new predator seed=1", "step 0")
}

// AtStep checks how far the world in "class" has come.
func (r *Rig) AtStep(n int) {
	r.t.Helper()
	if m := r.AfterSlash("inspector", "class", "show", "world · step"); !strings.Contains(m.Text, fmt.Sprintf("· step %d ·", n)) {
		r.t.Errorf("want step %d, got:\n%s", n, m.Text)
	}
}

// Count counts the messages that say something.
func (r *Rig) Count(text string) int {
	return len(slices.DeleteFunc(r.service.Log().Since(0), func(m fake.Message) bool { return !strings.Contains(m.Text, text) }))
}
