package screen

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"ecobot/bot/internal/backoff"
	"ecobot/bot/internal/live"
	"ecobot/bot/internal/work"
)

// pausePerHundred gives a crowd of viewers fewer frames, so that sending them leaves time to count its votes.
const pausePerHundred = 20 * time.Millisecond

var errFull = errors.New("too many viewers")

// A hub draws each link's frames once, for all its viewers.
type hub struct {
	source Source
	log    *slog.Logger
	links  live.Hub[string, event] // by token
}

// An event is an encoded frame or the end of a broadcast. It is zero before the first of those.
type event struct {
	frame    packet
	outlines *packet // that the frame refers to; most frames share the one before's
	err      error
}

func newHub(source Source, log *slog.Logger) *hub {
	h := &hub{source: source, log: log}
	h.links.Limits = live.Limits{ViewersOfOne: 2500, Viewers: 5000, Broadcasts: 500}
	return h
}

// follow publishes a link's frames, and returns their end. A panic costs that one broadcast only.
func (h *hub) follow(ctx context.Context, token string, b *live.Broadcast[event]) event {
	var frames encoder
	err := work.Recover(func() error {
		return h.source.Follow(ctx, token, func(s Display) {
			last, _ := b.Latest()
			// Much that changes a channel, such as somebody joining it, changes no frame.
			if e := frames.encode(s); e.err != nil || !bytes.Equal(e.frame.plain, last.frame.plain) {
				b.Publish(e)
				_ = backoff.Sleep(ctx, time.Duration(b.Viewers()/100)*pausePerHundred) // The source sees for itself that ctx has ended.
			}
		})
	})
	// Once the last viewer has gone, the store may be closed under a read that is still going on.
	if err = cmp.Or(err, context.Canceled); ctx.Err() == nil && !errors.Is(err, ErrNoScreen) && !errors.Is(err, context.Canceled) {
		h.log.Error("a screen failed", "error", err)
	}
	return event{err: err}
}
