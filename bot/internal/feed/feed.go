package feed

import (
	"context"
	"time"

	"ecobot/bot/internal/work"
	"ecobot/bot/screen"
	"ecobot/persist"
)

const (
	// frameGap is the least time between two displays, however fast a channel changes.
	frameGap = 40 * time.Millisecond
	// maxAnimations bounds the time and memory that animations take. Any more cut
	// straight to their last step.
	maxAnimations = 8
)

// A Feed is the [screen.Source] of all the channels in a store.
type Feed struct {
	store      *persist.Store
	pool       *work.Pool
	animations chan struct{} // holds a token for each that is running
	closeUps   chan struct{} // likewise
}

// New returns a feed, which costs nothing until a screen is opened.
func New(store *persist.Store, pool *work.Pool) *Feed {
	return &Feed{store: store, pool: pool, animations: make(chan struct{}, maxAnimations), closeUps: make(chan struct{}, 1)}
}

// Follow implements [screen.Source].
func (f *Feed) Follow(ctx context.Context, token string, show func(screen.Display)) error {
	key, ok := channelOf(token)
	if !ok {
		return screen.ErrNoScreen
	}
	changed, stop := f.store.Watch(key)
	defer stop()
	follower := &follower{feed: f, token: token}
	defer follower.stopAnimation()

	for stale := true; ; {
		if stale {
			if err := follower.refresh(ctx); err != nil {
				return err
			}
		}
		display := follower.nextDisplay(ctx)
		show(display)

		select {
		case <-time.After(frameGap):
		case <-ctx.Done():
			return ctx.Err()
		}
		select {
		case <-changed:
			stale = true
		case <-follower.nextDisplayDue(display):
			select { // A fast animation is always due, and must not keep a change waiting.
			case <-changed:
				stale = true
			default:
				stale = false
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
