package deliver

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/work"
	"ecobot/persist"
)

// WakeRetry is how long a channel is left after it could not be woken.
const WakeRetry = 5 * time.Second

const (
	// maxWaking bounds the channels woken at once, so that a long outage ends in no stampede.
	maxWaking = 256
	// Timers stand still while a laptop sleeps, so the clock is read this often.
	longestSleep = time.Minute
	// A process hears at once of the alarms that it sets. It looks this often for
	// those that another has set, and may not live to attend to.
	pollEvery = time.Second
)

// WatchAlarms wakes each channel when the store's index says that it is due.
// That index is the only schedule there is, so a restart forgets nothing. Of the
// processes that share the store, the one that leases an alarm attends to it.
// WatchAlarms returns when the bot stops.
func (d *Courier) WatchAlarms() {
	tasks := d.channels.Tasks
	tasks.Go(d.watchClock)
	var waking atomic.Int64
	for failing := false; ; {
		now := time.Now()
		leases, err := d.channels.Store.LeaseDue(tasks.Context(), d.channels.Platform, maxWaking-int(waking.Load()))
		for _, lease := range leases {
			waking.Add(1)
			tasks.Go(func() {
				defer d.release(lease)
				defer waking.Add(-1)
				id := chat.ChannelID(lease.Channel.ID)
				if !d.wake(id, func() error { return d.announce(lease.Context, id) }) {
					tasks.Sleep(WakeRetry)
				}
			})
		}
		sleep := longestSleep
		if d.channels.Store.Shared() {
			sleep = pollEvery
		}
		if err == nil && waking.Load() < maxWaking {
			sleep, err = d.untilNextAlarm(now, sleep)
		}
		if err != nil && !failing {
			d.channels.Log.Error("could not read the deadlines", "error", err)
		} else if err == nil && failing {
			d.channels.Log.Info("the deadlines can be read again")
		}
		failing = err != nil
		select {
		case <-d.released:
		case <-d.channels.AlarmSet():
		case <-time.After(sleep):
		case <-tasks.Closing():
		}
		if tasks.IsClosing() {
			return
		}
	}
}

// untilNextAlarm returns the time left until the first alarm after a moment, or
// else longest.
func (d *Courier) untilNextAlarm(after time.Time, longest time.Duration) (time.Duration, error) {
	for alarm, err := range d.channels.Store.Alarms(d.channels.Platform) {
		if err != nil {
			return longest, err
		}
		if alarm.At.After(after) {
			return min(longest, time.Until(alarm.At)), nil
		}
	}
	return longest, nil
}

// release gives a lease up, and has WatchAlarms look again at the alarm that it covered.
func (d *Courier) release(lease persist.Lease) {
	lease.Release()
	select {
	case d.released <- struct{}{}:
	default:
	}
}

// Wake does whatever is due in a channel, or waits for whoever is doing it, and says
// whether it was done.
func (d *Courier) Wake(id chat.ChannelID) bool {
	return d.wake(id, func() error { return d.announceOrAwait(id) })
}

func (d *Courier) wake(id chat.ChannelID, announce func() error) bool {
	err := work.Recover(func() error {
		if err := d.catchUp(id); err != nil {
			return err
		}
		return announce()
	})
	if err != nil && !errors.Is(err, work.ErrStopping) {
		d.channels.Log.Error("could not close a round", "channel", id, "error", err)
	}
	return err == nil
}

// catchUp closes a round whose time is up or, failing that, moves a playing world on
// or drops what has expired.
func (d *Courier) catchUp(id chat.ChannelID) error {
	if ch, err := d.channels.Load(id); err != nil {
		return err
	} else if ch.TickDue() && (ch.Round == nil || time.Now().Before(ch.Round.Closes())) {
		return d.channels.Tick(id, *ch.Play)
	}
	var due *record.Round
	err := d.channels.Update(id, func(ch *record.Channel) error {
		due = nil
		if ch.Round != nil && !time.Now().Before(ch.Round.Closes()) {
			due = ch.Round
		}
		if due != nil || hasNewsDue(ch) {
			return channel.ErrUnchanged // the commits that follow will set the alarm
		}
		err := ch.DropExpiredUploads()
		ch.ResetAlarm()
		return err
	})
	if err != nil || due == nil {
		return err
	}
	return d.channels.CloseRound(id, due.ID)
}

// Wait returns when the channel's open round has closed and been announced or, with
// no round open, when a play that has an end is over. It says whether there was one.
func (d *Courier) Wait(ctx context.Context, id chat.ChannelID) (waited bool, err error) {
	ch, err := d.channels.Load(id)
	if err == nil && ch.Round == nil && ch.Play != nil && ch.Play.Length != 0 {
		return true, d.waitForPlay(ctx, id)
	}
	if err != nil || ch.Round == nil && len(ch.Outbox) == 0 {
		return false, err
	}
	for ch.Round != nil && time.Now().Before(ch.Round.Closes()) {
		select {
		case <-time.After(time.Until(ch.Round.Closes())):
		case <-ctx.Done():
			return true, ctx.Err()
		}
	}
	if !d.Wake(id) {
		return true, errors.New("the round could not be closed")
	}
	return true, nil
}

func (d *Courier) waitForPlay(ctx context.Context, id chat.ChannelID) error {
	for d.Wake(id) {
		ch, err := d.channels.Load(id)
		if err != nil || !ch.Playing() && len(ch.Outbox) == 0 {
			return err
		}
		select {
		case <-time.After(time.Until(ch.Alarm())):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return errors.New("the world could not be played")
}
