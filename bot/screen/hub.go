package screen

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"ecobot/bot/internal/backoff"
)

// limits bound the connections and the drawing that screens may ask of a process.
type limits struct {
	viewersOfLink int
	viewers       int
	links         int // that are being watched
}

// pausePerHundred gives a crowd of viewers fewer frames, so that sending them leaves time to count its votes.
const pausePerHundred = 20 * time.Millisecond

var errFull = errors.New("too many viewers")

// A hub keeps one broadcast for each link that is being watched.
type hub struct {
	source Source
	log    *slog.Logger
	limits limits

	mu         sync.Mutex // guards the fields below, and each broadcast's viewers
	broadcasts map[string]*broadcast
	viewers    int
}

// A broadcast draws one link's frames for all its viewers.
type broadcast struct {
	token   string
	viewers int
	stop    context.CancelFunc

	mu     sync.Mutex // guards latest
	latest *event
}

// An event is an encoded frame or the end of a broadcast. It never changes once
// it is published. A broadcast's first event is neither, and is only waited on.
type event struct {
	frame    packet
	outlines *packet // that the frame refers to; most frames share the one before's
	err      error
	replaced chan struct{} // closed when there is a later event
}

func newHub(source Source, log *slog.Logger) *hub {
	return &hub{
		source: source, log: log, broadcasts: map[string]*broadcast{},
		limits: limits{viewersOfLink: 2500, viewers: 5000, links: 500},
	}
}

// join counts in a viewer, and starts the link's broadcast if they are its first.
func (h *hub) join(token string) (*broadcast, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	b := h.broadcasts[token]
	switch {
	case h.viewers >= h.limits.viewers,
		b == nil && len(h.broadcasts) >= h.limits.links,
		b != nil && b.viewers >= h.limits.viewersOfLink:
		return nil, errFull
	case b == nil:
		ctx, stop := context.WithCancel(context.Background())
		b = &broadcast{token: token, stop: stop, latest: &event{replaced: make(chan struct{})}}
		h.broadcasts[token] = b
		go h.run(ctx, b)
	}
	b.viewers++
	h.viewers++
	return b, nil
}

// leave counts out a viewer, and stops the broadcast if they were its last.
func (h *hub) leave(b *broadcast) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.viewers--
	if b.viewers--; b.viewers == 0 {
		h.remove(b)
	}
}

// remove stops a broadcast, so that the next viewer of its link starts another.
// The caller holds h.mu.
func (h *hub) remove(b *broadcast) {
	b.stop()
	if h.broadcasts[b.token] == b {
		delete(h.broadcasts, b.token)
	}
}

func (h *hub) run(ctx context.Context, b *broadcast) {
	err := h.follow(ctx, b)
	if err == nil {
		err = context.Canceled
	}
	// Once the last viewer has gone, the store may be closed under a read that is still going on.
	if ctx.Err() == nil && !errors.Is(err, ErrNoScreen) && !errors.Is(err, context.Canceled) {
		h.log.Error("a screen failed", "error", err)
	}
	h.mu.Lock()
	h.remove(b)
	h.mu.Unlock()
	b.publish(&event{err: err})
}

// follow publishes a link's frames. A panic costs that one broadcast only.
func (h *hub) follow(ctx context.Context, b *broadcast) (err error) {
	defer func() {
		if v := recover(); v != nil {
			err = fmt.Errorf("panic: %v\n%s", v, debug.Stack())
		}
	}()
	var frames encoder
	return h.source.Follow(ctx, b.token, func(s Display) {
		// Much that changes a channel, such as somebody joining it, changes no frame.
		if e := frames.encode(s); e.err != nil || !bytes.Equal(e.frame.plain, b.current().frame.plain) {
			b.publish(e)
			h.mu.Lock()
			viewers := b.viewers
			h.mu.Unlock()
			_ = backoff.Sleep(ctx, time.Duration(viewers/100)*pausePerHundred) // The source sees for itself that ctx has ended.
		}
	})
}

// publish replaces the latest event. It waits for no viewer.
func (b *broadcast) publish(e *event) {
	b.mu.Lock()
	defer b.mu.Unlock()
	close(b.latest.replaced)
	b.latest, e.replaced = e, make(chan struct{})
}

func (b *broadcast) current() *event {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.latest
}
