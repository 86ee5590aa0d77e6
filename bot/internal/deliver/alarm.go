package deliver

import (
	"errors"
	"fmt"
	"slices"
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
	// While a channel's news is being posted, its deadlines are looked at this often.
	keepTimeEvery = 250 * time.Millisecond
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
		case <-d.leaseFreed:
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
	case d.leaseFreed <- struct{}{}:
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
		d.channels.Log.Error("could not attend to a channel", "channel", id, "error", err)
	}
	return err == nil
}

// catchUp does the first duty that is due or, failing that, runs the features' timers.
func (d *Courier) catchUp(id chat.ChannelID) error {
	ch, err := d.channels.Load(id)
	if err != nil {
		return err
	}
	for _, duty := range d.Duties {
		if duty.Due(ch) {
			if err := duty.Do(id, ch); err != nil {
				return fmt.Errorf("could not %s: %w", duty.What, err)
			}
			return nil
		}
	}
	return d.channels.Update(id, d.runTimers)
}

func (d *Courier) runTimers(ch *record.Channel) error {
	ran := false
	for name := range ch.Timers {
		if !ch.TimerDue(name) {
			continue
		}
		i := slices.IndexFunc(d.channels.Rules.Timers, func(t channel.Timer) bool { return t.Name == name })
		if ran = true; i < 0 { // It is for a later release, which may share the store.
			ch.SetTimer(name, time.Now().Add(time.Minute), time.Minute)
		} else if err := d.channels.Rules.Timers[i].Run(ch); err != nil {
			return err
		}
	}
	if !ran && hasNewsDue(ch) {
		return channel.ErrUnchanged // The commits that follow will set the alarm.
	}
	ch.ResetAlarm()
	return nil
}

// keepTime attends to a channel's deadlines until done is closed. The holder of its lease
// must do so while it posts, or a slow platform would hold up its play and its rounds.
func (d *Courier) keepTime(id chat.ChannelID, done <-chan struct{}) {
	for pause := keepTimeEvery; ; {
		select {
		case <-done:
			return
		case <-d.channels.Tasks.Closing():
			return
		case <-time.After(pause):
		}
		pause = keepTimeEvery
		if ch, err := d.channels.Load(id); err == nil && !ch.NextDeadline().IsZero() {
			if left := time.Until(ch.NextDeadline()); left > 0 {
				pause = min(pause, left)
			} else if !d.wake(id, func() error { return nil }) {
				pause = WakeRetry
			}
		}
	}
}
