package play

import (
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/deliver"
	"ecobot/bot/internal/reply"
)

// boards keeps playing worlds' boards up to date. Each version of a board is a frame.
// A channel has at most one frame waiting, the latest.
type boards struct {
	channels *channel.Channels
	courier  *deliver.Courier
	platform chat.Platform
	pace     *rate.Limiter // of all channels' frames together

	mu sync.Mutex // guards waiting
	// waiting has an entry for each channel that a goroutine is sending frames to.
	// It is nil while the latest frame is on its way.
	waiting map[chat.ChannelID]*chat.Message
}

func newBoards(channels *channel.Channels, courier *deliver.Courier, platform chat.Platform) *boards {
	return &boards{
		channels: channels, courier: courier, platform: platform,
		pace: rate.NewLimiter(rate.Every(channels.Limits.FrameEvery), 1), waiting: map[chat.ChannelID]*chat.Message{},
	}
}

// playingBoard returns the board of a channel that is playing.
func playingBoard(ch *record.Channel, scene *reply.Scene) reply.Board {
	p := ch.Play
	b := reply.Board{Scene: scene, Revision: ch.Revision, Playing: true, TextOnly: true}
	if ch.UnchangedSince(p.StretchFrom) {
		b.Revision = p.StretchFrom // The buttons then keep their ids while somebody reaches for one.
	}
	b.Notes = []string{"Playing " + describe(p.Steps, p.Every, p.Until) + "."}
	return b
}

func (bs *boards) draw(b reply.Board) chat.Message {
	m := bs.channels.Draw(b)
	m.Frame = true
	return m
}

// show makes a board the channel's next frame. It does not wait for the platform.
func (bs *boards) show(id chat.ChannelID, b reply.Board) {
	m := bs.draw(b)
	bs.mu.Lock()
	defer bs.mu.Unlock()
	if _, sending := bs.waiting[id]; !sending {
		bs.channels.Tasks.Go(func() { bs.sendWhileWaiting(id) })
	}
	bs.waiting[id] = &m
}

func (bs *boards) sendWhileWaiting(id chat.ChannelID) {
	for bs.keepSending(id) {
		bs.channels.Tasks.Sleep(bs.pace.Reserve().Delay())
		bs.courier.SendFrame(id, func(ctx context.Context) error { return bs.send(ctx, id, bs.take(id)) })
	}
}

// keepSending says whether a frame is waiting, and removes the channel's entry if not.
func (bs *boards) keepSending(id chat.ChannelID) bool {
	bs.mu.Lock()
	defer bs.mu.Unlock()
	if bs.waiting[id] == nil || bs.channels.Tasks.IsClosing() {
		delete(bs.waiting, id)
		return false
	}
	return true
}

func (bs *boards) take(id chat.ChannelID) chat.Message {
	bs.mu.Lock()
	defer bs.mu.Unlock()
	m := bs.waiting[id]
	bs.waiting[id] = nil
	return *m
}

// send edits a frame into the play's board, or posts it as a fresh one. It reads the
// play again, since any process may have ended that while the frame waited.
func (bs *boards) send(ctx context.Context, id chat.ChannelID, m chat.Message) error {
	ch, err := bs.channels.Load(id)
	if err != nil || ch.Play == nil {
		return err
	}
	p := ch.Play
	switch {
	case needsFreshBoard(p):
		return bs.post(ctx, id, p, m)
	case p.Board == "" || p.BoardLost:
		return nil
	}
	m.Interim = true
	if err := bs.platform.Edit(ctx, id, chat.MessageRef(p.Board), m); !errors.Is(err, chat.ErrUndeliverable) {
		return err
	}
	return bs.channels.Update(id, ifPostedAt(p.Posted, func(ch *record.Channel) { ch.Play.BoardLost = true }))
}

// needsFreshBoard says whether it is time to post a board in place of a play's last.
func needsFreshBoard(p *record.Play) bool {
	age := time.Since(p.Posted)
	switch {
	case p.Board == "" || p.BoardLost:
		// Where no message can be edited, this wait keeps each frame from being a post.
		return age >= min(max(20*p.Every, time.Minute), time.Hour)
	case p.Every < slowPace:
		return age >= 55*time.Minute // Discord slows the edits of a message that is an hour old.
	default:
		return age >= digestEvery
	}
}

// post posts a fresh board, and stops the play if the channel is gone.
func (bs *boards) post(ctx context.Context, id chat.ChannelID, p *record.Play, m chat.Message) error {
	// The time is stored first, so that only one process posts.
	now, claimed := time.Now(), false
	err := bs.channels.Update(id, ifPostedAt(p.Posted, func(ch *record.Channel) {
		ch.Play.Posted = now
		ch.OnCommit(func() { claimed = true })
	}))
	if !claimed {
		return err
	}
	m.Tracked = true
	ref, err := bs.platform.Post(ctx, id, chat.MessageRef(p.Board), m)
	switch {
	case err == nil:
		return bs.adopt(id, now, ref)
	case errors.Is(err, chat.ErrUndeliverable):
		return bs.channels.Update(id, ifPostedAt(now, func(ch *record.Channel) {
			ch.EndPlay()
			ch.AddToLog(record.Person{}, "had its play stopped, because eco could no longer post here")
		}))
	default:
		return err
	}
}

// adopt makes a message that was posted at some time the play's board, and retires
// the old one. If the play has ended or moved on since, it retires the new one.
func (bs *boards) adopt(id chat.ChannelID, posted time.Time, ref chat.MessageRef) error {
	return bs.channels.Update(id, func(ch *record.Channel) error {
		p := ch.Play
		if p == nil || !p.Posted.Equal(posted) {
			ch.RetireBoard(string(ref))
			return nil
		}
		ch.RetireBoard(p.Board)
		p.Board, p.BoardLost = string(ref), false
		return nil
	})
}

// ifPostedAt makes a transaction that does nothing once a play has ended, or has had
// a later board.
func ifPostedAt(posted time.Time, f func(*record.Channel)) func(*record.Channel) error {
	return func(ch *record.Channel) error {
		if ch.Play == nil || !ch.Play.Posted.Equal(posted) {
			return channel.ErrUnchanged
		}
		f(ch)
		return nil
	}
}
