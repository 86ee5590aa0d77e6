package feed

import (
	"context"
	"errors"
	"time"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/work"
	"ecobot/bot/screen"
	"ecobot/persist"
	"ecobot/sim"
)

const (
	// frameGap is the least time between two displays, however fast a channel changes.
	frameGap = 40 * time.Millisecond
	// resultFor is how long a round's result stays on the screen.
	resultFor = 2 * time.Minute
	// maxAnimations bounds the time and memory that animations take. Any more cut
	// straight to their last step.
	maxAnimations = 8
)

// A Feed is the [screen.Source] of all the channels in a store.
type Feed struct {
	store      *persist.Store
	pool       *work.Pool
	animations chan struct{} // holds a token for each that is running
}

// New returns a feed, which costs nothing until a screen is opened.
func New(store *persist.Store, pool *work.Pool) *Feed {
	return &Feed{store: store, pool: pool, animations: make(chan struct{}, maxAnimations)}
}

// Follow implements [screen.Source].
func (f *Feed) Follow(ctx context.Context, token string, show func(screen.Display)) error {
	key, ok := channelOf(token)
	if !ok {
		return screen.ErrNoScreen
	}
	changed, stop := f.store.Watch(key)
	defer stop()
	follower := &follower{feed: f, key: key, token: token}
	defer follower.stopAnimation()

	for stale := true; ; {
		if stale {
			if err := follower.refresh(ctx); err != nil {
				return err
			}
		}
		show(follower.nextDisplay(ctx))

		select {
		case <-time.After(frameGap):
		case <-ctx.Done():
			return ctx.Err()
		}
		select {
		case <-changed:
			stale = true
		case <-follower.nextDisplayDue():
			stale = false
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// A follower is what one screen knows of its channel. It keeps views of the stored
// world and not the world itself, which may be large.
type follower struct {
	feed  *Feed
	key   persist.Channel
	token string

	stored    *record.Channel // nil until the first refresh
	result    *screen.Result  // of the last round, while it is shown
	world     screen.Display  // the parts of the display that come from the stored world
	animation *animation      // of the steps that led to that world, while it runs
}

// refresh reads the channel again, and its world if that has changed.
func (f *follower) refresh(ctx context.Context) error {
	for {
		ch, err := record.Load(f.feed.store, f.key)
		if err != nil {
			return err
		}
		if !opens(f.token, ch) {
			return screen.ErrNoScreen
		}
		if f.stored == nil || f.stored.Revision != ch.Revision {
			err = f.readWorld(ctx, ch)
		}
		if errors.Is(err, channel.ErrDamaged) {
			// Outside the turn, a snapshot that is missing may just have been dropped by a change.
			if again, err := record.Load(f.feed.store, f.key); err != nil || again.Revision != ch.Revision {
				continue
			}
			f.world, err = withoutWorld(ch), nil
		}
		if f.stored, f.result = ch, nil; err == nil && time.Since(ch.RoundEnded) < resultFor {
			f.result, err = result(ch)
		}
		return err
	}
}

// readWorld takes views of the channel's world, and starts to animate it if it has
// just been stepped.
func (f *follower) readWorld(ctx context.Context, ch *record.Channel) error {
	if f.stopAnimation(); ch.Current() == nil {
		f.world = withoutWorld(ch)
		return nil
	}
	job := f.feed.pool.NewJob(ctx, work.Owner{Asked: time.Now()})
	defer job.Release()
	var run *sim.Run
	err := job.Run(work.Look, func() error {
		stored, err := channel.CurrentScene(job, ch)
		if err == nil {
			f.world, run = look(stored.World, &stored.Series), stored.Run
		}
		return err
	})
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	// A world that was there before the screen opened, or that undo brought back, is not news.
	if err != nil || run == nil || f.stored == nil || ch.Current().World != ch.Revision {
		return err
	}
	start, err := ch.Replay(ch.Revision)
	if start != nil {
		job.Release()
		f.animation = f.feed.animate(f.world.Views[0].Status.Kind, start, job.Limits(), run.To, animationLength(ch, run))
	}
	return err
}

func (f *follower) stopAnimation() {
	if f.animation != nil {
		f.animation = nil
		<-f.feed.animations
	}
}

// nextDisplay returns what to show now.
func (f *follower) nextDisplay(ctx context.Context) screen.Display {
	display := f.world
	if f.animation != nil {
		if f.animation.advance(ctx) {
			display = look(f.animation.world, f.world.Series)
		} else {
			f.stopAnimation()
		}
	}
	if time.Since(f.stored.RoundEnded) >= resultFor {
		f.result = nil
	}
	display.Result = f.result
	return caption(display, f.stored)
}

// nextDisplayDue receives when the display will have changed though the channel has not.
func (f *follower) nextDisplayDue() <-chan time.Time {
	switch {
	case f.animation != nil:
		return time.After(time.Until(f.animation.nextStepDue()))
	case f.result != nil:
		return time.After(time.Until(f.stored.RoundEnded.Add(resultFor)))
	}
	return nil
}
