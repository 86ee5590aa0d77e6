// Package channel is the one path by which a channel changes: take its turn, load
// it, check the right, apply the change, commit once, and only then reply.
//
// [Channels] runs such transactions for one platform, a [Call] is a person's request
// on that path, and a [Change] carries actions out on the channel's world.
package channel

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/recent"
	"ecobot/bot/internal/turn"
	"ecobot/bot/internal/work"
	"ecobot/persist"
	"ecobot/sim"
)

// MaxQueue is how many commands may wait for one channel.
const MaxQueue = 64

const rememberedPeople = 10_000

// ErrUnchanged is returned by a transaction's function to end it with no commit and no error.
var ErrUnchanged = errors.New("nothing to commit")

// Config is what one platform's channels are made of.
type Config struct {
	Platform string // part of each channel's key in the store
	Limits   chat.Limits
	Store    *persist.Store
	Pool     *work.Pool
	Tasks    *work.Tasks
	Log      *slog.Logger
}

// Channels are all those of one platform.
type Channels struct {
	Config
	Rules Rules // They must not change once a request has come.

	// The turn keeps a channel's commands in order, and spares them conflicts with
	// each other. What protects the data is the version that each commit names.
	turns    turn.Queues[chat.ChannelID]
	people   *recent.Map[chat.UserID, work.Person]
	alarmSet chan struct{}
}

// New returns a platform's channels.
func New(c Config) *Channels {
	return &Channels{Config: c, people: recent.New[chat.UserID, work.Person](rememberedPeople), alarmSet: make(chan struct{}, 1)}
}

// Key returns a channel's key in the store.
func (cs *Channels) Key(id chat.ChannelID) persist.Channel {
	return persist.Channel{Platform: cs.Platform, ID: string(id)}
}

// Load reads a channel as it now stands, without waiting for its turn.
func (cs *Channels) Load(id chat.ChannelID) (*record.Channel, error) {
	return record.Load(cs.Store, cs.Key(id))
}

// AlarmSet receives after a commit that may have brought an alarm forward.
func (cs *Channels) AlarmSet() <-chan struct{} { return cs.alarmSet }

// NewJob returns a job for somebody, or for the bot itself if by is "". It stops
// short when ctx ends.
func (cs *Channels) NewJob(ctx context.Context, server string, by chat.UserID, asked time.Time) *work.Job {
	return cs.Pool.NewJob(ctx, work.Owner{Server: server, Person: cs.person(by), Asked: asked})
}

func (cs *Channels) person(id chat.UserID) *work.Person {
	if !cs.Limits.Throttle || id == "" {
		return nil
	}
	p, _ := cs.people.Get(id)
	return p
}

// Update runs f on a channel in its turn, and commits what f did, all or nothing.
// It calls f again if another process changed the channel meanwhile, so f must leave
// its other effects to [record.Channel.OnCommit].
func (cs *Channels) Update(id chat.ChannelID, f func(*record.Channel) error) error {
	defer cs.turns.Take(id)()
	return cs.transact(id, nil, f)
}

// UpdateWith is Update for an f that does a job's work.
func (cs *Channels) UpdateWith(job *work.Job, lane work.Lane, id chat.ChannelID, f func(*record.Channel) error) error {
	return cs.updateQueued(job, lane, id, 0, nil, f)
}

// updateQueued is refused if limit commands are waiting already, unless limit is 0.
// For ahead, see [record.Load].
func (cs *Channels) updateQueued(job *work.Job, lane work.Lane, id chat.ChannelID, limit int, ahead []string, f func(*record.Channel) error) error {
	takeTurn := func() (func(), error) {
		end, ok := cs.turns.TakeUnless(id, limit)
		if !ok {
			return nil, sim.Errorf("This channel already has %d commands waiting, which is the limit. Try again in a moment.", limit)
		}
		return end, nil
	}
	return job.RunLocked(lane, takeTurn, func() error {
		rewind := job.Checkpoint()
		return cs.transact(id, ahead, func(ch *record.Channel) error {
			rewind() // The time of an attempt that another process overtook is not held against the job.
			err := work.Recover(func() error { return f(ch) })
			if err != nil && job.Err() == nil && ch.IsStale() {
				// It may have failed only because it read records of two versions.
				return persist.ErrConflict
			}
			return cmp.Or(err, job.Err())
		})
	})
}

func (cs *Channels) transact(id chat.ChannelID, ahead []string, f func(*record.Channel) error) error {
	return cs.Store.Retry(cs.Key(id), func() error {
		ch, err := record.Load(cs.Store, cs.Key(id), ahead...)
		if err != nil {
			return err
		}
		alarm := ch.Alarm()
		if ch.Rebuilt { // Its timers were lost with the head.
			for _, t := range cs.Rules.Timers {
				ch.SetTimer(t.Name, time.Now(), 0)
			}
		}
		if err := f(ch); errors.Is(err, ErrUnchanged) {
			return nil
		} else if err != nil {
			return err
		}
		err = ch.Commit()
		if err == nil && (!ch.Alarm().Equal(alarm) || ch.Mended || ch.Rebuilt) {
			cs.signalAlarm()
		}
		return err
	})
}

func (cs *Channels) signalAlarm() {
	select {
	case cs.alarmSet <- struct{}{}:
	default:
	}
}

// Move gives a channel's records to the id that the platform has renamed it to,
// unless that id has been used already.
func (cs *Channels) Move(from, to chat.ChannelID) error {
	if from == to {
		return nil
	}
	// Taking turns in one order rules out a deadlock with the opposite move.
	defer cs.turns.Take(min(from, to))()
	defer cs.turns.Take(max(from, to))()
	defer cs.signalAlarm()
	return cs.Store.Retry(cs.Key(to), func() error {
		old, err := cs.Load(from)
		if err != nil {
			return err
		}
		renamed, err := cs.Load(to)
		if err != nil || renamed.Revision > 0 {
			return err
		}
		return old.MoveTo(renamed)
	})
}
