package web

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"ecobot/bot/internal/backoff"
	"ecobot/bot/internal/work"
	"ecobot/persist"
)

const (
	// snapshotGap is the least time between two readings of a room.
	snapshotGap = 100 * time.Millisecond
	// restShare keeps the reading of a large and busy room to a tenth of a core.
	restShare = 9
	// restPerVisitor keeps telling a crowd from holding up its votes.
	restPerVisitor = time.Millisecond
)

// A hub reads each room that is being looked at once, for all its visitors.
type hub struct {
	mu      sync.Mutex // guards watches
	watches map[persist.Channel]*watch
}

// A watch holds a room's latest snapshot. Its first is empty, and is only waited on.
type watch struct {
	latest   atomic.Pointer[snapshot]
	visitors atomic.Int64
	stop     context.CancelFunc
}

// enter returns a room's watch, which lasts until every visitor has called leave.
func (h *hub) enter(r room) (w *watch, leave func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if w = h.watches[r.key]; w == nil {
		ctx, stop := context.WithCancel(context.Background())
		w = &watch{stop: stop}
		w.latest.Store(&snapshot{replaced: make(chan struct{})})
		h.watches[r.key] = w
		go w.follow(ctx, r)
	}
	w.visitors.Add(1)
	return w, func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		if w.visitors.Add(-1) == 0 {
			w.stop()
			delete(h.watches, r.key)
		}
	}
}

// follow takes a snapshot whenever the room has changed. While it cannot, the last one stands.
func (w *watch) follow(ctx context.Context, r room) {
	channels := r.port.Core.Channels
	changed, stop := channels.Store.Watch(r.key)
	defer stop()
	schoolChanged, stopSchool := channels.Store.Watch(registerKey)
	defer stopSchool()
	for failing := false; ; {
		start, last := time.Now(), w.latest.Load()
		var next *snapshot
		err := work.Recover(func() (err error) {
			next, err = r.snapshot(ctx, last)
			return err
		})
		rest := min(max(snapshotGap, restShare*time.Since(start), restPerVisitor*time.Duration(w.visitors.Load())), time.Second)
		if err == nil {
			w.latest.Store(next)
			close(last.replaced)
		} else if rest = time.Second; !failing && ctx.Err() == nil {
			channels.Log.Error("could not read a class for its browsers", "channel", r.key.ID, "error", err)
		}
		if backoff.Sleep(ctx, rest) != nil {
			return
		}
		if failing = err != nil; !failing {
			select {
			case <-changed:
			case <-schoolChanged:
			case <-ctx.Done():
				return
			}
		}
	}
}
