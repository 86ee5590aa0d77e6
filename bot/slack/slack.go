// Package slack connects a bot to one Slack workspace in Socket Mode. It
// translates and delivers, and decides nothing. Of this module it may import
// bot, bot/internal and sim; it is the only package that imports slack-go.
package slack

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"sync"
	"time"

	"github.com/slack-go/slack"

	"ecobot/bot"
	"ecobot/bot/internal/backoff"
	"ecobot/bot/internal/download"
	"ecobot/bot/internal/recent"
)

// Config says how to reach Slack.
type Config struct {
	BotToken string // xoxb-…
	AppToken string // xapp-…
	API      string // an origin that replaces Slack's own, or ""

	Log   *slog.Logger // may be nil
	Ready func(bool)   // told when the connection comes and goes; may be nil
	// Dial, if not nil, opens every connection in place of the network.
	Dial func(ctx context.Context, network, address string) (net.Conn, error)
}

var limits = bot.Limits{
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

// remembered bounds each of the adapter's tables, so that its memory stays flat.
const remembered = 2048

// An adapter is the state of one [Run].
type adapter struct {
	*client
	*directory
	*hooks
	port  *bot.Port
	log   *slog.Logger
	files download.Client

	connected bool // at any time so far

	seen  *recent.Map[bot.RequestID, struct{}] // messages that have been taken up
	paces *recent.Map[bot.ChannelID, pacer]

	work     context.Context // outlives the connection, so that accepted requests are answered
	stopping <-chan struct{}
	handlers sync.WaitGroup
}

// Run serves Slack until ctx ends, finishes the requests that it has accepted,
// and returns nil. It reconnects by itself, and returns an error only when Slack
// refuses the app for good. The error says which setting to change.
func Run(ctx context.Context, b *bot.Bot, cfg Config) error {
	if err := errors.Join(botToken.check(cfg.BotToken), appToken.check(cfg.AppToken)); err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	c := newClient(cfg, stop)
	defer c.http.CloseIdleConnections()
	log := cmp.Or(cfg.Log, slog.New(slog.DiscardHandler)).With("platform", "slack")
	if self := signIn(ctx, c, log); self != nil {
		work, abandon := context.WithCancel(context.WithoutCancel(ctx))
		defer abandon()
		a := &adapter{
			client: c, directory: newDirectory(c, self, log), hooks: newHooks(c),
			seen: recent.New[bot.RequestID, struct{}](remembered), paces: recent.New[bot.ChannelID, pacer](remembered),
			log: log, files: c.fileHosts(), work: work, stopping: ctx.Done(),
		}
		a.port = b.Attach("slack", limits, a)
		a.stayConnected(ctx)
		a.finish(abandon)
	}
	if fault, ok := errors.AsType[*setupError](context.Cause(ctx)); ok {
		return fault
	}
	return nil
}

// signIn asks Slack who the bot is, until it says or ctx ends.
func signIn(ctx context.Context, c *client, log *slog.Logger) *slack.AuthTestResponse {
	pause := reconnectPause
	for {
		self, err := c.identify(ctx)
		if err == nil {
			log.Info("signed in", "bot", self.User, "workspace", self.Team, "url", self.URL)
			if f := checkScopes(self); f.Fix != "" {
				log.Warn(f.What, "fix", f.Fix)
			}
			return self
		}
		if ctx.Err() == nil {
			log.Warn("cannot sign in; trying again", "error", err)
		}
		if backoff.Sleep(ctx, pause.Next()) != nil {
			return nil
		}
	}
}

// greeted logs a new connection.
func (a *adapter) greeted(hello envelope) {
	a.log.Info("connected", "bot", a.self.User, "workspace", a.self.Team)
	// After a reconnection, Slack may still be counting our last one.
	if hello.Connections > 1 && !a.connected {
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
