package web

import (
	"context"
	"time"

	"ecobot/bot/internal/backoff"
	"ecobot/bot/internal/live"
	"ecobot/bot/internal/work"
)

const (
	// snapshotGap is the least time between two readings of a room.
	snapshotGap = 100 * time.Millisecond
	// restShare keeps the reading of a large and busy room to a tenth of a core.
	restShare = 9
	// restPerVisitor keeps telling a crowd from holding up its votes.
	restPerVisitor = time.Millisecond
)

// follow takes one snapshot for all the visitors whenever the room has changed. While it cannot, the last one stands.
func (r room) follow(ctx context.Context, b *live.Broadcast[*snapshot]) *snapshot {
	channels := r.port.Core.Channels
	changed, stop := channels.Store.Watch(r.key)
	defer stop()
	schoolChanged, stopSchool := channels.Store.Watch(registerKey)
	defer stopSchool()
	for last, failing := new(snapshot), false; ; {
		start := time.Now()
		var next *snapshot
		err := work.Recover(func() (err error) {
			next, err = r.snapshot(ctx, last)
			return err
		})
		rest := min(max(snapshotGap, restShare*time.Since(start), restPerVisitor*time.Duration(b.Viewers())), time.Second)
		if err == nil {
			b.Publish(next)
			last = next
		} else if rest = time.Second; !failing && ctx.Err() == nil {
			channels.Log.Error("could not read a class for its browsers", "channel", r.key.ID, "error", err)
		}
		if backoff.Sleep(ctx, rest) != nil {
			return last
		}
		if failing = err != nil; !failing {
			select {
			case <-changed:
			case <-schoolChanged:
			case <-ctx.Done():
				return last
			}
		}
	}
}
