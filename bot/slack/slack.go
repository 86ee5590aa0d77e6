// Package slack connects a bot to Slack in Socket Mode: to one workspace, or to all
// that add the app. It translates and delivers, and decides nothing. Of this module it
// may import bot, bot/internal, persist and sim; it is the only package that imports slack-go.
package slack

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"sync"
	"time"

	"ecobot/bot/chat"

	"golang.org/x/time/rate"

	"ecobot/bot"
	"ecobot/bot/internal/backoff"
	"ecobot/bot/internal/recent"
	"ecobot/bot/slack/internal/install"
	"ecobot/persist"
)

// Config says how to reach Slack.
type Config struct {
	BotToken string // xoxb-…; it may be "" if the client's id and secret are set
	AppToken string // xapp-…
	API      string // an origin that replaces Slack's own, or ""

	// With these three, any workspace can add the app through [InstallPages].
	ClientID, ClientSecret string
	Key                    string // encrypts those workspaces' tokens in the store
	// Workspaces, unless it is empty, lists the ids of the only ones, or organisations,
	// that may. BotToken's needs no entry.
	Workspaces []string

	Log   *slog.Logger // may be nil
	Ready func(bool)   // told when the connection comes and goes; may be nil
	// Dial, if not nil, opens every connection in place of the network.
	Dial func(ctx context.Context, network, address string) (net.Conn, error)
}

var limits = chat.Limits{
	// Escaping can make text five times as long, and Slack refuses a message
	// near 11,000 characters.
	Text: 2000,
	File: 10 << 20,
	// chat.update allows the whole workspace 50 calls a minute.
	EditEvery:   1300 * time.Millisecond,
	EditsShared: true,
	Throttle:    true,
	FileAdvice: "A slash command cannot carry a file on Slack. Send me the command and the file in a direct message, " +
		"or mention me in a message that has both.",
}

// platformName is part of each channel's key in the store.
const platformName = "slack"

// An adapter is the state of one [Run].
type adapter struct {
	cfg      Config
	app      *client
	home     *workspace        // nil if there is none
	registry *install.Registry // nil unless workspaces can add the app
	port     *bot.Port
	store    *persist.Store
	log      *slog.Logger

	// These tables serve all workspaces, so that memory does not grow with their number.
	*hooks
	people   *lookup[person]
	channels *lookup[conversation]
	seen     *recent.Map[chat.RequestID, struct{}] // messages that have been taken up
	entries  *recent.Map[scope, install.Entry]
	directs  *recent.Map[chat.UserID, chat.ChannelID]
	paces    *recent.Map[chat.ChannelID, rate.Limiter]

	connected bool          // at any time so far
	removed   chan struct{} // wakes keepWorkspaces

	work     context.Context // outlives the connection, so that accepted requests are answered
	stopping <-chan struct{}
	giveUp   func(error) // ends the run
	handlers sync.WaitGroup
}

func (c Config) logger() *slog.Logger {
	return cmp.Or(c.Log, slog.New(slog.DiscardHandler)).With("platform", platformName)
}

// Run serves Slack until ctx ends, finishes the requests that it has accepted,
// and returns nil. It reconnects by itself, and returns an error only when Slack
// refuses the app for good. The error says which setting to change.
func Run(ctx context.Context, b *bot.Bot, cfg Config) error {
	if err := cfg.check(); err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	work, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	a, err := newAdapter(b.Store(), cfg)
	if err != nil {
		return err
	}
	defer a.app.http.CloseIdleConnections()
	a.work, a.stopping, a.giveUp = work, ctx.Done(), stop
	if cfg.hasHome() {
		a.signIn(ctx)
	}
	if ctx.Err() == nil {
		a.port = b.Attach(platformName, limits, a)
		if a.registry != nil {
			a.handlers.Go(func() {
				a.logWorkspaces()
				a.keepWorkspaces(ctx)
			})
		}
		a.stayConnected(ctx)
		a.finish(abandon)
	}
	if fault, ok := errors.AsType[*setupError](context.Cause(ctx)); ok {
		return fault
	}
	return nil
}

