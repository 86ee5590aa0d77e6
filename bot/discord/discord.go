// Package discord puts the bot on Discord. It turns the gateway's events into
// requests and delivers the answers over REST; it decides nothing.
//
// It alone imports discordgo. Of this module it may import bot, bot's internal
// packages and sim.
package discord

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"ecobot/bot"
	"ecobot/bot/internal/download"
	"ecobot/bot/internal/keepalive"
)

// Config says how to reach Discord.
type Config struct {
	Token string       // the bot's
	API   string       // an origin that replaces Discord's own, or ""
	Log   *slog.Logger // may be nil
	// Ready, if not nil, is told whenever the bot becomes able, or unable, to
	// take commands.
	Ready func(bool)
	// Dial, if not nil, opens every connection in place of the network.
	Dial func(ctx context.Context, network, address string) (net.Conn, error)
}

var limits = bot.Limits{
	Text:       maxContent - 150, // the rest is for escapes, and a note on missing files
	File:       10 << 20,
	EditEvery:  1500 * time.Millisecond, // a channel takes about 5 in 5 s
	Throttle:   true,
	FileAdvice: "Add it with the command's `file` option, or mention me in a message with the file.",
}

// Run serves b on Discord until ctx ends, finishes the work that it had
// accepted, and returns nil. It rides out any fault that time can mend; for one
// that it cannot, such as a refused token, the error says what to do.
func Run(ctx context.Context, b *bot.Bot, cfg Config) error {
	api, err := newREST(cfg)
	if err != nil {
		return err
	}
	defer api.transport.CloseIdleConnections()
	work, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	a := &adapter{
		api:  api,
		log:  cmp.Or(cfg.Log, slog.New(slog.DiscardHandler)).With("platform", "discord"),
		port: b.Attach("discord", limits, channels{api}),
		dial: keepalive.Or(cfg.Dial),
		downloads: download.Client{
			Origins: []string{"https://cdn.discordapp.com", "https://media.discordapp.net", cfg.API}, Transport: api.transport,
		},
		work:   work,
		status: status{report: cfg.Ready},
	}
	err = a.stayConnected(ctx)

	overdue := time.AfterFunc(8*time.Second, abandon)
	defer overdue.Stop()
	a.mu.Lock()
	a.stopping = true
	a.mu.Unlock()
	a.port.Close()
	a.tasks.Wait()
	return err
}

type adapter struct {
	api       *rest
	log       *slog.Logger
	port      *bot.Port
	dial      keepalive.DialFunc
	downloads download.Client
	work      context.Context // outlasts Run's own, so that accepted requests are answered
	status    status
	self      atomic.Pointer[identity] // from the latest READY

	mu       sync.Mutex // guards the next two, and adding to tasks
	stopping bool
	latest   []string // the ids of the latest interactions
	tasks    sync.WaitGroup
}

type identity struct{ user, name, application string }

// spawn runs f in a goroutine that Run waits for.
func (a *adapter) spawn(f func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.stopping {
		a.tasks.Go(func() {
			defer a.logPanic()
			f()
		})
	}
}

// logPanic, when deferred, keeps one event's panic from ending every class's game.
func (a *adapter) logPanic() {
	if cause := recover(); cause != nil {
		a.log.Error("panic", "cause", strings.ReplaceAll(fmt.Sprint(cause), a.api.token, "…"), "stack", string(debug.Stack()))
	}
}

// repeated says whether an interaction has come lately. The bot ignores a
// repeat by itself, but the adapter must not defer it or complete it either.
func (a *adapter) repeated(id string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if slices.Contains(a.latest, id) {
		return true
	}
	a.latest = append(a.latest[max(0, len(a.latest)-256):], id)
	return false
}

// A status works out when the bot can take commands, and reports each change.
type status struct {
	report func(bool)

	mu                    sync.Mutex
	connected, registered bool
}

func (s *status) set(field *bool, value bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	was := s.connected && s.registered
	*field = value
	if is := s.connected && s.registered; is != was && s.report != nil {
		s.report(is)
	}
}
