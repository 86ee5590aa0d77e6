package play

import (
	"errors"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/work"
	"ecobot/sim"
)

// ticksPerSecond bounds all of one person's plays together. Without it, a command a
// second in many channels would buy hundreds of steps a second.
const ticksPerSecond = 10

func newAllowance() *rate.Limiter { return rate.NewLimiter(ticksPerSecond, 3*ticksPerSecond) }

// tick moves a playing world on, unless that has been done.
// An error is the store's or ours, and leaves the tick due.
func (p *player) tick(id chat.ChannelID, seen *record.Channel) error {
	play := seen.Play
	if a, _ := p.allowances.Get(play.By.ID); p.channels.Limits.Throttle && !a.Allow() {
		return p.channels.Update(id, ifDue(skip))
	}
	var owner chat.UserID
	if !play.Hosted {
		// A member's plays count as one more person, so they share one slot.
		owner = chat.UserID("plays of " + play.By.ID)
	}
	job := p.channels.NewJob(p.channels.Tasks.Context(), play.Server, owner, time.Now())
	defer job.Release()
	// A tick holds its channel's turn, so it must leave time for people's commands.
	job.Shorten(max(play.Every/2, time.Second))

	var board *reply.Board
	var failure error
	err := p.channels.UpdateWith(job, work.Change, id, func(ch *record.Channel) error {
		if board, failure = nil, nil; !ch.TickDue() {
			return channel.ErrUnchanged
		}
		board, failure = p.advance(job, ch)
		return failure
	})
	refusal, refused := errors.AsType[*sim.UserError](err)
	switch {
	case err == nil && board != nil:
		p.boards.show(id, *board)
		return nil
	case !refused || errors.Is(err, work.ErrStopping):
		return err
	case errors.Is(err, failure):
		return p.channels.Update(id, ifDue(func(ch *record.Channel) { stop(ch, "Play has stopped. "+refusal.Message) }))
	default: // There was no slot free for it.
		return p.channels.Update(id, ifDue(skip))
	}
}

// ifDue makes a transaction that does nothing unless a tick is due.
func ifDue(f func(*record.Channel)) func(*record.Channel) error {
	return func(ch *record.Channel) error {
		if !ch.TickDue() {
			return channel.ErrUnchanged
		}
		f(ch)
		return nil
	}
}

// advance makes all the changes that a tick calls for. It returns the board to show,
// or nil if the play has ended.
func (p *player) advance(job *work.Job, ch *record.Channel) (*reply.Board, error) {
	play := ch.Play
	switch {
	case !play.Hosted && ch.Room.Mode != record.Open:
		stop(ch, "Play has stopped, because a member started it and the channel is now in "+string(ch.Room.Mode)+" mode.")
		return nil, nil
	case isOver(play, play.Next), isOver(play, time.Now().Add(-play.Every)):
		stop(ch, timeIsUp(play))
		return nil, nil
	}
	change := p.channels.NewChange(ch, access.Actor{Person: play.By, Host: play.Hosted}, job)
	if err := takeSteps(change, play.Steps); err != nil {
		return nil, err
	}
	skip(ch)
	switch run, world := change.Scene.Run, change.Scene.World.Status(); {
	case run.To-run.From < play.Steps:
		stop(ch, "Play has stopped, because it asks too much of this world. "+strings.Join(change.Notes, " ")+" To play on, give fewer `steps` or a longer `every`.")
	case isLifeless(world):
		stop(ch, "Play has stopped, because nothing is left alive.")
	case isOver(play, play.Next):
		stop(ch, timeIsUp(play))
	default:
		postDigest(ch, world)
		return new(playingBoard(ch, change.Scene)), nil
	}
	return nil, nil
}

// takeSteps is [channel.Change.Apply] for one tick. It logs nothing, and shares an entry
// of the timeline with the ticks just before it.
func takeSteps(change *channel.Change, n int64) error {
	ch := change.Channel
	if err := change.Take(channel.Step(n)); err != nil {
		return err
	}
	ch.BeginTick()
	if err := change.Save(); err != nil {
		return err
	}
	// The board of a playing world is redrawn too soon for a member to read this there.
	if lines := reply.Extinctions(change.Scene); len(lines) > 0 {
		ch.Announce(record.Announcement{Text: strings.Join(lines, "\n"), Near: ch.Play.Board, Due: time.Now()})
	}
	if change.By.Host {
		ch.MarkHostLeft(false) // The guard has kept the world from before any ballot that changed it.
	}
	return nil
}

// skip moves the alarm on to the next tick. Ticks keep to their timetable, but one
// that is late starts a new timetable, so that missed ticks are never made up.
func skip(ch *record.Channel) {
	p, now := ch.Play, time.Now()
	if p.Next = p.Next.Add(p.Every); p.Next.Sub(now) < p.Every/2 {
		p.Next = now.Add(p.Every)
	}
}

func isOver(p *record.Play, at time.Time) bool { return !p.Until.IsZero() && at.After(p.Until) }

func timeIsUp(p *record.Play) string {
	return "Play has ended, after " + reply.Span(p.Length) + ". `/eco play` goes on from here."
}

// stop ends a play, and announces why above the world as it was left.
func stop(ch *record.Channel, why string) {
	news := record.Announcement{Text: why, Revision: ch.Revision, Near: ch.Play.Board, Due: time.Now()}
	if world := ch.Current(); world != nil {
		news.World = world.World
	}
	ch.EndPlay()
	ch.Announce(news)
}
