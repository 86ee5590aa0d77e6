// Package discord puts the bot on Discord. It turns the gateway's events into
// requests and delivers the answers over REST; it decides nothing.
//
// It alone imports discordgo. Of this module it may import bot, bot's internal
// packages, persist and sim.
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

	"ecobot/bot/chat"

	"ecobot/bot"
	"ecobot/bot/internal/download"
	"ecobot/bot/internal/keepalive"
	"ecobot/persist"
)

// Config says how to reach Discord.
type Config struct {
	Token string       // the bot's
	API   string       // an origin that replaces Discord's own, or ""
	Log   *slog.Logger // may be nil
	// Servers, unless it is empty, lists the ids of the only servers that may use
	// the bot. The entry "dm" stands for everybody's direct messages.
	Servers []string
	// Ready, if not nil, is told whenever the bot becomes able, or unable, to
	// take commands.
	Ready func(bool)
	// Dial, if not nil, opens every connection in place of the network.
	Dial func(ctx context.Context, network, address string) (net.Conn, error)
}

var limits = chat.Limits{
	Text:       maxContent - 150, // the rest is for escapes, and a note on missing files
	File:       10 << 20,
	EditEvery:  1500 * time.Millisecond, // a channel takes about 5 in 5 s
	FrameEvery: 40 * time.Millisecond,   // half of the 50 requests a second that the bot has in all
	Throttle:   true,
	FileAdvice: "Send the command and the file with `/eco file`, or mention me in a message that has both.",
}

const directMessages = "dm" // in Config.Servers

// Run serves b on Discord until ctx ends, finishes the work that it had
// accepted, and returns nil. Processes that share b's store share out the
// shards. It rides out any fault that time can mend; for one
// that it cannot, such as a refused token, the error says what to do.
func Run(ctx context.Context, b *bot.Bot, cfg Config) error {
	api, err := newREST(cfg)
	if err != nil {
		return err
	}
	defer api.transport.CloseIdleConnections()
	api.shared.Store = b.Store()
	work, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	a := &adapter{
		api:     api,
		store:   b.Store(),
		servers: cfg.Servers,
		log:     cmp.Or(cfg.Log, slog.New(slog.DiscardHandler)).With("platform", "discord"),
		port:    b.Attach("discord", limits, channels{api}),
		dial:    keepalive.Or(cfg.Dial),
		downloads: download.Client{
			Origins: []string{"https://cdn.discordapp.com", "https://media.discordapp.net", cfg.API}, Transport: api.transport,
		},
		work:   work,
		status: status{report: cfg.Ready},
	}
	err = a.runShards(ctx)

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
	store     *persist.Store
	servers   []string // as in Config
	log       *slog.Logger
	port      *bot.Port
	dial      keepalive.DialFunc
	downloads download.Client
	work      context.Context // outlasts Run's own, so that accepted requests are answered
	status    status
	self      atomic.Pointer[identity] // from the latest READY
	noContent atomic.Bool              // Discord has refused the Message Content intent
	announce  sync.Once                // logs the invite link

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

// handle has the bot answer a request, if the operator lets its server use the bot.
func (a *adapter) handle(req chat.Request) {
	switch {
	case len(a.servers) == 0 || slices.Contains(a.servers, cmp.Or(req.Server, directMessages)):
		a.port.Handle(a.work, req)
	case req.Via == chat.Drop:
	case req.Direct:
		a.say(req.Responder, "Whoever runs me has turned direct messages off. Use me in your class's server.")
	default:
		a.say(req.Responder, "I am not open to this server. Ask whoever runs me to add its id, `"+req.Server+"`.")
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
