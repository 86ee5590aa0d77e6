// Package port assembles the bot's parts for one platform. Package bot is its public
// face, and package bottest drives it in tests.
package port

import (
	"context"
	"log/slog"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/deliver"
	"ecobot/bot/internal/feature/play"
	"ecobot/bot/internal/feature/world"
	"ecobot/bot/internal/feed"
	"ecobot/bot/internal/recent"
	"ecobot/bot/internal/round"
	"ecobot/bot/internal/work"
	"ecobot/persist"
)

const rememberedRequests = 10_000

// Shared is what all of a process's ports have in common.
type Shared struct {
	Store   *persist.Store
	Pool    *work.Pool
	Log     *slog.Logger
	Observe func(chat.Event)
	Screens feed.Address
}

// A Port is the bot as one platform sees it.
type Port struct {
	command.Features
	Table *command.Table

	observe func(chat.Event)
	// requests spares the store a redelivery, and covers those that store nothing.
	requests *recent.Map[requestKey, struct{}]
}

type requestKey struct {
	channel chat.ChannelID
	id      chat.RequestID
}

// Open assembles a port, and starts keeping its channels' deadlines.
func Open(s Shared, name string, l chat.Limits, platform chat.Platform) *Port {
	p := &Port{observe: s.Observe, requests: recent.New[requestKey, struct{}](rememberedRequests)}
	p.Channels = channel.New(channel.Config{
		Platform: name, Limits: l, Store: s.Store, Pool: s.Pool, Tasks: work.NewTasks(), Log: s.Log.With("platform", name),
		CloseRound: func(id chat.ChannelID, round uint64) error { return p.Rounds.Close(id, round) },
		Tick:       func(id chat.ChannelID, play record.Play) error { return p.Player.Tick(id, play) },
	})
	p.Courier = deliver.New(p.Channels, platform)
	p.Rounds = round.New(p.Channels, p.Courier, func(text string) (channel.Action, error) { return p.Table.ParseAction(text) })
	p.Boards = world.NewBoards()
	p.Player, p.Screens = play.New(p.Channels, p.Courier, platform), s.Screens
	p.Table = command.NewTable(p.Features)
	p.Channels.Tasks.Go(p.Courier.WatchAlarms)
	return p
}

// Handle answers a request, and returns when it has.
func (p *Port) Handle(ctx context.Context, r chat.Request) {
	if r.ID != "" {
		if _, again := p.requests.Get(requestKey{r.Channel, r.ID}); again {
			return
		}
	}
	c := p.Channels.NewCall(ctx, r)
	done, ok := p.Channels.Tasks.Accept()
	switch {
	case ok:
		defer done()
		p.finish(c, work.Recover(func() error { return p.Table.Dispatch(c) }))
	case r.Via != chat.Drop:
		p.finish(c, work.ErrStopping)
	}
}

func (p *Port) finish(c *channel.Call, err error) {
	if outcome := c.Finish(err); outcome != "" {
		p.observe(chat.Event{Platform: p.Channels.Platform, Command: c.Command, Outcome: outcome, Took: time.Since(c.Arrived)})
	}
}

// Close finishes the requests that were accepted, cutting long work short.
func (p *Port) Close() {
	if !p.Channels.Tasks.Close() {
		p.Channels.Log.Warn("stopped with replies still unsent")
	}
}
