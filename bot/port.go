package bot

import (
	"context"

	"ecobot/bot/chat"

	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/port"
)

// A Port is the bot as one platform sees it.
type Port struct {
	parts *port.Port
}

// Handle answers a request, and returns when it has. Call it on a goroutine of
// its own, with a context that outlasts shutdown.
func (p *Port) Handle(ctx context.Context, r chat.Request) { p.parts.Handle(ctx, r) }

// Complete offers what could come next in a command's text. It waits for no turn and
// no slot, so it is always quick.
func (p *Port) Complete(id chat.ChannelID, name, typed string) []chat.Completion {
	return p.parts.Table.Complete(id, name, typed)
}

// Move gives a channel's records to the id that the platform has renamed it to,
// unless that id has been used already.
func (p *Port) Move(_ context.Context, from, to chat.ChannelID) error {
	return p.parts.Channels.Move(from, to)
}

// EndScreen ends the link to a channel's screen, if it has one.
func (p *Port) EndScreen(id chat.ChannelID) error {
	return p.parts.Channels.Update(id, func(ch *record.Channel) error {
		ch.Screen.Secret = ""
		return nil
	})
}

// Erase deletes all that is stored of a channel that the bot has left for good.
func (p *Port) Erase(id chat.ChannelID) error {
	ch, err := p.parts.Channels.Load(id)
	if err != nil {
		return err
	}
	return ch.Erase()
}

// Wait returns when the channel's open round has closed and been announced or, with
// no round open, when a play that has an end is over. It says whether there was one.
func (p *Port) Wait(ctx context.Context, id chat.ChannelID) (waited bool, err error) {
	return p.parts.Courier.Wait(ctx, id)
}

// Close finishes the requests that were accepted, cutting long work short, and
// returns within 8 s. Open rounds go on when the platform is next attached.
func (p *Port) Close() { p.parts.Close() }
