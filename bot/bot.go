// Package bot is eco without a platform: the face that adapters see, and the wiring
// behind it. Each feature is a package under internal/feature.
//
// # What an adapter must do
//
// It attaches a [chat.Platform] with its [chat.Limits], and gets a [Port]. Then:
//
//   - It registers [Commands], if its platform wants that, and offers [Port.Complete].
//   - It turns each event into a [chat.Request], and calls [Port.Handle] on a goroutine of
//     its own. If the platform wants an answer in time, the adapter defers by itself.
//   - It shows each [chat.Message] so that only code spans and fences are live, and nobody
//     is pinged. It keeps tokens out of the errors that it returns, since they are logged.
//   - It calls [Port.Move] if the platform changes a channel's id, and [Port.EndScreen] and
//     later [Port.Erase] for the channels of those who have removed the bot.
//   - When told to stop, it takes no more events and calls [Port.Close], and it keeps
//     its connection until that returns.
//
// It may also implement [chat.FormOpener], and check its set-up for `eco doctor` with
// a list of [chat.Finding].
package bot

import (
	"io/fs"
	"log/slog"
	"net/http"
	"slices"
	"sync"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/feed"
	"ecobot/bot/internal/recent"
	"ecobot/bot/internal/work"
	"ecobot/bot/screen"
	"ecobot/persist"
)

// A Bot serves any number of platforms from one store.
type Bot struct {
	store  *persist.Store
	pool   *work.Pool
	config Config

	mu    sync.Mutex // guards ports
	ports map[string]*Port
}

// Config holds a bot's optional parts.
type Config struct {
	Log     *slog.Logger
	Observe func(chat.Event) // called after each request that is answered
	// ScreenURL returns the address at which people reach [Bot.Screens], such as
	// "https://eco.example.edu". It is called whenever somebody asks for a link.
	// Without it there are no screens.
	ScreenURL func() (string, error)
	// Rules holds Golly's .rule files, which Life worlds may then use by name.
	Rules fs.FS

	Features []Feature   // nil for [Features]
	Work     work.Config // zero for what suits this machine
}

// TuneRuntime suits the whole process to running a bot. A program calls it once, as it starts.
func TuneRuntime() { work.TuneRuntime() }

// New returns a bot. It does nothing until a platform is attached.
func New(store *persist.Store, cfg Config) *Bot {
	if cfg.Log == nil {
		cfg.Log = slog.New(slog.DiscardHandler)
	}
	if cfg.Observe == nil {
		cfg.Observe = func(chat.Event) {}
	}
	if cfg.Features == nil {
		cfg.Features = Features()
	}
	if cfg.Work.Cores == 0 {
		cfg.Work = work.Usual()
	}
	cfg.Work.Rules = cfg.Rules
	return &Bot{store: store, pool: work.NewPool(cfg.Work), config: cfg, ports: map[string]*Port{}}
}

// Attach connects a platform, and starts closing its channels' rounds as they
// fall due. The name is part of those channels' keys in the store.
func (b *Bot) Attach(name string, l chat.Limits, platform chat.Platform) *Port {
	config := channel.Config{Platform: name, Limits: l, Store: b.store, Pool: b.pool, Tasks: work.NewTasks(), Log: b.config.Log.With("platform", name)}
	core := withFeatures(command.NewCore(config, platform, b.config.ScreenURL), b.config.Features)
	config.Tasks.Go(core.Courier.WatchAlarms)
	b.mu.Lock()
	defer b.mu.Unlock()
	b.ports[name] = &Port{core, b.config.Observe, recent.New[requestKey, struct{}](rememberedRequests)}
	return b.ports[name]
}

// Port returns the port of a platform, or nil until that is attached. A channel's guests
// come in by the same port as its other members.
func (b *Bot) Port(name string) *Port {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.ports[name]
}

func withFeatures(core *command.Core, features []Feature) *command.Core {
	for _, feature := range features {
		core.Add(feature(core))
	}
	return core
}

// Screens returns the handler of the channels' live pages, to mount at [screen.Path].
// Each handler has its own limit on viewers.
func (b *Bot) Screens() http.Handler {
	return screen.Handler(feed.New(b.store, b.pool), b.config.Log)
}

// Store returns the bot's store, through which an adapter agrees with those in other
// processes and keeps what belongs to no channel.
func (b *Bot) Store() *persist.Store { return b.store }

// Commands lists the bot's commands. Adapters ask for each message, so the list is made once.
func Commands() []chat.Command { return slices.Clone(commands()) }

var commands = sync.OnceValue(func() (all []chat.Command) {
	for _, cmd := range withFeatures(command.NewCore(channel.Config{}, nil, nil), Features()).Commands() {
		all = append(all, cmd.Command)
	}
	return all
})
