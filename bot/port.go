package bot

import (
	"context"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/recent"
	"ecobot/bot/internal/work"
)

const rememberedRequests = 10_000

// A Port is the bot as one platform sees it.
type Port struct {
	Core *command.Core // Of the adapters, only the one that keeps records in channels looks inside it.

	observe func(chat.Event)
	// requests spares the store a redelivery, and covers those that store nothing.
	requests *recent.Map[requestKey, struct{}]
}

type requestKey struct {
	channel chat.ChannelID
	id      chat.RequestID
}

// Handle answers a request, and returns when it has. Call it on a goroutine of
// its own, with a context that outlasts shutdown.
func (p *Port) Handle(ctx context.Context, r chat.Request) {
	if r.ID != "" {
		if _, again := p.requests.Get(requestKey{r.Channel, r.ID}); again {
			return
		}
	}
	c := p.Core.Channels.NewCall(ctx, r)
	done, ok := p.Core.Channels.Tasks.Accept()
	switch {
	case ok:
		defer done()
		p.finish(c, work.Recover(func() error { return p.Core.Dispatch(c) }))
	case r.Via != chat.Drop:
		p.finish(c, work.ErrStopping)
	}
}

func (p *Port) finish(c *channel.Call, err error) {
	if outcome := c.Finish(err); outcome != "" {
		p.observe(chat.Event{Platform: p.Core.Channels.Platform, Command: c.Command, Outcome: outcome, Took: time.Since(c.Arrived)})
	}
	if c.HasNews {
		p.Core.Courier.Wake(c.Channel)
	}
}

// Complete offers what could come next in a command's text. It waits for no turn and
// no slot, so it is always quick.
func (p *Port) Complete(id chat.ChannelID, name, typed string) []chat.Completion {
	const most = 25 // that Discord takes
	offers := p.Core.Complete(id, name, typed)
	return offers[:min(len(offers), most)]
}

// Move gives a channel's records to the id that the platform has renamed it to,
// unless that id has been used already.
func (p *Port) Move(_ context.Context, from, to chat.ChannelID) error {
	return p.Core.Channels.Move(from, to)
}

// EndScreen ends the link to a channel's screen, if it has one, and signs its guests out.
func (p *Port) EndScreen(id chat.ChannelID) error {
	return p.Core.Channels.Update(id, func(ch *record.Channel) error {
		ch.EditRoom(func(r *record.Room) { r.Screen = "" })
		return ch.EndInvitation()
	})
}

// Erase deletes all that is stored of a channel that the bot has left for good.
func (p *Port) Erase(id chat.ChannelID) error {
	ch, err := p.Core.Channels.Load(id)
	if err != nil {
		return err
	}
	return ch.Erase()
}

// Wait returns when the channel's open round has closed and been announced or, with
// no round open, when a play that has an end is over. It says whether there was one.
func (p *Port) Wait(ctx context.Context, id chat.ChannelID) (waited bool, err error) {
	return p.Core.Courier.Wait(ctx, id)
}

// Close finishes the requests that were accepted, cutting long work short, and
// returns within 8 s. Open rounds go on when the platform is next attached.
func (p *Port) Close() {
	if !p.Core.Channels.Tasks.Close() {
		p.Core.Channels.Log.Warn("stopped with replies still unsent")
	}
}