func newAdapter(store *persist.Store, cfg Config) (*adapter, error) {
	a := &adapter{cfg: cfg, app: newClient(cfg), store: store, log: cfg.logger(), removed: make(chan struct{}, 1)}
	remembered := 2048 // in each table, so that memory stays flat
	if cfg.Distributed() {
		remembered *= 16
		var err error
		if a.registry, err = install.NewRegistry(store, cfg.Key); err != nil {
			return nil, err
		}
	}
	a.entries = recent.New[scope, install.Entry](remembered)
	a.directs = recent.New[chat.UserID, chat.ChannelID](remembered)
	a.hooks = newHooks(a.app, remembered)
	a.people = newLookup("users.info", 100, remembered, (*workspace).askPerson)
	a.channels = newLookup("conversations.info", 50, remembered, (*workspace).askConversation)
	a.seen, a.paces = recent.New[chat.RequestID, struct{}](remembered), recent.Of[chat.ChannelID](remembered, newPacer)
	return a, nil
}

// signIn asks Slack whose SLACK_BOT_TOKEN is, until it says, refuses, or ctx ends.
func (a *adapter) signIn(ctx context.Context) {
	home, pause := a.newHome(), reconnectPause
	for {
		self, err := home.identify(ctx)
		if err == nil {
			a.log.Info("signed in", "bot", self.User, "workspace", self.Team, "url", self.URL)
			if f := checkScopes(self); f.Fix != "" {
				a.log.Warn(f.What, "fix", f.Fix)
			}
			home.self, a.home = identity(self), home
			return
		}
		if _, refused := errors.AsType[*setupError](err); refused || ctx.Err() != nil {
			return
		}
		a.log.Warn("cannot sign in; trying again", "error", err)
		_ = backoff.Sleep(ctx, pause.Next()) // The next call looks at ctx.
	}
}

// logWorkspaces says how many have added the app, and names the faults in the set-up
// that would hide their worlds.
func (a *adapter) logWorkspaces() {
	added, unreadable, err := a.registry.Count()
	if err != nil {
		return // The bot logs an outage.
	}
	a.log.Info("serving the workspaces that added the app", "workspaces", added)
	if unreadable > 0 {
		a.log.Error("some workspaces' tokens cannot be read", "workspaces", unreadable,
			"fix", "Set ECO_SLACK_KEY to what it was when they added the app. If that is lost, they must add it again, and will keep their worlds.")
	}
	if a.home == nil {
		return
	}
	if hidden, _ := a.store.Channels(platformName, scope(a.home.self.ID).prefix()); len(hidden) > 0 {
		a.log.Warn("SLACK_BOT_TOKEN hides the worlds that its workspace made after adding the app through the install page",
			"channels", len(hidden), "fix", "Unset it to get those back.")
	}
}

// greeted logs a new connection.
func (a *adapter) greeted(hello envelope) {
	if a.home != nil {
		a.log.Info("connected", "bot", a.home.self.BotName, "workspace", a.home.self.Name)
	} else {
		a.log.Info("connected")
	}
	// After a reconnection, Slack may still be counting our last one.
	if hello.Connections > 1 && !a.connected && !a.store.Shared() {
		a.log.Warn("the app has other connections; if another eco is running, each gets only some commands", "connections", hello.Connections)
	}
	a.connected = true
}

// finish lets accepted requests be answered, and abandons what Slack is too slow
// to take within the ten seconds that a stop may last.
func (a *adapter) finish(abandon func()) {
	defer time.AfterFunc(8*time.Second, abandon).Stop()
	idle := make(chan struct{})
	go func() {
		a.handlers.Wait()
		close(idle)
	}()
	select {
	case <-idle:
	case <-time.After(lookupWithin): // by when they have all reached the bot
	}
	a.port.Close()
	<-idle
}
