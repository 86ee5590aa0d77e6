package feed

import (
	"context"
	"errors"
	"time"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/work"
	"ecobot/bot/screen"
	"ecobot/sim"
)

// A follower is what one screen knows of its channel. It keeps views of the stored
// world and not the world itself, which may be large.
type follower struct {
	feed  *Feed
	token string

	stored     *record.Channel // nil until the first refresh
	news       news
	invitation record.Invitation
	world      *screen.World // the stored one, or nil if it is missing, damaged or hidden
	animation  *animation    // of the steps that led to a world, while it runs
}

// refresh reads the channel again, and its world if that has changed.
func (f *follower) refresh(ctx context.Context) error {
	for {
		ch, err := f.feed.open(f.token)
		if err != nil {
			return err
		}
		if f.news, err = readNews(ch, f.news); err != nil {
			return err
		}
		if f.invitation, err = record.Invitations.Get(ch, ""); err != nil {
			return err
		}
		if f.stored == nil || f.stored.Revision != ch.Revision || f.stored.HidesTotals() != ch.HidesTotals() {
			err = f.readWorld(ctx, ch)
		}
		if errors.Is(err, channel.ErrDamaged) {
			// Outside the turn, a snapshot that is missing may just have been dropped by a change.
			if again, err := f.feed.open(f.token); err != nil || again.Revision != ch.Revision {
				continue
			}
			err = nil
		}
		f.stored = ch
		return err
	}
}

// readWorld takes views of the channel's world, and starts to animate it if it has
// just been stepped.
func (f *follower) readWorld(ctx context.Context, ch *record.Channel) error {
	// A member's step, or a play that resumes, must not cut short the way to a result.
	if !f.isRevealing() || ch.HidesTotals() {
		f.stopAnimation()
	}
	if f.world = nil; ch.Current() == nil || ch.HidesTotals() {
		return nil
	}
	job := f.feed.pool.NewJob(ctx, work.Owner{Asked: time.Now()})
	defer job.Release()
	var run *sim.Run
	err := job.Run(work.Look, func() error {
		stored, err := channel.CurrentScene(job, ch)
		if err == nil {
			f.world, run = look(ch.SetAside, stored.World, &stored.Series), stored.Run
		}
		return err
	})
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	// A world that was there before the screen opened, or that undo brought back, is not news.
	if err != nil || run == nil || f.stored == nil || f.stored.Revision == ch.Revision || ch.Current().World != ch.Revision || f.animation != nil {
		return err
	}
	start, err := ch.Replay(ch.Revision)
	if start == nil {
		return err
	}
	job.Release()
	justEnded := f.news.result != nil && !ch.RoundEnded.Equal(f.stored.RoundEnded)
	f.animation = f.feed.animate(f.world, start, job.Limits(), animationLength(ch, run, justEnded && f.news.isRace()))
	if f.animation != nil && justEnded {
		f.animation.reveals = f.news.at
	}
	return nil
}

// isRevealing reports whether the animation leads to the result that is in the news.
func (f *follower) isRevealing() bool {
	return f.animation != nil && f.news.result != nil && f.animation.reveals.Equal(f.news.at)
}

func (f *follower) stopAnimation() {
	if f.animation != nil {
		f.animation = nil
		<-f.feed.animations
	}
}

// nextDisplay returns what to show now.
func (f *follower) nextDisplay(ctx context.Context) screen.Display {
	display := screen.Display{World: f.world, Stage: f.news.stage(f.stored)}
	if f.animation != nil && !f.animation.advance(ctx) {
		f.stopAnimation()
	}
	if a := f.animation; a != nil {
		display.World = look(a.end.ID, a.world, a.end.Series)
		// The round that follows in a repeat waits too, since its question may give the result away.
		if r := f.news.result; f.isRevealing() {
			display.Stage = screen.Stage{Running: &screen.Running{Label: r.Label, Asked: r.Asked, Winner: r.Winner, Done: a.at - a.from, Steps: a.to - a.from}}
		}
	}
	if i := f.invitation; i.IsOpen() {
		display.Joining = screen.Joining{Server: i.Server, Code: string(i.Code), Link: i.Code.Link(i.Server)}
	}
	return caption(display, f.stored)
}

// nextDisplayDue receives when the display will have changed though the channel has not.
func (f *follower) nextDisplayDue(shown screen.Display) <-chan time.Time {
	switch {
	case f.animation != nil:
		return time.After(time.Until(f.animation.nextStepDue()))
	case (shown.Result != nil || shown.Saying != nil) && !f.news.until.IsZero():
		return time.After(time.Until(f.news.until))
	case shown.Joining != screen.Joining{}:
		return time.After(time.Until(f.invitation.Expires))
	}
	return nil
}
